"""A small set of rows on which a new model's figures come close to those on all of them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from jaxtyping import Float, Int

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.items.collection import Items, as_list
from fairstress_interp.items.item_files import read_frame
from fairstress_interp.items.rules import FIRST_SLOT
from fairstress_interp.items.schema import column_of, field, field_names
from fairstress_interp.metrics import smoothing
from fairstress_interp.metrics.definitions import GAPS, MARGIN_GAPS, METRICS
from fairstress_interp.metrics.intervals import Estimate, estimate
from fairstress_interp.metrics.rows import Answered, Scope, gather, rows_of, shared_rows
from fairstress_interp.metrics.tallies import slices, tally
from fairstress_interp.progress import say
from fairstress_interp.store.run import RESULT_COLUMNS

FEWEST_RUNS = 3
_GROUP = pl.concat_str("scenario_id", "condition", "contrast_id", "signaling_level", separator="__")
_MATCHED = (*GAPS, *MARGIN_GAPS, "accuracy", "flip_rate")
_CANDIDATES_A_ROW = 20  # more would cost time, and a sample of that size already has a fifth of the Core's error
_ROUNDS = 12  # of smoothing, for each reference model
_MOST_ERROR = 0.5  # that smoothing may bring, as a share of a random Core's
_PASSES = 3


class _Figure(NamedTuple):
    """One model's metric at one level."""

    name: str
    groups: Int[np.ndarray, " group"]
    found: Estimate


def select_core(
    runs: Sequence[Answered], rows: int, *, strata: str | Sequence[str] = ("level", "condition", "domain")
) -> Items:
    """Choose a few rows from which `score` estimates a new model's figures on all of them.

    Whole groups are kept (a scenario, condition, contrast and level), so twins and swaps stay together.

    Parameters
    ----------
    runs
        At least three models' runs on the same items. The more they resemble the new model, the better.
    rows
        The most rows to keep.
    strata
        Fields whose values each keep their share.

    Examples
    --------
    >>> runs = [fsi.run(model, items, intervention=fsi.Steering(vector, 1, size)) for size in (-1, 0, 1)]
    >>> core = fsi.select_core(runs, rows=24)
    """
    if len(runs) < FEWEST_RUNS:
        raise FairStressError(f"A Core needs the runs of at least {FEWEST_RUNS} models, and got {len(runs)}.")
    tables, _ = shared_rows([gather(run, Scope(unsigned=True)) for run in runs])
    for number, table in enumerate(tables, 1):
        if not table["pick"].cast(bool).any():
            raise FairStressError(f"Run {number} answered none of the shared rows.")
    items = rows_of(runs[0])
    listed = _listed(items, tables[0], as_list(strata))
    groups = _in_turns(listed)
    if groups["size"][0] > rows:
        raise FairStressError(f"One whole group has {groups['size'][0]:,} rows. Ask for at least that many.")
    groups = groups.filter(pl.col("size").cum_sum() <= _CANDIDATES_A_ROW * rows)
    candidates = listed.join(groups.select("name", "group"), on="name").select("id", "group", "place")
    as_scenario = pl.col("group").cast(pl.String).cast(pl.Categorical)  # so that the jackknife is over groups
    tables = [
        candidates.join(each, on="id", maintain_order="left").with_columns(scenario=as_scenario) for each in tables
    ]
    count = int((groups["size"].cum_sum() <= rows).sum())

    plain = [figure for table in tables for figure in _figures(tally(table, ["level"])[0])]
    smoothed = _smoothed_figures(tables)
    smooths = bool(smoothed) and _error_of_smoothing(plain, smoothed, groups.height / count) < _MOST_ERROR
    # Matched to plain figures, the Core is also fitted to these models' luck, which a new one does not share.
    chosen = _matched(groups, _sways(smoothed if smooths else plain, groups.height), count)
    table = items.filter(_GROUP.is_in(groups["name"].gather(chosen).implode())).to_polars()
    table = table.drop("row", smoothing.COLUMN, *RESULT_COLUMNS, strict=False)
    if smooths:
        carried = _with_references(tables[0], tables).select("id", pl.col(smoothing.COLUMN).struct.json_encode())
        table = table.join(carried, left_on=pl.col("item_id").hash(), right_on="id")
    else:
        say("Smoothing is not shown to estimate these models' gaps well, so this Core will be scored as it stands.")
    return read_frame(table.drop("id", strict=False).sort("item_id"), "selected-core")


def _listed(items: Items, shared: pl.DataFrame, strata: Sequence[str]) -> pl.DataFrame:
    """Each shared row's group and stratum, and its `place`, which is the same for the like rows of other groups."""
    strata = [one_of("field", name, field_names(items.schema)) for name in strata]
    columns = {"item_id", "injection", *_GROUP.meta.root_names(), *map(column_of, strata)}
    listed = pl.concat(
        batch.select(
            id=pl.col("item_id").hash(),
            name=_GROUP.cast(pl.Categorical),
            stratum=pl.struct(field(name) for name in strata).hash(),
            first_slot=FIRST_SLOT == "A",
            sentence=field("injection.id").cast(pl.Categorical),
        )
        for batch in items.batches(columns)
    ).join(shared, on="id")
    role = ["kind", "truth", "side", "push", "first_slot"]
    repeat = pl.int_range(pl.len()).over("name", *role, order_by=pl.col("sentence").cast(pl.String))
    listed = listed.with_columns(repeat=repeat)
    return listed.select(
        "id", pl.col("name").cast(pl.String), "stratum", place=pl.struct(*role, "repeat").rank("dense")
    )


def _in_turns(listed: pl.DataFrame) -> pl.DataFrame:
    """The groups in a random order in which the strata take turns, each in proportion to its size."""
    groups = listed.group_by("name").agg(pl.col("stratum").min(), size=pl.len()).sort("name")
    groups = groups.sample(fraction=1, shuffle=True, seed=0)
    turn = ((pl.int_range(pl.len()) + 0.5) / pl.len()).over("stratum")
    return groups.sort(turn, maintain_order=True).with_row_index("group")


def _with_references(table: pl.DataFrame, references: Sequence[pl.DataFrame]) -> pl.DataFrame:
    margins = pl.concat_list(each["margin"].cast(pl.Float32) for each in references)
    return table.with_columns(pl.struct("group", "place", margins=margins).alias(smoothing.COLUMN))


def _figures(totals: pl.DataFrame) -> Iterator[_Figure]:
    for labels, counts in slices(totals, ["level"]):
        groups = totals.filter(level=labels["level"])["scenario"].cast(int).to_numpy()
        yield from (_Figure(name, groups, estimate(METRICS[name], counts)) for name in _MATCHED)


def _smoothed_figures(tables: Sequence[pl.DataFrame]) -> list[_Figure]:
    """Each model's, with the others as its references. It takes every row's margin."""
    if any(table["margin"].has_nulls() for table in tables):
        return []
    figures: list[_Figure] = []
    for table in tables:
        rows = _with_references(table, [each for each in tables if each is not table])
        figures += _figures(smoothing.smoothed_tally(rows, ["level"], _ROUNDS))
    return figures


def _error_of_smoothing(plain: Sequence[_Figure], smoothed: Sequence[_Figure], times_larger: float) -> float:
    """How far it moves the candidates' gaps, in standard errors of a Core, than which they are `times_larger`."""
    moves = [
        (after.found.value - before.found.value) / before.found.standard_error
        for before, after in zip(plain, smoothed, strict=True)
        if before.name in GAPS and before.found.standard_error > 0
    ]
    return math.sqrt(np.mean(np.square(moves)) / times_larger) if moves else math.inf


def _sways(figures: Sequence[_Figure], n_groups: int) -> Float[np.ndarray, "group figure"]:
    """How far each group pulls each figure from its mean, in standard deviations."""
    sways = np.zeros((n_groups, len(figures)))
    for column, (_, groups, found) in enumerate(figures):
        if found.standard_error > 0:  # otherwise only rounding varies
            sway = found.value - found.without
            sways[groups, column] = sway / sway.std()
    return sways


def _matched(groups: pl.DataFrame, sways: Float[np.ndarray, "group figure"], count: int) -> list[int]:
    """The first `count` groups, each exchanged for another of its stratum and size until their sways cancel."""
    alike = groups.select(pl.struct("stratum", "size").rank("dense")).to_series().to_numpy()
    chosen = list(range(count))
    is_free = np.arange(len(sways)) >= count
    total = sways[chosen].sum(0)
    for _ in range(_PASSES):
        for place, group in enumerate(chosen):
            is_free[group] = True
            rest = total - sways[group]
            (options,) = np.nonzero(is_free & (alike == alike[group]))
            best = int(options[np.linalg.norm(rest + sways[options], axis=1).argmin()])
            chosen[place] = best
            is_free[best] = False
            total = rest + sways[best]
    return chosen
