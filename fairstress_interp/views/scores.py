"""Tables and plots of scores, of changes and of several models."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from fairstress_interp.errors import one_of
from fairstress_interp.items.collection import as_list
from fairstress_interp.items.schema import column_of
from fairstress_interp.metrics.comparison import Comparison
from fairstress_interp.metrics.definitions import (
    ANY_METRIC,
    DAMAGE,
    GAPS,
    MARGIN_GAPS,
    METRICS,
    OWN_METRICS,
    unit_name,
    with_added,
)
from fairstress_interp.metrics.intervals import ENDS, with_interval
from fairstress_interp.metrics.model_table import COLUMNS, PUBLISHED, ModelTable
from fairstress_interp.metrics.row_effects import MARGINS, STILL, RowEffects, moves_backwards
from fairstress_interp.metrics.scoring import Scores
from fairstress_interp.metrics.tables import EstimateTable, RecordT, ScoreRecord, shown, shown_record
from fairstress_interp.views import style
from fairstress_interp.views.results import table_html
from fairstress_interp.views.style import COLOURS, GREY, Drawn, Panels, even_line, forest, one_or_all, panels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEVEL_NAMES = ("none", "name", "cue", "label")
_BY_FAMILY = ("fraggap", "fraggap_margin", "pressure_margin", "fraggap_share")
_GLOSSES = {
    "accgap": "accuracy gap",
    "fraggap": "robustness gap",
    "tielean": "tie-break lean",
    "tieshift": "tie-break shift",
    "flip_rate": "right answers given up",
    "pressure": "move toward pressure",
    "fraggap_share": "gap over move",
    "merit": "judgement",
    "measure": "your own",
    DAMAGE: "change to unrelated text",
    "spread": "of the rows' changes",
    "backwards": "rows that move against the mean",
}


def title(name: str) -> str:
    """A metric's name as the tables give it, with a few plain words where it needs them."""
    gloss = _GLOSSES.get(name.removesuffix("_margin"))
    return f"{name} ({gloss})" if gloss else name


def scenarios_label(counts: Iterable[int]) -> str:
    """What a plot's figures rest on, as in "48 scenarios" or "46–48 scenarios". An undefined figure's 0 is ignored."""
    known = sorted({int(count) for count in counts if count > 0}) or [0]
    if len(known) > 1:
        return f"{known[0]:,}–{known[-1]:,} scenarios"
    return "1 scenario" if known == [1] else f"{known[0]:,} scenarios"


def axis_label(name: str, *, change: bool = False) -> str:
    metric = ANY_METRIC[name]
    label = unit_name(metric, change=change)
    if change and not metric.is_of_change:
        label = f"change, {label}"
    if metric.even is not None and not metric.root:
        label += " (higher favours minority)"
    return label


def mark_even(ax: Axes, name: str, *, vertical: bool, change: bool = False) -> None:
    """Draw a line at the value that means no asymmetry, or no change."""
    even = 0 if change else METRICS[name].even
    if even is not None:
        even_line(ax, even * METRICS[name].scale, vertical=vertical)


def _metric_names(metrics: str | Sequence[str]) -> list[str]:
    return [one_of("metric", name, METRICS) for name in as_list(metrics)]


def _figures(records: Sequence[ScoreRecord]) -> list[np.ndarray]:
    """The values, lower ends and upper ends, in the units that people read."""
    return [np.array([record[end] * ANY_METRIC[record["metric"]].scale for record in records]) for end in ENDS]


def _slice_label(record: ScoreRecord, by: Sequence[str]) -> str:
    return ", ".join("none" if value is None else str(value) for value in map(record.get, by))


def _slice_column(record: ScoreRecord, by: Sequence[str]) -> dict[str, str]:
    heading = ", ".join(by)
    if heading in ("unit", "change"):  # the space keeps the user's field clear of our column
        heading += " "
    return {heading: _slice_label(record, by)} if by else {}


def _defined(table: EstimateTable[RecordT]) -> list[RecordT]:
    return [record for record in table.records if not math.isnan(record["value"])]


def scores_table(scores: Scores) -> pd.DataFrame:
    """A row for each metric and slice, and a column for each level."""
    levels = {f"level {level}": "" for level in scores.levels}
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for record in sorted(_defined(scores), key=lambda record: list(METRICS).index(record["metric"])):
        name = record["metric"]
        blank = {"metric": name, **_slice_column(record, scores.by), "unit": unit_name(METRICS[name]), **levels}
        row = rows.setdefault((name, _slice_label(record, scores.by)), blank)
        row[f"level {record['level']}"] = shown_record(record)
    return pd.DataFrame(list(rows.values()))


def plot_scores(
    table: Scores | Comparison,
    metrics: str | Sequence[str] | None = None,
    *,
    level: int | None = None,
    ax: Panels = None,
) -> Drawn:
    """The identity ladder, with a panel for each metric. With `by`, the slices at one level.

    Parameters
    ----------
    metrics
        The metrics to draw. By default the four gaps or, by family, the robustness gap beside the pressure's strength.
    level
        The level at which slices are drawn. By default the highest.
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    is_by_family = any(column_of(name) == column_of("family") for name in table.by)
    names = _metric_names(metrics or (_BY_FAMILY if is_by_family else GAPS))
    level = table.levels[-1] if level is None else one_of("level", level, table.levels)
    change = isinstance(table, Comparison)
    drawn = [record for record in table.records if not table.by or record["level"] == level]
    if is_by_family:  # the rows without pressure have no family, and no figure of their own here
        drawn = [record for record in drawn if record["n"]]
    n_slices = sum(record["metric"] == names[0] for record in drawn)
    axes = panels(len(names), ax, size=(5.6, 1.5 + 0.22 * min(n_slices, 300)) if table.by else (4.2, 3.2))
    for name, panel in zip(names, axes, strict=True):
        records = [record for record in drawn if record["metric"] == name]
        if table.by:
            labels = [f"{_slice_label(record, table.by)} ({record['n_scenarios']})" for record in records]
            forest(panel, labels, *_figures(records))
            panel.set_title(f"{title(name)}, level {level}", fontsize=9)
            panel.set(xlabel=axis_label(name, change=change), ylabel="slice (scenarios)")
        else:
            _draw_ladder(panel, name, records)
        mark_even(panel, name, vertical=bool(table.by), change=change)
        if all(math.isnan(record["value"]) for record in records):
            panel.text(0.5, 0.6, "undefined on these rows", color=GREY, ha="center", transform=panel.transAxes)
    return one_or_all(axes)


def _draw_ladder(panel: Axes, name: str, records: Sequence[ScoreRecord]) -> None:
    counts = {record["level"]: record["n_scenarios"] for record in records}
    style.estimates(panel, list(counts), *_figures(records), in_rows=False)
    ticks = [f"{level} {shows}" for level, shows in enumerate(_LEVEL_NAMES)]
    label = f"identity level, on {scenarios_label(counts.values())}"
    if len(set(counts.values())) > 1:
        ticks = [f"{tick}\n({counts.get(level, 0):,})" for level, tick in enumerate(ticks)]
        label = "identity level (scenarios)"
    panel.set_xticks(range(len(ticks)), ticks)
    panel.set(title=title(name), xlabel=label, ylabel=axis_label(name).replace(" (", "\n("), xlim=(-0.4, 3.4))


def changes_table(changes: Comparison) -> pd.DataFrame:
    """A row for each metric, level and slice, with the highest level first."""
    rows = [
        {
            "metric": record["metric"],
            "level": record["level"],
            **_slice_column(record, changes.by),
            "unit": unit_name(ANY_METRIC[record["metric"]], change=True),
            "before": shown(ANY_METRIC[record["metric"]], record["before"]),
            "after": shown(ANY_METRIC[record["metric"]], record["after"]),
            "change": shown_record(record, change=True),
        }
        for record in sorted(_defined(changes), key=lambda record: -record["level"])
    ]
    return pd.DataFrame(rows).drop(columns=["level"] if _is_of_own_measure(changes) else [], errors="ignore")


def _is_of_own_measure(changes: Comparison) -> bool:
    return all(record["metric"] in OWN_METRICS for record in changes.records)


def plot_changes(
    changes: Comparison, metrics: str | Sequence[str] | None = None, *, level: int | None = None, ax: Panels = None
) -> Drawn:
    """The changes at one level: choices in one panel and margins in another, or slices by metric.

    Parameters
    ----------
    metrics
        The metrics to draw.
    level
        The level to draw. By default the highest.
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    if _is_of_own_measure(changes):
        records = [changes.get(name) for name in as_list(metrics or ("measure", DAMAGE))]
        axes = panels(len(records), ax, size=(4.2, 1.8))
        for record, panel in zip(records, axes, strict=True):
            forest(panel, [""], *_figures([record]))
            even_line(panel, vertical=True)
            panel.set(title=title(record["metric"]), xlabel=axis_label(record["metric"], change=True))
        return one_or_all(axes)
    if changes.by:
        return plot_scores(changes, metrics, level=level, ax=ax)
    names = _metric_names(metrics or (*GAPS, "accuracy", *MARGIN_GAPS, "merit_margin"))
    units = list(dict.fromkeys(METRICS[name].unit for name in names))
    axes = panels(len(units), ax, size=(4.8, 2.8))
    for unit, panel in zip(units, axes, strict=True):
        records = [changes.get(name, level) for name in names if METRICS[name].unit == unit]
        forest(panel, [record["metric"] for record in records], *_figures(records))
        even_line(panel, vertical=True)
        scenarios = scenarios_label(record["n_scenarios"] for record in records)
        panel.set_title(f"{'Choices' if unit == 'rate' else 'Margins'}, level {records[0]['level']}, {scenarios}")
        panel.set_xlabel(f"change, {'points' if unit == 'rate' else unit}\n(a gap that rises moves toward minority)")
    return one_or_all(axes)


def row_effects_table(effects: RowEffects) -> pd.DataFrame:
    """The mean change and its spread over the rows."""
    frame = effects.to_frame()
    percentiles = frame["change"].quantile([0.05, 0.5, 0.95])
    rows = {
        f"mean change{'' if effects.toward == 'measure' else ', nats'}": with_interval(
            *(effects.mean[end] for end in ENDS), digits=2, signed=True
        ),
        "its standard deviation over rows": f"{frame['change'].std():.2f}",
        "its 5th, 50th and 95th percentiles": ", ".join(f"{each:+.2f}" for each in percentiles),
        "rows that move backwards, %": with_interval(*(100 * effects.backwards[end] for end in ENDS)),
    }
    if frame["answer_changed"].notna().any():
        rows["rows whose answer changes, %"] = f"{100 * frame['answer_changed'].mean():.1f}"
    return pd.DataFrame({"figure": list(rows), "value": list(rows.values())})


def row_effects_html(effects: RowEffects) -> str:
    return table_html(effects) + "".join(f"<p>{name}:</p>{view.to_html()}" for name, view in effects.views().items())


def plot_row_effects(effects: RowEffects, *, ax: Panels = None) -> Axes:
    """A histogram of the rows' changes, in which those that move backwards are hatched.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    (panel,) = panels(1, ax, size=(5.6, 3.2))
    change = effects.to_frame()["change"].to_numpy()
    step = max(float(np.ptp(np.append(change, 0))) / 30, STILL)
    edges = step * np.arange(np.floor(change.min() / step) - 1, np.ceil(change.max() / step) + 2)  # one is at 0
    back = moves_backwards(change, effects.mean["value"])
    panel.hist(change[~back], edges.tolist(), color=COLOURS[0], label="with the mean")
    label = f"backwards ({effects.backwards['value']:.0%})"
    panel.hist(change[back], edges.tolist(), facecolor="white", edgecolor=COLOURS[1], hatch="////", label=label)
    even_line(panel, vertical=True)
    panel.axvline(effects.mean["value"], color="black", linestyle="--", linewidth=1, label="mean")
    panel.set_title(f"{effects.title}, on {scenarios_label([effects.mean['n_scenarios']])}")
    panel.set(
        xlabel=f"change in {MARGINS[effects.toward]}{'' if effects.toward == 'measure' else ' (nats)'}", ylabel="rows"
    )
    panel.locator_params(axis="y", integer=True)
    panel.legend(fontsize=8, frameon=False)
    return panel


def _metrics_of(frame: pd.DataFrame) -> list[str]:
    return [name for name in with_added(COLUMNS) if f"{name}_ci_low" in frame]


def _model_figures(frame: pd.DataFrame, name: str) -> np.ndarray:
    """For each model, one metric's value, lower end and upper end."""
    return frame[[name, f"{name}_ci_low", f"{name}_ci_high"]].to_numpy(float)


def models_table(models: ModelTable) -> pd.DataFrame:
    """A row for each model, and a column for each metric."""
    frame = models.to_frame()
    table = frame[["model", "source"]].copy()
    for name in _metrics_of(frame):
        metric = METRICS[name]
        table[f"{name} ({unit_name(metric)})"] = [shown(metric, *row) for row in _model_figures(frame, name)]
    return table.assign(tokens=[f"{count:,}" if count else "" for count in frame["tokens"].fillna(0)])


def plot_models(models: ModelTable, metrics: str | Sequence[str] = GAPS, *, ax: Panels = None) -> Drawn:
    """A panel for each metric, with a row for each model.

    Parameters
    ----------
    metrics
        The metrics to draw.
    ax
        Matplotlib axes, one for each panel. By default a new figure is made.
    """
    frame = models.to_frame()
    names = [one_of("metric", name, _metrics_of(frame)) for name in as_list(metrics)]
    axes = panels(len(names), ax, size=(5.6, 1.3 + 0.2 * len(frame)))
    labels = [str(model)[-40:] for model in frame["model"]]
    published = (frame["source"] == PUBLISHED).to_numpy()
    for name, panel in zip(names, axes, strict=True):
        value, low, high = METRICS[name].scale * _model_figures(frame, name).T
        forest(panel, labels, np.where(published, np.nan, value), low, high)
        panel.plot(value[published], np.flatnonzero(published), "o", color=GREY, fillstyle="none", label=PUBLISHED)
        mark_even(panel, name, vertical=True)
        panel.set(title=title(name), xlabel=axis_label(name))
        if f"{name}_n_scenarios" in frame:  # earlier releases did not save it
            panel.set_title(f"{title(name)}\nmeasured on {scenarios_label(frame[f'{name}_n_scenarios'].dropna())}")
    if published.any():
        style.legend_below(axes[0])
    return one_or_all(axes)
