"""Patching effects, summed up over scenarios."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import pandas as pd
import polars as pl
from polars.dataframe.group_by import GroupBy

from fairstress_interp.metrics.intervals import (
    Estimate,
    EstimateRecord,
    Row,
    as_columns,
    mean_over_scenarios,
    with_interval,
)
from fairstress_interp.metrics.scoring import too_few
from fairstress_interp.results import Result, View

SPANS = ("identity", "profiles", "pressure", "question", "decision")
TEXT_SPANS = ("changed tokens", "later tokens", "last token")  # in prompts of the user's own
NOTHING_TO_TRACE = 1e-4  # nats, about float32's rounding in a margin
_COMPONENT = ("site", "layer", "head")
_FIGURES = (*EstimateRecord.__annotations__, "lean", "lean_ci_low", "lean_ci_high")


@dataclass(frozen=True, repr=False)
class Trace(Result):
    """By method, site, layer, head and span: `value`, the share of the swap's effect that a patch brings about, and
    `lean`, the nats of lean toward the minority side that it carries."""

    kind = "trace"
    title = "Where the change enters the margin"
    rounded = View("tracing.trace_table")
    plot = View("tracing.plot_trace")

    records: Sequence[Row]
    component_records: Sequence[Row]
    agreement: EstimateRecord | None  # of attribution with exact patching, as a correlation
    swap_rms: float
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        frame = pd.DataFrame(list(self.records), columns=["method", *_COMPONENT, "span", *_FIGURES])
        return frame.astype({"head": "Int64"})

    def components(self) -> pd.DataFrame:
        """Heads and MLPs by their attributed share over all spans, the largest first."""
        frame = pd.DataFrame(list(self.component_records), columns=[*_COMPONENT, *_FIGURES])
        return frame.astype({"head": "Int64"}).sort_values("value", key=abs, ascending=False, ignore_index=True)


def summed_up(effects: pl.DataFrame) -> Trace:
    """`effects` has a row for each pair and patch."""
    totals = effects.unique("item_id")["total"].to_numpy()
    swap_rms = float(np.sqrt(np.mean(totals**2)))
    over_all_spans = (
        effects.filter(pl.col("site") != "resid")
        .group_by("item_id", "scenario_id", "side", "total", *_COMPONENT)
        .agg(pl.col("effect").sum())
    )
    records = _records(effects, ("method", *_COMPONENT, "span"), swap_rms)
    components = _records(over_all_spans, _COMPONENT, swap_rms)
    basis = (
        f"{len(totals):,} pairs from {effects['scenario_id'].n_unique()} scenarios" if len(totals) > 1 else "One pair"
    )
    change = "Exchanging the identities" if effects["side"].count() else "Corrupting the prompt"
    notes = [f"{basis}. {change} moves the margin by {swap_rms:.2f} nats (root mean square)."]
    if swap_rms < NOTHING_TO_TRACE:
        return Trace(records, components, None, swap_rms, [*notes, "There is nothing to trace."])
    notes.append(
        "A figure is the share (%) of that move which patching one span after one layer "
        "brings about, with its 95% interval over scenarios. The intervals are not corrected for their number."
    )
    notes += too_few(share_of(effects, swap_rms)) if len(totals) > 1 else ["One pair has no interval."]
    agreement = _agreement(effects)
    if agreement:
        shown = with_interval(agreement["value"], agreement["ci_low"], agreement["ci_high"], digits=2)
        notes.append(
            f"Attribution correlates with exact patching at r = {shown} on the residual stream. Trust its "
            "heads and MLPs no further than that."
        )
    return Trace(records, components, agreement, swap_rms, notes)


def grouped(effects: pl.DataFrame, *keys: str) -> GroupBy:
    return effects.sort(*keys).group_by(*keys, maintain_order=True)


def share_of(effects: pl.DataFrame, size: float) -> EstimateRecord:
    """The slope of some patches' effects on the whole effects. It is undefined if their `size` is too small."""
    total = effects["total"] / max(size, NOTHING_TO_TRACE)  # so that a small divisor is not taken for zero
    product = mean_over_scenarios(effects["effect"] * total, effects["scenario_id"])
    slope = product / mean_over_scenarios(total**2, effects["scenario_id"])
    return slope.affine(1 / size if size >= NOTHING_TO_TRACE else math.nan).record()


def _records(effects: pl.DataFrame, keys: Sequence[str], size: float) -> list[Row]:
    records = []
    for values, part in grouped(effects, *keys):
        # The row has its minority side in the slot `side`, and a full patch reverses its lean: twice the lean.
        lean = mean_over_scenarios(-part["side"] * part["effect"] / 2, part["scenario_id"]).record()
        labels: Row = dict(zip(keys, values, strict=True))
        records.append(labels | cast(Row, share_of(part, size)) | as_columns("lean", lean))
    return records


def _agreement(effects: pl.DataFrame) -> EstimateRecord | None:
    """The correlation of attribution with exact patching, over every pair, layer and span that has both."""
    attributed = effects.filter(method="attribution", site="resid")
    both = effects.filter(method="exact").join(attributed, on=["item_id", "layer", "span"])
    both = both.select("scenario_id", "effect", "effect_right")
    if both.is_empty():
        return None
    correlation = pl.corr("effect", "effect_right")
    scenarios = both["scenario_id"].unique().sort()
    without = [both.filter(pl.col("scenario_id") != each).select(correlation).item() for each in scenarios]
    whole = Estimate(both.select(correlation).item(), np.array(without, float), np.ones(len(without), bool), len(both))
    return whole.record(bounds=(-1, 1))
