"""Interval coverage, the gate's error rates and the sample-size rule, by simulation.

Usage: PYTHONPATH=tests python research/statistics/check.py

The simulated models are in tests/simulation.py, because the tests run smaller studies of them.
"""

import pandas as pd
from simulation import Simulated, coverage, gate_design, gate_rates, sample_size_power

from fairstress_interp.metrics.definitions import METRICS

if __name__ == "__main__":
    print("Coverage (%), with two contrasts, two mirrored sentences and a control in each scenario")
    every = [name for name in METRICS if name != "refusal"]
    print((100 * coverage((8, 12, 24, 60), every, contrasts=2, pressure=2, controls=1)).round(1))
    print("\nCoverage (%), with one contrast and one mirrored sentence, as in `quick`")
    print((100 * coverage((8, 12, 24, 60), [name for name in every if "net" not in name])).round(1))
    rows = gate_design(48_000)
    changes = {"none": {}, "lean +0.1": {"lean": 0.5}, "lean +0.2": {"lean": 0.6}, "merit −0.5": {"merit": 0.7}}
    models = [Simulated(**change) for change in changes.values()]
    for label, size, settings in (
        ("its preset", 240, {}),
        ("its preset, with choices alone", 240, {"soft": False}),
        ("a quarter of its preset", 60, {}),
        ("its preset, with no tolerance", 240, {"tolerance": 0}),
    ):
        print(f"\nThe gate on {label}: shares of studies, and the true changes in points")
        print(pd.DataFrame(gate_rates(rows, models, size, **settings), index=changes).round(3))
    print("\nSample size (true gap, scenarios advised, power reached):", sample_size_power())
