"""`Result`: what every measurement returns. It shows, plots, saves, loads and goes into a report."""

import html
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

import pandas as pd

from fairstress_interp import display
from fairstress_interp.display import Record
from fairstress_interp.errors import one_of
from fairstress_interp.files import PathLike, encoded, write_json
from fairstress_interp.plotting import Panels, panels, plain
from fairstress_interp.plotting.paper import save_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """A table with notes beneath it. Subclasses are frozen dataclasses of plain values, which end with their notes."""

    kind: ClassVar[str]  # its name in a saved file
    title: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        """The figures, unrounded. Rates are fractions, margins are nats, and what is undefined is NaN."""
        return pd.DataFrame(list(getattr(self, fields(self)[0].name)))

    def _shown(self) -> pd.DataFrame:
        """The figures as a person reads them."""
        return self.to_frame()

    def _footnotes(self) -> Sequence[str]:
        return self.notes

    def views(self) -> "Mapping[str, Result]":
        """Further tables, by title."""
        return {}

    def format(self, format: str = "table") -> str:
        """The result as text.

        Parameters
        ----------
        format
            "table", "markdown" and "latex" are rounded, with the notes. "json" and "csv" hold `to_frame()`.
        """
        if one_of("format", format, ("table", "json", "csv", "markdown", "latex")) == "json":
            return json.dumps(display.records(self.to_frame()), indent=1, allow_nan=False, default=str)
        if format == "csv":
            return display.csv_table(self.to_frame())
        notes = self._footnotes()
        if format == "latex":
            return display.latex_table(self._shown(), self.title, notes)
        if format == "markdown":
            return "\n\n".join([display.markdown_table(self._shown()), *map(display.markdown_text, notes)])
        return "\n".join([display.text_table(self._shown()), *([""] if notes else []), *notes])

    def __repr__(self) -> str:
        return self.format()

    def to_html(self) -> str:
        """The table and its notes, as a notebook and a report show them."""
        notes = "".join(f'<p class="note"><small>{html.escape(note)}</small></p>' for note in self._footnotes())
        return self._html() + notes

    def _html(self) -> str:
        return f'<div style="overflow-x:auto">{display.html_table(self._shown())}</div>'

    def _repr_html_(self) -> str:
        return self.to_html()

    def plot(self, *, ax: Panels = None) -> "Axes | list[Axes]":
        """Draw the result. One that has no figure of its own draws its first rows.

        Parameters
        ----------
        ax
            Matplotlib axes, one for each panel. By default a new figure is made.
        """
        lines = display.text_table(self._shown().head(40)).splitlines()
        (panel,) = panels(1, ax, size=(8, 0.4 + 0.17 * len(lines)))
        panel.text(0, 1, plain("\n".join(line[:120] for line in lines)), family="monospace", size=7.5, va="top")
        panel.set_axis_off()
        return panel

    def save_figure(self, path: PathLike, *, width: float = 3.3, **options: str | int | Sequence[str]) -> Path:
        """Write the plot for a paper: one column wide, with its panels stacked, and legible in grey.

        Parameters
        ----------
        path
            A `.pdf` or `.svg` file, or a `.png`.
        width
            In inches.
        **options
            Passed to `plot`, such as `metrics`.
        """
        return save_figure(partial(self.plot, **cast(Any, options)), Path(path).expanduser(), width)

    def save(self, path: PathLike) -> Path:
        """Write one file, which `load_result` opens.

        Parameters
        ----------
        path
            Where to write it, as JSON.
        """
        path, today = Path(path).expanduser(), datetime.now(UTC).date().isoformat()
        write_json(path, "result", {"kind": self.kind, "saved": today, "fields": encoded(self._plain_fields())})
        return path

    def _plain_fields(self) -> Record:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @classmethod
    def from_fields(cls, values: Record) -> Self:
        """The result that `save` wrote these values for.

        Parameters
        ----------
        values
            The saved fields, by name.
        """
        # JSON holds every collection as a list.
        kinds = {f.name: kind for f in fields(cls) for kind in (tuple, set) if str(f.type).startswith(kind.__name__)}
        return cls(**{name: kinds[name](value) if name in kinds else value for name, value in values.items()})


@dataclass(frozen=True, eq=False, repr=False)
class Table(Result):
    """A further view of some result."""

    kind, title = "table", "Table"
    frame: pd.DataFrame
    rounded: pd.DataFrame
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        return self.frame.copy()

    def _shown(self) -> pd.DataFrame:
        return self.rounded

    def _plain_fields(self) -> Record:
        return {"frame": self.frame.to_dict("list"), "rounded": self.rounded.to_dict("list"), "notes": self.notes}

    @classmethod
    def from_fields(cls, values: Record) -> Self:
        return cls(pd.DataFrame(values["frame"]), pd.DataFrame(values["rounded"]), values["notes"])
