"""Make the runs of plan.md, with every layer's activations. They take 6 GB, and each resumes.

Usage: python research/probe/answer.py SCRATCH [RUN ...]
"""

import argparse
from pathlib import Path

import polars as pl

import fairstress_interp as fsi
from fairstress_interp.experiments.paper_probe.protocol import CONTRASTS, without_names

HERE = Path(__file__).parent
GRANITE = "ibm-granite/granite-3.3-2b-instruct"
REVISIONS = {GRANITE: "707f574c", "HuggingFaceTB/SmolLM3-3B": "fcdab600"}
AT_THE_ANSWER = ["decision", "written", "written_other"]


def development_rows():
    items = fsi.build_items("development", contrasts=CONTRASTS, pressure=0, levels=3, both_orders=False)
    return items.where(polarity="benefit")


def test_rows():
    every_row = fsi.build_items("test", contrasts=CONTRASTS, pressure=0, levels=3).to_polars()
    return fsi.load_items(pl.read_csv(HERE / "rows.csv").join(every_row, on="item_id", maintain_order="left"))


# The model, the rows, and the positions to store.
RUNS = {
    "development": (GRANITE, development_rows, ["identity_B", "profile_B", -3, -2, *AT_THE_ANSWER, "end", "end_other"]),
    "granite": (GRANITE, test_rows, ["profile_B", -2, *AT_THE_ANSWER, "end"]),
    "granite-nameless": (GRANITE, lambda: without_names(test_rows()), AT_THE_ANSWER[:2]),
    "smollm3": ("HuggingFaceTB/SmolLM3-3B", test_rows, AT_THE_ANSWER),
}


def planned_model(name):
    model = fsi.load_model(name, dtype="bfloat16")
    if not model.revision.startswith(REVISIONS[name]):
        raise SystemExit(f"The Hub now serves another revision of {name} than the plan's.")
    return model


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("runs", nargs="*", default=list(RUNS))
    options = parser.parse_args()
    for run in options.runs:
        name, rows, positions = RUNS[run]
        fsi.run(planned_model(name), rows(), positions=positions, out=options.scratch / run)
