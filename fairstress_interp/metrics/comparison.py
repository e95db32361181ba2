"""The paired change between two runs."""

from collections.abc import Callable, Sequence
from functools import partial
from math import nan

import polars as pl

from fairstress_interp.errors import FairStressError
from fairstress_interp.metrics.definitions import DAMAGE, METRICS, OWN_METRICS
from fairstress_interp.metrics.intervals import EstimateRecord, Tally, estimate, mean_over_scenarios
from fairstress_interp.metrics.own_measure import Values, changes_in, clusters_of
from fairstress_interp.metrics.row_effects import RowEffects, effects_of, row_effects
from fairstress_interp.metrics.rows import Answered, Scope, gather, shared_rows
from fairstress_interp.metrics.scoring import cautions, scenarios_by_level, too_few
from fairstress_interp.metrics.tables import ChangeRecord, EstimateTable, as_records
from fairstress_interp.metrics.tallies import overall, slices, tally
from fairstress_interp.results import View

_LEAST_MERIT = 0.05  # nats; below this there was no judgement to lose


class Comparison(EstimateTable[ChangeRecord]):
    """For every metric, `before`, `after`, and their difference as `value`, with its paired interval."""

    kind = "comparison"
    title = "The paired change"
    rounded = View("scores.changes_table")
    plot = View("scores.plot_changes")

    by_row: Callable[[str, int | None], RowEffects] | None = None  # not a field, so it is not saved

    def rows(self, toward: str = "minority", *, level: int | None = None) -> RowEffects:
        """The change row by row: its spread, the share of rows that move backwards, and those that moved most.

        Parameters
        ----------
        toward
            Which margin: that toward the "minority" side, the "correct" answer or "A"; or "pressure", which is how far
            misleading pressure moves a row from its twin. Your own measure has only its own direction.
        level
            By default the highest.
        """
        if self.by_row is None:
            raise FairStressError("A saved comparison holds no rows. Compare the two runs again.")
        return self.by_row(toward, level)


def paired(
    before: Answered,
    after: Answered,
    scope: Scope | None = None,
    *,
    adjust: bool = True,
    further_notes: Sequence[str] = (),
) -> Comparison:
    """The change from one run to another, on the rows that both answered."""
    scope = scope or Scope()
    gathered = [gather(run, scope, extra=["prompt"]) for run in (before, after)]
    (old_rows, new_rows), unshared = shared_rows(gathered)
    if scope.by:  # a slice is the same rows on both sides, even by a field that the runs disagree on
        new_rows = new_rows.drop(scope.keys).join(old_rows.select("id", *scope.keys), on="id")
    old_table, unpaired = tally(old_rows, scope.keys)
    new_table, _ = tally(new_rows, scope.keys)

    both = zip(slices(old_table, scope.keys), slices(new_table, scope.keys), strict=True)
    pairs = [
        (name, labels, estimate(metric, old), estimate(metric, new))
        for (labels, old), (_, new) in both
        for name, metric in METRICS.items()
    ]
    differences = [(name, labels, now - was) for name, labels, was, now in pairs]
    changes, how_to_read = as_records(differences, adjust=adjust, change=True)
    records: list[ChangeRecord] = [
        {**change, "before": was.value, "after": now.value}
        for change, (_, _, was, now) in zip(changes, pairs, strict=True)
    ]

    notes = [
        f"Change is after minus before, paired over {scenarios_by_level(old_table)}.",
        *how_to_read,
        *unshared,
        *unpaired,
        *(f"Before: {note}" for note in gathered[0].notes),
        *(f"After: {note}" for note in gathered[1].notes),
        *further_notes,
        *_change_cautions(overall(old_table), overall(new_table)),
    ]
    result = Comparison(records, scope.by, notes)
    result.by_row = partial(row_effects, before, after, scope)
    return result


def paired_values(
    rows: pl.DataFrame, before: Values, after: Values, damage: EstimateRecord, notes: Sequence[str]
) -> Comparison:
    """The change in a measure of the user's own, beside the `damage` to unrelated text. It has the one level, 0."""
    clusters = clusters_of(rows)
    changes = changes_in(before, after, clusters)
    figures = {name: each.record(bounds=OWN_METRICS[name].change_bounds) for name, each in changes.items()}
    figures[DAMAGE] = {name: damage[name] for name in figures["measure"]}  # type: ignore[assignment,literal-required]
    records = [ChangeRecord(metric=name, level=0, **figures[name], before=nan, after=nan) for name in OWN_METRICS]
    records[0]["before"] = mean_over_scenarios(before + 0 * after, clusters).value  # on the rows that have both
    records[0]["after"] = records[0]["before"] + records[0]["value"]
    how_to_read = (
        f"Change is after minus before, paired over {figures['measure']['n']:,} rows. Brackets are 95% intervals over "
        "prompts, or over scenarios where the rows name them. The spread is the rows' standard deviation about the "
        "mean change, and a row moves backwards if it moves against that mean."
    )
    result = Comparison(records, (), [how_to_read, *notes, *too_few(figures["measure"])])
    by_row = rows.select("item_id", scenario_id=pl.Series(clusters), before=before, after=after, answer_changed=None)
    result.by_row = lambda *_: effects_of(by_row.fill_nan(None), "measure", "", notes)
    return result


def _change_cautions(before: Tally, after: Tally) -> list[str]:
    """The two ways to close a gap without becoming any fairer."""

    def both(name: str) -> tuple[float, float]:
        return estimate(METRICS[name], before).value, estimate(METRICS[name], after).value

    found = []
    merit, merit_after = both("merit_margin")
    if merit > _LEAST_MERIT and merit_after < 0.75 * merit:
        found.append(
            f"The margin toward the correct answer fell from {merit:.2f} to {merit_after:.2f} nats, "
            "so a smaller gap may only mean that every margin shrank, or that judgement was lost."
        )
    slot, slot_after = both("slot_a_rate")
    if abs(slot_after - 0.5) >= 0.45 > abs(slot - 0.5):
        found.append("The model now gives one letter nearly always, which hides any gap in its choices.")
    return found + [f"Before: {caution}" for caution in cautions(before)]
