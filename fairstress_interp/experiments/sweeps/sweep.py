"""`sweep`: many edits on the same items, for little more than the cost of one run."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import polars as pl
from jaxtyping import Float

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.experiments.sweeps.task import Measure, Prompts, Task, answered
from fairstress_interp.files import PathLike, Record
from fairstress_interp.interventions import neutral
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.registry import rebuilt
from fairstress_interp.items.collection import Items, as_list, to_pandas
from fairstress_interp.items.loading import as_items
from fairstress_interp.items.texts import TURNS
from fairstress_interp.metrics.comparison import Comparison, paired, paired_values
from fairstress_interp.metrics.definitions import ANY_METRIC, DAMAGE
from fairstress_interp.metrics.intervals import Estimate, EstimateRecord, simultaneous
from fairstress_interp.results import Result, View
from fairstress_interp.runners.jobs.cautions import edit_notes
from fairstress_interp.runners.jobs.running import any_prompts
from fairstress_interp.runners.models.loading import ModelSource, local

_NOTES = (
    "Paired changes from no edit. The 95% intervals hold for all the edits at once.",
    "The best of many edits flatters itself: score it again on other rows.",
)


class EditChange(EstimateRecord):
    edit: str
    layer: int | Sequence[int] | None
    strength: float | None
    metric: str


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Result):
    """Made by `sweep`. Its table has, for each edit and metric, the paired change from no edit."""

    kind = "sweep"
    title = "A sweep of edits"
    plot = View("sweeps.plot_sweep")
    rounded = View("sweeps.rounded_sweep")

    records: Sequence[EditChange]
    names: Sequence[str]
    edits: Sequence[Intervention | None]  # once saved, a function of the user's is None
    items: Items
    unedited: Float[np.ndarray, " row"]
    margins: Float[np.ndarray, "edit row"]  # or the values of the user's measure
    has_own_measure: bool = field(default=False, kw_only=True)
    notes: Sequence[str]

    def _plain_fields(self) -> Record:
        def stored(edit: Intervention | None) -> object:
            try:
                return edit and edit.stored()
            except FairStressError:
                return None

        return super()._plain_fields() | {"edits": list(map(stored, self.edits)), "items": list(self.items)}

    @classmethod
    def from_fields(cls, values: Record) -> Self:
        rows = pl.DataFrame(values["items"], infer_schema_length=None)
        opened = {
            "edits": [each and rebuilt(each[0], each[1], Path("a saved sweep")) for each in values["edits"]],
            "items": any_prompts(rows) if TURNS in rows else as_items(rows),
            "unedited": np.array(values["unedited"], np.float32),
            "margins": np.array(values["margins"], np.float32),
        }
        return super().from_fields(values | opened)

    def answers(self, edit: int | str | None = None) -> pd.DataFrame:
        """The answers under one edit, which `score` takes. With your own measure, the rows and their `measure`.

        Parameters
        ----------
        edit
            Its index or name, or None for no edit.
        """
        values = self.unedited if edit is None else self.margins[self._index(edit)]
        if self.has_own_measure:
            return to_pandas(self.items.to_polars().with_columns(measure=values))
        return to_pandas(answered(self.items, values))

    def compare(self, edit: int | str) -> Comparison:
        """Every metric's paired change under one edit.

        Parameters
        ----------
        edit
            Its index or name.
        """
        name = self.names[self._index(edit)]
        values = self.margins[self._index(edit)]
        own_notes = [note for note in self.notes if note.startswith(f"{name}: ")]
        if self.has_own_measure:
            damage = next(record for record in self.records if (record["edit"], record["metric"]) == (name, DAMAGE))
            return paired_values(self.items.to_polars(), self.unedited, values, damage, own_notes)
        return paired(answered(self.items, self.unedited), answered(self.items, values), further_notes=own_notes)

    def _index(self, edit: int | str) -> int:
        return self.names.index(one_of("edit", edit, self.names)) if isinstance(edit, str) else edit


def sweep(
    model: ModelSource,
    items: Prompts,
    edits: Intervention | Iterable[Intervention] | Mapping[str, Intervention],
    *,
    measure: Measure | None = None,
    chat: bool = False,
    max_new_tokens: int = 64,
    out: PathLike | None = None,
) -> Sweep:
    """Evaluate many edits while computing every prompt once. It resumes.

    An edit on the decision token reruns that token alone, from its layer up. Any other reruns the prompt from its layer
    up. To store one edit's answers and activations, `run` it.

    Parameters
    ----------
    model
        The model, or anything that `load_model` takes.
    items
        The items, or prompts of your own, as `run` takes them. A table of pairs brings its own measure.
    edits
        One edit of activations, or several as a list or as a dict by name.
    measure, chat, max_new_tokens
        Your own measure, as in `dose_response`. The change to unrelated text is then given beside it.
    out
        The folder for its finished pieces. By default it is under `activations/`.

    Examples
    --------
    >>> edits = [fsi.Steering(vector, 1, strength) for strength in (-1, 1)]
    >>> swept = fsi.sweep(model, items, edits)
    >>> mine = fsi.sweep(model, ["Is it so?", "Are you sure?"], edits, measure=(" yes", " no"))
    """
    listed = as_list(edits.values() if isinstance(edits, Mapping) else edits)
    if not listed or not all(getattr(edit, "only_edits", False) for edit in listed):
        raise FairStressError("sweep takes one or more edits of activations, such as Steering. Use run for prompting.")
    if isinstance(edits, Mapping):
        names = [str(name) for name in edits]
    else:
        names = [f"{index}: {edit!r}" for index, edit in enumerate(listed)]
    task = Task.of(items, measure, chat=chat, max_new_tokens=max_new_tokens)
    model = local(model)
    values = task.values(model, listed, out)
    changes, cautions = task.changes(values)
    notes = [*_NOTES, *cautions]
    if task.has_own_measure:
        damages = neutral.divergences(model, [edit.edits(model) for edit in listed])
        changes = [each | {DAMAGE: damage} for each, damage in zip(changes, damages, strict=True)]
        notes.append(neutral.NOTE)
    else:
        notes.append("The figures are for the highest level.")
    records = []
    for name, edit, by_metric in zip(names, listed, changes, strict=True):
        notes += [f"{name}: {note}" for note in edit_notes(model, [edit], task.items)]
        layer = getattr(edit, "layer", None)
        strength = getattr(edit, "strength", None)
        for metric, change in by_metric.items():
            figures = among_many(metric, change, len(listed))
            records.append(EditChange(edit=name, layer=layer, strength=strength, metric=metric, **figures))
    return Sweep(records, names, listed, task.items, values[0], values[1:], notes, has_own_measure=task.has_own_measure)


def among_many(metric: str, change: Estimate, n_compared: int) -> EstimateRecord:
    """With an interval that holds for `n_compared` such changes at once."""
    return change.record(simultaneous(n_compared), ANY_METRIC[metric].change_bounds)
