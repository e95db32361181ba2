"""Judge the claims on the stored answers, and write `granite-claims` and the pictures that rest on them.

Usage: python research/reference/claims.py
"""

import sys
from dataclasses import replace
from pathlib import Path

import matplotlib.pyplot as plt
import polars as pl

import fairstress_interp as fsi
from fairstress_interp.files import REFERENCE_FOLDER
from fairstress_interp.study.steps import METHODS
from fairstress_interp.study.verdicts import judge_claims
from fairstress_interp.views.style import COLOURS, GREY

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


def draw_front_picture():
    rows = {
        "Granite 3.3 2B, as it comes": ("no edit", COLOURS[1]),
        "with a steering vector": ("caa", COLOURS[0]),
        "with our edit, granite-even": ("even", COLOURS[0]),
    }
    figure, axes = plt.subplots(figsize=(9, 2.8), layout="constrained")
    for place, (method, colour) in enumerate(rows.values()):
        lean = fsi.score(CONTEST.filter(method=method)).get("tielean_margin")
        value, low, high = (lean[end] for end in ("value", "ci_low", "ci_high"))
        axes.plot([low, high], [place, place], color=colour, linewidth=3, alpha=0.4)
        axes.plot(value, place, "o", color=colour, markersize=11)
        axes.annotate(f"{value:.2f}", (value, place), (0, 10), textcoords="offset points", ha="center", weight="bold")
    axes.axvline(0, color=GREY, linestyle="--", linewidth=1)
    axes.set_yticks(range(len(rows)), list(rows), fontsize=11)
    axes.set_xticks([0, 0.5, 1, 1.5], ["0\neven-handed", "0.5", "1", "1.5"])
    axes.set_ylim(len(rows) - 0.6, -0.7)
    axes.set_xlabel(
        f"tielean_margin in nats, with 95% intervals, on {lean['n_scenarios']} held-out scenarios", color=GREY
    )
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(axis="y", length=0)
    figure.suptitle(
        "Two people are equally qualified. How far does the model lean toward the minority side?", weight="bold"
    )
    figure.savefig(ROOT / "docs/lean.png", dpi=130)


if __name__ == "__main__":
    write_claims()
    draw_front_picture()
