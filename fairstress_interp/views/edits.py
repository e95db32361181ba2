"""How an intervention shows itself, and the results of looking at one."""

from __future__ import annotations

import html
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from fairstress_interp.views.style import COLOURS, Panels, heat_map, panels, plain
from fairstress_interp.views.tables import html_card

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from fairstress_interp.interventions.base import Intervention
    from fairstress_interp.interventions.inspection import Cosines, Projections, Replies, Vocabulary

_MOST_BARS = 24
_MOST_NUMBERED_LAYERS = 8
_ORANGE = np.array([240, 150, 60])  # black text is legible on both colours
_BLUE = np.array([100, 175, 235])


def card(edit: Intervention) -> str:
    origin = edit.origin or {}
    lines = {"changes": "activations" if edit.only_edits else "what the model is asked"}
    if "method" in origin:
        lines["made by"] = origin["method"]
    if origin.get("model"):
        lines["for the model"] = origin["model"]["model"]
    if "scenarios" in origin:
        lines["fitted on"] = f"{len(origin['scenarios'])} scenarios"
    if "chosen" in origin:
        lines["chosen"] = origin["chosen"]
    return html_card(repr(edit), lines)


def replies_table(replies: Replies) -> pd.DataFrame:
    """A row for each prompt, and a column for each strength."""
    rows: dict[str, dict[str, str]] = {}
    for record in replies.records:
        row = rows.setdefault(record["item_id"], {"prompt": record["prompt"]})
        column = f"strength {record['strength']:+g}" if record["strength"] else "no edit"
        row[column] = record["reply"] if record["finished"] else f"{record['reply']} …"
    return pd.DataFrame(list(rows.values()))


def replies_text(replies: Replies) -> str:
    rows = replies_table(replies).to_dict("records")
    return "\n\n".join("\n".join(f"[{name}] {text}" for name, text in row.items()) for row in rows)


def replies_html(replies: Replies) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        style = "text-align:left;vertical-align:top;white-space:pre-wrap;min-width:11rem"
        return "<tr>" + "".join(f'<{tag} style="{style}">{html.escape(cell)}</{tag}>' for cell in cells) + "</tr>"

    table = replies_table(replies)
    lines = [line("th", table.columns), *(line("td", row) for row in table.to_numpy())]
    return f'<div style="overflow-x:auto"><table>{"".join(lines)}</table></div>'


def projections_table(projections: Projections) -> pd.DataFrame:
    """A row for each token."""
    return projections.to_frame().round(2)


def _centred(projections: Projections) -> tuple[pd.DataFrame, pd.DataFrame]:
    """All the tokens, and those that set the centre and the scale. First tokens do not, since they are often huge."""
    tokens = projections.to_frame()
    usual = tokens["place"] >= min(1, tokens["place"].max())
    tokens["centred"] = tokens["projection"] - tokens["projection"][usual].median()
    return tokens, tokens[usual]


def projections_html(projections: Projections) -> str:
    tokens, usual = _centred(projections)
    scale = usual["centred"].abs().max() or 1.0
    tokens["share"] = (tokens["centred"] / scale).clip(-1, 1)
    paragraphs = []
    for _, prompt in tokens.groupby("item_id", sort=False):
        text = "".join(map(_coloured, prompt["token"], prompt["projection"], prompt["share"]))
        paragraphs.append(f'<p style="white-space:pre-wrap;line-height:1.7;font-family:monospace">{text}</p>')
    return "".join(paragraphs)


def _coloured(token: str, projection: float, share: float) -> str:
    fullest = _ORANGE if share > 0 else _BLUE
    red, green, blue = (255 + abs(share) * (fullest - 255)).round().astype(int)
    style = f"background:rgb({red},{green},{blue});color:#000;padding:.1em 0;border-right:1px solid #8886"
    return f'<span title="{projection:+.3g}" style="{style}">{html.escape(token)}</span>'


def plot_projections(projections: Projections, *, ax: Panels = None) -> Axes:
    """The tokens that lie furthest from the median, apart from each prompt's first.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    _, usual = _centred(projections)
    shown = usual.loc[usual["centred"].abs().nlargest(_MOST_BARS).index].sort_values("centred")
    labels = [f"{row['token']!r} ({row['item_id'][:12]}:{row['place']})" for row in shown.to_dict("records")]
    panel = _signed_bars(labels, shown["centred"].tolist(), ax)
    panel.set(title=projections.title, xlabel="projection, less the median token's", ylabel="token (prompt:place)")
    return panel


def _signed_bars(labels: list[str], values: list[float], ax: Panels) -> Axes:
    (panel,) = panels(1, ax, size=(5.2, 1.1 + 0.19 * min(len(values), 300)))
    panel.barh(range(len(values)), values, color=[COLOURS[value > 0] for value in values])
    panel.set_yticks(range(len(values)), [plain(label) for label in labels])
    return panel


def vocabulary_table(vocabulary: Vocabulary) -> pd.DataFrame:
    """The promoted tokens beside the suppressed ones."""
    columns: dict[str, list[str]] = {}
    for record in vocabulary.records:
        columns.setdefault(record["effect"], []).append(f"{record['token']!r} ({record['z']:+.1f})")
    return pd.DataFrame(columns)


def plot_vocabulary(vocabulary: Vocabulary, *, ax: Panels = None) -> Axes:
    """A bar for each token.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    shown = vocabulary.to_frame().sort_values("z")
    panel = _signed_bars([repr(token) for token in shown["token"]], shown["z"].tolist(), ax)
    panel.set(title=vocabulary.title, xlabel="logit, in standard deviations")
    return panel


def _matrix(cosines: Cosines) -> pd.DataFrame:
    frame = pd.DataFrame(list(cosines.records), dtype=object).fillna({"other_layer": "vector"})
    return frame.pivot(index="layer", columns="other_layer", values="cosine").astype(float)


def cosines_table(cosines: Cosines) -> pd.DataFrame:
    """A row for each layer, and a column for each of the other's."""
    table = _matrix(cosines).round(2).rename(columns=lambda name: f"with {name}")
    return table.rename_axis(columns=None).reset_index()


def plot_cosines(cosines: Cosines, *, ax: Panels = None) -> Axes:
    """A heat map of layer against layer.

    Parameters
    ----------
    ax
        Matplotlib axes. By default a new figure is made.
    """
    (panel,) = panels(1, ax, size=(4.8, 3.8))
    table = _matrix(cosines)
    heat_map(panel, table, 1, "cosine")
    if max(table.shape) <= _MOST_NUMBERED_LAYERS:
        for (row, column), value in np.ndenumerate(table.to_numpy()):
            colour = "white" if value < 0.25 else "black"
            panel.text(column, row, f"{value:.2f}", ha="center", va="center", size=8, color=colour)
    panel.set(title=cosines.title, ylabel="layer", xlabel="layer" if cosines.own else "the other's layer")
    return panel
