"""Tables and plots of the gate, and of the sample size that a test needs."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from fairstress_interp.metrics.definitions import METRICS, unit_name
from fairstress_interp.metrics.gate import Check, Gate
from fairstress_interp.metrics.intervals import ENDS
from fairstress_interp.metrics.power import SampleSize, detectable
from fairstress_interp.metrics.scoring import FEWEST_SCENARIOS
from fairstress_interp.metrics.tables import shown
from fairstress_interp.views.scores import scenarios_label
from fairstress_interp.views.style import COLOURS, GREY, Drawn, Panels, forest, legend_below, one_or_all, panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def gate_table(gate: Gate) -> pd.DataFrame:
    """A row for each check."""

    def row(check: Check) -> dict[str, str]:
        metric = METRICS[check["metric"]]
        return {
            "metric": check["metric"],
            "unit": unit_name(metric, change=True),
            "baseline": shown(metric, check["before"]),
            "now": shown(metric, check["after"]),
            "worse by": shown(metric, check["value"], check["ci_low"], check["ci_high"], change=True),
            "tolerance": f"{metric.scale * check['tolerance']:g}",
            "verdict": check["verdict"],
        }

    return pd.DataFrame([row(check) for check in gate.records])


def plot_gate(gate: Gate, *, ax: Panels = None) -> Drawn:
    """How much worse each metric got, beside the tolerance. Rates and margins have a panel each.

    Parameters
    ----------
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    frame = gate.to_frame()
    by_unit = frame.groupby(frame["metric"].map(lambda name: unit_name(METRICS[name], change=True)))
    axes = panels(by_unit.ngroups, ax, size=(5.4, 3.0))
    for panel, (unit, rows) in zip(axes, by_unit, strict=True):
        scale = 100 if unit == "points" else 1
        forest(panel, list(rows["metric"] + ": " + rows["verdict"]), *(scale * rows[end] for end in ENDS))
        panel.axvline(scale * rows["tolerance"].iloc[0], color=COLOURS[1], linestyle="--", label="tolerance")
        panel.set_title(f"{gate.title}, on {scenarios_label(rows['n_scenarios'])}")
        panel.set_xlabel(f"worse than the baseline by ({unit})")
        legend_below(panel)
    return one_or_all(axes)


def sample_size_table(size: SampleSize) -> pd.DataFrame:
    """The number of scenarios, with its plausible range."""
    metric = METRICS[size.metric]
    low, high = size.plausible
    row = {
        "metric": size.metric,
        "gap": f"{metric.scale * size.gap:g} {unit_name(metric, change=True)}",
        "power": f"{size.power:.0%}",
        "scenarios": f"{size.scenarios:,} [{low:,}, {high:,}]",
    }
    return pd.DataFrame([row])


def plot_sample_size(size: SampleSize, *, ax: Panels = None) -> Axes:
    """The smallest gap that each number of scenarios can detect.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    (panel,) = panels(1, ax)
    metric = METRICS[size.metric]
    counts = np.geomspace(FEWEST_SCENARIOS, max(4 * size.scenarios, 300))
    gaps = [metric.scale * detectable(size.spread, count, power=size.power) for count in counts]
    panel.semilogx(counts, gaps, color=COLOURS[0])
    low, high = size.plausible
    reach = [[size.scenarios - low], [high - size.scenarios]]
    panel.errorbar(size.scenarios, metric.scale * size.gap, xerr=reach, fmt="o", color=GREY, capsize=3)
    panel.set(xlabel="scenarios", ylabel=f"detectable {size.metric} ({unit_name(metric, change=True)})")
    if size.pilot_scenarios:
        panel.set_title(f"From a pilot of {scenarios_label([size.pilot_scenarios])}")
    return panel
