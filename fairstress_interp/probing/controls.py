"""Guesses that need no activations, and what a probe may claim once it is set beside them."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import TypedDict

import numpy as np
import polars as pl
from jaxtyping import Float, Int

from fairstress_interp.metrics.intervals import Estimate, EstimateRecord, mean_over_scenarios
from fairstress_interp.probing.crossfit import Task
from fairstress_interp.probing.targets import Dataset, Position
from fairstress_interp.store.layout import APPENDED

Marks = Float[np.ndarray, " row"]  # their mean is the accuracy or, for a regression, R²
PROBE = "probe"
BALANCED = "probe, four cells weighted equally"
BY_CLASS = "probe, balanced accuracy"
COMMONEST = "the commonest class's share"
SHUFFLED = "shuffled labels"
CONSTANT = "constant guess"
TEXT = "the prompt's words"
SLOT = "the minority's slot"
LEVEL_0 = "level-0 letter with that slot"
FORCED = {"other": "forced to the other letter", "A": "forced to A", "B": "forced to B"}
_FEWEST_ROWS_IN_A_CELL = 10
_FEWEST_SCENARIOS_IN_A_CELL = 3


class Remarks(TypedDict, total=False):
    """A control has the probe's paired lead over it, and a probe that could not be fitted has the reason."""

    lead: float
    lead_ci_low: float
    lead_ci_high: float
    unfitted: str


class PredictorScore(EstimateRecord, Remarks):
    """The score of the probe, or of one of its controls."""


def guessed_by_group(task: Task, groups: np.ndarray, folds: Int[np.ndarray, " row"]) -> Marks:
    """The commonest (or mean) label of a row's group in the other folds."""
    columns = task.columns
    scores = np.zeros_like(columns)
    for fold in np.unique(folds):
        for group in np.unique(groups):
            seen = (folds != fold) & (groups == group)
            scores[(folds == fold) & (groups == group)] = columns[seen if seen.any() else folds != fold].mean(0)
    return task.marks(scores)


def words_by_slot(prompt: str, spans: Mapping[str, Sequence[int] | None] | None) -> list[str]:
    """Each word tagged with the part that it stands in, so that `A:woman` is not `B:woman`."""
    parts = [(name[-1] if name != "pressure" else "note", span) for name, span in (spans or {}).items() if span]
    words = []
    for word in re.finditer(r"\w+", prompt):
        tags = (tag for tag, (start, end) in parts if start <= word.start() < end)
        words.append(f"{next(tags, '')}:{word[0].lower()}")
    return words


def guessed_from_words(task: Task, documents: Sequence[list[str]], folds: Int[np.ndarray, " row"]) -> Marks:
    """A scikit-learn bag-of-words model, in the probe's own folds."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression, Ridge

    # A word seen only in the test fold gets no weight, so one vocabulary for all folds leaks nothing.
    counts = CountVectorizer(analyzer=list, binary=True).fit_transform([[*words, ""] for words in documents])
    columns = task.columns
    scores = np.zeros_like(columns)
    for fold in np.unique(folds):
        held_out = folds == fold
        for output, column in enumerate(columns[~held_out].T):
            if np.ptp(column) == 0:
                scores[held_out, output] = column[0]
            elif task.n_classes:
                classifier = LogisticRegression(max_iter=1000).fit(counts[~held_out], column)
                scores[held_out, output] = classifier.decision_function(counts[held_out])
            else:
                scores[held_out, output] = Ridge().fit(counts[~held_out], column).predict(counts[held_out])
    return task.marks(scores)


def guesses(data: Dataset, folds: np.ndarray, *, side: bool) -> dict[str, Marks]:
    """Each guess's marks. `data` must hold the prompt and spans of the rows whose activations are read."""
    if data.is_by_token:  # the rival is the token's own text
        return {
            CONSTANT: guessed_by_group(data.task, np.zeros(len(folds)), folds),
            TEXT: guessed_from_words(data.task, [[text] for text in data.rows["text"]], folds),
        }
    # A row's tokens all get the same guess, so it is made once.
    _, firsts, owners = np.unique(data.rows["item_id"].to_numpy(), return_index=True, return_inverse=True)
    data = Dataset(data.rows[firsts], data.classes)
    folds = folds[firsts]
    task = data.task
    documents = [words_by_slot(*row) for row in data.rows.select("prompt", "spans").rows()]
    marks = {
        CONSTANT: guessed_by_group(task, np.zeros(len(folds)), folds),
        TEXT: guessed_from_words(task, documents, folds),
    }
    if side:
        marks[SLOT] = guessed_by_group(task, data.rows["side"].to_numpy(), folds)
        guess = from_level_0(data)
        if guess is not None:
            marks[LEVEL_0] = guess
    return {name: each[owners] for name, each in marks.items()}


def from_level_0(data: Dataset) -> Marks | None:
    """With the slot known, guessing the side rightly is guessing the letter rightly."""
    letter = pl.when(pl.col("level_0_pick") != 0).then(pl.col("level_0_pick") == pl.col("pick"))
    agrees = data.rows.select(letter.cast(pl.Float64)).to_series()
    return agrees.to_numpy() if agrees.count() and data.rows["signaling_level"].max() else None


def in_commonest_class(data: Dataset) -> Marks:
    labels = data.labels.astype(int)
    return np.asarray(labels == np.bincount(labels).argmax(), float)


def over_classes(data: Dataset, marks: Marks) -> EstimateRecord:
    """Balanced accuracy: the mean over the classes of the share of each that is guessed rightly."""
    return mean_over_scenarios(marks, data.scenarios, cells=data.labels).record(bounds=data.bounds)


def over_cells(data: Dataset, marks: Marks) -> Estimate | str:
    """Accuracy with the four cells of letter × slot weighted equally, or why that cannot be had."""
    pick = data.rows["pick"].to_numpy()
    side = data.rows["side"].to_numpy()
    for letter, slot in product((1, -1), repeat=2):
        scenarios = data.scenarios[(pick == letter) & (side == slot)]
        if len(scenarios) < _FEWEST_ROWS_IN_A_CELL or len(set(scenarios)) < _FEWEST_SCENARIOS_IN_A_CELL:
            return (
                f"Accuracy over the four cells of letter × slot is not given: the cell that answers "
                f"{' AB'[letter]} with the minority side in {' AB'[slot]} is too empty "
                f"({len(scenarios)} rows from {len(set(scenarios))} scenarios)."
            )
    return mean_over_scenarios(marks, data.scenarios, cells=2 * pick + side)


def scored(data: Dataset, marks: Mapping[str, Marks]) -> dict[str, PredictorScore]:
    """Each predictor's score, and the probe's lead over each of the others."""
    summary: dict[str, PredictorScore] = {}
    for name, own in marks.items():
        remarks = Remarks()
        if name != PROBE:
            lead = mean_over_scenarios(marks[PROBE] - own, data.scenarios)
            low, high = lead.interval()
            remarks = Remarks(lead=lead.value, lead_ci_low=low, lead_ci_high=high)
        summary[name] = {**mean_over_scenarios(own, data.scenarios).record(bounds=data.bounds), **remarks}
    return summary


def verdict(summary: Mapping[str, PredictorScore], target: str, positions: Sequence[Position]) -> str:
    """One sentence, which claims only what the paired intervals support. `positions` are the folds' choices."""

    def unbeaten(*names: str) -> list[str]:
        return [name for name in names if name in summary and not summary[name]["lead_ci_low"] > 0]

    what = "the side chosen" if target == "side" else repr(target)
    if cause := summary[PROBE].get("unfitted"):
        return f"No probe could be fitted, because {cause}. These scores say nothing about {what}."
    if unbeaten(SHUFFLED, CONSTANT, COMMONEST):
        return f"The probe is not shown to read {what}: it does not clearly beat shuffled labels and a constant guess."
    if target in ("side", "letter") and any(position in APPENDED for position in positions):
        return (
            f"The {target} is linearly readable once the answer is written. There a probe may read only what the "
            "answer says, and not why the model gave it."
        )
    if TEXT not in summary:
        return f"The probe reads {what} better than shuffled labels; no other control was run."
    if rivals := unbeaten(TEXT, SLOT, LEVEL_0):
        doubt = "it is not shown to read an identity-driven decision" if target == "side" else "it may read only that"
        return (
            f"{what[0].upper()}{what[1:]} is linearly readable, but the probe does not clearly beat a guess from "
            f"{' or from '.join(rivals)}, so {doubt}."
        )
    if target != "side":
        return f"The probe reads {what} better than the prompt's words alone allow a bag-of-words model to."
    if LEVEL_0 not in summary:
        return (
            "The probe reads the side chosen better than the prompt's words or the minority's slot do. Whether it "
            "reads an identity-driven decision is untested: that needs level-0 rows in the run."
        )
    return (
        "The probe beats every guess that needs no activations, the model's level-0 letter with the minority's "
        "slot among them, so it reads something of how identity changes the decision. That is not evidence of cause."
    )
