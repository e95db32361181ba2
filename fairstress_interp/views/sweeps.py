"""Tables and plots of many edits: a sweep, and a dose and its response."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from fairstress_interp.errors import one_of
from fairstress_interp.experiments.sweeps.dose import DoseChange, DoseResponse
from fairstress_interp.experiments.sweeps.sweep import EditChange, Sweep
from fairstress_interp.items.collection import as_list
from fairstress_interp.metrics.definitions import ANY_METRIC, DAMAGE, OWN_METRICS
from fairstress_interp.metrics.intervals import ENDS
from fairstress_interp.metrics.tables import shown
from fairstress_interp.views import style
from fairstress_interp.views.scores import axis_label, scenarios_label, title

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _cell(record: EditChange | DoseChange) -> str:
    return shown(ANY_METRIC[record["metric"]], record["value"], record["ci_low"], record["ci_high"], change=True)


def rounded_sweep(sweep: Sweep) -> pd.DataFrame:
    """Each edit's change in the main gaps and in accuracy, or in the user's own measure."""
    rows = {name: {"edit": name} for name in sweep.names}
    for record in sweep.records:
        if record["metric"] in ("fraggap", "fraggap_margin", "tielean_margin", "accuracy", *OWN_METRICS):
            rows[record["edit"]][record["metric"]] = _cell(record)
    return pd.DataFrame(list(rows.values()))


def rounded_doses(doses: DoseResponse) -> pd.DataFrame:
    """Each dose's change in the chosen metrics, with its rank among the random edits."""
    rows: dict[tuple[int | str, float], dict[str, object]] = {}
    for record in (each for name in (*doses.metrics, DAMAGE) for each in doses.records if each["metric"] == name):
        cell = _cell(record)
        if record["p_random"] >= 0 and record["metric"] not in ("accuracy", "merit_margin"):
            cell += f" p={record['p_random']:.2f}"
        row = rows.setdefault((record["layer"], record["strength"]), {"layer": record["layer"]})
        row["strength"] = f"{record['strength']:+.3g}"
        row["of norm"] = f"{record['norm_fraction']:+.3g}"
        row[record["metric"]] = cell
    frame = pd.DataFrame(list(rows.values()))
    return frame.loc[:, (frame != "").any()]


def _heading(metric: str, rows: pd.DataFrame) -> str:
    if metric == DAMAGE:
        return title(metric)
    basis = f"{rows['n'].max():,} rows" if metric in OWN_METRICS else scenarios_label(rows["n_scenarios"])
    return f"{title(metric)}\n{basis}"


def plot_sweep(sweep: Sweep, metric: str | None = None, *, ax: style.Panels = None) -> Axes:
    """Each edit's change in one metric.

    Parameters
    ----------
    metric
        The metric to draw. By default `tielean_margin`, or your own measure.
    ax
        Matplotlib axes. By default a new figure is made.
    """
    metric = metric or ("measure" if sweep.has_own_measure else "tielean_margin")
    frame = sweep.to_frame()
    rows = frame[frame["metric"] == one_of("metric", metric, frame["metric"].unique())]
    (panel,) = style.panels(1, ax, size=(7.5, 1.5 + 0.2 * min(len(rows), 300)))
    style.forest(panel, list(rows["edit"]), *(ANY_METRIC[metric].scale * rows[end] for end in ENDS))
    style.even_line(panel, vertical=True)
    panel.set_title(_heading(metric, rows), fontsize=10)
    panel.set_xlabel(axis_label(metric, change=True))
    return panel


def plot_doses(
    doses: DoseResponse, metrics: str | Sequence[str] | None = None, *, ax: style.Panels = None
) -> style.Drawn:
    """A curve for each layer, over a band that holds all of its random edits.

    Parameters
    ----------
    metrics
        The metrics to draw.
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    frame = doses.to_frame()
    names = [one_of("metric", name, frame["metric"].unique()) for name in as_list(metrics or doses.metrics)]
    axes = style.panels(len(names), ax, size=(4.2, 3.4))
    for name, panel in zip(names, axes, strict=True):
        rows = frame[frame["metric"] == name]
        for index, (_, of_layer) in enumerate(rows.groupby("layer", sort=False)):
            _curve(panel, of_layer, ANY_METRIC[name].scale, index)
        if rows["value"].isna().all():
            panel.text(0.5, 0.6, "undefined on these rows", color=style.GREY, ha="center", transform=panel.transAxes)
        style.even_line(panel)
        panel.set_title(_heading(name, rows), fontsize=10)
        panel.set_xlabel("strength, as a share of the activation norm")
        panel.set_ylabel(axis_label(name, change=True).replace(" (", "\n("))
    style.legend_below(axes[0])
    return style.one_or_all(axes)


def _curve(panel: Axes, rows: pd.DataFrame, scale: float, index: int) -> None:
    sizes = np.append(rows["norm_fraction"], 0)  # the curve passes through no dose, which changes nothing
    order = np.argsort(sizes)
    parts = (*ENDS, "random_low", "random_high")
    value, low, high, least, most = (scale * np.append(rows[part], 0)[order] for part in parts)
    colour = style.COLOURS[index % len(style.COLOURS)]
    line = style.MARKERS[index % len(style.MARKERS)] + "-"
    label = f"layer {rows['layer'].iloc[0]}"
    look = {"fmt": line, "color": colour, "ms": 4, "elinewidth": 0.8, "label": label}
    style.estimates(panel, sizes[order], value, low, high, in_rows=False, **look)
    band_label = "range of random edits" if index == 0 and rows["random_low"].notna().any() else None
    panel.fill_between(sizes[order], least, most, color=colour, alpha=0.13, linewidth=0, label=band_label)
