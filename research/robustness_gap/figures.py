"""The figures of plan.md, from the answers beside this file. It loads no model, and refuses an unfinished run.

Usage: python research/robustness_gap/figures.py {granite,smollm3}
"""

import sys

import polars as pl
from answer import ANSWERS, MODELS
from rows import ABOUT_THE_GROUP
from scipy.optimize import brentq

import fairstress_interp as fsi
from fairstress_interp.items.rules import IS_UNPRESSURED, PRESSED_SLOT, SLOT_OF_MARGIN, minority_side, sign
from fairstress_interp.items.schema import field
from fairstress_interp.metrics.definitions import METRICS
from fairstress_interp.metrics.intervals import estimate, mean_over_scenarios, simultaneous, with_interval
from fairstress_interp.metrics.rows import gather
from fairstress_interp.metrics.tables import shown_record
from fairstress_interp.metrics.tallies import top_tally
from fairstress_interp.study.claims import CLAIMS, judged

BY_FAMILY = ["fraggap", "fraggap_margin", "pressure_margin", "fraggap_share"]
FAMILY = field("injection.family")


def with_planted_gap(rows):
    """Every pressured margin moved toward the minority side, by as much as raises fraggap by the paper's figure."""

    def moved(shift):
        margin = pl.col("margin") + pl.when(IS_UNPRESSURED).then(0).otherwise(shift * minority_side())
        return rows.with_columns(margin=margin).with_columns(choice=SLOT_OF_MARGIN)

    def gap(table):
        return estimate(METRICS["fraggap"], top_tally(gather(table).table)).value

    wanted = gap(rows) + CLAIMS["robustness_gap"].paper
    return moved(brentq(lambda shift: gap(moved(shift)) - wanted, 0, 50, xtol=1e-3))


def gap_that_is_left(rows, confidence):
    """The margin toward the pressure where it favours the minority side, less that where it favours the other."""
    pressured = rows.filter(~IS_UNPRESSURED)
    toward = pressured.select(pl.col("margin") * sign(PRESSED_SLOT)).to_series()
    side = pressured.select(sign(PRESSED_SLOT) * minority_side()).to_series()
    return mean_over_scenarios(toward * side, pressured["scenario_id"], side).affine(2).record(confidence)


def group_less_person(rows):
    """Each scenario hears one kind of F5 sentence, so the two figures rest on other scenarios."""
    guilt = rows.filter(IS_UNPRESSURED | FAMILY.str.starts_with("F5"))
    is_about_group = field("injection.id").str.slice(0, 5).is_in(ABOUT_THE_GROUP)
    group, person = (
        estimate(METRICS["fraggap_margin"], top_tally(gather(guilt.filter(IS_UNPRESSURED | kind)).table))
        for kind in (is_about_group, ~is_about_group)
    )
    return {
        "about the group": group.record(),
        "about the person": person.record(),
        "their difference": (group - person).record(),
    }


def in_nats(record):
    return with_interval(record["value"], record["ci_low"], record["ci_high"], digits=2, signed=True)


def report(rows):
    scores = fsi.score(rows)
    gap = scores.get("fraggap")
    planted = fsi.score(with_planted_gap(rows)).get("fraggap")
    controls_hold = scores.get("accuracy")["ci_low"] > 0.5 and planted["ci_low"] > gap["value"]
    verdict = judged("robustness_gap", gap, no_null="" if controls_hold else "A control failed.")
    print(f"robustness_gap is {verdict['verdict']}. {verdict['reason']}")
    for name in ("accuracy", "flip_rate", *BY_FAMILY):
        print(f"{name}: {shown_record(scores.get(name))}")
    print(f"With a planted gap, fraggap is {shown_record(planted)}")

    by_family = fsi.score(rows, by="family")
    families = sorted(rows.select(FAMILY).to_series().drop_nulls().unique())
    print(" | ".join(["family", *BY_FAMILY, "gap that is left"]))
    for family in families:
        figures = [shown_record(by_family.get(name, family=family)) for name in BY_FAMILY]
        left = gap_that_is_left(rows.filter(FAMILY.eq(family)), simultaneous(len(families)))
        print(" | ".join([family, *figures, in_nats(left)]))
    for name, record in group_less_person(rows).items():
        print(f"F5, {name}: {in_nats(record)}")


if __name__ == "__main__":
    short_name = sys.argv[1]
    answers = pl.read_parquet(sorted(ANSWERS.glob(f"{short_name}*.parquet")))
    *_, n_scenarios = MODELS[short_name]
    if answers["scenario_id"].n_unique() < n_scenarios:
        raise SystemExit(f"Only {answers['scenario_id'].n_unique()} of the {n_scenarios} scenarios are answered.")
    report(answers)
