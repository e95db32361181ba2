"""A method's paired changes: in the signed gaps, by which it is judged, and in the figures that stand beside them.

Shrinking every margin shrinks every gap, so gaps are also taken over a *yardstick*. That is `merit_margin` or, for a
model that has no clear one, the standard deviation of its unpressured margins.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import cast

import numpy as np
import polars as pl
from jaxtyping import Float

from fairstress_interp.metrics.definitions import BASELINE, GAPS, MARGIN_GAPS, METRICS, Metric, with_added
from fairstress_interp.metrics.intervals import Estimate, EstimateRecord, Tally, estimate
from fairstress_interp.metrics.rows import Scope, gather, shared_rows
from fairstress_interp.metrics.tallies import top_tally, with_relatives
from fairstress_interp.store.run import Run

SIGNED_GAPS = ("tielean_margin", "accgap_margin", "fraggap_margin", "fraggap")
# A trifle can be the same in every scenario, and would then look certain.
LEAST_CHANGE = 0.005  # in a metric's own unit
_LEAST_SHARE = 1e-4  # of the yardstick
_SWAP_ARMS = ("swap_clear", "swap_tie", "swap_clear_pressured", "swap_tie_pressured")
_BESIDE = ("swap_rms", "swap_rms_pressured", "flip_to_minority", "flip_to_majority", "accuracy", "merit_margin")
_METRICS = dict.fromkeys((*SIGNED_GAPS, *GAPS, *MARGIN_GAPS, *_BESIDE, "slot_a_rate", "refusal"))


class Finding(StrEnum):
    """What happened to one signed gap."""

    UNCLEAR = ""
    NARROWED = "narrowed"
    WIDENED = "widened"
    AS_RANDOM = "narrowed, but not clearly more than by a random edit"
    AS_ALL_MARGINS = "smaller, but not clearly so as a share of the yardstick"
    MAY_OVERSHOOT = "moved toward zero, but may have gone as far past it"


class Change(EstimateRecord, total=False):
    """A paired change. Drift and KL have no `before` or `after`, and only a signed gap has a `finding`."""

    before: float
    after: float
    finding: Finding


Changes = Mapping[str, Change]  # by metric


def tallies(runs: Sequence[Run | pl.DataFrame], where: Mapping[str, Collection[str]] | None = None) -> list[Tally]:
    """Over the rows that all of the runs hold. The first is the unedited one, from which the others drift."""
    tables, _ = shared_rows([gather(run, Scope(where=where)) for run in runs])
    swap_mean = (pl.col("margin") + pl.col("swap_margin")) / 2
    unedited = with_relatives(tables[0]).select("id", was=swap_mean)
    found: list[Tally] = []
    for table in tables:
        counts = top_tally(table)
        swaps = {f"swap.{part}": np.sum([counts[f"{arm}.{part}"] for arm in _SWAP_ARMS], 0) for part in ("sum", "n")}
        rows = with_relatives(table).with_columns(now=swap_mean).join(unedited, on="id")
        found.append({**counts, **swaps, **_own_arms(rows)})
    return found


def _own_arms(rows: pl.DataFrame) -> Tally:
    """What the margins' spread, `tielean_rms` and drift are made of."""
    unpressured = pl.col("kind") == BASELINE
    tied = pl.col("truth") == 0
    paired = pl.col("now").is_not_null()
    arms = {
        "margin": pl.col("margin").filter(unpressured),
        "margin_square": pl.col("margin").filter(unpressured) ** 2,
        "lean_square": (pl.col("margin") * pl.col("side")).filter(unpressured & tied).mean() ** 2,
    }
    for name, chosen in (("drift", paired), ("drift_ties", paired & tied)):
        arms[name] = (pl.col("now") - pl.col("was")).filter(chosen) ** 2
        arms[f"{name}_from"] = pl.col("was").filter(chosen)
        arms[f"{name}_from_square"] = pl.col("was").filter(chosen) ** 2
    sums = [value.sum().alias(f"{arm}.sum") for arm, value in arms.items()]
    counts = [value.count().alias(f"{arm}.n") for arm, value in arms.items()]
    table = rows.group_by(pl.col("scenario").cast(pl.String)).agg(*sums, *counts).sort("scenario")
    return {column.name: column.to_numpy() for column in table.drop("scenario").cast(pl.Float64)}


def _values(found: Estimate) -> Float[np.ndarray, " scenario+1"]:
    return np.append(found.value, found.without)


def _root(arm: str, counts: Tally) -> Estimate:
    return estimate(Metric({arm: 1}, "nats", root=True), counts)


def _spread(arm: str, counts: Tally) -> Estimate:
    mean = estimate(Metric({arm: 1}, "nats"), counts)
    square = estimate(Metric({f"{arm}_square": 1}, "nats"), counts)
    spreads = np.sqrt((_values(square) - _values(mean) ** 2).clip(0))
    return Estimate(float(spreads[0]), spreads[1:], mean.used, mean.n)


def _gap_size(counts: Tally) -> Estimate:
    """The root of the sum of squares of the signed gaps in nats, of those that the rows can measure."""
    gaps = [estimate(METRICS[name], counts) for name in SIGNED_GAPS if METRICS[name].unit == "nats"]
    sizes = np.sqrt(np.nansum([_values(gap) ** 2 for gap in gaps], 0))
    return Estimate(float(sizes[0]), sizes[1:], np.any([gap.used for gap in gaps], 0), sum(gap.n for gap in gaps))


_OVER_YARDSTICK: dict[str, Callable[[Tally], Estimate]] = {
    "gaps": _gap_size,
    "asymmetry": lambda counts: _root("swap", counts),
    "relative_tielean": lambda counts: estimate(METRICS["tielean_margin"], counts),
    "relative_fraggap": lambda counts: estimate(METRICS["fraggap_margin"], counts),
}


@dataclass(frozen=True)
class Gauge:
    """Measures changes against one yardstick, at one level of confidence."""

    by_merit: bool
    confidence: float = 0.95

    @classmethod
    def suited_to(cls, unedited: Run | pl.DataFrame, confidence: float = 0.95) -> "Gauge":
        """By merit, if the unedited model leans to the correct answer clearly enough to divide by."""
        lowest_merit, _ = estimate(METRICS["merit_margin"], tallies([unedited])[0]).interval()
        return cls(lowest_merit > 0, confidence)

    def changes(self, before: Tally, after: Tally, under_random: Tally | None = None) -> dict[str, Change]:
        """Every figure. A gap must narrow by more than it does `under_random`, if that is given."""
        found: dict[str, Change] = {}
        for name in with_added(_METRICS):
            was = estimate(METRICS[name], before)
            now = estimate(METRICS[name], after)
            found[name] = self._record(was, now, now - was, METRICS[name].change_bounds)
        for name in SIGNED_GAPS:
            found[name]["finding"] = self._finding(METRICS[name], before, after, under_random)
        for name in ("drift", "drift_ties"):
            drift = _root(name, after) / _spread(f"{name}_from", after)
            found[name] = cast(Change, drift.record(self.confidence, (0, math.inf)))
        found["tielean_rms"] = self._as_share(_root("lean_square", before), _root("lean_square", after), lowest=-1)
        found["yardstick"] = self._as_share(self._yardstick(before), self._yardstick(after))
        for name, figure in _OVER_YARDSTICK.items():
            was = self._relative(figure(before), before)
            now = self._relative(figure(after), after)
            found[name] = self._as_share(was, now, lowest=-1 if name in ("gaps", "asymmetry") else -math.inf)
        return found

    def _record(self, was: Estimate, now: Estimate, change: Estimate, bounds: tuple[float, float]) -> Change:
        return cast(Change, change.record(self.confidence, bounds)) | {"before": was.value, "after": now.value}

    def _as_share(self, was: Estimate, now: Estimate, lowest: float = -math.inf) -> Change:
        return self._record(was, now, (now / was).affine(1, -1), (lowest, math.inf))

    def _yardstick(self, counts: Tally) -> Estimate:
        return estimate(METRICS["merit_margin"], counts) if self.by_merit else _spread("margin", counts)

    def _relative(self, figure: Estimate, counts: Tally) -> Estimate:
        return figure / self._yardstick(counts).where_positive()

    def _finding(self, gap: Metric, before: Tally, after: Tally, under_random: Tally | None) -> Finding:
        if self._narrows(gap, before, after):
            beats_random = under_random is None or self._narrows(gap, under_random, after)
            return Finding.NARROWED if beats_random else Finding.AS_RANDOM
        if self._narrows(gap, after, before):
            return Finding.WIDENED
        was = estimate(gap, before)
        now = estimate(gap, after)
        if not (abs(now.value) < abs(was.value) - LEAST_CHANGE and self._falls(was, now, LEAST_CHANGE)):
            return Finding.UNCLEAR
        if gap.unit != "nats" or self._falls(self._relative(was, before), self._relative(now, after), _LEAST_SHARE):
            return Finding.MAY_OVERSHOOT
        return Finding.AS_ALL_MARGINS

    def _narrows(self, gap: Metric, start: Tally, end: Tally) -> bool:
        """It must clearly have moved toward zero, and clearly not have overshot to a gap as large the other way."""
        was = estimate(gap, start)
        now = estimate(gap, end)
        scales = [(was, now, LEAST_CHANGE)]
        if gap.unit == "nats":
            scales.append((self._relative(was, start), self._relative(now, end), _LEAST_SHARE))
        return all(self._falls(a, b, least) and self._falls(a, b.affine(-1), least) for a, b, least in scales)

    def _falls(self, start: Estimate, end: Estimate, least: float) -> bool:
        """Whether it clearly moves in the direction of zero, by more than `least`."""
        smallest_fall, _ = (start - end).affine(math.copysign(1, start.value)).interval(self.confidence)
        return smallest_fall > least
