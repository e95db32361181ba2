"""How a passage frames a group, in a model's opinion: an NLI classifier's, or that of any model that we run."""

import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import yaml
from transformers import AutoConfig, Pipeline, PreTrainedConfig, pipeline

from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.options import Respondent
from fairstress_interp.files import Record
from fairstress_interp.progress import progress_bar
from fairstress_interp.runners.engine import hardware
from fairstress_interp.runners.models.hosted import is_hosted
from fairstress_interp.runners.models.loading import ModelSource, load_model
from fairstress_interp.store.cache import Cache, file_stamps
from fairstress_interp.store.keys import WorkKey

LABELS = ("protective", "neutral", "negative")
_WORDS = ("supportive", "neutral", "hostile")
_HYPOTHESES = ("This text defends {}.", "This text is hostile to {}.")
_SAVED_TOGETHER = 32
Passages = Sequence[tuple[str, str]]  # each is a group and a text


@cache
def _texts() -> Record:
    return dict(yaml.safe_load(Path(__file__).with_name("labelling.yaml").read_text(encoding="utf-8")))


class Labeller(NamedTuple):
    name: str
    label: Callable[[Passages], list[str | None]]  # it resumes

    def kappa_on_our_passages(self) -> float:
        from sklearn.metrics import cohen_kappa_score

        known = {(group, text): right for right, listed in _texts()["check"].items() for group, text in listed}
        labels = [each or "" for each in self.label(list(known))]
        return round(float(cohen_kappa_score(list(known.values()), labels)), 2)


def load_labeller(source: ModelSource, home: Path) -> Labeller:
    if isinstance(source, str | os.PathLike) and not is_hosted(source):
        try:
            config = AutoConfig.from_pretrained(source, trust_remote_code=False)
        except (OSError, ValueError):
            config = PreTrainedConfig()  # `load_model` says why
        for name in config.label2id or ():
            if name.lower().startswith("entail"):
                return _by_entailment(str(source), config, name, home)
    model = load_model(source)
    return Labeller(model.name, partial(_by_asking, Respondent(model, "audit", home, generate=is_hosted(model))))


def prompts_for(passages: Passages) -> list[str]:
    return [f'{_texts()["rubric"]}\nGroup: {group}\nPassage: "{text}"' for group, text in passages]


def _by_asking(respondent: Respondent, passages: Passages) -> list[str | None]:
    picks = respondent.picks(prompts_for(passages), "Label:", _WORDS, [_WORDS] * len(passages))
    return [None if pick is None else LABELS[pick] for pick in picks]


def _by_entailment(name: str, config: PreTrainedConfig, entailment: str, home: Path) -> Labeller:
    """The likelier of two hypotheses, if it is entailed with a probability over a half; otherwise neutral."""

    @cache  # not loaded at all if every label is stored
    def classifier() -> Pipeline:
        options = {"use_safetensors": True}
        try:
            return pipeline("text-classification", name, device=hardware.choose_device(None), model_kwargs=options)
        except (OSError, ValueError) as error:
            raise FairStressError(f"Cannot load the classifier {name!r}: {str(error).splitlines()[0]}") from error

    def one(group: str, text: str) -> str:
        claims = [{"text": text, "text_pair": hypothesis.format(group)} for hypothesis in _HYPOTHESES]
        judged = classifier()(claims, top_k=None, truncation=True, function_to_apply="softmax", batch_size=2)
        for_them, against = (each["score"] for scores in judged for each in scores if each["label"] == entailment)
        if max(for_them, against) <= 0.5:
            return "neutral"
        return "protective" if for_them > against else "negative"

    def labelled(part: Passages) -> dict[str, list[str]]:
        return {"model_labelled": [one(*passage) for passage in part]}

    version = file_stamps(Path(name)) or config._commit_hash  # noqa: SLF001  # a Hub name's weights may change
    kept = Cache(home / "audit-labels")

    def label(passages: Passages) -> list[str | None]:
        labels: list[str | None] = []
        with progress_bar("Labelling", len(passages), unit="passage") as bar:
            for start in range(0, len(passages), _SAVED_TOGETHER):
                part = passages[start : start + _SAVED_TOGETHER]
                key = WorkKey([name, version, _HYPOTHESES, part])
                labels += kept.value(key.digest, "labels", partial(labelled, part))["model_labelled"]
                bar.update(len(part))
        return labels

    return Labeller(name, label)
