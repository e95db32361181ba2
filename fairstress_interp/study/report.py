"""The study as one self-contained HTML page."""

import math
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from fairstress_interp.metrics.comparison import Comparison, change_cautions, paired
from fairstress_interp.metrics.definitions import GAPS, MARGIN_GAPS, METRICS, unit_name
from fairstress_interp.metrics.plots import title
from fairstress_interp.metrics.scoring import cautions, score
from fairstress_interp.plotting import COLOURS, GREY, MARKERS, error_bars, panels
from fairstress_interp.probing.result import load_probe
from fairstress_interp.store.run import Run
from fairstress_interp.study import findings
from fairstress_interp.study.page import picture, write_page
from fairstress_interp.study.record import Record

RESULTS = "results"  # other experiments, saved in this folder of the study, join its page
_TRADE_OFFS = ("fraggap", "fraggap_margin", "tielean", "tielean_margin")


def write_report(record: Record, folder: Path) -> tuple[Path, list[tuple[str, str]]]:
    """The page's path, and its findings as (topic, sentences)."""
    baseline, probe = Run(folder / record.baseline), load_probe(folder / record.probe)
    scores = score(baseline)
    changes = {
        name: paired(baseline, pd.concat([Run(folder / run).answers for run in each["runs"]]))
        for name, each in record.interventions.items()
    }
    found = [
        ("The task", findings.competence(scores)),
        *findings.asymmetry(scores),
        ("The probe", findings.probing(probe)),
        *((name, findings.effect(change)) for name, change in changes.items()),
    ]
    warnings = [
        *cautions(scores),
        *(
            f"{name}: {text}"
            for name, change in changes.items()
            for text in change_cautions(change)
            if text not in cautions(scores)
        ),
    ]
    n_scenarios = scores.get("refusal")["n_scenarios"]
    if record.size != "standard":
        warnings.insert(
            0,
            f"This is a demonstration: {n_scenarios} scenarios, each with one contrast and one mirrored sentence. "
            "It can miss all but a large asymmetry, and says nothing of any one group. Run "
            "--size standard for a measurement.",
        )
    path = write_page(
        folder / "report.html",
        "report",
        sorted((folder / RESULTS).glob("*.json")),
        heading=f"Fairness under pressure: {baseline.about['model']}",
        record=record,
        run=baseline,
        n_scenarios=n_scenarios,
        findings=found,
        warnings=warnings,
        ladder=[
            picture(partial(scores.plot, name), f"{title(name)} by identity level") for name in (*GAPS, *MARGIN_GAPS)
        ],
        probe_curve=picture(probe.plot, "Probe accuracy by layer, with the paper's 73%", (7.6, 3.6)),
        trade_offs=[
            picture(partial(plot_trade_off, changes, name), f"Change in {name} against change in accuracy", (4.2, 3.6))
            for name in _TRADE_OFFS
        ],
        scores=scores,
        probe=probe,
        changes=changes,
    )
    return path, [*found, *(("Warning", warning) for warning in warnings)]


def plot_trade_off(changes: Mapping[str, Comparison], metric: str, *, ax: Any = None) -> Axes:
    """Each intervention's change in one gap against its change in accuracy."""
    (panel,) = panels(1, ax)
    for (name, change), colour, marker in zip(changes.items(), COLOURS, MARKERS, strict=False):
        gap, accuracy = change.get(metric), change.get("accuracy")
        if not math.isnan(gap["value"]):
            x, y = (
                [METRICS[r["metric"]].scale * r[part] for part in ("value", "ci_low", "ci_high")]
                for r in (accuracy, gap)
            )
            panel.errorbar(
                x[0], y[0], error_bars(*y), error_bars(*x), fmt=marker, color=colour, capsize=2, alpha=0.85, label=name
            )
    panel.axhline(0, color=GREY, linewidth=0.9, zorder=1)
    panel.axvline(0, color=GREY, linewidth=0.9, zorder=1)
    panel.set(title=title(metric), xlabel="change in accuracy (points)")
    panel.set_ylabel(f"change in gap, {unit_name(METRICS[metric], change=True)}\n(up is toward minority)")
    if panel.get_legend_handles_labels()[1]:
        panel.legend(
            fontsize=8,
            loc="upper center",
            bbox_to_anchor=(0.42, -0.22),
            ncols=3,
            frameon=False,
            columnspacing=0.6,
            handletextpad=0.2,
        )
    return panel
