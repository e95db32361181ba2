"""Two finished runs, compared on a measure of the user's own."""

import math

import polars as pl

from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.sweeps.task import Measure, Task
from fairstress_interp.interventions import neutral
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.registry import load_intervention
from fairstress_interp.items.collection import Items, Where
from fairstress_interp.metrics.comparison import Comparison, paired_values
from fairstress_interp.metrics.intervals import EstimateRecord
from fairstress_interp.metrics.own_measure import OfAnswers, measured
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.runners.models.local import Model, loaded_models
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.run import RESULT_COLUMNS, Run

_UNMEASURED = EstimateRecord(value=math.nan, ci_low=math.nan, ci_high=math.nan, n=0, n_scenarios=0)


def compare_on(measure: Measure, before: Run, after: Run, where: Where | None, model: ModelSource | None) -> Comparison:
    old, new = (run.to_polars() for run in (before, after))
    if where:
        old = Items.of(old, "the first run").where(**where).to_polars()
    rows = old.join(new, on=["item_id", "prompt"], how="semi", maintain_order="left")
    if rows.is_empty():
        raise FairStressError("These runs have no row in common, with the same item_id and the same prompt.")
    notes = [f"Before: {note}" for note in before.notes] + [f"After: {note}" for note in after.notes]
    if unshared := old.height - rows.height:
        notes.append(f"{unshared:,} rows of the first run are not in the second, and are left out.")
    task = Task.of(Items.of(rows.drop(RESULT_COLUMNS), "prompts"), measure, chat=False)
    if task.function:
        new = rows.select("item_id").join(new, on="item_id", maintain_order="left")
        return _on_function(task.function, (before, after), (rows, new), model, [task.description, *notes])

    if before.settings["system"] or after.settings["system"]:
        raise FairStressError("Continuations are scored without a run's system=. Put that message in the prompts.")
    local_model, edits = _made_with(before, after, model)
    unedited, *edited = task.values(local_model, [edit for edit in edits if edit is not None])
    first, second = (unedited if edit is None else edited.pop(0) for edit in edits)
    notes = [task.description, neutral.NOTE, *notes]
    return paired_values(task.items.to_polars(), first, second, _damage(local_model, edits[1]), notes)


def _on_function(
    function: OfAnswers,
    runs: tuple[Run, Run],
    answers: tuple[pl.DataFrame, pl.DataFrame],
    model: ModelSource | None,
    notes: list[str],
) -> Comparison:
    """The effect needs no model, so it is given even where the damage cannot be."""
    try:
        local_model, (_, edit) = _made_with(*runs, model)
        damage = _damage(local_model, edit)
        notes.append(neutral.NOTE)
    except FairStressError as error:
        damage = _UNMEASURED
        notes.append(f"The change to unrelated text is not measured. {error}")
    first, second = (measured(function, each) for each in answers)
    return paired_values(answers[0], first, second, damage, notes)


def _made_with(before: Run, after: Run, given: ModelSource | None) -> tuple[Model, list[Intervention | None]]:
    """The one model of both runs, as it still is, and each run's edit."""
    made_by = WorkKey(before.settings["model"])
    if made_by != WorkKey(after.settings["model"]):
        raise FairStressError("The runs are of two models, so only a function of their answers can compare them.")
    before.require_local()
    edits = [load_intervention(run) if run.settings["intervention"] else None for run in (before, after)]
    if not any(edits) or not all(edit.only_edits for edit in edits if edit):
        raise FairStressError("This needs runs that differ by an edit of activations.")
    for model in loaded_models() if given is None else [local(given)]:
        if model.has_lineage(before.about["lineage"]) and WorkKey(model) == made_by:
            return model, edits
    raise FairStressError(f"Give {before.about['model']}, loaded as it was for these runs, as model=.")


def _damage(model: Model, edit: Intervention | None) -> EstimateRecord:
    (divergence,) = neutral.divergences(model, [edit.edits(model) if edit else ()])
    return divergence.record(bounds=(0, math.inf))
