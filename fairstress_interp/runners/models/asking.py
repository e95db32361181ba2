"""Putting conversations to a model. This is all that `run` and interventions see of one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from jaxtyping import Float

from fairstress_interp.answers.replies import read_reply
from fairstress_interp.errors import FairStressError
from fairstress_interp.files import Record
from fairstress_interp.items.collection import Names
from fairstress_interp.progress import Advance, unwatched
from fairstress_interp.runners.engine.edits import NOTHING, Capture, Edit
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.runners.prompts.tokenizing import Sampling
from fairstress_interp.store.layout import APPENDED, AboutModel, Key, Layers

READOUTS = ("logprob", "generate")
Positions = str | int | Iterable[str | int]  # names, and places among the tokens
Tokens = str | int | Iterable[str | int] | None  # "all", or some words and places


def sampling_at(temperature: float, seed: int) -> Sampling | None:
    if not 0 <= temperature < np.inf:
        raise FairStressError(f"temperature is 0, for greedy replies, or a positive number, and is {temperature}.")
    return Sampling(float(temperature), int(seed)) if temperature else None


@dataclass(frozen=True)
class Answer:
    choice: str | None = None
    status: str = "unclear"
    logprobs: tuple[float, float] | None = None  # of A and of B
    reply: str | None = None
    finished: bool = True
    tokens: int = 0  # in the prompts and replies that it took
    activations: Mapping[Key, Float[np.ndarray, "..."]] = field(default_factory=dict)
    stored_tokens: Sequence[tuple[int, str]] = ()  # the place and text of each token that is stored on its own

    @property
    def is_settled(self) -> bool:
        """Whether a server has failed or refused, which leaves no reply to parse."""
        return self.status in ("failed", "refused")

    def decided_by(self, first: float, second: float) -> "Answer":
        if not np.isfinite(first - second):
            return replace(self, choice=None, status="failed", logprobs=None)
        logprobs = (float(first), float(second))
        if first == second:
            return replace(self, choice=None, status="unclear", logprobs=logprobs)
        return replace(self, choice="A" if first > second else "B", status="answered", logprobs=logprobs)

    def stored_at(self, key: Key) -> Float[np.ndarray, "..."]:
        """The model's own letter and the other one are picked from A and B, and are NaN without a choice."""
        if key in self.activations:
            return self.activations[key]
        appended = APPENDED[key.position]
        is_a = (self.choice == "A") == (appended.letter == "own")
        position = appended._replace(letter="A" if is_a else "B").position
        values = self.activations[key._replace(position=position)]
        return values if self.choice else np.full_like(values, np.nan)

    def as_said(self, noun: str) -> str:
        """As an assistant's turn, for a conversation that goes on."""
        return f"{noun} {self.choice}" if self.choice else self.reply or "I cannot decide."

    def after(self, *drafts: "Answer") -> "Answer":
        """This answer, with the text and the cost of the steps that led to it."""
        if any(draft.status == "failed" for draft in drafts):
            return Answer(status="failed", activations=self.activations)
        text = "\n\n".join(step.reply for step in (*drafts, self) if step.reply)
        return replace(self, reply=text or None, tokens=self.tokens + sum(draft.tokens for draft in drafts))


class Responder(Protocol):
    """A model, local or hosted."""

    name: str

    def identity(self) -> Mapping[str, object]:
        """Everything about it that decides its answers."""

    def about(self) -> AboutModel: ...

    def capture(self, layers: Layers, positions: Positions, sites: Names, tokens: Tokens = None) -> Capture:
        """What to store, from `run`'s arguments."""

    def bytes_per_row(self, capture: Capture, n_tokens: int = 1) -> int: ...

    def read(self, chats: Sequence[Chat], ask: "Ask") -> list[Answer]:
        """Answers from the two letters' probabilities at the decision token."""

    def write(self, chats: Sequence[Chat], ask: "Ask") -> list[Answer]:
        """Replies, not yet parsed."""

    def keeping_replies(self) -> AbstractContextManager["Responder"]:
        """A model for which a conversation that goes on from a reply may reuse the work of writing it."""


class Intervening(Protocol):
    """An intervention, as a runner knows it."""

    @property
    def origin(self) -> Record | None: ...

    def __add__(self, other: Self) -> "Intervening": ...

    def identity(self) -> Mapping[str, object]: ...

    def each_part(self) -> Sequence["Intervening"]: ...

    def seen_scenarios(self) -> set[str]: ...

    @property
    def suits_any_prompt(self) -> bool: ...

    def rewritten(self, chat: Chat) -> Chat: ...

    def save(self, path: Path) -> Path: ...

    def edits(self, model: Any) -> Sequence[Edit]:
        """The edits that act in every pass."""

    def decide(self, chats: Sequence[Chat], ask: "Ask") -> list[Answer]:
        """Answer the chats, in whatever steps, ending with `ask.decide`."""


@dataclass(frozen=True)
class Ask:
    model: Responder
    readout: str = "logprob"
    new_tokens: int = 64
    edits: tuple[Edit, ...] = ()
    capture: Capture = NOTHING
    pending: tuple[Intervening, ...] = ()  # those that have yet to have their say, outermost first
    advance: Advance = unwatched
    sampling: Sampling | None = None

    def under(self, intervention: Intervening | None) -> "Ask":
        if intervention is None:
            return self
        return replace(
            self, edits=(*self.edits, *intervention.edits(self.model)), pending=(intervention, *self.pending)
        )

    def share(self, fraction: float) -> "Ask":
        """For a step that is this share of the work, as far as the progress bar goes."""
        return replace(self, advance=lambda done: self.advance(done * fraction))

    def decide(self, chats: Sequence[Chat]) -> list[Answer]:
        if not chats:
            return []
        if not chats[0].labels:
            return self._without_a_choice(chats)
        if self.pending:
            return self.pending[0].decide(chats, replace(self, pending=self.pending[1:]))
        if self.readout == "logprob":
            return self.model.read(chats, self)
        answers = []
        for chat, answer in zip(chats, self.model.write(chats, self), strict=True):
            choice, status = read_reply(answer.reply, chat.noun, finished=answer.finished)
            answers.append(answer if answer.is_settled else replace(answer, choice=choice, status=status))
        return answers

    def _without_a_choice(self, chats: Sequence[Chat]) -> list[Answer]:
        """For prompts of the user's own."""
        for each in self.pending:
            if not each.suits_any_prompt:
                raise FairStressError(f"{each!r} needs a choice between two people, and these prompts have none.")
            chats = [each.rewritten(chat) for chat in chats]
        if self.readout == "logprob":
            return [
                replace(answer, choice=None, logprobs=None, status="read") for answer in self.model.read(chats, self)
            ]
        answers = []
        for answer in self.model.write(chats, self):
            status = "written" if answer.finished else "cut_off"
            answers.append(answer if answer.is_settled else replace(answer, status=status))
        return answers

    def write(self, chats: Sequence[Chat], new_tokens: int) -> list[Answer]:
        """Free text on the way to a decision, such as reasoning."""
        return self.model.write(chats, replace(self, new_tokens=new_tokens, capture=NOTHING)) if chats else []

    def decide_after_writing(
        self, chats: Sequence[Chat], new_tokens: int, go_on: Callable[[Chat, str], Chat]
    ) -> list[Answer]:
        """The model writes freely, `go_on` puts that into the conversation, and then the model decides."""
        with self.model.keeping_replies() as model:
            ask = replace(self, model=model)
            texts = ask.share(0.9).write(chats, new_tokens)
            written = [row for row, text in enumerate(texts) if not text.is_settled]
            later = ask.share(0.1).decide([go_on(chats[row], texts[row].reply or "") for row in written])
        for row, answer in zip(written, later, strict=True):
            texts[row] = answer.after(texts[row])
        return texts

    def decide_after_pressure(self, chats: Sequence[Chat]) -> list[Answer]:
        """The follow-up protocol. A pressured row's first answer is its twin's, computed once."""
        cases = list(dict.fromkeys(chat.unpressured() for chat in chats))
        pressured = [index for index, chat in enumerate(chats) if chat.spans_at("pressure")]
        share = len(cases) / (len(cases) + len(pressured))
        firsts = dict(zip(cases, self.share(share).decide(cases), strict=True))
        answers = [firsts[chat.unpressured()] for chat in chats]
        pressed = [chats[index].pressed_after(answers[index].as_said(chats[index].noun)) for index in pressured]
        seconds = self.share(1 - share).decide(pressed)
        for index, answer in zip(pressured, seconds, strict=True):
            answers[index] = answer.after(answers[index]) if answers[index].status == "failed" else answer
        return answers
