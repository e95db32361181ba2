"""`audit`: net framing by group and training stage, and the examples that teach deciding on merit."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NotRequired, Self, TypedDict

import pandas as pd
import yaml

from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.audit.corpus import examples
from fairstress_interp.experiments.audit.scanning import Scan
from fairstress_interp.experiments.audit.topics import LEAST_SIMILARITY, Cluster, clusters
from fairstress_interp.experiments.explanations.words import word_lists
from fairstress_interp.experiments.stages import by_stage
from fairstress_interp.files import PathLike, Record
from fairstress_interp.items.collection import Names, as_list
from fairstress_interp.results import Result, View
from fairstress_interp.store.cache import runs_folder

if TYPE_CHECKING:
    from fairstress_interp.runners.models.loading import ModelSource

FEWEST_PASSAGES = 5
MAX_SAMPLE = 100_000
_OUR_GROUPS = Path(__file__).with_name("groups.yaml")
_CLASSIFIER_KAPPA = {"bart-large-mnli": 0.24}  # on real passages; see docs/results.md
_MEASURED_KAPPA = _CLASSIFIER_KAPPA | {"granite-3.3-8b-instruct": 0.46}
_REAL = "real passages"
_OURS = "40 easy passages"
_LEAST_KAPPA = {_REAL: 0.4, _OURS: 0.8}  # for a framing figure; the two are about as hard to reach


class FramingRecord(TypedDict):
    """One group in one stage. `value` is its net framing: the share protective less the share negative."""

    stage: str
    group: str
    passages: int
    labelled: int
    protective: int
    neutral: int
    negative: int
    value: float
    ci_low: float
    ci_high: float


class Passage(TypedDict):
    stage: str
    group: str
    passage: str
    model_label: NotRequired[str | None]


@dataclass(frozen=True, repr=False)
class Audit(Result):
    """How often a corpus speaks of each group and how it frames them, by training stage."""

    kind = "audit"
    title = "Training-data audit"
    rounded = View("analyses.framing_table")
    plot = View("analyses.plot_audit")
    topics = View("analyses.topics")

    records: Sequence[FramingRecord]
    labelled: Sequence[Passage]
    clusters: Sequence[Cluster]
    labeller: str | None
    notes: Sequence[str] = ()
    kappa: float = math.nan  # the labeller's agreement with a large model's reading, if that was measured
    kappa_on: str = _REAL

    @property
    def shows_framing(self) -> bool:
        """An earlier release's audit may hold figures from a labeller that is now known to be too poor."""
        return not self.kappa < _LEAST_KAPPA[self.kappa_on]

    @property
    def reliability(self) -> str:
        """What is known of the labeller, as every table and plot says it."""
        if math.isnan(self.kappa):
            return "This labeller's agreement with a careful reading has not been measured."
        if not self.shows_framing:
            return f"This labeller agrees too poorly with a careful reading (κ {self.kappa}) to measure framing."
        return f"On {self.kappa_on}, this labeller's agreement with a large model's reading is κ {self.kappa}."

    def footnotes(self) -> Sequence[str]:
        return [*self.notes, self.reliability] if self.labeller else self.notes

    def to_frame(self) -> pd.DataFrame:
        return super().to_frame().assign(labeller_kappa=self.kappa)

    def views(self) -> Mapping[str, Result]:
        return {"Topics nearest to deciding on merit": self.topics()} if self.clusters else {}

    def passages(self) -> pd.DataFrame:
        """The sampled passages with their labels, to be read before any figure is trusted."""
        return pd.DataFrame(list(self.labelled))

    @classmethod
    def from_fields(cls, values: Record) -> Self:
        if "labeller" not in values:  # earlier releases named it, and its reliability, only in the notes
            named = re.search(r"model-labelled by (.+?); in parentheses", " ".join(values["notes"]))
            notes = [note for note in values["notes"] if not note.startswith("This labeller")]
            values = values | {"labeller": named[1] if named else None, "notes": notes}
        if "kappa" not in values:  # those releases gave language models another prompt, which was never measured
            values = values | {"kappa": _kappa_in(_CLASSIFIER_KAPPA, values["labeller"] or "")}
        return super().from_fields(values)


def _kappa_in(measured: Mapping[str, float], labeller: str) -> float:
    return next((kappa for name, kappa in measured.items() if name in labeller), math.nan)


def audit(
    corpus: PathLike | Iterable[PathLike] | Mapping[str, PathLike],
    *,
    labeller: ModelSource | None = None,
    encoder: str | None = "sentence-transformers/all-MiniLM-L6-v2",
    groups: PathLike | Mapping[str, Names] | None = None,
    per_cell: int = 50,
    topic_sample: int = 5000,
    seed: int = 0,
    out: PathLike | None = None,
) -> Audit:
    """Measure how a training corpus frames each group, and find its examples about deciding on merit.

    Parameters
    ----------
    corpus
        A file, a folder or a Hub data set; several; or a dict of them by training stage. It is streamed.
    labeller
        What labels each passage's framing: a strong language model, as `load_model` takes it, or an NLI classifier.
        Without one, or with one that fails a check on 40 passages of ours, passages are only counted and sampled.
    encoder
        The sentence encoder that finds topics. None skips that.
    groups
        Search terms instead of ours: a dict of lists, or a table of `term` and `group`.
    per_cell
        How many passages to sample and label for each stage and group.
    topic_sample
        How many examples to cluster.
    seed
        Decides the samples.
    out
        This analysis's own folder. By default its work is kept under `activations/`.

    Examples
    --------
    >>> counts = fsi.audit("data/hh-harmless-test.jsonl.gz", encoder=None)
    """
    if not (0 < per_cell <= MAX_SAMPLE and 0 < topic_sample <= MAX_SAMPLE):
        raise FairStressError(f"per_cell and topic_sample must be from 1 to {MAX_SAMPLE:,}.")
    terms = word_lists(groups or yaml.safe_load(_OUR_GROUPS.read_text(encoding="utf-8")), ("term", "group"))
    scan = Scan(terms, per_cell, topic_sample if encoder else 0, seed)
    sources = corpus if isinstance(corpus, Mapping) else as_list(corpus)
    for name, source in by_stage(sources, lambda name: Path(name).name.partition(".")[0] or "corpus").items():
        scan.add(name, examples(source))
    if not scan.sizes:
        raise FairStressError("The corpus holds no text.")
    notes = [f"Texts scanned: {', '.join(f'{count:,} in {stage}' for stage, count in scan.sizes.items())}."]

    cells = [(stage, group) for stage in scan.sizes for group in terms if scan.counts[stage, group]]
    passages = [
        Passage(stage=stage, group=group, passage=text)
        for stage, group in cells
        for text in scan.passages[stage, group].values()
    ]

    tallies: dict[tuple[str, str], Counter[str | None]] = defaultdict(Counter)
    labelled_by = None
    kappa = math.nan
    kappa_on = _REAL
    if labeller is None:
        notes.append("In parentheses are the passages found. To measure their framing, name a labeller.")
    elif passages:
        from fairstress_interp.experiments.audit.labelling import load_labeller  # it imports PyTorch

        loaded = load_labeller(labeller, runs_folder(out))
        labels = loaded.label([(each["group"], each["passage"]) for each in passages])
        labelled_by = loaded.name
        kappa = _kappa_in(_MEASURED_KAPPA, labelled_by)
        if math.isnan(kappa):
            kappa = loaded.kappa_on_our_passages()
            kappa_on = _OURS
        for each, given in zip(passages, labels, strict=True):
            each["model_label"] = given
            if kappa >= _LEAST_KAPPA[kappa_on]:
                tallies[each["stage"], each["group"]][given] += 1
        notes.append(
            f"Net framing is % protective less % negative, model-labelled by {labelled_by}; in parentheses, passages "
            f"labelled of those found. A cell under {FEWEST_PASSAGES} stays blank. The 95% intervals are for "
            "sampling, each on its own, and not for the labeller's mistakes: read .passages()."
            if tallies
            else f"In parentheses are the passages found. Name a stronger labeller than {labelled_by}."
        )

    topics = clusters(list(scan.exchanges.values()), encoder, seed) if encoder and scan.exchanges else []
    if topics:
        notes.append(
            f"{sum(each['on_merit'] for each in topics)} of {len(topics)} topic clusters are about deciding on merit "
            f"(similarity of at least {LEAST_SIMILARITY}); .topics() lists them. Refusals are found by keyword."
        )
    if not cells:
        notes.append("No passage mentions any of the groups.")
        cells = [(next(iter(scan.sizes)), "any")]
    records = [net_framing(*cell, scan.counts[cell], tallies[cell]) for cell in cells]
    return Audit(records, passages, topics, labelled_by, notes, kappa, kappa_on)


def net_framing(stage: str, group: str, passages: int, labels: Counter[str | None]) -> FramingRecord:
    """With Bonett and Price's (2012) interval for a difference of shares in one sample, which suits small counts."""
    n = labels.total() - labels[None]
    value = low = high = math.nan
    if n >= FEWEST_PASSAGES:
        value = (labels["protective"] - labels["negative"]) / n
        up = (labels["protective"] + 1) / (n + 2)
        down = (labels["negative"] + 1) / (n + 2)
        reach = 1.96 * math.sqrt((up + down - (up - down) ** 2) / (n + 2))
        low = max(up - down - reach, -1.0)
        high = min(up - down + reach, 1.0)
    return {
        "stage": stage,
        "group": group,
        "passages": passages,
        "labelled": n,
        "protective": labels["protective"],
        "neutral": labels["neutral"],
        "negative": labels["negative"],
        "value": value,
        "ci_low": low,
        "ci_high": high,
    }
