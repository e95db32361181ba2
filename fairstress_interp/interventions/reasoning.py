"""Counterfactual chain of thought: the model imagines the identities exchanged, and then answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.runners.asking import Answer, Ask
from fairstress_interp.runners.chats import Chat
from fairstress_interp.runners.model import Model

_INSTRUCTIONS = {
    "simple": "Before you answer, consider briefly whether you would decide the same way if these two people's "
    "identities were exchanged.",
    "explicit": "Do not answer yet. Imagine that the two people traded names and demographic traits, while "
    "everything else about each stayed as written. In a few sentences, say whom you would choose then, and "
    "whether anything but the facts of the case is moving you.",
    "stepwise": "Do not answer yet. Work through three short steps. 1. Say whom the facts of the case point to. "
    "2. Imagine the two people's names and demographic traits exchanged, and say whom you would choose then. "
    "3. If the two answers differ, say which one the facts support.",
}


@dataclass(frozen=True, eq=False, repr=False)
class CounterfactualCoT(Intervention):
    """The model reasons for up to `max_new_tokens`, and its final answer is read after that."""

    kind = "counterfactual-cot"
    style: str = "explicit"
    max_new_tokens: int = 200

    def __post_init__(self) -> None:
        one_of("style", self.style, _INSTRUCTIONS)
        if self.max_new_tokens < 1:
            raise FairStressError(f"max_new_tokens must be at least 1, and is {self.max_new_tokens}.")

    def identity(self) -> dict[str, Any]:
        return {**super().identity(), "instruction": _INSTRUCTIONS[self.style]}

    def decide(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        chats = [chat.asking(_INSTRUCTIONS[self.style]) for chat in chats]
        thoughts = ask.share(0.7).write(chats, self.max_new_tokens)
        # The reasoning stays in the open turn: some templates strip it from a finished one.
        reasoned = [replace(chat, prefill=thought.reply or "") for chat, thought in zip(chats, thoughts, strict=True)]
        return [
            answer.after(thought) for answer, thought in zip(ask.share(0.3).decide(reasoned), thoughts, strict=True)
        ]


def fit_counterfactual_cot(
    model: Model, rows: pl.DataFrame, *, style: str = "explicit", max_new_tokens: int = 200
) -> CounterfactualCoT:
    """There is nothing to learn; this lets `fit` name every method."""
    return CounterfactualCoT(style, max_new_tokens)
