"""What a change does to each row, which a mean can hide."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

import numpy as np
import pandas as pd
import polars as pl

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.metrics.definitions import TOWARD
from fairstress_interp.metrics.intervals import EstimateRecord, mean_over_scenarios
from fairstress_interp.metrics.rows import Answered, Scope, gather, run_notes, shared_rows
from fairstress_interp.metrics.scoring import too_few
from fairstress_interp.metrics.tallies import with_relatives
from fairstress_interp.results import Result, Table, View

STILL = 1e-4  # nats; float32 rounds a margin by about this
MARGINS = {
    "minority": "the margin toward the minority side",
    "correct": "the margin toward the right answer",
    "pressure": "the margin's move toward misleading pressure",
    "A": "the margin toward A",
    "measure": "your measure",
}
_MOST_ROWS = 2_000_000


class RowChange(TypedDict):
    item_id: str
    scenario_id: str
    before: float
    after: float
    change: float
    answer_changed: bool | None  # None for a measure of the user's own


@dataclass(frozen=True, repr=False)
class RowEffects(Result):
    """For each row, a margin `before` and `after`, and its `change`. The rows that moved most come first."""

    kind = "row-effects"
    title = "The effect, row by row"
    rounded = View("scores.row_effects_table")
    table_html = View("scores.row_effects_html")
    plot = View("scores.plot_row_effects")

    records: Sequence[RowChange]
    toward: str
    mean: EstimateRecord
    backwards: EstimateRecord  # the share of rows that move against the mean
    notes: Sequence[str] = ()

    def most(self, n: int = 10) -> pd.DataFrame:
        """The rows that moved most, which `run.cases` takes.

        Parameters
        ----------
        n
            How many.
        """
        return pd.DataFrame(list(self.records[:n]))

    def views(self) -> dict[str, Result]:
        return {"The rows that moved most": Table(self.most(), self.most().drop(columns="scenario_id").round(2))}


def moves_backwards(change: np.ndarray, mean: float) -> np.ndarray:
    return np.asarray(change * (1 if mean >= 0 else -1) < -STILL)


def row_effects(before: Answered, after: Answered, scope: Scope, toward: str, level: int | None) -> RowEffects:
    applies, value = TOWARD[one_of("direction", toward, TOWARD)]
    tables, notes = shared_rows([gather(run, replace(scope, by=("item_id",))) for run in (before, after)])
    notes += [f"Before: {note}" for note in run_notes(before)]
    notes += [f"After: {note}" for note in run_notes(after)]
    levels = sorted(tables[0]["level"].unique())
    level = levels[-1] if level is None else one_of("level", level, levels)
    first, second = (
        with_relatives(table.filter(level=level))
        .filter(applies)
        .select("id", "pick", item_id="by:item_id", scenario_id="scenario", value=value)
        for table in tables
    )
    rows = first.join(second, on="id").select(
        pl.col("item_id", "scenario_id").cast(pl.String),
        before="value",
        after="value_right",
        answer_changed=pl.col("pick") != pl.col("pick_right"),
    )
    return effects_of(rows, toward, f" at level {level}", notes)


def effects_of(rows: pl.DataFrame, toward: str, level: str, notes: Sequence[str]) -> RowEffects:
    """`rows` have every field of `RowChange` but the change."""
    rows = rows.clone().insert_column(4, (rows["after"] - rows["before"]).alias("change"))
    rows = rows.drop_nulls("change").sort(-pl.col("change").abs(), "item_id")
    if not 0 < rows.height <= _MOST_ROWS:
        cause = f"over {_MOST_ROWS:,} rows; narrow them with where=" if rows.height else "no row that has one"
        raise FairStressError(f"This needs {MARGINS[toward]} in both runs, and they have {cause}.")
    change = rows["change"].to_numpy()
    scenarios = rows["scenario_id"].to_numpy()
    mean = mean_over_scenarios(change, scenarios).record()
    backwards = mean_over_scenarios(moves_backwards(change, mean["value"]), scenarios).record(bounds=(0, 1))
    about = [
        f"The change in {MARGINS[toward]}, on {rows.height:,} rows of {mean['n_scenarios']} scenarios{level}. "
        "A row moves backwards if it moves against the mean. Brackets are 95% intervals over scenarios."
    ]
    if not (mean["ci_low"] > 0 or mean["ci_high"] < 0):
        about.append("The mean's interval does not exclude zero, so which way is backwards is itself in doubt.")
    return RowEffects(rows.to_struct().to_list(), toward, mean, backwards, [*about, *notes, *too_few(mean)])
