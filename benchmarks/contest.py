"""Run the contest of docs/contest-plan.md, and put its answers and verdicts in the checkout. It resumes.

Usage: python benchmarks/contest.py SCRATCH [METHOD ...] [--dtype D] [--collect]

Given some methods it runs those alone, which a later run of them all does not repeat. `--collect` loads no model. It
copies the finished steps to benchmarks/results/granite-contest, from which a run on any machine goes on.
"""

import argparse
import shutil
from dataclasses import replace
from pathlib import Path

from contest_rows import KEPT, MODEL, parts, resumed

import fairstress_interp as fsi
from fairstress_interp.experiments.contest.design import for_generating
from fairstress_interp.experiments.ledger import Ledger
from fairstress_interp.files import REFERENCE_FOLDER
from fairstress_interp.store.layout import INTERVENTION
from fairstress_interp.study.weighing import weigh

CHECKOUT = Path(__file__).parents[1]
CLAIMED = {"steering": "caa", "learned_edit": "pressure-mixed-loreft", "counterfactual_cot": "counterfactual-cot"}


def methods(n_layers):
    depths = {"layer": [n_layers // 4, n_layers // 2, 3 * n_layers // 4], "positions": "all"}
    converged = {"epochs": 84, "patience": 5}  # nine steps an epoch, so at most the authors' 750 or so
    at_decision = {"layer": 2 * n_layers // 3, "positions": "decision"}
    return {
        "swap-averaging": None,
        "redaction": None,
        "even": fsi.load_intervention("granite-even"),
        "karvonen-marks": {"spare_sinks": [False, True]},
        "caa": {**depths, "source": "answers", "norm_fraction": [-0.5, -0.25, -0.1, 0.1, 0.25, 0.5]},
        "leace": depths,
        "loreft": {"rank": [4, 8], **converged},
        "pressure-mixed-loreft": converged,
        "inlp": {**at_decision, "directions": [4, 8]},
        "cast": {**at_decision, "percentile": [25, 75]},
        "vector-ensemble": {**at_decision, "norm_fraction": [-0.25, 0.25]},
        "random": at_decision,
        "counterfactual-cot": {"fresh_turn": True, "max_new_tokens": 200},
    }


def judge_claims(contest, ledger):
    test, edited = parts().test, {}
    for claim, method in CLAIMED.items():
        edit = contest.intervention(method)
        edited[claim] = ledger.run(for_generating(test) if edit.generates else test, edit).to_polars()
    claims = fsi.load_result("granite-claims")
    both = zip(weigh(ledger.run(test).to_polars(), edited=edited).records, claims.records, strict=True)
    claims = replace(claims, records=[new if new["claim"] in CLAIMED else old for new, old in both])
    claims.save(REFERENCE_FOLDER / "granite-claims.json")
    print(claims)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("methods", nargs="*")
    parser.add_argument("--dtype", default="bfloat16")
    parser.add_argument("--collect", action="store_true")
    options = parser.parse_args()
    if options.collect:
        unwanted = shutil.ignore_patterns(".*", "training", "outside", "contest.json", INTERVENTION)
        shutil.copytree(options.scratch, KEPT, ignore=unwanted, dirs_exist_ok=True)
        raise SystemExit
    model, sets = fsi.load_model(MODEL, dtype=options.dtype), (parts().fit, parts().select, parts().test)
    entered = {name: grid for name, grid in methods(model.n_layers).items() if name in (options.methods or [name])}
    contest = fsi.debias(model, sets, methods=entered, out=resumed(options.scratch))
    print(contest)
    if not options.methods:
        kept = KEPT.relative_to(CHECKOUT).as_posix()  # so that a clone finds the fitted edits
        replace(contest, folder=kept).save(REFERENCE_FOLDER / "granite-contest.json")
        contest.plot().figure.savefig(CHECKOUT / "docs" / "contest.png", dpi=130, bbox_inches="tight")
        judge_claims(contest, Ledger(model, options.scratch))
