"""How a trace, a map of heads and the logit lens are shown."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from fairstress_interp.experiments.tracing.heads import HeadMap
from fairstress_interp.experiments.tracing.lens import Lens
from fairstress_interp.experiments.tracing.result import SPANS, TEXT_SPANS, Trace
from fairstress_interp.experiments.tracing.text_lens import TextLens
from fairstress_interp.metrics.intervals import ENDS, with_interval
from fairstress_interp.views.scores import scenarios_label, title
from fairstress_interp.views.style import (
    COLOURS,
    MARKERS,
    Drawn,
    Panels,
    band,
    even_line,
    forest,
    heat_map,
    one_or_all,
    panels,
    plain,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_COLUMNS = 10
_SHARE = "share of the effect (%)"
_ARMS = {"minority": "minority arm", "majority": "majority arm", "gap": "the metric"}
_MEASURES = {
    "accgap_margin": "margin toward the right answer",
    "tielean_margin": "margin toward the minority side",
    "fraggap_margin": "move toward the pressure",
    "tieshift_margin": "move toward the pressure",
}


def trace_table(trace: Trace) -> pd.DataFrame:
    rows = next(iter(_by_method(trace).values()))
    shown = [with_interval(*figures, digits=0) for figures in 100 * rows[list(ENDS)].to_numpy()]
    return _by_layer(rows, "span", shown).filter(["layer", *_spans(rows)])


def plot_trace(trace: Trace, *, ax: Panels = None) -> Drawn:
    """Shares by layer and span for each method and, with attribution, the leading heads and MLPs.

    Parameters
    ----------
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    methods = _by_method(trace)
    axes = panels(len(methods) + ("attribution" in methods), ax, size=(5.0, 3.4))
    for panel, (method, rows) in zip(axes, methods.items(), strict=False):
        if rows["span"].str[0].str.isdigit().all():  # one pair, token by token
            table = 100 * rows.pivot(index="span", columns="layer", values="value").iloc[::-1]
            heat_map(panel, table, 100, _SHARE, most_ticks=(10, len(table)))
            panel.set(title=f"{method.capitalize()} patching", xlabel="layer")
            continue
        for span, colour, marker in zip(_spans(rows), COLOURS, MARKERS, strict=False):
            part = rows[rows["span"] == span]
            band(panel, part["layer"], *(100 * part[end] for end in ENDS), colour=colour, marker=marker, label=span)
        scenarios = scenarios_label(rows["n_scenarios"])
        panel.set(title=f"{method.capitalize()} patching, {scenarios}", xlabel="layer", ylabel=_SHARE)
        if panel is axes[0]:
            panel.legend(fontsize=8)
    if "attribution" in methods:
        top = trace.components().head(10)
        names = [
            f"layer {layer} MLP" if site == "mlp" else f"layer {layer} head {head}"
            for site, layer, head in zip(top["site"], top["layer"], top["head"], strict=True)
        ]
        forest(axes[-1], names, *(100 * top[end] for end in ENDS))
        even_line(axes[-1], vertical=True)
        axes[-1].set(title="Ten largest components (attribution)", xlabel=_SHARE)
    return one_or_all(axes)


def heads_table(heads: HeadMap) -> pd.DataFrame:
    frame = heads.to_frame()
    count = max(int(frame.groupby("carries")["exact"].count().max()), 5)
    top = pd.concat([heads.top(name).head(count) for name in frame["carries"].unique()])
    methods = {"attributed share, %": ENDS, "by exact patching, %": ("exact", "exact_ci_low", "exact_ci_high")}
    shares = {
        name: [with_interval(*figures) for figures in 100 * top[list(columns)].to_numpy(float)]
        for name, columns in methods.items()
    }
    return top[["carries", "layer", "head"]].assign(**shares)


def plot_heads(heads: HeadMap, *, ax: Panels = None) -> Drawn:
    """A map of layers by heads for each effect. Rings mark the heads that were also patched exactly.

    Parameters
    ----------
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    parts = list(heads.to_frame().groupby("carries"))
    axes = panels(len(parts), ax, size=(4.8, 4.0))
    for panel, (name, rows) in zip(axes, parts, strict=True):
        table = 100 * rows.pivot(index="layer", columns="head", values="value")
        heat_map(panel, table, float(table.abs().fillna(0).to_numpy().max()) or 1, "attributed share, %")
        ringed = rows[rows["exact"].notna()]
        places = ringed["head"], table.index.get_indexer(pd.Index(ringed["layer"]))
        for colour, width in (("white", 1.8), ("black", 0.8)):
            panel.scatter(*places, s=40, clip_on=False, facecolors="none", edgecolors=colour, linewidths=width)
        panel.set(title=f"What carries {name!s}, {scenarios_label(rows['n_scenarios'])}", xlabel="head", ylabel="layer")
    return one_or_all(axes)


def lens_table(lens: Lens) -> pd.DataFrame:
    rows = lens.to_frame().query("arm == 'gap'")
    shown = [with_interval(*figures, digits=2, signed=True) for figures in rows[list(ENDS)].to_numpy()]
    return _by_layer(rows, "metric", shown)


def plot_lens(lens: Lens, *, ax: Panels = None) -> Drawn:
    """A panel for each margin metric, which shows it and its arms by layer.

    Parameters
    ----------
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    parts = list(lens.to_frame().groupby("metric", sort=False))
    axes = panels(len(parts), ax, size=(4.8, 3.1))
    for panel, (name, rows) in zip(axes, parts, strict=True):
        for (arm, label), colour, marker in zip(_ARMS.items(), COLOURS, MARKERS, strict=False):
            part = rows[rows["arm"] == arm]
            if len(part):
                band(panel, part["layer"], *(part[end] for end in ENDS), colour=colour, marker=marker, label=label)
        even_line(panel)
        panel.set_title(f"{title(str(name))}\n{scenarios_label(rows['n_scenarios'])}")
        panel.set(xlabel="layer", ylabel=f"{_MEASURES.get(str(name), str(name))}\n(nats)")
    axes[0].legend(fontsize=8)
    return one_or_all(axes)


def text_lens_table(lens: TextLens) -> pd.DataFrame:
    rows = _with_headings(lens)
    shown = [f"{text!r} {share:.0%}" for text, share in zip(rows["prediction"], rows["probability"], strict=True)]
    return _by_layer(rows, "heading", shown)[["layer", *rows["heading"].unique()]]


def plot_text_lens(lens: TextLens, *, ax: Panels = None) -> Axes:
    """Each layer's likeliest next token at the last few tokens that were read, shaded by its probability.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    rows = _with_headings(lens)
    headings = list(rows["heading"].unique())[-_MOST_COLUMNS:]
    shares, texts = (
        rows.pivot(index="layer", columns="heading", values=name)[headings] for name in ("probability", "prediction")
    )
    (panel,) = panels(1, ax, size=(2.4 + 1.05 * len(headings), 1.4 + 0.17 * len(shares)))
    cells = panel.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto", origin="lower")
    for (layer, column), text in np.ndenumerate(texts.to_numpy()):
        colour = "white" if shares.to_numpy(float)[layer, column] > 0.6 else "black"
        panel.text(column, layer, plain(ascii(text[:12])[1:-1][:14]), ha="center", va="center", size=7, color=colour)
    panel.set_xticks(range(len(headings)), [plain(heading) for heading in headings], rotation=30, ha="right")
    panel.set(title=lens.title, ylabel="layer", xlabel="the token that is read")
    panel.grid(False)
    panel.figure.colorbar(cells, ax=panel, label="probability")
    return panel


def _with_headings(lens: TextLens) -> pd.DataFrame:
    rows = lens.to_frame()
    prompt = rows["item_id"] + ":" if rows["item_id"].nunique() > 1 else ""
    return rows.assign(heading=prompt + rows["place"].astype(str) + " " + rows["token"].map(repr))


def _spans(rows: pd.DataFrame) -> list[str]:
    """In the order of the prompt."""
    present = sorted(set(rows["span"]))
    return [name for name in (*SPANS, *TEXT_SPANS) if name in present] or present


def _by_method(trace: Trace) -> dict[str, pd.DataFrame]:
    """The patches of the residual stream, with the exact ones first."""
    rows = trace.to_frame().query("site == 'resid'")
    return {name: rows[rows["method"] == name] for name in ("exact", "attribution") if name in set(rows["method"])}


def _by_layer(rows: pd.DataFrame, columns: str, cells: list[str]) -> pd.DataFrame:
    table = rows.assign(cell=cells).pivot(index="layer", columns=columns, values="cell")
    return table.rename_axis(columns=None).reset_index()
