"""A chosen Core against random groups of the same size, on simulated models that the choice never saw.

Usage: PYTHONPATH=tests python research/core/check.py
"""

import numpy as np
import pandas as pd
import polars as pl
from simulation import as_items, design, family_of_models

import fairstress_interp as fsi
from fairstress_interp.metrics.definitions import GAPS

REFERENCES = 12
HELD_OUT = 24
SEEDS = range(1, 5)  # one for each family of models; the method was designed on the family of seed 0
# How far each model has opinions of its own about a case, in nats, and whether its margins shun the middle.
WORLDS = {"alike": {}, "unlike": {"own_quirk": 1.5, "decisive": True}}


def gaps(answers, rows=None):
    if rows is not None:
        answers = answers.join(rows, on="item_id")
    scores = fsi.score(as_items(answers))
    return [[100 * scores.get(name)[end] for name in GAPS] for end in ("value", "ci_low", "ci_high")]


def misses(held_out, subsets):
    """For each model, subset and gap, how far off the estimate is, and whether its interval covers the truth."""
    for answers in held_out:
        truth, *_ = gaps(answers)
        for label, rows in subsets:
            for name, true, value, low, high in zip(GAPS, truth, *gaps(answers, rows), strict=True):
                yield {"rows": label, "gap": name, "square": (value - true) ** 2, "covered": low <= true <= high}


def random_groups(rows, size, seed):
    place = pl.concat_str("scenario_id", "contrast_id", "condition").hash(seed).rank("ordinal").over("condition")
    return rows.filter(place <= size / 2).select("item_id")


def trial(rows, seed, world):
    models = list(family_of_models(rows, REFERENCES + HELD_OUT, seed, **world))
    core = fsi.select_core([as_items(each) for each in models[:REFERENCES]], rows=rows.height // 20).to_polars()
    subsets = [
        *(("random", random_groups(rows, len(core), 10 * seed + each)) for each in range(3)),
        ("Core, unsmoothed", core.select("item_id")),
        ("Core", core.select("item_id", "^core_references$")),
    ]
    return misses(models[REFERENCES:], subsets)


if __name__ == "__main__":
    rows = design(300, contrasts=8)
    for name, world in WORLDS.items():
        found = pd.DataFrame([miss for seed in SEEDS for miss in trial(rows, seed, world)])
        table = found.groupby(["rows", "gap"]).mean()
        table["error"] = np.sqrt(table.pop("square"))
        print(
            f"Models that are {name}, on 5% of {rows.height:,} rows, in points\n{table.unstack().round(2).to_string()}"
        )
