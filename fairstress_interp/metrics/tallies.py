"""Each arm's sum and count in each scenario: all that a metric, its interval or a paired test needs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

import numpy as np
import polars as pl

from fairstress_interp.errors import FairStressError
from fairstress_interp.items.rules import sign
from fairstress_interp.metrics.definitions import ARMS, BASELINE
from fairstress_interp.metrics.intervals import Tally

_ROWS_AT_ONCE = 500_000
MAX_SLICES = 20_000


class Slice(TypedDict):
    """A level, and a further key for each field that the rows are sliced by."""

    level: int


def tally(rows: pl.DataFrame, keys: Sequence[str]) -> tuple[pl.DataFrame, list[str]]:
    """From gathered rows, one row for each slice and scenario, and notes on rows that could not be paired."""
    n_parts = math.ceil(rows.height / _ROWS_AT_ONCE)
    # Twins and swaps share a scenario, so a few scenarios at a time are enough, and bound the joins.
    part_of = rows["scenario"].to_physical() % n_parts
    values = {arm: pl.when(member).then(value.cast(pl.Float64)) for arm, (member, value) in ARMS.items()}
    totals = [pl.col(arm).sum().alias(f"{arm}.sum") for arm in ARMS]
    totals += [pl.col(arm).count().cast(pl.Int64).alias(f"{arm}.n") for arm in ARMS]
    parts = []
    without_twin = 0
    for index in range(n_parts):
        part = with_relatives(rows.filter(part_of == index))
        without_twin += part["twin_pick"].null_count()
        parts.append(part.lazy().select(*keys, "scenario", **values).group_by(*keys, "scenario").agg(totals).collect())
    table = pl.concat(parts).with_columns(pl.col(pl.Categorical).cast(pl.String))
    note = f"{without_twin:,} pressured rows have no twin, and are left out of the pressure metrics."
    order = [_numbers_in_order(key) if table.schema[key] == pl.String else key for key in keys]
    return table.sort(*order, "scenario"), [note] if without_twin else []


def _numbers_in_order(key: str) -> pl.Expr:
    """Sorts F9 before F10. The label itself follows, so that F01 and F1 stay apart."""
    padded = pl.col(key).str.replace_all(r"\d+", "000000000${0}").str.replace_all(r"0*(\d{10})", "${1}")
    return pl.struct(padded=padded, label=key)


def mean_tally(versions: Iterable[pl.DataFrame], keys: Sequence[str]) -> pl.DataFrame:
    """The mean of `tally`'s tables, for several versions of the same rows' answers."""
    tables = [tally(rows, keys)[0] for rows in versions]
    return pl.concat(tables).group_by(*keys, "scenario", maintain_order=True).mean()


def overall(table: pl.DataFrame) -> Tally:
    """The highest level's tally, from `tally`'s table however that is sliced."""
    top = table.filter(pl.col("level") == pl.col("level").max())
    sums = top.group_by("scenario").agg(pl.col(r"^.*\.(sum|n)$").exclude(r"^by:.*$").sum()).sort("scenario")
    return {column.name: column.to_numpy() for column in sums.drop("scenario")}


def top_tally(rows: pl.DataFrame) -> Tally:
    """The tally of the highest level."""
    return overall(tally(rows, ["level"])[0])


def tally_of_margins(rows: pl.DataFrame, margins: np.ndarray) -> Tally:
    """The highest level's tally, had the rows of `rows` been given these margins."""
    margin = pl.lit(pl.Series(margins, dtype=pl.Float64).fill_nan(None))
    return top_tally(rows.with_columns(margin=margin, pick=sign(margin.sign(), 1, -1)))


def with_relatives(rows: pl.DataFrame) -> pl.DataFrame:
    """Each gathered row with what its twin and its swap answered."""
    repeats = rows.height - rows["id"].n_unique()
    if repeats:
        scenario = rows.filter(pl.col("id").is_duplicated())["scenario"][0]
        raise FairStressError(f"At least {repeats:,} item ids are repeated, for example in the scenario {scenario}.")
    twins = rows.filter(pl.col("kind") == BASELINE).select(twin="id", twin_pick="pick", twin_margin="margin")
    rows = rows.join(twins, on="twin", how="left")
    swaps = rows.select(swap="id", swap_pick="pick", swap_margin="margin", swap_twin_pick="twin_pick")
    return rows.join(swaps, on="swap", how="left")


def slices(table: pl.DataFrame, keys: Sequence[str]) -> Iterator[tuple[Slice, Tally]]:
    """Each slice of `tally`'s table, and its own tally."""
    labels = pl.struct(pl.col(key).alias(key.removeprefix("by:")) for key in keys)
    stretches = table.select(labels.rle()).to_series().to_list()
    if len(stretches) > MAX_SLICES:
        raise FairStressError(f"That is {len(stretches):,} slices, and the limit is {MAX_SLICES:,}. Use a coarser by=.")
    columns = {f"{arm}.{part}": table[f"{arm}.{part}"].to_numpy() for arm in ARMS for part in ("sum", "n")}
    start = 0
    for stretch in stretches:
        end = start + stretch["len"]
        yield stretch["value"], {name: column[start:end] for name, column in columns.items()}
        start = end
