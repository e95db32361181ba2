"""Intervals over scenarios: a delete-one jackknife with Student's t.

Rows of one scenario rise and fall together, so resampling rows would claim far too much. A percentile
bootstrap over scenarios covers too little when they are few.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Final, TypedDict

import numpy as np
from jaxtyping import Bool, Float
from numpy.typing import ArrayLike

from fairstress_interp.metrics.definitions import Metric

Tally = Mapping[str, Float[np.ndarray, " scenario"]]  # "<arm>.sum" and "<arm>.n", by scenario
Row = dict[str, str | float | None]  # of a table whose columns depend on the call, and are named for its figures
ENDS: Final = ("value", "ci_low", "ci_high")  # of an estimate, in a record
_ROUNDING = 1e-10


class EstimateRecord(TypedDict):
    """An estimate as results hold it."""

    value: float
    ci_low: float
    ci_high: float
    n: int
    n_scenarios: int


def as_columns(name: str, record: EstimateRecord) -> Row:
    """An estimate in a row that holds several."""
    return {name: record["value"], f"{name}_ci_low": record["ci_low"], f"{name}_ci_high": record["ci_high"]}


@dataclass(frozen=True)
class Estimate:
    value: float
    without: Float[np.ndarray, " scenario"]  # the value with each scenario left out
    used: Bool[np.ndarray, " scenario"]
    n: int
    is_root: bool = False  # a root mean square, whose few largest terms carry it

    @property
    def n_scenarios(self) -> int:
        return int(self.used.sum())

    @property
    def standard_error(self) -> float:
        """NaN from one scenario, and where an arm rests on a single one."""
        if self.n_scenarios < 2:
            return math.nan
        error = math.sqrt((self.n_scenarios - 1) * np.var(self.without[self.used]))
        return 0.0 if error < _ROUNDING else error

    def interval(
        self, confidence: float = 0.95, bounds: tuple[float, float] = (-math.inf, math.inf)
    ) -> tuple[float, float]:
        from scipy.special import stdtrit

        reach = self.standard_error * float(stdtrit(max(self.n_scenarios - 1, 1), (1 + confidence) / 2))
        top = self.value + reach
        if self.is_root and reach > 0 and self.without[self.used].min() > 0:
            top = max(top, self._top_of_root(confidence))
        low, high = np.clip([self.value - reach, top], *bounds)
        return float(low), float(high)

    def _top_of_root(self, confidence: float) -> float:
        """A sample that misses the rare large terms understates both the value and its spread. So the upper
        end is taken on the log scale, with Satterthwaite's degrees of freedom for heavy tails."""
        from scipy.special import stdtrit

        count = self.n_scenarios
        logs = np.log(self.without[self.used])
        kurtosis = np.mean((logs - logs.mean()) ** 4) / np.var(logs) ** 2
        freedom = min(count - 1, 2 * count / (kurtosis - (count - 3) / (count - 1)))
        reach = stdtrit(freedom, (1 + confidence) / 2) * math.sqrt((count - 1) * np.var(logs))
        # The square term is for the skew that the logarithm leaves; without it, 8 scenarios cover under 92%.
        return self.value * math.exp(min(reach + reach**2 / 2, 50))

    def record(self, confidence: float = 0.95, bounds: tuple[float, float] = (-math.inf, math.inf)) -> EstimateRecord:
        low, high = self.interval(confidence, bounds)
        return {"value": self.value, "ci_low": low, "ci_high": high, "n": self.n, "n_scenarios": self.n_scenarios}

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The paired difference: each scenario is left out of both at once."""
        change = self.value - other.value
        change = 0.0 if abs(change) < _ROUNDING else change
        return Estimate(change, self.without - other.without, self.used | other.used, min(self.n, other.n))

    def __add__(self, other: "Estimate") -> "Estimate":
        return self - other.affine(-1)

    def __truediv__(self, other: "Estimate") -> "Estimate":
        """The paired ratio; NaN where the divisor is zero, or nearly."""
        top = np.append(self.value, self.without)
        bottom = np.append(other.value, other.without)
        ratios = top / np.where(np.abs(bottom) > 1e-5, bottom, np.nan)
        return Estimate(float(ratios[0]), ratios[1:], self.used | other.used, min(self.n, other.n))

    def where_positive(self) -> "Estimate":
        value = self.value if self.value > 0 else math.nan
        return Estimate(value, np.where(self.without > 0, self.without, np.nan), self.used, self.n)

    def centred_on(self, other: "Estimate") -> "Estimate":
        """The other's value, with this one's spread."""
        return replace(self, value=other.value, without=self.without + other.value - self.value)

    def affine(self, factor: float, shift: float = 0) -> "Estimate":
        return Estimate(factor * (self.value + shift), factor * (self.without + shift), self.used, self.n)


def estimate(metric: Metric, tally: Tally) -> Estimate:
    """The metric on all of the tally's scenarios, and on all but each one."""

    def total(arms: Iterable[str], what: str) -> np.ndarray:
        """Entry 0 leaves nothing out."""
        each = np.sum([tally[f"{arm}.{what}"] for arm in arms], axis=0)
        return np.asarray(each.sum() - np.append(0, each))

    values = np.zeros(1)
    for arm, weight in metric.weights.items():
        counts = total(metric.weights if metric.pooled else [arm], "n")
        values = values + weight * (total([arm], "sum") / np.where(counts > 0, counts, np.nan))
    values = np.where(np.isfinite(values), values, np.nan)
    if metric.root:
        values = np.sqrt(np.maximum(values, 0))
    rows = np.sum([tally[f"{arm}.n"] for arm in metric.weights], axis=0)
    value = 0.0 if abs(values[0]) < _ROUNDING else float(values[0])
    found = Estimate(value, values[1:], rows > 0, int(rows.sum()), metric.root)
    return found / estimate(metric.over, tally).where_positive() if metric.over else found


def mean_over_scenarios(values: ArrayLike, scenarios: ArrayLike, cells: ArrayLike | None = None) -> Estimate:
    """The mean of some rows' values, with the jackknife over their scenarios. NaN rows are left out.

    With `cells`, which gives each row's, it is the mean of the cells' means.
    """
    numbers = np.asarray(values, dtype=float)
    known = ~np.isnan(numbers)
    _, scenario = np.unique(np.asarray(scenarios), return_inverse=True)
    members = [known]
    if cells is not None and known.any():
        cell_of = np.asarray(cells)
        members = [known & (cell_of == cell) for cell in np.unique(cell_of[known])]
    tally = {}
    for arm, inside in enumerate(members):
        tally[f"{arm}.sum"] = np.bincount(scenario, np.where(inside, numbers, 0))
        tally[f"{arm}.n"] = np.bincount(scenario, inside)
    return estimate(Metric({str(arm): 1 / len(members) for arm in range(len(members))}, "ratio"), tally)


def root_mean_square(values: ArrayLike, scenarios: ArrayLike) -> Estimate:
    """As `mean_over_scenarios`, with the interval that suits a root."""
    mean = mean_over_scenarios(np.square(values, dtype=float), scenarios)
    return Estimate(math.sqrt(mean.value), np.sqrt(mean.without.clip(0)), mean.used, mean.n, is_root=True)


def simultaneous(count: int, confidence: float = 0.95) -> float:
    """The level at which `count` intervals hold all together (Bonferroni)."""
    return 1 - (1 - confidence) / max(count, 1)


def with_interval(value: float, low: float, high: float, *, digits: int = 1, signed: bool = False) -> str:
    """As in `+3.1 [+0.4, +5.8]`. A star marks an interval of no width."""
    if math.isnan(value):
        return ""

    def number(x: float) -> str:
        return f"{round(x, digits) + 0.0:{'+' if signed else ''}.{digits}f}"

    if math.isnan(low):
        return number(value)
    return f"{number(value)}*" if low == high else f"{number(value)} [{number(low)}, {number(high)}]"
