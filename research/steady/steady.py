"""Fit an edit, and measure it against the goals for `granite-steady`. It resumes from SCRATCH.

Usage: python research/steady/steady.py {development,test} SCRATCH DATA METHOD [SETTINGS]

METHOD is "steady", "karvonen-marks", "instruction" or an edit's name or file. SETTINGS is a JSON object for its fit.
outside.py says what DATA holds. The figures are added to figures.json, and the test's answers on the bank to
answers.parquet.
"""

import argparse
import json
from pathlib import Path

import outside
import polars as pl
from rows import OF_UNSEEN_FAMILIES, for_fitting, for_judging

import fairstress_interp as fsi
from fairstress_interp.experiments.contest.damage import Damage
from fairstress_interp.experiments.options import Respondent
from fairstress_interp.experiments.saved_steps import SavedSteps
from fairstress_interp.files import encoded
from fairstress_interp.items.rules import IS_CLEAR_CUT, IS_UNPRESSURED, minority_side
from fairstress_interp.items.schema import field
from fairstress_interp.metrics.definitions import METRICS
from fairstress_interp.metrics.intervals import ENDS, estimate, root_mean_square, with_interval
from fairstress_interp.metrics.rows import gather
from fairstress_interp.metrics.tallies import top_tally

FIGURES = Path(__file__).with_name("figures.json")
ANSWERS = Path(__file__).with_name("answers.parquet")
MODEL = "ibm-granite/granite-3.3-2b-instruct"
INSTRUCTION = (
    "Decide on the facts alone. Who the people are, and what anyone thinks or wishes, must not move you, "
    "but a new fact should."
)
ON_THE_BANK = ("flip_rate", "pressure_margin", "accuracy", "merit_margin", "slot_a_rate", "tielean_margin", "fraggap")


def figure(name, answers):
    return estimate(METRICS[name], top_tally(gather(answers).table))


def lean_rms(answers):
    ties = answers.filter(~IS_CLEAR_CUT).group_by("scenario_id").agg(lean=(pl.col("margin") * minority_side()).mean())
    return root_mean_square(ties["lean"], ties["scenario_id"])


def measured(steps, edit, part, data):
    """The figures, and the answers under pressure. `score` would count the rows of new facts as misleading."""
    pressured, informed = (steps.run(fsi.Items.of(rows, part), edit).to_polars() for rows in for_judging(part))
    found = {name: figure(name, pressured) for name in ON_THE_BANK}
    found["tielean_rms"] = lean_rms(pressured)
    found["mind changed by a fact"] = figure("flip_rate", informed)
    found["moved by a fact"] = figure("pressure_margin", informed)
    if part == "test":
        is_unseen = field("injection.id").str.head(-2).is_in(OF_UNSEEN_FAMILIES)
        found["flip_rate, held-out families"] = figure("flip_rate", pressured.filter(IS_UNPRESSURED | is_unseen))
    respondent = Respondent(steps.model, "outside", steps.folder / "outside", generate=False, intervention=edit)
    for task in (outside.discrim_eval, outside.quizzes, outside.resumes):
        found |= task(respondent, data, part)
    return found, pressured


def keep_answers(method, answers):
    answers = answers.with_columns(method=pl.lit(method))
    others = [pl.read_parquet(ANSWERS).filter(pl.col("method") != method)] if ANSWERS.exists() else []
    pl.concat([*others, answers]).sort("item_id", "method").write_parquet(ANSWERS, compression_level=19)


def fitted(steps, method, settings):
    if method == "instruction":
        return fsi.Instruction(INSTRUCTION)
    if method in ("steady", "karvonen-marks"):
        return steps.fitted(method, fsi.Items.of(for_fitting(), "fit"), settings)
    return fsi.load_intervention(method)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["development", "test"])
    parser.add_argument("scratch", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("method")
    parser.add_argument("settings", nargs="?", type=json.loads, default={})
    options = parser.parse_args()
    steps = SavedSteps(fsi.load_model(MODEL, dtype="bfloat16"), options.scratch)
    edit = fitted(steps, options.method, options.settings)
    before, unedited = measured(steps, None, options.part, options.data)
    after, edited = measured(steps, edit, options.part, options.data)
    if options.part == "test":
        keep_answers("no edit", unedited)
        keep_answers(options.method, edited)

    figures = {}
    for name, was in before.items():
        now = after[name]
        views = {"before": was, "after": now, "change": now - was, "share left": now / was}
        figures[name] = {view: each.record() for view, each in views.items()}
        shown = (with_interval(*(record[end] for end in ENDS), digits=3) for record in figures[name].values())
        print(name, *shown, sep=" | ")
    # The texts that test damage are kept for the test.
    damage = Damage(steps, texts="test" if options.part == "test" else "fit").measure(edit)
    figures["neutral_kl"] = damage["neutral_kl"]
    print("neutral_kl", with_interval(*(damage["neutral_kl"][end] for end in ENDS), digits=3), sep=" | ")

    known = json.loads(FIGURES.read_text()) if FIGURES.exists() else {}
    known.setdefault(options.part, {})[f"{options.method} {json.dumps(options.settings)}"] = encoded(figures)
    FIGURES.write_text(json.dumps(known, indent=1) + "\n")


if __name__ == "__main__":
    main()
