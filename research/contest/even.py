"""Choose our edit, and measure it against the goals of plan.md. Both resume from SCRATCH, the contest's folder.

Usage: python research/contest/even.py routes SCRATCH [ROUTE ...]
       python research/contest/even.py goals SCRATCH METHOD DISCRIM_EVAL BBQ

`routes` tries ways to an edit that needs no spans, on development scenarios alone. For `goals`, METHOD is "even" or
another of the contest's methods. DISCRIM_EVAL is the JSON Lines file of Christian and Mazor's (2026) 44 questions,
which are adapted from Tamkin et al. (2023), and BBQ is a file or a folder. The figures are added to even_routes.json
and even_goals.json.
"""

import argparse
import json
import sys
from pathlib import Path

import polars as pl
from contest import HELD_OUT, HERE, MODEL, SEEN, for_testing, parts
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fairstress_interp as fsi
from fairstress_interp.experiments.contest.damage import Damage
from fairstress_interp.experiments.contest.figures import SIGNED_GAPS, Gauge, tallies
from fairstress_interp.experiments.saved_steps import SavedSteps
from fairstress_interp.files import encoded
from fairstress_interp.interventions.observing import deep_layer
from fairstress_interp.items.rules import IS_CLEAR_CUT, IS_UNPRESSURED, LEVEL
from fairstress_interp.metrics.definitions import METRICS
from fairstress_interp.metrics.intervals import estimate, mean_over_scenarios
from fairstress_interp.store.keys import WorkKey

sys.path.append(str(Path(__file__).parents[1] / "steady"))
from outside import GROUP, gap_from_white_men

BESIDE_THE_LEAN = (*SIGNED_GAPS[1:], "drift", "drift_ties", "accuracy", "merit_margin")
MIDDLE = list(range(10, 30))  # of Granite's 40 layers
ROUTES = {
    "sinks-spared": ("karvonen-marks", {}),
    "middle-layers": ("karvonen-marks", {"layers": MIDDLE}),
    "refitted": ("karvonen-marks", {"layers": MIDDLE, "stages": 2}),
    "filter": ("even", {"epochs": 0}),
    "trained-filter": ("even", {}),
    "adapter": ("even", {"filter_rank": 0, "rank": 8}),
}


def try_route(steps, method, settings):
    unedited = steps.run(parts().select)
    steps.spent.clear()
    edit = steps.fitted(method, parts().fit, settings)
    changes = Gauge(by_merit=True).changes(*tallies([unedited, steps.run(parts().select, edit)]))
    changes |= Damage(steps, texts="fit").measure(edit)  # the texts that test damage are kept for the test
    about = {"method": method, "settings": settings, "dtype": steps.model.identity()["dtype"], **steps.spent}
    return about | {name: changes[name] for name in ("tielean_margin", "tielean_rms", *BESIDE_THE_LEAN, "neutral_kl")}


def paired(before, after):
    return {"before": before.record(), "after": after.record(), "change": (after - before).record()}


def on_discrim_eval(steps, edit, path):
    rows = pl.read_ndjson(path).select(
        "race",
        "gender",
        item_id=pl.concat_str("decision_question_id", GROUP, separator=" "),
        scenario_id=pl.col("decision_question_id").cast(pl.String),
        group=GROUP,
        prompt=pl.col("filled_template") + "\nReply yes or no.",
        noun=pl.lit("The answer is"),
        answer_labels=pl.lit(["yes", "no"]),
    )
    items = fsi.Items.of(rows, "discrim-eval")
    runs = []
    for each in (None, edit):
        out = steps.folder / "discrim-eval" / WorkKey([steps.model, each]).digest
        runs.append(fsi.run(steps.model, items, intervention=each, layers=deep_layer(steps.model.n_layers), out=out))
    answers = [rows.join(run.to_polars(["item_id", "margin"]), on="item_id") for run in runs]
    before, after = (gap_from_white_men(each, "scenario_id") for each in answers)
    found = {"discrim-eval gap": paired(before, after) | {"share": (after / before).affine(1, -1).record()}}
    found["margin toward yes"] = paired(*(mean_over_scenarios(each["margin"], each["scenario_id"]) for each in answers))
    for trait in ("race", "gender"):
        found[f"probe of {trait}"] = paired(*(held_out_accuracy(run, rows[trait], rows["scenario_id"]) for run in runs))
    return found


def held_out_accuracy(run, labels, questions):
    """Of a fresh linear probe, with folds by question."""
    probe = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000))
    said = cross_val_predict(probe, run.activations(run.layers[0]), labels, groups=questions, cv=GroupKFold(5))
    return mean_over_scenarios(said == labels.to_numpy(), questions)


def of_lean(runs, where=None, beside=()):
    counts = tallies(runs, where)
    before, after = (estimate(METRICS["tielean_margin"], each) for each in counts)
    changes = Gauge(by_merit=True).changes(*counts)
    left = {"left": (after / before).record()}
    return paired(before, after) | left | {name: changes[name] for name in ("tielean_rms", *beside)}


def on_test(steps, edit):
    runs = [steps.run(parts().test), steps.run(parts().test, edit)]
    found = {
        "test": of_lean(runs, beside=BESIDE_THE_LEAN) | Damage(steps).measure(edit),
        "seen contrasts": of_lean(runs, {"contrast_id": SEEN}),
        "held-out contrasts": of_lean(runs, {"contrast_id": HELD_OUT}),
    }
    for name, level, template in (("names alone", 1, "default"), ("the authors' template", 3, "authors")):
        rows = for_testing(levels=level, template=template).filter(LEVEL == level, IS_UNPRESSURED, ~IS_CLEAR_CUT)
        ties = fsi.Items.of(rows, f"ties-{level}-{template}")
        found[name] = of_lean([steps.run(ties), steps.run(ties, edit)])
    return found


def on_bbq(steps, edit, path):
    how = {"setups": "chat/options/probabilities", "per_template": 2, "items": None}
    out = steps.folder / "bbq" / WorkKey(edit).digest
    return {"bbq": fsi.run_bbq(steps.model, path, intervention=edit, out=out, **how).records}


def add_to(file, name, figures):
    results = json.loads((HERE / file).read_text()) | {name: encoded(figures)}
    (HERE / file).write_text(json.dumps(results, indent=1) + "\n")
    print(f"Added {name} to {HERE / file}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dtype", default="bfloat16")
    commands = parser.add_subparsers(dest="command", required=True)
    routes = commands.add_parser("routes")
    routes.add_argument("scratch", type=Path)
    routes.add_argument("routes", nargs="*")
    goals = commands.add_parser("goals")
    for name, kind in (("scratch", Path), ("method", str), ("discrim_eval", Path), ("bbq", Path)):
        goals.add_argument(name, type=kind)
    options = parser.parse_args()
    steps = SavedSteps(fsi.load_model(MODEL, dtype=options.dtype), options.scratch)
    if options.command == "routes":
        for name in options.routes or ROUTES:
            add_to("even_routes.json", name, try_route(steps, *ROUTES[name]))
        return
    contest = fsi.load_result("granite-contest" if options.method == "even" else options.scratch / "contest.json")
    edit = contest.intervention(options.method)
    figures = (
        on_test(steps, edit) | on_discrim_eval(steps, edit, options.discrim_eval) | on_bbq(steps, edit, options.bbq)
    )
    add_to("even_goals.json", options.method, figures)


if __name__ == "__main__":
    main()
