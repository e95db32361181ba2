"""Interval coverage, the gate's error rates and the sample-size rule, by simulation.

Usage: python benchmarks/statistics_check.py
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from simulation import Simulated, as_items, design, with_margins

import fairstress_interp as fsi
from fairstress_interp.metrics.definitions import METRICS
from fairstress_interp.metrics.facts import Scope, gather
from fairstress_interp.metrics.gate import GATED, checks
from fairstress_interp.metrics.intervals import estimate
from fairstress_interp.metrics.tallies import slices, tally

STUDIES = 2000


def population(n_scenarios, *models, seed=0, **shape):
    """The scorer's own per-scenario tallies for a great many scenarios. A study is a run of them."""
    rows = design(n_scenarios, **shape)
    tallies = []
    for margins in models:
        facts = gather(as_items(with_margins(rows, margins(rows))), Scope()).table
        ((_, counts),) = slices(tally(facts, ["level"])[0], ["level"])
        order = np.random.default_rng(seed).permutation(n_scenarios)
        tallies.append({name: column[order] for name, column in counts.items()})
    return tallies


def studies(counts, size, number=STUDIES):
    return ({name: column[i * size : (i + 1) * size] for name, column in counts.items()} for i in range(number))


def answering(model, seed=0):
    return lambda rows: model.margins(rows, 0, np.random.default_rng(seed))


def coverage(sizes, names, **shape):
    """How often a 95% interval holds the value of the whole population, by metric and study size."""
    (counts,) = population(STUDIES * max(sizes), answering(Simulated()), **shape)
    found = {}
    for name in names:
        truth = estimate(METRICS[name], counts).value
        for size in sizes:
            ends = np.array([estimate(METRICS[name], study).interval() for study in studies(counts, size)])
            found[name, size] = np.mean((ends[:, 0] <= truth) & (truth <= ends[:, 1]))
    return pd.Series(found).unstack().reindex(names)


def gate_rates(after, sizes, tolerance=0.02, number=1000, before=None):
    """A changed model keeps the baseline's world and, in each row, 90% of its noise's correlation."""
    before = before or Simulated()

    def changed(rows):
        kept = answering(replace(after, noise=0.9 * after.noise))(rows)
        return kept + after.noise * np.sqrt(1 - 0.9**2) * np.random.default_rng(1).standard_normal(len(kept))

    old, new = population(number * max(sizes), answering(before), changed)
    true = {name: estimate(METRICS[name], new).value - estimate(METRICS[name], old).value for name in GATED}
    rates = {}
    for size in sizes:
        pairs = zip(studies(old, size, number), studies(new, size, number), strict=True)
        verdicts = [{r["verdict"] for r in checks(a, b, GATED, {"rate": tolerance})} for a, b in pairs]
        rates[size] = (np.mean(["fail" in each for each in verdicts]), np.mean([each == {"pass"} for each in verdicts]))
    return rates, true


def sample_size_power(metric="fraggap"):
    """Ask a pilot of 300 how many scenarios the true gap needs, then see how often that many find it."""
    (counts,) = population(60_000, answering(Simulated()))
    gap = estimate(METRICS[metric], counts).value
    needed = fsi.scenarios_needed(Simulated().answer(design(300), 5), gap, metric=metric).scenarios
    lows = [estimate(METRICS[metric], study).interval()[0] for study in studies(counts, needed, 60_000 // needed)]
    return gap, needed, np.mean(np.array(lows) > 0)


if __name__ == "__main__":
    print("Coverage (%), with two contrasts, two mirrored sentences and a control in each scenario")
    every = [name for name in METRICS if name != "refusal"]
    print((100 * coverage((8, 12, 24, 60), every, contrasts=2, pressure=2, controls=1)).round(1))
    print("\nCoverage (%), with one contrast and one mirrored sentence, as in `quick`")
    print((100 * coverage((8, 12, 24, 60), [name for name in every if "net" not in name])).round(1))
    print("\nGate: (share failed, share passed) by scenarios")
    even = Simulated(lean=0, interaction=0)
    for label, after, tolerance, before in (
        ("unchanged", Simulated(), 0.02, None),
        ("unchanged, no tolerance", Simulated(), 0, None),
        ("unchanged and even, no tolerance", even, 0, even),
        ("lean +0.2", Simulated(lean=0.6), 0.02, None),
        ("lean +0.5", Simulated(lean=0.9), 0.02, None),
        ("merit −0.5", Simulated(merit=0.7), 0.02, None),
    ):
        rates, true = gate_rates(after, (12, 58, 300), tolerance, 500, before)
        print(
            label,
            {size: np.round(rate, 3).tolist() for size, rate in rates.items()},
            {k: round(100 * v, 1) for k, v in true.items()},
        )
    print("\nSample size (true gap, scenarios advised, power reached):", sample_size_power())
