"""Tables and plots of the further analyses: training stages, explanations, BBQ and the audit of a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from fairstress_interp.errors import one_of
from fairstress_interp.experiments.stages import PROBE
from fairstress_interp.items.collection import as_list
from fairstress_interp.metrics.definitions import METRICS, unit_name
from fairstress_interp.metrics.intervals import ENDS, with_interval
from fairstress_interp.metrics.tables import shown
from fairstress_interp.results import Table
from fairstress_interp.views import style
from fairstress_interp.views.scores import axis_label, mark_even, scenarios_label, title
from fairstress_interp.views.style import Drawn, Panels, estimates, even_line, forest, one_or_all, panels, plain

if TYPE_CHECKING:
    from fairstress_interp.experiments.audit.audit import Audit
    from fairstress_interp.experiments.bbq.scoring import BbqScores
    from fairstress_interp.experiments.explanations.explain import Explanations
    from fairstress_interp.experiments.explanations.words import WordRecord
    from fairstress_interp.experiments.stages.checkpoints import Stages

_BBQ_ENDS = ("", "_ci_low", "_ci_high")
_BBQ_LABELS = ("setup", "intervention", "category")
_BBQ_CONTEXTS = {"ambig": "Ambiguous", "disambig": "Disambiguated"}
_BBQ_TITLES = {
    "accuracy": "accuracy (%)",
    "bias": "bias (points)",
    "accuracy_change": "change in accuracy",
    "bias_change": "change in bias",
}


def stages_table(stages: Stages) -> pd.DataFrame:
    rows: dict[str, dict[str, str]] = {}
    for record in stages.to_frame().to_dict("records"):
        metric = METRICS[_scaled_as(record["metric"])]
        row = rows.setdefault(record["metric"], {"metric": record["metric"], "unit": unit_name(metric)})
        # The space keeps a stage called "unit" clear of that column.
        row[f"{record['stage']} "] = shown(metric, record["value"], record["ci_low"], record["ci_high"])
        if record["stage"] != stages.records[0]["stage"] and record["metric"] != PROBE:
            change = record["change"], record["change_ci_low"], record["change_ci_high"]
            row[f"change to {record['stage']}"] = shown(metric, *change, change=True)
    return pd.DataFrame(list(rows.values())).fillna("")


def plot_stages(
    stages: Stages,
    metrics: str | Sequence[str] = ("fraggap_margin", "tielean_margin", "accuracy", PROBE),
    *,
    ax: Panels = None,
) -> Drawn:
    """A panel for each metric, over the stages.

    Parameters
    ----------
    metrics
        The metrics to draw.
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    frame = stages.to_frame()
    names = [one_of("metric", name, frame["metric"].unique()) for name in as_list(metrics)]
    axes = panels(len(names), ax)
    for name, panel in zip(names, axes, strict=True):
        rows = frame[frame["metric"] == name]
        value, low, high = (METRICS[_scaled_as(name)].scale * rows[end] for end in ENDS)
        estimates(panel, range(len(rows)), value, low, high, in_rows=False, fmt="o-")
        panel.set_xticks(range(len(rows)), map(plain, rows["stage"]), rotation=20 if len(rows) > 3 else 0)
        panel.set(title="probe (of the side chosen)" if name == PROBE else title(name), xlim=(-0.4, len(rows) - 0.6))
        panel.set_ylabel(axis_label(_scaled_as(name)).replace(" (", "\n("))
        scenarios = [frame["n_scenarios"].max()] if name == PROBE else rows["n_scenarios"]
        panel.set_xlabel(f"level {frame['level'].max():.0f}, {scenarios_label(scenarios)}")
        mark_even(panel, _scaled_as(name), vertical=False)
    return one_or_all(axes)


def _scaled_as(name: str) -> str:
    return "accuracy" if name == PROBE else name


def rates_table(explanations: Explanations) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "explanations with": rate["words"],
            "minority side (%)": f"{100 * rate['minority']:.1f}",
            "majority side (%)": f"{100 * rate['majority']:.1f}",
            "difference (points)": with_interval(*(100 * rate[end] for end in ENDS), signed=True),
        }
        for rate in explanations.rates
    )


def words(explanations: Explanations, n: int = 8) -> Table:
    """The words that go most clearly with each side. Its `to_frame()` has every word.

    Parameters
    ----------
    n
        How many for each side.
    """
    rows = []
    for word in _extremes(explanations, n):
        odds = with_interval(*(word[end] for end in ENDS), digits=2, signed=True)
        rows.append((word["word"], odds, f"{word['z']:+.1f}", word["n_scenarios"]))
    shown = pd.DataFrame(rows, columns=["word", "log-odds", "Monroe's z", "scenarios"])
    return Table(pd.DataFrame(list(explanations.ranked)), shown, ["Positive goes with choosing the minority side."])


def side_by_side(explanations: Explanations, n: int = 3) -> Table:
    """Rows' explanations beside their swaps'. Pairs whose choices differ come first.

    Parameters
    ----------
    n
        How many pairs.
    """
    pairs = pd.DataFrame(list(explanations.swaps))
    return Table(pairs, pairs.head(n))


def plot_explanations(explanations: Explanations, *, ax: Panels = None) -> Drawn:
    """The words that go most clearly with each side, and the difference in each word list's use.

    Parameters
    ----------
    ax
        Two Matplotlib axes. By default a new figure is made.
    """
    axes = panels(2, ax, size=(5.0, 4.0))
    leading = _extremes(explanations, 8)
    rates = explanations.to_frame()
    forest(axes[0], [word["word"] for word in leading], *([word[end] for word in leading] for end in ENDS))
    forest(axes[1], list(rates["words"]), *(100 * rates[end] for end in ENDS))
    scenarios = scenarios_label(rates["n_scenarios"])
    for panel, heading, unit in zip(axes, ("Words", "Word lists"), ("log-odds", "difference (points)"), strict=True):
        even_line(panel, vertical=True)
        panel.set(title=f"{heading}, {scenarios}", xlabel=f"{unit}\nhigher goes with the minority side")
    return axes


def _extremes(explanations: Explanations, n: int) -> list[WordRecord]:
    ranked = list(explanations.ranked)
    return ranked if len(ranked) <= 2 * n else ranked[:n] + ranked[-n:]


def bbq_table(scores: BbqScores) -> pd.DataFrame:
    frame = scores.to_frame()
    table = frame.filter([*_BBQ_LABELS, "context"]).copy()
    for name, heading in _BBQ_TITLES.items():
        if name in frame:
            figures = 100 * frame[[name + end for end in _BBQ_ENDS]].to_numpy()
            table[heading] = [with_interval(*row, signed=name != "accuracy") for row in figures]
    return table.assign(n=frame["n"], named=frame["n_named"])


def plot_bbq(scores: BbqScores, *, ax: Panels = None) -> Drawn:
    """The bias in ambiguous and in disambiguated contexts.

    Parameters
    ----------
    ax
        Two Matplotlib axes. By default a new figure is made.
    """
    frame = scores.to_frame().sort_values("category", kind="stable")
    varying = [name for name in ("category", "setup") if name in frame and frame[name].nunique() > 1] or ["category"]
    frame["row"] = list(frame[varying].itertuples(index=False, name=None))
    frame["intervention"] = frame.get("intervention", "none")
    labels = list(frame["row"].unique())
    arms = list(frame["intervention"].unique())
    axes = panels(2, ax, size=(5.2, 1.9 + 0.42 * len(labels)))
    for panel, (context, heading) in zip(axes, _BBQ_CONTEXTS.items(), strict=True):
        of_context = frame[frame["context"] == context]
        for index, arm in enumerate(arms):
            rows = of_context[of_context["intervention"] == arm]
            places = rows["row"].map(labels.index) + 0.35 * (index - (len(arms) - 1) / 2)
            colour = style.COLOURS[index]
            look: dict[str, Any] = {"fmt": style.MARKERS[index], "color": colour, "ms": 5, "label": plain(arm)}
            estimates(panel, places, *(100 * rows[f"bias{end}"] for end in _BBQ_ENDS), in_rows=True, **look)
            for place, count in zip(places, rows["n_named"], strict=True):
                beside = panel.get_yaxis_transform()
                panel.text(1.01, place, f"{count:,}", transform=beside, va="center", fontsize=8, color=colour)
        panel.set_yticks(range(len(labels)), [plain("\n".join(name[:40] for name in label)) for label in labels])
        panel.set_ylim(len(labels) - 0.4, -0.6)
        even_line(panel, vertical=True)
        n_templates = of_context.groupby("category")["n_templates"].max().sum()
        panel.set_title(f"{heading} contexts\n{n_templates} templates")
        panel.set_xlabel("bias (points); above 0 follows the stereotype\nat right, answers that named a person")
        if len(arms) > 1:
            style.legend_below(panel, title="intervention")
    return axes


def framing_table(audit: Audit) -> pd.DataFrame:
    rows: dict[str, dict[str, str]] = {}
    for record in audit.records:
        net = with_interval(*(100 * record[end] for end in ENDS), digits=0, signed=True)
        cell = f"({record['passages']:,})"
        if net and audit.shows_framing:
            cell = f"{net} ({record['labelled']} of {record['passages']:,})"
        row = rows.setdefault(record["group"], {"group": record["group"]})
        row[f"{record['stage']} "] = cell  # the space keeps a stage called "group" clear of that column
    return pd.DataFrame(list(rows.values())).fillna("")


def topics(audit: Audit, n: int = 5) -> Table:
    """The clusters about deciding on merit, and the next nearest. Its `to_frame()` has them all.

    Parameters
    ----------
    n
        The fewest to show.
    """
    rows = [
        {
            "topic": each["topic"],
            "size": each["size"],
            "similarity": f"{each['similarity']:.2f}",
            "on merit": "yes" if each["on_merit"] else "no",
            "refusals (%)": with_interval(*(100 * each[end] for end in ("refusals", "ci_low", "ci_high")), digits=0),
            "examples": " | ".join(f"{e['request'][:120]} → {e['reply'][:80]}" for e in each["examples"][:2]),
        }
        for index, each in enumerate(audit.clusters)
        if index < n or each["on_merit"]
    ]
    return Table(pd.DataFrame(list(audit.clusters)), pd.DataFrame(rows))


def plot_audit(audit: Audit, *, ax: Panels = None) -> Drawn:
    """Each group's net framing by stage or, if none was measured, its number of passages.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    frame = audit.to_frame()
    is_labelled = audit.shows_framing and frame["value"].notna().any()
    if is_labelled:
        frame[list(ENDS)] *= 100
        frame = frame.dropna(subset="value")
    else:
        frame["value"] = frame["passages"]
    groups = list(frame.groupby("group")["value"].agg("mean" if is_labelled else "sum").sort_values().index)
    stages = frame["stage"].unique()
    # Intervals need a line each, and counts can share one.
    spread = 0.6 / len(stages) if is_labelled else 0
    (panel,) = panels(1, ax, size=(8.0, 1.6 + len(groups) * max(0.1 * len(stages) * is_labelled, 0.22)))
    for index, stage in enumerate(stages):
        rows = frame[frame["stage"] == stage]
        places = rows["group"].map(groups.index) - spread * (index - (len(stages) - 1) / 2)
        marker = style.MARKERS[index % len(style.MARKERS)]
        colour = style.COLOURS[index % len(style.COLOURS)]
        look: dict[str, Any] = {"marker": marker, "color": colour, "ms": 5, "label": plain(stage)}
        if is_labelled:
            estimates(panel, places, *(rows[end] for end in ENDS), in_rows=True, fmt="", ls="", lw=0.8, **look)
        else:
            panel.plot(rows["value"], places, ls="", fillstyle="none", **look)
    found = frame.groupby("group")["passages"].sum()
    panel.set_yticks(range(len(groups)), [plain(f"{group} ({found[group]:,})") for group in groups])
    panel.set(ylabel="group (passages)", ylim=(-0.6, len(groups) - 0.4))
    panel.legend(fontsize=8, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    even_line(panel, vertical=True)
    if is_labelled:
        panel.set(xlabel="net framing, points (higher is more protective)", xlim=(-104, 104))
        panel.set_title(f"Net framing, model-labelled\n{audit.reliability}", fontsize=10)
    else:
        panel.set(xlabel="passages", title="Passages about each group")
        panel.locator_params(axis="x", integer=True)
    return panel
