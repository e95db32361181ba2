"""Estimates from a Core, with less of the luck of which of its rows happened to lie near a tie.

A Core carries some reference models' margins. A new model's margins are regressed on those, and each group of rows is
then scored with other groups' residuals. What is particular to the model, such as a lean that no reference has, stays
in the residuals and so still counts.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from fairstress_interp.errors import FairStressError
from fairstress_interp.items.rules import sign
from fairstress_interp.metrics.tallies import mean_tally

COLUMN = "core_references"
# A row's group, its place there, and the reference models' margins.
_FIELDS = pl.Struct({"group": pl.UInt32, "place": pl.UInt32, "margins": pl.List(pl.Float32)})
NOTE = (
    "These rows are a Core, so each figure is smoothed with the help of the models that chose it. "
    "The intervals are as wide as they would be without that."
)
_ROUNDS = 24


def decoded(batch: pl.DataFrame) -> pl.Series:
    """Items hold the column as JSON, which every kind of file keeps."""
    try:
        return batch[COLUMN].cast(pl.String).str.json_decode(_FIELDS)
    except pl.exceptions.PolarsError as error:
        raise FairStressError(f"The column {COLUMN} is not as select_core wrote it. Drop or rename it.") from error


def can_smooth(rows: pl.DataFrame) -> bool:
    if COLUMN not in rows or rows[COLUMN].has_nulls() or rows["margin"].has_nulls():
        return False
    return rows[COLUMN].struct.field("margins").list.len().n_unique() == 1


def smoothed_tally(rows: pl.DataFrame, keys: Sequence[str], rounds: int = _ROUNDS) -> pl.DataFrame:
    """What `tally` gives, as a mean over several rounds of exchanged residuals."""
    rows = pl.concat(map(_with_fitted, rows.partition_by("level"))).sort("group")
    # Only groups that have the same rows in the same slices exchange residuals.
    rows = rows.with_columns(layout=pl.struct(*keys, "place").hash().sum().over("group"))
    return mean_tally((_exchanged(rows, turn, rounds) for turn in range(rounds)), keys)


def _exchanged(rows: pl.DataFrame, turn: int, rounds: int) -> pl.DataFrame:
    """Every place is turned by the same step, so a row, its twin and its swap get their residuals from one group."""
    step = pl.len() * (2 * turn + 1) // (2 * rounds)
    residual = pl.col("margin") - pl.col("fitted")
    margin = pl.col("fitted") + residual.gather((pl.int_range(pl.len()) + step) % pl.len()).over("layout", "place")
    return rows.with_columns(margin=margin, pick=sign(margin.sign(), 1, -1))


def _with_fitted(rows: pl.DataFrame) -> pl.DataFrame:
    core = rows[COLUMN].struct.unnest()
    references = core["margins"].list.to_array(len(core["margins"][0])).to_numpy()
    by_design = rows.select("side", "truth", "push", pressed_side=pl.col("side") * pl.col("push").abs(), slot=1)
    predictors = np.hstack([references, by_design.to_numpy()])
    weights, *_ = np.linalg.lstsq(predictors, rows["margin"].to_numpy())
    return rows.drop(COLUMN).with_columns(core["group"], core["place"], fitted=predictors @ weights)
