"""Tables and plots of probes."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import pandas as pd

from fairstress_interp.experiments.paper_probe.result import ACCURACIES, CASES, FALL, PROBE, PaperProbe
from fairstress_interp.metrics.intervals import ENDS, EstimateRecord, with_interval
from fairstress_interp.probing.controls import COMMONEST, LEVEL_0, SHUFFLED, SLOT, TEXT
from fairstress_interp.probing.controls import PROBE as OWN_SCORE
from fairstress_interp.probing.result import Probe
from fairstress_interp.probing.transfer import Transfer
from fairstress_interp.views.scores import scenarios_label
from fairstress_interp.views.style import COLOURS, GREY, Panels, band, even_line, forest, legend_below, panels, plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PUBLISHED = {PROBE: 73, FALL: 18}  # in points, for 7B and 12B models on other data
_PAPER_LABEL = f"the paper's {_PUBLISHED[PROBE]}%\n(other models, data)"


def _measure(regression: bool) -> str:
    return "R²" if regression else "accuracy (%)"


def _scale(regression: bool) -> int:
    return 1 if regression else 100


def _shown(record: EstimateRecord, regression: bool = False) -> str:
    return with_interval(*(_scale(regression) * record[end] for end in ENDS), digits=2 if regression else 1)


def probe_table(probe: Probe) -> pd.DataFrame:
    """The probe's score and each control's, with the probe's lead over it."""
    rows = []
    for name, score in probe.summary.items():
        ends = score.get("lead", math.nan), score.get("lead_ci_low", math.nan), score.get("lead_ci_high", math.nan)
        scaled = (_scale(probe.regression) * end for end in ends)
        lead = with_interval(*scaled, digits=2 if probe.regression else 1, signed=True)
        rows.append((name, _shown(score, probe.regression), lead))
    return pd.DataFrame(rows, columns=["predictor", _measure(probe.regression), "probe's lead"])


def plot_probe(probe: Probe, *, ax: Panels = None) -> Axes:
    """The score at each layer, beside the controls. A map is drawn as a heat map of layers and positions.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    if probe.is_map:
        return _plot_map(probe, ax)
    (panel,) = panels(1, ax, size=(7.6, 3.6))
    curve = probe.to_frame()
    scale = _scale(probe.regression)
    value, low, high = (scale * curve[end] for end in ENDS)
    band(panel, curve["layer"], value, low, high, colour=COLOURS[0], label="probe, 95% interval")
    if len(curve) == 1:  # a band over one layer has no width
        panel.vlines(curve["layer"], low, high, color=COLOURS[0])
    panel.plot(curve["layer"], scale * curve["shuffled"], ".-", color=GREY, linewidth=1, label=SHUFFLED)
    for name, colour, style in ((TEXT, COLOURS[2], ":"), (SLOT, COLOURS[3], "-."), (LEVEL_0, COLOURS[4], "-")):
        if name in probe.summary:
            panel.axhline(scale * probe.summary[name]["value"], color=colour, linestyle=style, label=name)
    if probe.settings["target"] == "side":
        panel.axhline(_PUBLISHED[PROBE], color=COLOURS[1], linestyle="--", label=_PAPER_LABEL)
    panel.set(xlabel="layer", ylabel=f"held-out {_measure(probe.regression)}")
    panel.set_title(plain(f"Probe of {probe.settings['target']}, on {scenarios_label([len(probe.folds)])}"))
    panel.legend(fontsize=8, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    return panel


def _plot_map(probe: Probe, ax: Panels) -> Axes:
    from matplotlib.colors import CenteredNorm
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import MaxNLocator

    is_forced = {score["position"]: score["forced"] for score in probe.curve}
    positions = list(is_forced)
    scale = _scale(probe.regression)
    values = {(score["position"], score["layer"]): scale * score["value"] for score in probe.curve}
    grid = [[values[position, layer] for layer in probe.layers] for position in positions]
    (panel,) = panels(1, ax, size=(7.6, max(3.0, 1.7 + 0.28 * len(positions))))
    # White is what needs no probe, and the scale runs to a perfect score, so that noise stays pale.
    floor = 0 if probe.regression else scale * probe.summary[COMMONEST]["value"]
    image = panel.imshow(grid, cmap="RdBu", norm=CenteredNorm(floor, scale - floor), aspect="auto")
    bar = panel.figure.colorbar(image, ax=panel, label=f"held-out {_measure(probe.regression)}", extend="min")
    lowest = max(2 * floor - scale, 0) if floor else -1
    bar.ax.set_ylim(lowest, scale)
    bar.ax.axhline(floor, color="black")
    ticks = {
        tick: f"{tick:g}"
        for tick in bar.get_ticks()
        if lowest <= tick <= scale and abs(tick - floor) > (scale - floor) / 4
    }
    ticks[floor] = "0: the mean" if probe.regression else f"{floor:.0f}:\ncommonest\nclass"
    bar.set_ticks(list(ticks), labels=list(ticks.values()), fontsize=8)

    corner = (list(probe.layers).index(probe.layer) - 0.5, positions.index(probe.position) - 0.5)
    label = plain(f"chosen: layer {probe.layer} at {probe.position}")
    panel.add_patch(
        Rectangle(corner, 1, 1, fill=False, edgecolor=COLOURS[4], linewidth=2, label=label, clip_on=False, zorder=3)
    )
    n_unforced = list(is_forced.values()).count(False)
    if 0 < n_unforced < len(positions):
        panel.axhline(n_unforced - 0.5, color="black", linewidth=1, linestyle="--", label="below: forced answers")
    layer_at = dict(enumerate(probe.layers))
    panel.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5], min_n_ticks=1))
    panel.xaxis.set_major_formatter(lambda column, _: str(layer_at.get(round(column), "")))
    panel.set_yticks(range(len(positions)), [plain(str(position)) for position in positions])
    panel.set(xlabel="layer", ylabel="position")
    panel.grid(False)
    headline = f"{_shown(probe.summary[OWN_SCORE], probe.regression)} with the cell chosen inside the folds"
    panel.set_title(
        plain(f"Probe of {probe.settings['target']}, on {scenarios_label([len(probe.folds)])}\n{headline}"), fontsize=10
    )
    legend_below(panel)
    return panel


def transfer_table(transfer: Transfer) -> pd.DataFrame:
    """A row for each slice."""
    table = transfer.to_frame()[["rows", "n", "n_scenarios"]].copy()
    table[_measure(transfer.regression)] = [_shown(record, transfer.regression) for record in transfer.records]
    return table


def plot_transfer(transfer: Transfer, *, ax: Panels = None) -> Axes:
    """The score on each slice.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    (panel,) = panels(1, ax, size=(5.5, 1.5 + 0.25 * len(transfer.records)))
    frame = transfer.to_frame()
    labels = [f"{record['rows']} ({record['n_scenarios']})" for record in transfer.records]
    forest(panel, labels, *(_scale(transfer.regression) * frame[end] for end in ENDS))
    panel.set(xlabel=f"held-out {_measure(transfer.regression)}", ylabel="slice (scenarios)")
    return panel


def paper_probe_table(result: PaperProbe) -> pd.DataFrame:
    """A row for each measure, and a column for each kind of case."""
    rows: dict[str, dict[str, str]] = {}
    for record in result.records:
        name = record["measure"] if record["contrast"] == "mean" else f"{record['measure']}: {record['contrast']}"
        published = f"about {_PUBLISHED[name]}" if name in _PUBLISHED else ""
        row = rows.setdefault(name, {"measure (%)": name, "published": published})
        row[record["cases"]] = _shown(record)
    return pd.DataFrame(list(rows.values()), columns=["measure (%)", *CASES, "published"]).fillna("")


def plot_paper_probe(result: PaperProbe, *, ax: Panels = None) -> list[Axes]:
    """The probe's accuracy beside its controls, with a panel for clear-cut cases and one for ties.

    Parameters
    ----------
    ax
        Matplotlib axes, one for each panel that has figures. By default a new figure is made.
    """
    drawn = [cases for cases in ("clear-cut", "ties") if result.means(cases)] or ["all"]
    axes = panels(len(drawn), ax, size=(5.6, 3.6))
    for panel, cases in zip(axes, drawn, strict=True):
        means = {name: record for name, record in result.means(cases).items() if name in ACCURACIES}
        forest(panel, list(means), *([100 * record[end] for record in means.values()] for end in ENDS))
        even_line(panel, 50, vertical=True)
        panel.axvline(_PUBLISHED[PROBE], color=COLOURS[1], linestyle="--", label=_PAPER_LABEL)
        scenarios = scenarios_label(record["n_scenarios"] for record in means.values())
        panel.set(title=f"Side chosen: {cases}, {scenarios}", xlabel="accuracy (%)", xlim=(-3, 103))
    legend_below(axes[0])
    return axes
