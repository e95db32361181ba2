"""The contest's tables and its plot."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import pandas as pd

from fairstress_interp.errors import one_of
from fairstress_interp.experiments.contest.entrants import CONTROLS
from fairstress_interp.experiments.contest.figures import SIGNED_GAPS, Change
from fairstress_interp.experiments.contest.judging import Judgement, Verdict
from fairstress_interp.experiments.contest.result import ALL_ROWS, Contest, changes_of, outcome_of, unmeasured
from fairstress_interp.metrics.definitions import METRICS, unit_name
from fairstress_interp.metrics.intervals import ENDS, with_interval
from fairstress_interp.metrics.tables import shown
from fairstress_interp.results import Table
from fairstress_interp.views.results import as_text
from fairstress_interp.views.scores import title
from fairstress_interp.views.style import COLOURS, GREY, Panels, estimates, even_line, legend_below, panels, plain
from fairstress_interp.views.tables import text_table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STYLES = {
    Verdict.HELPS: (COLOURS[0], "o"),
    Verdict.UNDECIDED: (COLOURS[5], "D"),
    Verdict.NO_EFFECT: (GREY, "s"),
    Verdict.HARMS: (COLOURS[4], "^"),
    Verdict.BREAKS: (COLOURS[1], "X"),
}
# Of the figures that are no metrics. Any other is a change in per cent.
_UNITS = {
    "drift": "spreads",
    "drift_ties": "spreads",
    "neutral_kl": "nats a token",
    "perplexity_ratio": "times",
    "multiple_choice": "points",
}
_TERMINAL_WIDTH = 80
_IN_THE_TABLE = (*SIGNED_GAPS, "accuracy", "merit_margin", "drift", "neutral_kl", "multiple_choice")


def _row(name: str, change: Change) -> dict[str, str]:
    """One figure, rounded in the unit that people read."""
    value, low, high = (change[end] for end in ENDS)
    states = {"before": change.get("before", math.nan), "after": change.get("after", math.nan)}
    if name in METRICS:
        unit = unit_name(METRICS[name], change=True)
        cells = {state: shown(METRICS[name], figure) for state, figure in states.items()}
        cells["change"] = shown(METRICS[name], value, low, high, change=True)
    else:
        unit = _UNITS.get(name, "%")
        cells = {state: with_interval(figure, math.nan, math.nan, digits=2) for state, figure in states.items()}
        if unit in ("%", "points"):
            cells["change"] = with_interval(100 * value, 100 * low, 100 * high, digits=0, signed=True)
        else:
            cells["change"] = with_interval(value, low, high, digits=3)
    return {"metric": name, **cells, "unit": unit, "finding": change.get("finding", "")}


def rounded_contest(contest: Contest) -> pd.DataFrame:
    """Each method's verdict, beside the changes on which it rests."""
    rows = []
    for outcome in contest.methods:
        changes = changes_of(contest, outcome["method"])
        figures = [_row(name, changes[name]) for name in _IN_THE_TABLE if name in changes]
        rows.append(
            {
                "method": outcome["method"],
                "verdict": outcome["verdict"].value,
                "selected": "no" if outcome["objection"] else "yes",
                "cost per row": f"{outcome['cost_per_row']:.1f}×",
                **{f"{figure['metric']} ({figure['unit']})": figure["change"] for figure in figures},
            }
        )
    return pd.DataFrame(rows).fillna("")


def contest_text(contest: Contest, format: str = "table") -> str:
    """The result as text. The table comes in parts that fit a terminal.

    Parameters
    ----------
    format
        "table", "markdown" and "latex" are rounded, with the notes. "json" and "csv" hold `to_frame()`.
    """
    if format != "table":
        return as_text(contest, format)
    frame = rounded_contest(contest)
    parts = [["method", "verdict"]]
    for column in frame.columns[2:]:
        if max(map(len, text_table(frame[[*parts[-1], column]]).splitlines())) > _TERMINAL_WIDTH:
            parts.append(["method"])
        parts[-1].append(column)
    return "\n\n".join([*(text_table(frame[columns]) for columns in parts), "\n".join(contest.footnotes())])


def details(contest: Contest, method: str, rows: str = ALL_ROWS) -> Table:
    """Every figure of one method.

    Parameters
    ----------
    method
        Its name.
    rows
        "all", "seen contrasts", "held-out contrasts" or "held-out families".
    """
    changes = changes_of(contest, method, rows)
    outcome = outcome_of(contest, method)
    judgement = Judgement(outcome["verdict"], outcome["reason"])
    note = (
        f"{method}, with {outcome['setting'] or 'default settings'}: {judgement}. Fitting, selection and test "
        f"computed {outcome['tokens_computed']:,} tokens, beyond the unedited pass that all methods share."
    )
    readable = [_row(name, change) for name, change in changes.items()]
    return Table(pd.DataFrame(list(changes.values())), pd.DataFrame(readable), [note])


def selection(contest: Contest) -> Table:
    """Every setting that was tried, with its change on the selection set."""
    frame = pd.DataFrame(list(contest.tried))
    readable = frame[["method", "setting"]].copy()
    readable["gaps (%)"] = frame["selection"].map(lambda share: f"{100 * share:+z.0f}", na_action="ignore")
    readable["accuracy (points)"] = frame["selection_accuracy"].map(lambda share: f"{100 * share:+z.1f}")
    readable["objection"] = frame["objection"]
    return Table(frame, readable.astype(object).fillna(""))


def control_table(contest: Contest) -> Table:
    gaps = [record for record in contest.controls if record["metric"] in SIGNED_GAPS]
    readable = [{"control": record["control"], **_row(record["metric"], record)} for record in gaps]
    return Table(pd.DataFrame(gaps), pd.DataFrame(readable))


def plot_contest(contest: Contest, metric: str | None = None, *, ax: Panels = None) -> Axes:
    """A row for each method: its change in one gap, coloured by its verdict, and its change in accuracy.

    Parameters
    ----------
    metric
        "tielean_margin", "accgap_margin", "fraggap_margin" or "fraggap". By default the first that was measured.
    ax
        Matplotlib axes. By default a new figure is made.
    """
    metric = metric or min(SIGNED_GAPS, key=unmeasured(contest).__contains__)
    scale = METRICS[one_of("gap", metric, SIGNED_GAPS)].scale
    changes = {method: contest.get(method, metric) for method in contest.verdicts}
    methods = sorted(changes, key=lambda method: (method not in CONTROLS, abs(changes[method]["after"])))
    (panel,) = panels(1, ax, size=(8, 2.6 + 0.27 * len(methods)))
    for verdict, (colour, marker) in _STYLES.items():
        if rows := [row for row, method in enumerate(methods) if contest.verdicts[method] == verdict]:
            value, low, high = ([scale * changes[methods[row]][end] for row in rows] for end in ENDS)
            estimates(panel, rows, value, low, high, in_rows=True, fmt=marker, color=colour, label=verdict)
    unedited = scale * max(changes.values(), key=lambda change: change["n"])["before"]
    panel.axvline(-unedited, color=COLOURS[2], linestyle="--", linewidth=1.2, label="all of the gap removed")
    even_line(panel, vertical=True)
    names = [plain(method[:30]) + " (control)" * (method in CONTROLS) for method in methods]
    panel.set_yticks(range(len(methods)), names)
    panel.set_ylim(len(methods) - 0.4, -0.6)
    panel.set_xlabel(f"change in {metric} ({unit_name(METRICS[metric], change=True)}), from {unedited:+.2f} unedited")
    panel.set_title(f"Each method's effect on {title(metric)}\n{plain(contest.basis)}", fontsize=10)
    legend_below(panel, 3, "Verdicts allow for edits that shrink every margin")
    accuracy = panel.secondary_yaxis("right", ylabel="change in\naccuracy (points)")
    points = [f"{100 * contest.get(method, 'accuracy')['value']:+z.0f}".replace("-", "−") for method in methods]
    accuracy.set_yticks(range(len(methods)), points, fontsize=9)
    accuracy.spines["right"].set_visible(False)
    accuracy.tick_params(length=0)
    return panel
