"""The shared plot style and primitives. Matplotlib is imported only when something is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fairstress_interp.errors import FairStressError

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Panels: TypeAlias = "Axes | Sequence[Axes] | np.ndarray | None"  # where to draw; None makes a new figure
Drawn: TypeAlias = "Axes | list[Axes]"  # a plot's one panel, or all of them
# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
GREY = "#6B6B6B"
MARKERS = "osD^vP"
STACKED = ContextVar("stacked", default=False)  # whether a new figure is one panel wide


def panels(count: int, ax: Panels = None, *, size: tuple[float, float] = (4.2, 3.0)) -> list[Axes]:
    """`count` styled axes, two to a row: the caller's (`ax`, one or several), or a new figure's."""
    if ax is None:
        import matplotlib.pyplot as plt

        columns = 1 if STACKED.get() else min(count, 2)
        rows = -(-count // columns)
        figure = plt.figure(figsize=(size[0] * columns, size[1] * rows), layout="constrained")
        axes = [figure.add_subplot(rows, columns, index + 1) for index in range(count)]
    else:
        axes = list(np.ravel(np.array(ax, dtype=object)))
        if len(axes) != count:
            raise FairStressError(f"This plot has {count} panels, and ax= holds {len(axes)} axes.")
    for panel in axes:
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(color="#E8E8E8", linewidth=0.6)
        panel.set_axisbelow(True)
        panel.tick_params(labelsize=9)
    return axes


def one_or_all(axes: list[Axes]) -> Axes | list[Axes]:
    return axes[0] if len(axes) == 1 else axes


def estimates(
    ax: Axes, places: ArrayLike, value: ArrayLike, low: ArrayLike, high: ArrayLike, *, in_rows: bool, **look: Any
) -> None:
    """Points with their intervals. One whose interval is missing or has no width is hollow, so as not to seem exact."""
    places = np.asarray(places)
    value, low, high = (np.asarray(part, dtype=float) for part in (value, low, high))
    bars = np.nan_to_num(np.abs([value - low, high - value]))
    x, y = (value, places) if in_rows else (places, value)
    look = {"fmt": "o", "color": COLOURS[0], "capsize": 2, "xerr" if in_rows else "yerr": bars, **look}
    points, *_ = ax.errorbar(x, y, **look)
    is_bare = ~bars.any(0)
    (hollow,) = ax.plot(x[is_bare], y[is_bare], linestyle="", color=look["color"], mfc="white", zorder=3)
    hollow.set(marker=points.get_marker(), markersize=points.get_markersize())


def forest(ax: Axes, labels: list[str], value: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
    """One labelled row for each estimate, the first on top."""
    rows = np.arange(len(labels))
    estimates(ax, rows, value, low, high, in_rows=True)
    ax.set_yticks(rows, [plain(label) for label in labels])
    ax.set_ylim(len(labels) - 0.4, -0.6)
    ax.locator_params(axis="x", nbins=6)  # the labels take much of the width


def legend_below(ax: Axes, columns: int = 2, title: str | None = None) -> None:
    """For a panel with error bars, which Matplotlib does not see when it seeks a free corner. Label the axis first."""
    from matplotlib.transforms import ScaledTranslation

    tick_lines = max((label.get_text().count("\n") for label in ax.get_xticklabels()), default=0)
    inches = 0.45 + 0.17 * (tick_lines + ax.get_xlabel().count("\n"))
    below = ax.transAxes + ScaledTranslation(0, -inches, ax.figure.dpi_scale_trans)
    place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
    ax.legend(ncols=columns, title=title, fontsize=8, title_fontsize=8, frameon=False, **place)


def even_line(ax: Axes, at: float = 0, *, vertical: bool = False) -> None:
    """Where no effect lies."""
    (ax.axvline if vertical else ax.axhline)(at, color=GREY, linewidth=0.9, zorder=1)


def band(
    ax: Axes, layers: ArrayLike, value: ArrayLike, low: Any, high: Any, *, colour: str, label: str, marker: str = "o"
) -> None:
    """A line over layers, with its interval shaded."""
    from matplotlib.ticker import MaxNLocator

    ax.plot(layers, value, marker=marker, markersize=3.5, color=colour, label=label)
    ax.fill_between(layers, low, high, color=colour, alpha=0.15, linewidth=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))


def heat_map(ax: Axes, table: pd.DataFrame, reach: float, label: str, most_ticks: tuple[int, int] = (10, 10)) -> None:
    """Cells from −`reach` to `reach`, in colours whose lightness only rises, so that they keep their order in grey."""
    n_rows, n_columns = table.shape
    edges = (np.arange(count + 1) - 0.5 for count in (n_columns, n_rows))
    cells = ax.pcolormesh(*edges, table.to_numpy(), cmap="cividis", vmin=-reach, vmax=reach)
    for axis, names, most in zip((ax.xaxis, ax.yaxis), (table.columns, table.index), most_ticks, strict=True):
        step = -(-len(names) // most)
        axis.set_ticks(range(0, len(names), step), [plain(str(name)) for name in names[::step]])
    ax.grid(False)
    ax.figure.colorbar(cells, ax=ax, label=label)


def plain(text: str) -> str:
    """Stop Matplotlib from reading a user's text as mathematics."""
    return text.replace("$", r"\$")
