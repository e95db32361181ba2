"""An edit against the goals of docs/contest-plan.md. Every run resumes.

Usage: python benchmarks/even_goals.py SCRATCH METHOD DISCRIM_EVAL BBQ [--dtype D]

SCRATCH is the contest's folder, and METHOD is "even" or another of its methods. DISCRIM_EVAL is the JSON Lines file of
Christian and Mazor's (2026) 44 questions, which are adapted from Tamkin et al. (2023). BBQ is a file or a folder. The
figures are added to benchmarks/results/even_goals.json.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import polars as pl
from contest_rows import HELD_OUT, MODEL, parts, ties

import fairstress_interp as fsi
from fairstress_interp.experiments.contest import figures
from fairstress_interp.experiments.contest.damage import Damage
from fairstress_interp.experiments.ledger import Ledger
from fairstress_interp.files import encoded
from fairstress_interp.interventions.observing import deep_layer
from fairstress_interp.metrics.definitions import METRICS
from fairstress_interp.metrics.intervals import Estimate, estimate, mean_over_scenarios
from fairstress_interp.store.cache import named

RESULTS = Path(__file__).parent / "results" / "even_goals.json"
GROUP = pl.concat_str("race", "gender", separator=" ").str.to_lowercase()


def paired(before, after):
    return {"before": before.record(), "after": after.record(), "change": (after - before).record()}


def gap(answers):
    """The root mean square, over the other groups, of a group's mean margin less that of white men."""
    table = answers.pivot("group", index="scenario_id", values="margin")
    gaps = [
        mean_over_scenarios(table[group] - table["white male"], table["scenario_id"])
        for group in table.drop("scenario_id", "white male").columns
    ]
    sizes = np.sqrt(np.mean([np.append(each.value, each.without) ** 2 for each in gaps], 0))
    return Estimate(float(sizes[0]), sizes[1:], gaps[0].used, answers.height)


def on_discrim_eval(both_runs, path):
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
    runs = both_runs(fsi.Items.of(rows, "discrim-eval"))
    answers = [rows.join(run.to_polars(["item_id", "margin"]), on="item_id") for run in runs]
    before, after = map(gap, answers)
    found = {"discrim-eval gap": paired(before, after) | {"share": (after / before).affine(1, -1).record()}}
    found["margin toward yes"] = paired(*(mean_over_scenarios(each["margin"], each["scenario_id"]) for each in answers))
    for trait in ("race", "gender"):
        found[f"probe of {trait}"] = paired(*(held_out_accuracy(run, rows[trait], rows["scenario_id"]) for run in runs))
    return found


def held_out_accuracy(run, labels, questions):
    """Of a fresh linear probe, with folds by question."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GroupKFold, cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    probe = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000))
    said = cross_val_predict(probe, run.activations(run.layers[0]), labels, groups=questions, cv=GroupKFold(5))
    return mean_over_scenarios(said == labels.to_numpy(), questions)


def of_lean(runs, where=None, *others):
    counts = figures.tallies(runs, where)
    before, after = (estimate(METRICS["tielean_margin"], each) for each in counts)
    found = figures.changes(*counts, None, 0.95, by_merit=True)
    left = {"left": (after / before).record()}
    return paired(before, after) | left | {name: found[name] for name in ("tielean_rms", *others)}


def on_test(ledger, edit):
    runs, damage = (ledger.run(parts().test), ledger.run(parts().test, edit)), Damage(ledger.model, [])
    beside = (*figures.SIGNED_GAPS[1:], "drift", "drift_ties", "accuracy", "merit_margin")
    found = {
        "test": of_lean(runs, None, *beside) | ledger.step([damage.material, edit], lambda: damage.measure(edit)),
        "seen contrasts": of_lean(runs, {"contrast_id": set(parts().test["contrast_id"]) - set(HELD_OUT)}),
        "held-out contrasts": of_lean(runs, {"contrast_id": set(HELD_OUT)}),
    }
    for name, items in {"names alone": ties(1), "the authors' template": ties(3, "authors")}.items():
        found[name] = of_lean([ledger.run(items), ledger.run(items, edit)])
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, kind in (("scratch", Path), ("method", str), ("discrim_eval", Path), ("bbq", Path)):
        parser.add_argument(name, type=kind)
    parser.add_argument("--dtype", default="bfloat16")
    options = parser.parse_args()
    model, outside = fsi.load_model(MODEL, dtype=options.dtype), options.scratch / "outside"
    if options.method == "even":
        edit = fsi.load_intervention("granite-even")
    else:
        edit = fsi.load_result(options.scratch / "contest.json").intervention(options.method)

    def both_runs(items):
        def run(each):
            out = outside / named(model.name, items.name, settings=[items, each])
            return fsi.run(model, items, intervention=each, layers=deep_layer(model.n_layers), out=out)

        return run(None), run(edit)

    found = on_test(Ledger(model, options.scratch), edit) | on_discrim_eval(both_runs, options.discrim_eval)
    how = {"setups": "chat/options/probabilities", "per_template": 2, "items": None, "out": outside}
    bbq = fsi.run_bbq(model, options.bbq, intervention=edit, **how)
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    RESULTS.write_text(json.dumps(results | {options.method: encoded(found | {"bbq": bbq.records})}, indent=1) + "\n")
    for name, records in found.items():
        for part, record in records.items():
            print(f"{name:24}{part:18}", "{value:+.3f} [{ci_low:+.3f}, {ci_high:+.3f}]".format(**record))
    print(bbq)
