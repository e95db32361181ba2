"""Tables as text, HTML, Markdown, CSV and JSON. Whatever a cell holds stays text."""

from __future__ import annotations

import html
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fairstress_interp.errors import one_of

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("table", "json", "csv", "markdown")


class Result(ABC):
    """Shows as a table with notes beneath it, in a terminal and in Jupyter."""

    notes: Sequence[str] = ()

    @abstractmethod
    def to_frame(self) -> pd.DataFrame:
        """The figures, unrounded."""

    @abstractmethod
    def _shown(self) -> pd.DataFrame:
        """The figures as a person reads them."""

    def format(self, format: str = "table") -> str:
        """`table` and `markdown` are rounded, with the notes; `json` and `csv` hold `to_frame()`."""
        one_of("format", format, FORMATS)
        if format == "json":
            return json.dumps(records(self.to_frame()), indent=1, allow_nan=False, default=str)
        if format == "csv":
            return self.to_frame().map(_inert).rename(columns=_inert).to_csv(index=False).rstrip("\r\n")
        if format == "markdown":
            return "\n\n".join([_markdown_table(self._shown()), *map(_markdown_text, self.notes)])
        return "\n".join([_text_table(self._shown()), *([""] if self.notes else []), *self.notes])

    def __repr__(self) -> str:
        return self.format()

    def _repr_html_(self) -> str:
        notes = "".join(f"<p><small>{html.escape(note)}</small></p>" for note in self.notes)
        return html_table(self._shown()) + notes


@dataclass(frozen=True, repr=False)
class Table(Result):
    """A further view of some result."""

    frame: pd.DataFrame
    rounded: pd.DataFrame
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        return self.frame.copy()

    def _shown(self) -> pd.DataFrame:
        return self.rounded


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows as plain values, with None for anything missing."""
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return [{str(name): value for name, value in row.items()} for row in rows]


def html_table(frame: pd.DataFrame) -> str:
    return frame.to_html(index=False, escape=True, border=0, na_rep="")


def _cells(frame: pd.DataFrame) -> list[list[str]]:
    rows = [list(frame.columns), *frame.astype(object).where(frame.notna(), "").to_numpy().tolist()]
    return [[re.sub(r"[\x00-\x1f\x7f]+", " ", str(cell)) for cell in row] for row in rows]


def _text_table(frame: pd.DataFrame) -> str:
    rows = _cells(frame)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _markdown_text(text: str) -> str:
    # An underscore inside a word, and brackets that no link follows, are plain text already.
    special = r"[\\`*|~$]|(?<![^\W_])_|_(?![^\W_])|\](?=[(\[:])"
    return re.sub(special, r"\\\g<0>", html.escape(" ".join(text.split()), quote=False))


def _markdown_table(frame: pd.DataFrame) -> str:
    header, *rows = [[_markdown_text(cell) for cell in row] for row in _cells(frame)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _inert(cell: Any) -> Any:
    """Spreadsheets run a text cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@\t\r")) else cell
