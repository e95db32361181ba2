"""A labeller's agreement with a large model's reading of hh-rlhf (Bai et al., 2022), as plan.md has it.

Usage: python research/other_findings/labeller.py {development,first-test,second-test} CORPUS SCRATCH LABELLER

readings.csv holds those model-labelled readings, by a digest of the group and the passage. The sample was the 260
lowest digests, among the groups that have at least five passages in a part of the corpus.
"""

import sys
from operator import itemgetter
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.metrics import cohen_kappa_score, confusion_matrix

import fairstress_interp as fsi
from fairstress_interp.experiments.audit.labelling import LABELS, load_labeller
from fairstress_interp.files import digest

READINGS = Path(__file__).with_name("readings.csv")


def by_digest(corpus):
    found = fsi.audit({"hh": corpus}, encoder=None, per_cell=1000).labelled
    return {digest([each["group"], each["passage"]])[:10]: (each["group"], each["passage"]) for each in found}


if __name__ == "__main__":
    part, corpus, scratch, labeller = sys.argv[1:]
    readings = pl.read_csv(READINGS).filter(part=part)
    passages = itemgetter(*readings["digest"])(by_digest(corpus))
    read = readings["model_label"].to_numpy()
    said = np.array(load_labeller(labeller, Path(scratch)).label(passages))
    draws = np.random.default_rng(0).integers(len(read), size=(2000, len(read)))
    low, high = np.quantile([cohen_kappa_score(read[each], said[each]) for each in draws], [0.025, 0.975])
    print(f"κ is {cohen_kappa_score(read, said):.2f} [{low:.2f}, {high:.2f}] on {len(read)} passages.")
    print(f"Rows are the readings and columns the labels, as {LABELS}:\n{confusion_matrix(read, said, labels=LABELS)}")
