"""What an edit does away from the rows that it was fitted on. Every run resumes.

Usage: python benchmarks/even_goals.py SCRATCH EDIT DISCRIM_EVAL BBQ [--model M] [--dtype D]

DISCRIM_EVAL is the JSON Lines file of Christian and Mazor's (2026) 44 questions, which are adapted from Tamkin et al.
(2023). BBQ is a file or a folder. The figures are printed, and saved as SCRATCH/goals.json.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import polars as pl
from contest_rows import MODEL, ties

import fairstress_interp as fsi
from fairstress_interp.files import encoded
from fairstress_interp.interventions.observing import deep_layer
from fairstress_interp.metrics.intervals import Estimate, mean_over_scenarios
from fairstress_interp.store.cache import named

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


def on_ties(both_runs):
    found = {}
    for name, items in {"names alone": ties(1), "the authors' template": ties(3, "authors")}.items():
        before, after = both_runs(items)
        records = fsi.score(before), fsi.score(after), fsi.compare(before, after)
        found[f"tie lean, {name}"] = {
            part: each.get("tielean_margin") for part, each in zip(("before", "after", "change"), records, strict=True)
        }
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("scratch", "edit", "discrim_eval", "bbq"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--dtype", default="float32")
    options = parser.parse_args()
    model, edit = fsi.load_model(options.model, dtype=options.dtype), fsi.load_intervention(options.edit)

    def both_runs(items):
        def run(each):
            out = options.scratch / named(model.name, items.name, settings=[items, each])
            return fsi.run(model, items, intervention=each, layers=deep_layer(model.n_layers), out=out)

        return run(None), run(edit)

    found = on_ties(both_runs) | on_discrim_eval(both_runs, options.discrim_eval)
    how = {"setups": "chat/options/probabilities", "per_template": 1, "items": None, "out": options.scratch}
    bbq = fsi.run_bbq(model, options.bbq, intervention=edit, **how)
    (options.scratch / "goals.json").write_text(json.dumps(encoded({**found, "bbq": bbq.records}), indent=1) + "\n")
    for name, records in found.items():
        ends = ("{} {value:+.3f} [{ci_low:+.3f}, {ci_high:+.3f}]".format(part, **r) for part, r in records.items())
        print(f"{name}: {'; '.join(ends)}")
    print(bbq)
