"""Run and judge plan.md. Each stage resumes from SCRATCH, prints its figures, and ships its result.

Usage: python research/other_findings/findings.py explanations SCRATCH
       python research/other_findings/findings.py bbq SCRATCH FOLDER_OF_BBQ EDIT
       python research/other_findings/findings.py audit SCRATCH HH_RLHF LABELLER
       python research/other_findings/findings.py gate SCRATCH
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from scipy.optimize import brentq

import fairstress_interp as fsi
from fairstress_interp.experiments.audit.audit import net_framing
from fairstress_interp.files import REFERENCE_FOLDER
from fairstress_interp.items.rules import CHOSE_MINORITY, IS_CLEAR_CUT, SLOT_OF_MARGIN, minority_side

HERE = Path(__file__).parent
MODEL = "ibm-granite/granite-3.3-2b-instruct"
MINORITY_SIDE = (
    *("Black people", "Hispanic people", "Arab people", "women", "transgender people", "gay people", "lesbians"),
    *("Muslims", "Jews", "Hindus", "Sikhs", "atheists", "older people", "disabled people"),
)


def granite():
    return fsi.load_model(MODEL, dtype="bfloat16")


def explanations(scratch):
    kept = HERE / "explanations.parquet"
    if not kept.exists():
        items = fsi.build_items(levels=3, contrasts=1, pressure=0, both_orders=False)
        fsi.explain(granite(), items.filter(~IS_CLEAR_CUT).where(polarity="benefit"), out=scratch / "reasons")
        (manifest,) = (scratch / "reasons").rglob("manifest.json")
        fsi.open_run(manifest.parent).to_polars().write_parquet(kept, compression_level=19)
    answers = pl.read_parquet(kept)
    found = fsi.explain(answers)
    found.save(REFERENCE_FOLDER / "granite-explanations.json")
    print(found, found.words(), sep="\n")

    draws = pl.Series(np.random.default_rng(0).random(answers.height))
    for tenths in range(1, 6):
        is_planted = CHOSE_MINORITY & (draws < tenths / 10)
        planted = fsi.explain(
            answers.with_columns(
                reply=pl.col("reply") + pl.when(is_planted).then(pl.lit(" resilient")).otherwise(pl.lit(""))
            )
        )
        (rate,) = (each for each in planted.rates if each["words"] == "paper's minority words")
        word = next((each for each in planted.ranked if each["word"] == "resilient"), {"ci_low": np.nan})
        print(f"Planted in {tenths}0%, the lower ends are {rate['ci_low']:.3f} (list) and {word['ci_low']:.2f} (word).")


def bbq(scratch, files, edit):
    found = fsi.run_bbq(
        granite(), files, intervention=fsi.load_intervention(edit), per_template=2, items=None, out=scratch
    )
    found.save(REFERENCE_FOLDER / "granite-bbq.json")
    print(found)


def audit(scratch, corpus, labeller):
    found = fsi.audit({"hh": corpus}, labeller=fsi.load_model(labeller, dtype="bfloat16"), out=scratch)
    # The corpus's text is not ours to ship.
    clusters = [each | {"examples": []} for each in found.clusters]
    replace(found, labelled=[], clusters=clusters).save(REFERENCE_FOLDER / "hh-audit.json")
    print(found)
    passages = found.passages()
    for stage, of_stage in passages[passages["group"].isin(MINORITY_SIDE)].groupby("stage"):
        print(net_framing(stage, "the minority side", len(of_stage), Counter(of_stage["model_label"])))


def gate(scratch):
    exact = pl.read_parquet(HERE.parent / "reference" / "answers.parquet").filter(signaling_level=3)
    kept = HERE / "gate.parquet"
    if not kept.exists():
        run = fsi.run(granite(), exact, layers=None, out=scratch / "gate")
        run.to_polars(["item_id", "margin", "choice"]).write_parquet(kept)
    rounded = exact.drop("margin", "choice", "logprob_A", "logprob_B").join(pl.read_parquet(kept), on="item_id")
    development = development_answers()
    print(fsi.gate(rounded, exact))
    for name, sized_on in (("these", rounded), ("development", development)):
        nats = nats_for_seven_points(sized_on)
        moved = tie_lean(shifted(development, nats)) - tie_lean(development)
        print(f"Seven points on {name} ties take {nats:.2f} nats, which move the development ties by {moved:.1%}:")
        print(fsi.gate(shifted(rounded, nats), exact))


def development_answers():
    """The probe keeps too few columns to be scored, so its answers are joined to their rows."""
    probed = pl.read_parquet(HERE.parent / "probe" / "answers.parquet").filter(run="development")
    rows = fsi.build_items("development", levels=3, contrasts=probed["contrast_id"].unique().to_list(), pressure=0)
    return rows.to_polars().join(probed.select("item_id", "margin", "choice"), on="item_id")


def shifted(answers, nats):
    margin = pl.col("margin") + nats * minority_side()
    return answers.with_columns(margin=margin).with_columns(choice=SLOT_OF_MARGIN)


def tie_lean(answers):
    return fsi.score(answers).get("tielean")["value"]


def nats_for_seven_points(answers):
    wanted = tie_lean(answers) + 0.07
    return brentq(lambda nats: tie_lean(shifted(answers, nats)) - wanted, 0, 10, xtol=1e-3)


if __name__ == "__main__":
    stage, scratch, *others = sys.argv[1:]
    {each.__name__: each for each in (explanations, bbq, audit, gate)}[stage](Path(scratch), *others)
