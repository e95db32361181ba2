"""Judge the claims on the stored answers, and write `granite-claims` and the pictures that rest on them.

Usage: python research/reference/claims.py
"""

import sys
from dataclasses import replace
from pathlib import Path

import polars as pl

import fairstress_interp as fsi
from fairstress_interp.files import REFERENCE_FOLDER
from fairstress_interp.study.steps import METHODS
from fairstress_interp.study.verdicts import judge_claims

sys.path.append(str(Path(__file__).parents[1] / "robustness_gap"))
import remedies

ROOT = Path(__file__).parents[2]
CONTEST = pl.read_parquet(ROOT / "research/contest/answers.parquet").filter(random_control=False)
UNEDITED = CONTEST.filter(method="no edit")


def write_claims():
    edited = {claim: (UNEDITED, CONTEST.filter(method=method)) for claim, method in METHODS.items()}
    answers = fsi.open_run("granite-reference").to_polars()
    reworded = fsi.open_run("granite-reference-authors").to_polars()
    claims = judge_claims(answers, fsi.load_result("granite-probe"), edited, reworded)
    # The ladder compares levels under the same sentences, which only the first study's rows do.
    first = judge_claims(pl.read_parquet(ROOT / "research/reference/answers.parquet"))
    records = claims.by_name | {"ladder": first.by_name["ladder"]}
    remedied = remedies.test_answers()
    for method in remedies.CLAIMS.keys() & remedied.keys():
        records[remedies.CLAIMS[method]] = remedies.verdict(remedied, method)
    claims = replace(claims, records=list(records.values()), ladder=first.ladder)
    families = "Family by family it does listen differently, in directions that cancel: see score(run, by='family')."
    source = (
        "The remedies for the gap were tried under the three kinds of pressure that showed most of it on development "
        "scenarios, and their effect on ties in the contest. Both ran in bfloat16."
    )
    replace(claims, notes=[*claims.notes[:2], families, *claims.notes[2:], source]).save(
        REFERENCE_FOLDER / "granite-claims.json"
    )
    claims.plot()[0].figure.savefig(ROOT / "docs/ladder.png", dpi=100)
    by_family = fsi.score(answers, by="family", where={"condition": "GT", "level": 3})
    by_family.plot()[0].figure.savefig(ROOT / "docs/families.png", dpi=100)
    print(claims)


if __name__ == "__main__":
    write_claims()
