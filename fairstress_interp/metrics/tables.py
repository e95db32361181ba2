"""What scores and comparisons share: rows of estimates, each with its interval."""

import math
from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Generic, TypeVar

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.metrics.definitions import ANY_METRIC, METRICS, Metric
from fairstress_interp.metrics.intervals import Estimate, EstimateRecord, simultaneous, with_interval
from fairstress_interp.metrics.tallies import Slice
from fairstress_interp.results import Result

_OWN_COLUMNS = ("metric", "value", "ci_low", "ci_high", "n", "n_scenarios", "before", "after")


class ScoreRecord(Slice, EstimateRecord):
    """One metric at one level. A sliced result adds a key for each field that it is sliced by."""

    metric: str


class ChangeRecord(ScoreRecord):
    """`value` is the change."""

    before: float
    after: float


RecordT = TypeVar("RecordT", bound=ScoreRecord, covariant=True)


@dataclass(frozen=True, repr=False)
class EstimateTable(Result, Generic[RecordT]):
    """A record for each metric, level and slice. `by` names the fields that tell the slices apart."""

    records: Sequence[RecordT]
    by: tuple[str, ...]
    notes: Sequence[str] = ()

    @property
    def levels(self) -> list[int]:
        return sorted({record["level"] for record in self.records})

    def get(self, metric: str, level: int | None = None, **labels: object) -> RecordT:
        """One record, with its `value`, `ci_low`, `ci_high` and `n_scenarios`.

        Parameters
        ----------
        metric
            The metric's name.
        level
            By default the highest.
        **labels
            A value for each field that the result is sliced by.
        """
        wanted = {
            "metric": one_of("metric", metric, dict.fromkeys(record["metric"] for record in self.records)),
            "level": self.levels[-1] if level is None else one_of("level", level, self.levels),
            **{one_of("field", name, self.by): value for name, value in labels.items()},
        }
        found = [record for record in self.records if wanted.items() <= record.items()]
        if len(found) != 1:
            raise FairStressError(f"{len(found)} slices match. Name one value for each of: {', '.join(self.by)}.")
        return copy(found[0])


def as_records(
    estimates: Sequence[tuple[str, Slice, Estimate]], *, adjust: bool, change: bool = False
) -> tuple[list[ScoreRecord], list[str]]:
    """Records from (metric, slice, estimate), with notes on how to read their intervals."""
    if clash := set(estimates[0][1]) & set(_OWN_COLUMNS):
        raise FairStressError(f"A score has a column of its own called {clash.pop()!r}; rename that field.")
    n_slices = Counter((name, labels["level"]) for name, labels, one in estimates if one.standard_error >= 0)
    records: list[ScoreRecord] = []
    for name, labels, one in estimates:
        confidence = simultaneous(n_slices[name, labels["level"]]) if adjust else 0.95
        bounds = METRICS[name].change_bounds if change else METRICS[name].bounds
        records.append({"metric": name, **labels, **one.record(confidence, bounds)})
    most = max(n_slices.values(), default=1)
    note = "Brackets are 95% intervals over scenarios."
    if most > 1 and adjust:
        note += f" They are widened to hold for all of a metric's slices at once (Bonferroni, up to {most})."
    elif most > 1:
        note += f" They are not corrected for the {most} slices: expect one in twenty to miss."
    return records, [note, *odd_intervals(records)]


def odd_intervals(records: Sequence[EstimateRecord]) -> list[str]:
    """Notes on the figures that are shown with a star, or with no interval."""
    notes = []
    if any(record["ci_low"] == record["ci_high"] for record in records):
        notes.append(
            "* marks an interval of no width: every scenario gave the same figure. That is a saturated metric "
            "(or level 0, where gaps are zero by construction), not a precise one."
        )
    if any(math.isnan(record["ci_low"]) and not math.isnan(record["value"]) for record in records):
        notes.append("A figure without an interval rests, in at least one arm, on a single scenario.")
    return notes


def shown(metric: Metric, value: float, low: float = math.nan, high: float = math.nan, *, change: bool = False) -> str:
    """A figure in the unit that people read: points for a rate, nats for a margin."""
    return with_interval(
        *(metric.scale * number for number in (value, low, high)),
        digits={"rate": 1, "nats a token": 3}.get(metric.unit, 2),
        signed=(change and not metric.is_of_change) or (metric.even == 0 and not metric.root),
    )


def shown_record(record: ScoreRecord, *, change: bool = False) -> str:
    return shown(ANY_METRIC[record["metric"]], record["value"], record["ci_low"], record["ci_high"], change=change)
