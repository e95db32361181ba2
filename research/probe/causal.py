"""The causal test of plan.md. It needs the development run of answer.py, and resumes.

Usage: python research/probe/causal.py SCRATCH
"""

import sys
from pathlib import Path

import pandas as pd
from answer import GRANITE, HERE, planned_model, test_rows

import fairstress_interp as fsi

SHOWN = ["tielean_margin", "tielean", "accuracy", "merit_margin", "slot_a_rate"]


def first_scenarios(items, count):
    return items.where(scenario=items["scenario_id"].unique()[:count])


def main(scratch):
    def probe(target, layer, position):
        return fsi.probe(scratch / "development", target, layers=layer, position=position, out=scratch / "probes")

    model = planned_model(GRANITE)
    rows = first_scenarios(test_rows(), 120)
    ties = first_scenarios(test_rows(), 60).where(condition="AMB")
    tests = {}
    for target in ("side", "letter"):
        found = probe(target, 33, "decision")
        tests[target, "steering"] = rows, fsi.Steering(found), {"norm_fractions": [-0.25, 0.25]}
        tests[target, "erasure"] = rows, fsi.Erasure(found), {"strengths": 1}
    written = probe("side", 17, "written")
    steering = fsi.Steering(written.direction(), 17, positions="all")
    erasure = fsi.Erasure(written.direction(), 17, centre=written.centre(), positions="all")
    tests["written side", "steering"] = ties, steering, {"norm_fractions": -0.25, "random": 3}
    tests["written side", "erasure"] = ties, erasure, {"strengths": 1, "random": 3}

    tables = []
    for (direction, kind), (items, edit, doses) in tests.items():
        changes = fsi.dose_response(model, items, edit, metrics=SHOWN, out=scratch / f"{direction} {kind}", **doses)
        print(direction, kind, changes, sep="\n", flush=True)
        table = changes.to_frame().dropna(subset="value")
        tables.append(table[table["metric"].isin([*SHOWN, "neutral_kl"])].assign(direction=direction, edit=kind))
    pd.concat(tables).set_index(["direction", "edit"]).to_csv(HERE / "causal.csv", float_format="%.4f")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
