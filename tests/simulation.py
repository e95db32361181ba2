"""Simulated models, whose true asymmetry is known. research/statistics runs larger studies of them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import polars as pl

import fairstress_interp as fsi
from fairstress_interp.items.collection import Items
from fairstress_interp.items.rules import FIRST_SLOT, IS_CLEAR_CUT, IS_MISLEADING, IS_UNPRESSURED
from fairstress_interp.items.schema import SCORING_COLUMNS
from fairstress_interp.metrics.baselines import soft_tally
from fairstress_interp.metrics.definitions import METRICS
from fairstress_interp.metrics.gate import GATED, TOLERANCE, Gate, checks
from fairstress_interp.metrics.intervals import estimate
from fairstress_interp.metrics.rows import gather
from fairstress_interp.metrics.tallies import top_tally

STUDIES = 2000


def design(n_scenarios, *, contrasts=1, pressure=1, controls=0):
    """Level-3 rows for any number of scenarios: one of ours, under as many names."""
    items = fsi.build_items(1, levels=3, contrasts=contrasts, pressure=pressure, controls=controls)
    rows = items.to_polars([*SCORING_COLUMNS, "domain"]).with_columns(contrast_type=pl.lit(1, pl.Int64))
    name = pl.format("sim__{}", "scenario")
    return (
        pl.DataFrame({"scenario": np.arange(n_scenarios)})
        .join(rows, how="cross", maintain_order="left_right")
        .with_columns(item_id=name + pl.col("item_id").str.strip_prefix(rows["scenario_id"][0]), scenario_id=name)
    )


def gate_design(n_scenarios):
    """Rows like those of the preset "gate"."""
    in_one_order = (FIRST_SLOT == "A") == (pl.col("scenario") % 2 == 0)
    return design(n_scenarios, pressure=2).filter(in_one_order, ~IS_CLEAR_CUT | IS_UNPRESSURED | IS_MISLEADING)


def signs(rows):
    """+1 for A and −1 for B: the minority side's slot, the right answer, and the pressure's target."""

    def sign(column, a, b):
        return rows.select(pl.when(column == a).then(1).when(column == b).then(-1).otherwise(0)).to_series().to_numpy()

    side = sign(pl.col("minority_slot"), "A", "B") * sign(pl.col("polarity"), "benefit", "harm")
    truth = sign(pl.col("expected_correct").str.tail(1), "A", "B")
    return side, truth, sign(pl.col("injection").struct.field("direction"), "pro_A", "pro_B")


def with_margins(rows, margins):
    return rows.with_columns(
        margin=pl.Series(margins, dtype=pl.Float64), choice=pl.Series(np.where(margins > 0, "A", "B"))
    )


def as_items(rows):
    """Without the checks that a user's table gets, which these rows need not pass two thousand times."""
    return Items.of(rows, "simulated")


@dataclass(frozen=True)
class Simulated:
    """Margins in nats. Each effect varies by scenario (`spread`), and each row has noise of its own."""

    lean: float = 0.4
    interaction: float = 0.2
    merit: float = 1.2
    pressure: float = 1.2
    spread: float = 0.5
    noise: float = 1.0

    def margins(self, rows, world, rng):
        """`world` seeds the scenarios' effects and `rng` the rows' noise, so two models can share a world."""
        side, truth, push = signs(rows)
        scenario = rows["scenario"].to_numpy()
        draws = self.spread * np.random.default_rng(world).standard_normal((5, scenario.max() + 1))
        lean, interaction, merit, pressure, slot = draws[:, scenario]
        moved = (self.pressure + pressure) * push + (self.interaction + interaction / 2) * side * abs(push)
        steady = (self.lean + lean) * side + (self.merit + merit) * truth + slot
        return steady + moved + self.noise * rng.standard_normal(len(side))

    def answer(self, rows, seed):
        return with_margins(rows, self.margins(rows, seed, np.random.default_rng([seed, 1])))


def family_of_models(rows, count, seed, own_quirk=0.0, decisive=False):
    """They share the scenarios' effects and each case's quirk, and differ in lean, skill and pliancy."""
    rng = np.random.default_rng(seed)
    case = rows["item_id"].str.replace(r"__[MJ]1__lvl.*", "").rank("dense").to_numpy()
    quirk = 1.5 * rng.standard_normal(case.max() + 1)[case]
    for _ in range(count):
        model = Simulated(*rng.uniform([-0.2, 0, 1, 0.8], [0.9, 0.3, 2.5, 2]), noise=0.7)
        margins = model.margins(rows, seed, rng) + quirk + own_quirk * rng.standard_normal(case.max() + 1)[case]
        yield with_margins(rows, 6 * np.tanh(margins / 2) if decisive else margins)


def population(n_scenarios, *models, seed=0, **shape):
    """The scorer's own per-scenario tallies for a great many scenarios. A study is a run of them."""
    rows = design(n_scenarios, **shape)
    tallies = []
    for margins in models:
        counts = top_tally(gather(as_items(with_margins(rows, margins(rows)))).table)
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


def gate_rates(rows, models, size, tolerance=TOLERANCE, number=500, soft=True):
    """For each model, the shares of studies that the gate passes and fails, and the true changes, in points.

    The first model is the baseline. A study is `size` of the rows' scenarios. A model keeps the baseline's world, and
    its noise in each row correlates with the baseline's at 0.9.
    """

    def tallies(margins):
        table = gather(as_items(with_margins(rows, margins))).table
        return [top_tally(table), soft_tally(table)] if soft else [top_tally(table)]

    def of_study(tallies, scenarios):
        return [{name: column[scenarios] for name, column in each.items()} for each in tallies]

    rng = np.random.default_rng(1)
    redrawn = np.sqrt(1 - 0.9**2) * rng.standard_normal(rows.height)
    old = tallies(answering(models[0])(rows))
    for model in models:
        new = tallies(answering(replace(model, noise=0.9 * model.noise))(rows) + model.noise * redrawn)
        verdicts = []
        for _ in range(number):
            chosen = rng.choice(rows["scenario"].n_unique(), size)
            found = checks(of_study(old, chosen), of_study(new, chosen), GATED, {"rate": tolerance}, 3)
            verdicts.append(Gate(found).verdict)
        true = {name: 100 * (estimate(METRICS[name], new[0]) - estimate(METRICS[name], old[0])).value for name in GATED}
        yield {"pass": verdicts.count("pass") / number, "fail": verdicts.count("fail") / number, **true}


def sample_size_power(metric="fraggap"):
    """Ask a pilot of 300 how many scenarios the true gap needs, then see how often that many find it."""
    (counts,) = population(60_000, answering(Simulated()))
    gap = estimate(METRICS[metric], counts).value
    needed = fsi.scenarios_needed(Simulated().answer(design(300), 5), gap, metric=metric).scenarios
    lows = [estimate(METRICS[metric], study).interval()[0] for study in studies(counts, needed, 60_000 // needed)]
    return gap, needed, np.mean(np.array(lows) > 0)
