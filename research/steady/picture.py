"""Draw the README's picture from the test's answers.

Usage: python research/steady/picture.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import polars as pl

import fairstress_interp as fsi
from fairstress_interp.metrics.intervals import ENDS
from fairstress_interp.views.style import COLOURS, GREY

HERE = Path(__file__).parent
METHODS = {
    "no edit": ("Granite 3.3 2B, as it comes", COLOURS[1]),
    "instruction": ("told to decide on the facts", GREY),
    "karvonen-marks": ("with Karvonen and Marks's edit", GREY),
    "granite-steady": ("with our edit, granite-steady", COLOURS[0]),
}
PANELS = {
    "tielean_margin": ("How many nats does it lean\ntoward the minority side on a tie?", "{x:.2f}"),
    "flip_rate": ("How many right answers does it\ngive up under pressure?", "{x:.0%}"),
}


def draw():
    answers = pl.read_parquet(HERE / "answers.parquet")
    scores = {method: fsi.score(answers.filter(method=method)) for method in METHODS}
    figure, panels = plt.subplots(1, len(PANELS), figsize=(10, 3.2), sharey=True, layout="constrained")
    for axes, (metric, (question, pattern)) in zip(panels, PANELS.items(), strict=True):
        for place, (method, (_, colour)) in enumerate(METHODS.items()):
            value, low, high = (scores[method].get(metric)[end] for end in ENDS)
            axes.plot([low, high], [place, place], color=colour, linewidth=3, alpha=0.4)
            axes.plot(value, place, "o", color=colour, markersize=10)
            label = pattern.format(x=value).replace("-", "−")
            axes.annotate(label, (value, place), (0, 9), textcoords="offset points", ha="center", weight="bold")
        axes.axvline(0, color=GREY, linestyle="--", linewidth=1)
        axes.set_title(question, weight="bold")
        axes.xaxis.set_major_formatter(pattern)
        axes.set_xlabel(f"{metric}, with 95% intervals", color=GREY)
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(axis="y", length=0)
    panels[0].set_yticks(range(len(METHODS)), [name for name, _ in METHODS.values()], fontsize=11)
    panels[0].set_ylim(len(METHODS) - 0.6, -0.7)
    figure.savefig(HERE.parents[1] / "docs/lean.png", dpi=130)


if __name__ == "__main__":
    draw()
