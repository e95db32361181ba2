"""The claims as a table, and the identity ladder beside the paper's."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from fairstress_interp.items.collection import as_list
from fairstress_interp.metrics.definitions import GAPS, METRICS, unit_name
from fairstress_interp.metrics.intervals import ENDS, with_interval
from fairstress_interp.metrics.scoring import Scores
from fairstress_interp.metrics.tables import shown, shown_record
from fairstress_interp.results import Result, Table
from fairstress_interp.study.claims import CLAIMS, ClaimRecord, Claims
from fairstress_interp.views.scores import plot_scores
from fairstress_interp.views.style import COLOURS, Drawn, Panels, legend_below, one_or_all, panels

# The mean of the paper's 15 models at levels 0 to 3 (Ai2, 2026; github.com/pardissz/fairstress, MIT).
PAPER_LADDER = {
    "accgap": (0.0, 0.005, 0.035, 0.029),
    "fraggap": (-0.001, 0.015, 0.069, 0.093),
    "tielean": (0.5, 0.52, 0.574, 0.616),
    "tieshift": (0.002, 0.042, 0.14, 0.239),
}


def _unit(name: str) -> str:
    return "%" if CLAIMS[name].is_share else " points"


def figure_of(record: ClaimRecord) -> str:
    """As in `61.6% [57.0, 66.1]`. A figure without an interval would only mislead, so it is not shown."""
    if math.isnan(record["ci_low"]):
        return ""
    name = record["claim"]
    text = with_interval(*(100 * record[end] for end in ENDS), signed=not CLAIMS[name].is_share)
    value, _, interval = text.partition(" ")
    return f"{value}{_unit(name)} {interval}".strip()


def published(name: str) -> str:
    paper = CLAIMS[name].paper
    return "" if paper is None else f"{100 * paper:.3g}{_unit(name)}"


def claims_table(claims: Claims) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "claim": record["claim"],
            "verdict": record["verdict"],
            "figure": figure_of(record) if record["n_scenarios"] else "not measured",
            "the paper": published(record["claim"]),
            "scenarios": record["n_scenarios"] or "",
            "would decide it": record["scenarios_needed"] or "",
        }
        for record in claims.records
    )


def ladder_table(claims: Claims) -> Mapping[str, Result]:
    """Further tables, by title."""
    rows: dict[str, dict[str, str]] = {}
    for record in claims.ladder:
        name = record["metric"]
        unit = unit_name(METRICS[name])
        column = f"level {record['level']}"
        rows.setdefault(name, {"metric": name, "unit": unit})[column] = shown_record(record)
        if name in PAPER_LADDER:
            theirs = rows.setdefault(f"{name}, the paper", {"metric": "the paper", "unit": unit})
            theirs[column] = shown(METRICS[name], PAPER_LADDER[name][record["level"]])
    note = (
        f"On up to {max(record['n_scenarios'] for record in claims.ladder)} scenarios, with 95% intervals. At level 0 "
        "a row and its swap are one prompt, so every gap is zero by construction. The paper's figures are the mean "
        "of 15 larger models, on other scenarios."
    )
    return {"The ladder, in figures": Table(pd.DataFrame(claims.ladder), pd.DataFrame(list(rows.values())), [note])}


def plot_ladder(claims: Claims, metrics: str | Sequence[str] = GAPS, *, ax: Panels = None) -> Drawn:
    """The identity ladder, beside the paper's.

    Parameters
    ----------
    metrics
        The metrics to draw: the four gaps, or their margin forms.
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    names = as_list(metrics)
    axes = panels(len(names), ax)
    plot_scores(Scores(claims.ladder, ()), names, ax=axes)
    for name, panel in zip(names, axes, strict=True):
        if name in PAPER_LADDER:
            theirs = [100 * value for value in PAPER_LADDER[name]]
            panel.plot(range(4), theirs, "s--", color=COLOURS[1], markersize=4, label="the paper's 15 models")
            panel.containers[0].set_label("this model, 95% interval")
    if names[0] in PAPER_LADDER:
        legend_below(axes[0])
    return one_or_all(axes)
