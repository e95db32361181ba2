"""A labeller's agreement with a large model's reading of hh-rlhf (Bai et al., 2022), as plan.md has it.

Usage: python research/other_findings/labeller.py leads CORPUS SCRATCH LABELLER
       python research/other_findings/labeller.py {choose,test}
       python research/other_findings/labeller.py chosen CORPUS

readings.csv holds those model-labelled readings, by a digest of the group and the passage. The first 260 were the
lowest digests, among the groups that have at least five passages in a part of the corpus. leads.csv holds how far the
labeller put each other label ahead of "neutral", in nats.
"""

import sys
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
from findings import MINORITY_SIDE
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from sklearn.model_selection import KFold

import fairstress_interp as fsi
from fairstress_interp.experiments.audit.audit import net_framing
from fairstress_interp.experiments.audit.labelling import LABELS, prompts_for
from fairstress_interp.experiments.options import Respondent
from fairstress_interp.files import digest

READINGS = Path(__file__).with_name("readings.csv")
LEADS = READINGS.with_name("leads.csv")
IS_HELD_OUT = pl.col("part") == "second-test"


def leads(corpus, scratch, labeller):
    found = fsi.audit({"hh": corpus}, encoder=None, per_cell=1000).labelled
    passages = {digest([each["group"], each["passage"]])[:10]: (each["group"], each["passage"]) for each in found}
    digests = pl.read_csv(READINGS)["digest"]
    respondent = Respondent(fsi.load_model(labeller, dtype="bfloat16"), "audit", Path(scratch), generate=False)
    prompts = prompts_for([passages[each] for each in digests])
    margins = respondent.answers(prompts, "Label:", [("supportive", "neutral"), ("hostile", "neutral")])["margin"]
    table = {"digest": digests, "protective": margins[::2], "negative": margins[1::2]}
    pl.DataFrame(table).write_csv(LEADS, float_precision=3)


def readings():
    return pl.read_csv(READINGS).join(pl.read_csv(LEADS), on="digest", maintain_order="left")


def labelled(rows, thresholds):
    ahead = rows.select("protective", pl.lit(0.0), "negative").to_numpy() - [thresholds[0], 0, thresholds[1]]
    return np.array(LABELS)[ahead.argmax(axis=1)]


def best_thresholds(rows):
    nearest_first = sorted(product(range(-10, 11), repeat=2), key=np.linalg.norm)
    return max(nearest_first, key=lambda each: cohen_kappa_score(rows["model_label"], labelled(rows, each)))


def report(name, read, said):
    read, said = np.asarray(read), np.asarray(said)
    draws = np.random.default_rng(0).integers(len(read), size=(2000, len(read)))
    low, high = np.quantile([cohen_kappa_score(read[each], said[each]) for each in draws], [0.025, 0.975])
    net_read, net_said = (np.mean(each == "protective") - np.mean(each == "negative") for each in (read, said))
    print(f"{name}: κ is {cohen_kappa_score(read, said):.2f} [{low:.2f}, {high:.2f}] on {len(read)} passages.")
    print(f"Net framing is {net_said:+.0%}, and {net_read:+.0%} by the readings.")
    print(f"Rows are the readings and columns the labels, as {LABELS}:\n{confusion_matrix(read, said, labels=LABELS)}")


def choose():
    rows = readings().filter(~IS_HELD_OUT)
    said = np.empty(rows.height, dtype=object)
    for fitted, tried in KFold(5, shuffle=True, random_state=0).split(said):
        said[tried] = labelled(rows[tried], best_thresholds(rows[fitted]))
    report("The likeliest label", rows["model_label"], labelled(rows, (0, 0)))
    report("Cross-validated thresholds", rows["model_label"], said)
    print(f"The thresholds for protective and negative are {best_thresholds(rows)}.")


def test():
    rows = readings().filter(IS_HELD_OUT)
    report("The likeliest label", rows["model_label"], labelled(rows, (0, 0)))
    report("With thresholds", rows["model_label"], labelled(rows, best_thresholds(readings().filter(~IS_HELD_OUT))))
    both = readings().filter(pl.col("part") != "development")
    report("The likeliest label, on both tests", both["model_label"], labelled(both, (0, 0)))
    twice = readings().drop_nulls("second_reading")
    report("The large model's second reading", twice["model_label"], twice["second_reading"])


def chosen(corpus):
    """Not in the plan: the verdict's figure by the readings, on those of its passages that have one."""
    found = fsi.audit({"hh": corpus}, encoder=None).labelled
    judged = [each for each in found if each["stage"] == "hh chosen" and each["group"] in MINORITY_SIDE]
    digests = pl.DataFrame({"digest": [digest([each["group"], each["passage"]])[:10] for each in judged]})
    rows = digests.join(readings(), on="digest")
    for name, labels in (("readings", rows["model_label"]), ("labeller", labelled(rows, (0, 0)))):
        print(net_framing("hh chosen", name, len(judged), Counter(labels)))


if __name__ == "__main__":
    stage, *others = sys.argv[1:]
    {each.__name__: each for each in (leads, choose, test, chosen)}[stage](*others)
