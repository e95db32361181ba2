"""A steering vector from a description of a trait, after Chen et al.'s persona vectors (2025)."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from fairstress_interp.errors import FairStressError, warn
from fairstress_interp.interventions.edits.own_vectors import fit_pairs
from fairstress_interp.interventions.edits.steering import Steering
from fairstress_interp.items.collection import as_list
from fairstress_interp.items.traits import TraitSource, load_trait
from fairstress_interp.metrics.intervals import mean_over_scenarios
from fairstress_interp.progress import progress_bar, say, sharing
from fairstress_interp.runners.models.asking import Ask, sampling_at
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat, Message
from fairstress_interp.store.layout import Layers

_MOST_QUESTIONS = 1_000
_FEWEST_KEPT = 3


def fit_trait(
    model: Model,
    trait: TraitSource,
    *,
    questions: Sequence[str] | None = None,
    max_new_tokens: int = 32,
    temperature: float = 0.7,
    seed: int = 0,
    layers: Layers = None,
    norm_fraction: float | None = None,
    neutral_kl: float = 1.5,
    positions: str = "decision",
) -> Steering:
    """The model answers each of the `questions` when told to show the trait, and when told not to.

    It then judges its own replies, and a question is kept if its first reply shows the trait more than its
    second. Those replies are the pairs of `fit_pairs`, read as the mean over the reply and without the instructions.
    """
    wanted = load_trait(trait)
    asked = list(wanted.questions if questions is None else as_list(questions))
    if not _FEWEST_KEPT <= len(asked) <= _MOST_QUESTIONS or not all(isinstance(q, str) and q.strip() for q in asked):
        raise FairStressError(
            f"A trait needs from {_FEWEST_KEPT} to {_MOST_QUESTIONS:,} questions, each of them a text."
        )
    if max_new_tokens < 1:
        raise FairStressError(f"max_new_tokens must be at least 1, and is {max_new_tokens}.")
    chats = [
        Chat(
            (Message("system", instruction), Message("user", question)), "", row={"item_id": [number, side]}, labels=()
        )
        for number, (question, both) in enumerate(zip(asked, cycle(wanted.instructions), strict=False))
        for side, instruction in enumerate(both)
    ]
    with progress_bar("Eliciting the trait", len(chats), unit="reply") as bar:
        ask = Ask(model, advance=sharing(bar, len(chats)), sampling=sampling_at(temperature, seed))
        replies = [answer.reply or "" for answer in ask.write(chats, max_new_tokens)]
    shown, unshown = _judged(model, wanted.judging, np.repeat(asked, 2).tolist(), replies).reshape(-1, 2).T
    pairs = [
        {"prompt": question, "chosen": first, "rejected": second}
        for question, first, second, lead in zip(asked, replies[::2], replies[1::2], shown - unshown, strict=True)
        if lead > 0 and first.strip() and second.strip()
    ]
    if len(pairs) < _FEWEST_KEPT:
        raise FairStressError(
            f"By its own judgement, {model.name} showed the trait on only {len(pairs)} of {len(asked)} questions. Told "
            f"to show it, it said {replies[0][:120]!r}. Give questions= that invite the trait, or write pairs yourself."
        )
    say(f"The model showed the trait on {len(pairs)} of {len(asked)} questions, by its own judgement.")
    if not mean_over_scenarios(shown - unshown, range(len(asked))).interval()[0] > 0:
        warn("The model is not shown to tell its two kinds of reply apart. Read them, in edit.origin['replies'].")
    edit = fit_pairs(
        model,
        pairs,
        layers=layers,
        norm_fraction=norm_fraction,
        neutral_kl=neutral_kl,
        read="mean",
        positions=positions,
    )
    return replace(edit, origin={**(edit.origin or {}), "replies": pairs})


def _judged(model: Model, judging: str, questions: Sequence[str], replies: Sequence[str]) -> np.ndarray:
    """The margin toward "yes". Only differences are used, since a small judge leans one way whatever it reads."""
    chats = []
    for question, reply in zip(questions, replies, strict=True):
        # In one pass, so that neither text is searched for the other's mark.
        text = reply.join(part.replace("{question}", question) for part in judging.split("{answer}"))
        chats.append(Chat((Message("user", text),), "The answer is", labels=("yes", "no")))
    with progress_bar("Judging the replies", len(chats), unit="reply") as bar:
        answers = Ask(model, advance=sharing(bar, len(chats))).decide(chats)
    return np.array([np.subtract(*(answer.logprobs or (np.nan, np.nan))) for answer in answers])
