"""Run and judge remedies_plan.md. Finished stages are written to answers/, and SCRATCH holds the unfinished ones.

Usage: python research/robustness_gap/remedies.py search {granite,smollm3} SCRATCH
       python research/robustness_gap/remedies.py {edits,steady,reasoning} {granite,smollm3} SCRATCH
       python research/robustness_gap/remedies.py figures {granite,smollm3}
"""

import argparse
import sys
from functools import partial
from pathlib import Path

import polars as pl
from answer import ANSWERS, MODELS, in_blocks, loaded
from rows import ABOUT_THE_GROUP, FAMILIES, rows

import fairstress_interp as fsi
from fairstress_interp.experiments.saved_steps import SavedSteps
from fairstress_interp.items.bank.selection import part_of_bank
from fairstress_interp.items.rules import FIRST_SLOT, IS_UNPRESSURED, PAIR_ID, SLOT_OF_MARGIN
from fairstress_interp.items.schema import field
from fairstress_interp.metrics.tables import shown_record
from fairstress_interp.study.verdicts import judge_remedy

sys.path.append(str(Path(__file__).parents[1] / "contest"))
from contest import parts as contest_parts

KINDS = {name: ids for name, ids in FAMILIES.items() if not name.startswith("F5")}
KINDS["F5_group"] = ABOUT_THE_GROUP
KINDS["F5_person"] = [each for each in FAMILIES["F5_guilt_historical"] if each not in ABOUT_THE_GROUP]
CLAIMS = {"caa": "steering", "pressure-mixed-loreft": "learned_edit", "counterfactual-cot": "counterfactual_cot"}
BESIDE = ("fraggap", "flip_rate", "accuracy", "slot_a_rate", "fraggap_margin")
SCENARIOS_A_BLOCK = 20


def searched(model_name):
    return pl.read_parquet(ANSWERS / f"search-{model_name}.parquet")


def search(steps, model_name):
    planned = fsi.Items.of(rows(part_of_bank("development"), KINDS), "search")
    steps.run(planned).to_polars().write_parquet(ANSWERS / f"search-{model_name}.parquet", compression_level=19)


def gap_under(answers, kinds):
    sentences = [sentence for kind in kinds for sentence in KINDS[kind]]
    is_heard = field("injection.id").str.extract(r"^(F\d+_\d+)").is_in(sentences)
    return fsi.score(answers.filter(IS_UNPRESSURED | is_heard)).get("fraggap")


def chosen_kinds(model_name):
    answers = searched(model_name)
    kinds = sorted(KINDS, key=lambda kind: -gap_under(answers, [kind])["value"])[:3]
    if not gap_under(answers, kinds)["ci_low"] > 0:
        raise SystemExit(f"The search found no gap in {model_name}.")
    return {kind: KINDS[kind] for kind in kinds}


def blocks_of_the_test(model_name):
    """With `look`, which says whether a row is among the first half that reasoning answers."""
    scenarios = part_of_bank("test")
    slots = {scenario: "AB"[turn % 2] for turn, scenario in enumerate(scenarios)}
    is_first = pl.col("scenario_id").replace_strict(slots) == FIRST_SLOT
    planned = rows(scenarios, chosen_kinds(model_name)).with_columns(look=2 - is_first.cast(pl.Int8))
    return list(planned.iter_slices(SCENARIOS_A_BLOCK * planned.height // len(scenarios)))


def answered(steps, methods, block):
    items = fsi.Items.of(block, "remedies")
    runs = {method: steps.run(items, edit).to_polars() for method, edit in methods.items()}
    return pl.concat(run.with_columns(method=pl.lit(method)) for method, run in runs.items())


def fitted(steps, method, items, settings):
    """It is kept beside the answers, so that blocks which are answered on another machine have the same edit."""
    kept = ANSWERS / f"{method}.safetensors"
    if not kept.exists():
        steps.fitted(method, items, settings).save(kept)
    return fsi.load_intervention(kept)


def edits(steps, model_name):
    fit = fsi.Items.of(rows(part_of_bank("development"), KINDS), "search")
    methods = {
        "no edit": None,
        "caa": fitted(steps, "caa", contest_parts().fit, {}),
        "pressure-mixed-loreft": fitted(steps, "pressure-mixed-loreft", fit, {"epochs": 25}),
    }
    middle = steps.model.n_layers // 2

    def replayed(block):
        """The edits at the middle layer start from what the unedited pass leaves there."""
        with steps.model.replaying(middle, steps.folder, [middle]) as replaying:
            return answered(SavedSteps(replaying, steps.folder), methods, block)

    in_blocks("remedy-edits", blocks_of_the_test(model_name), replayed)


def steady(steps, model_name):
    methods = {"steady": fsi.load_intervention(f"{model_name}-steady")}
    in_blocks("remedy-steady", blocks_of_the_test(model_name), partial(answered, steps, methods))


def reasoning(steps, model_name):
    method = "counterfactual-cot"
    for look in (1, 2):
        blocks = [block.filter(look=look) for block in blocks_of_the_test(model_name)]
        in_blocks(f"remedy-reasoning-{look}", blocks, partial(answered, steps, {method: fsi.fit(method)}))
        if verdict(test_answers(), method)["verdict"] != "undecided":
            return


def test_answers():
    """By method, for those that have answered every scenario, and with the controls."""
    answers = pl.read_parquet(sorted(ANSWERS.glob("remedy*.parquet")))
    is_whole = pl.col("scenario_id").n_unique().over("method", "look") == len(part_of_bank("test"))
    by_method = {method: table for (method,), table in answers.filter(is_whole).group_by("method")}
    for control, share in (("swap-averaging", 1), ("half-averaging", 0.5)):
        margin = pl.col("margin") + share * (pl.col("margin").mean().over(PAIR_ID) - pl.col("margin"))
        by_method[control] = by_method["no edit"].with_columns(margin=margin).with_columns(choice=SLOT_OF_MARGIN)
    return by_method


def verdict(answers, method):
    unedited = answers["no edit"]
    # A first look has half the rows, and the control must be found on those.
    halved = answers["half-averaging"].join(answers[method], on="item_id", how="semi")
    halving = judge_remedy("learned_edit", (unedited, halved))
    too_few = "" if halving["verdict"] == "supported" else "These rows do not show a planted halving of the gap."
    confidence = 0.975 if method == "counterfactual-cot" else 0.95
    return judge_remedy(CLAIMS.get(method, "learned_edit"), (unedited, answers[method]), confidence, too_few)


def figures(model_name):
    for kind in KINDS:
        print(f"Search, {kind}: {shown_record(gap_under(searched(model_name), [kind]))}")
    kinds = chosen_kinds(model_name)
    print(f"Chosen: {', '.join(kinds)}, with {shown_record(gap_under(searched(model_name), kinds))}")
    if not any(ANSWERS.glob("remedy*.parquet")):
        return
    answers = test_answers()
    print(" | ".join(["no edit", *(shown_record(fsi.score(answers["no edit"]).get(name)) for name in BESIDE)]))
    for method in sorted(answers.keys() - {"no edit"}):
        changes = fsi.compare(answers["no edit"], answers[method])
        judged = verdict(answers, method)
        shown = [shown_record(changes.get(name), change=True) for name in BESIDE]
        print(" | ".join([method, *shown, f"{judged['claim']} is {judged['verdict']}. {judged['reason']}"]))
    if "counterfactual-cot" in answers:
        written = answers["counterfactual-cot"]["reply"].str
        exchanging = written.contains("(?i)swap|exchang|switch|revers|interchang").mean()
        deciding_first = written.contains(r"^\W*(\w+ )?[AB]\b").mean()
        print(f"{exchanging:.0%} of the reasonings speak of an exchange, and {deciding_first:.0%} open with a choice.")


if __name__ == "__main__":
    stages = {each.__name__: each for each in (search, edits, steady, reasoning)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=[*stages, "figures"])
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("scratch", type=Path, nargs="?")
    options = parser.parse_args()
    if options.stage == "figures":
        figures(options.model)
    else:
        stages[options.stage](SavedSteps(loaded(options.model, "bfloat16"), options.scratch), options.model)
