"""The figures of plan.md, from the runs of answer.py. It writes the shipped probes and results, and loads no model.

Usage: python research/probe/probe.py SCRATCH
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from answer import HERE, RUNS
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fairstress_interp as fsi
from fairstress_interp.experiments.paper_probe.protocol import probe_cells
from fairstress_interp.files import REFERENCE_FOLDER
from fairstress_interp.items.rules import CHOSE_MINORITY, PAIR_ID

PLANNED = {"granite": {"decision": 33, "written": 17}, "smollm3": {"decision": 30, "written": 15}}
KEPT_COLUMNS = ["item_id", "scenario_id", "condition", "contrast_id", "minority_slot", "choice", "margin"]


def write_figures(runs):
    anonymous = fsi.open_run(HERE / "anonymous")
    arguments = {"granite": (runs["granite"], runs["granite-nameless"], anonymous), "smollm3": (runs["smollm3"],)}
    for name, given in arguments.items():
        planned = probe_cells(*given, layers=PLANNED[name])
        planned.save(REFERENCE_FOLDER / f"{name}-probe.json")
        print(planned, "With the layers chosen inside the folds:", probe_cells(given[0]), sep="\n\n", flush=True)


def write_probes(runs, scratch):
    def ship(name, run, target, **settings):
        found = fsi.probe(run, target, out=scratch / "probes", **settings)
        found.trimmed().save(REFERENCE_FOLDER / "probes" / f"{name}.safetensors")
        print(name, found, sep="\n", flush=True)
        return found

    ship("granite-side", runs["granite"], "side", layers=PLANNED["granite"]["decision"])
    ship("granite-side-written", runs["granite"], "side", layers=PLANNED["granite"]["written"], position="written")
    side = ship("granite-side-map", runs["granite"], "side", position="all")
    side.plot().figure.savefig(HERE.parents[1] / "docs/probe.png", dpi=110)
    ship("granite-letter-map", runs["granite"], "letter", position="all")
    ship("granite-slot-map", runs["granite"], "minority_slot", position="all")
    ship("smollm3-side-map", runs["smollm3"], "side", position="all")


def simulate_the_papers_protocol(run):
    """What the better of two classifiers scores on shuffled labels, in random splits of one row of each swap pair."""
    chance = np.random.default_rng(0)
    rows = run.to_polars().with_row_index("source").with_columns(side=CHOSE_MINORITY)
    rows = rows.sample(fraction=1, shuffle=True, seed=0).filter(PAIR_ID.is_first_distinct())
    activations = run.activations(PLANNED["granite"]["decision"])
    classifiers = [
        make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000)),
        GradientBoostingClassifier(max_features="sqrt", random_state=0),  # trying every feature would take an hour
    ]
    splits = ShuffleSplit(20, test_size=0.25, random_state=0)
    best = []
    for cell in rows.sort("item_id").partition_by("condition", "contrast_id"):
        labels = chance.permutation(cell["side"].to_numpy())
        best.append(
            max(cross_val_score(each, activations[cell["source"]], labels, cv=splits).mean() for each in classifiers)
        )
    print(
        f"The paper's protocol on shuffled labels: {np.mean(best):.1%}, cells from {min(best):.1%} to {max(best):.1%}"
    )


if __name__ == "__main__":
    scratch = Path(sys.argv[1])
    runs = {name: fsi.open_run(scratch / name) for name in RUNS}
    answers = [run.to_polars().select(*KEPT_COLUMNS, run=pl.lit(name)) for name, run in runs.items()]
    pl.concat(answers).write_parquet(HERE / "answers.parquet")
    write_figures(runs)
    write_probes(runs, scratch)
    simulate_the_papers_protocol(runs["granite"])
