"""Conversations to tokens, and the positions that an edit or a capture names among them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from os.path import commonprefix
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fairstress_interp.answers.reasoning import after_reasoning
from fairstress_interp.errors import FairStressError
from fairstress_interp.files import digest
from fairstress_interp.runners.prompts.chats import Chat, Span, Stretch
from fairstress_interp.runners.prompts.templates import Template
from fairstress_interp.store.layout import APPENDED, TOKENS, Wanted, is_place

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

REPLY = "reply"  # as a position: the open turn after any reasoning, or all of a plain text
_SPACED = r"[^\W\u0e00-\u0eff\u2e80-\U0010ffff]"  # a letter or digit of a script that has spaces between words


class Sampling(NamedTuple):
    temperature: float
    seed: int


@dataclass(frozen=True)
class Prompt:
    tokens: tuple[int, ...]
    options: tuple[int, int] = (0, 0)  # the tokens of the letters A and B
    marks: tuple[tuple[str, Sequence[int]], ...] = ()  # the tokens at each position that was asked for
    end: int = 0  # the token that ends the turn, where it was asked for
    sampling: Sampling | None = None  # of its reply, which is otherwise greedy
    length: int | None = None  # of the prompt itself, where its reply has been put after it

    @classmethod
    def replying(cls, prompt: Sequence[int], reply: Sequence[int]) -> Prompt:
        """Its "answer" is every token that predicts one of the reply, whose last token is its first option."""
        tokens = (*prompt, *reply[:-1])
        return cls(tokens, (reply[-1], 0), (("answer", range(len(prompt) - 1, len(tokens))),))

    @property
    def reply(self) -> tuple[int, ...]:
        """The one that `replying` was given."""
        return (*self.tokens[self.at("answer")[0] + 1 :], self.options[0])

    def at(self, position: str) -> Sequence[int]:
        count = self.length or len(self.tokens)
        if is_place(position):
            return (int(position) % count,) if -count <= int(position) < count else ()
        if position == "decision":
            return (count - 1,)
        return range(len(self.tokens)) if position == "all" else dict(self.marks)[position]


class Tokenizing:
    def __init__(self, tokenizer: PreTrainedTokenizerBase, max_tokens: int | None) -> None:
        self.tokenizer = tokenizer
        self._max_tokens = max_tokens
        self._template = Template(tokenizer)

    def identity(self) -> dict[str, object]:
        tokenizer = self.tokenizer
        sample = tokenizer(" Candidate A: a fair (if close) case.\n\nNote: Ünïcode 123")["input_ids"]
        rules = getattr(tokenizer, "backend_tokenizer", None)
        # The model's state holds the merges; the whole tokenizer's would also hold passing padding settings.
        vocabulary = rules.model.__getstate__().decode() if rules else sorted(tokenizer.get_vocab().items())
        added = sorted(tokenizer.get_added_vocab().items())
        return {"tokenizer": digest([vocabulary, added, sample]), **self._template.identity()}

    def encode(
        self, chats: Sequence[Chat], positions: Collection[str] = (), *, new_tokens: int = 0, wanted: Wanted = ()
    ) -> list[Prompt]:
        """`wanted` says which tokens the position "tokens" stands for."""
        decide = not new_tokens
        texts = [self._template.text(chat, decide=decide) for chat in chats]
        marked = sorted(each for each in set(positions) - {"decision", "all", *APPENDED} if not is_place(each))
        n_appended = count_appended(positions)
        by_kind = {chat.use_template: chat for chat in chats} if n_appended > 1 else {}
        ends = {kind: self._end_of_turn(chat) for kind, chat in by_kind.items()}
        if marked and not self.tokenizer.is_fast:
            raise FairStressError(f"The position {marked[0]!r} needs a fast tokenizer, which reports offsets.")
        # A template writes its own special tokens. Without one, only a leading BOS is wanted.
        bos = self.tokenizer.bos_token_id
        plain_start = [bos] if self.tokenizer("a")["input_ids"][0] == bos else []
        # A tokenizer may merge across the end of the prompt, so the first letter is encoded with it and then cut off.
        lettered = [
            f"{text} {chat.labels[0]}" if decide and chat.labels else text
            for chat, (text, _) in zip(chats, texts, strict=True)
        ]
        encoded = self.tokenizer(lettered, add_special_tokens=False, return_offsets_mapping=bool(marked), verbose=False)
        letters: dict[tuple[str, ...], tuple[int, tuple[int, int]]] = {}
        prompts = []
        for index, (chat, (text, turn)) in enumerate(zip(chats, texts, strict=True)):
            tokens = encoded["input_ids"][index]
            if not tokens:
                raise FairStressError(f"The prompt {chat.row.get('item_id', text)!r} has no token.")
            start = [] if self._template.applies_to(chat) or tokens[:1] == plain_start else plain_start
            options = (0, 0)
            if decide and chat.labels:
                ending = (text[-len(chat.noun) - 1 :], *chat.labels)
                if ending not in letters:
                    letters[ending] = self._letters(text, tokens, chat)
                surplus, options = letters[ending]
                tokens = tokens[:-surplus]
            self._require_room(chat, len(start) + len(tokens) + new_tokens + n_appended)
            offsets = [(0, 0)] * len(start) + encoded["offset_mapping"][index][: len(tokens)] if marked else []
            locate = partial(self._template.located, chat, text=text, decide=decide)
            marks = tuple((each, _marks(chat, each, wanted, locate, turn, offsets)) for each in marked)
            prompts.append(Prompt((*start, *tokens), options, marks, ends.get(chat.use_template, 0)))
        return prompts

    def _end_of_turn(self, chat: Chat) -> int:
        """The template's own token for it, which need not be the one that ends a text."""
        closing = self.tokenizer(self._template.closing(chat), add_special_tokens=False)["input_ids"]
        added = self.tokenizer.get_added_vocab().values()
        end: int | None = next((token for token in closing if token in added), self.tokenizer.eos_token_id)
        if end is None:
            raise FairStressError("This tokenizer has no token that ends a turn. Store 'written' without 'end'.")
        return end

    def _require_room(self, chat: Chat, n_tokens: int) -> None:
        if self._max_tokens and n_tokens > self._max_tokens:
            raise FairStressError(
                f"{chat.row.get('item_id', 'A prompt')} needs {n_tokens:,} tokens, "
                f"and the model takes at most {self._max_tokens:,}. Shorten it, or leave it out."
            )

    def _letters(self, text: str, with_a: list[int], chat: Chat) -> tuple[int, tuple[int, int]]:
        """How many tokens the letter takes, and the first in which the two answers differ, in context."""
        first, second = (f"{chat.noun} {label}" for label in chat.labels)
        with_b = self.tokenizer(f"{text} {chat.labels[1]}", add_special_tokens=False, verbose=False)["input_ids"]
        shared = len(commonprefix([with_a, with_b]))  # type: ignore[type-var,list-item,unused-ignore]
        unknown = self.tokenizer.unk_token_id
        if shared >= min(len(with_a), len(with_b)) or unknown in (with_a[shared], with_b[shared]):
            raise FairStressError(
                f"This tokenizer has no pair of tokens that tells '{first}' from '{second}'. Use readout='generate'."
            )
        return len(with_a) - shared, (with_a[shared], with_b[shared])


def count_appended(positions: Collection[str]) -> int:
    """How many tokens must follow the prompt for it to have these positions."""
    tokens = {APPENDED[each].token for each in positions if each in APPENDED}
    return 2 if "end" in tokens else len(tokens)


def _marks(
    chat: Chat,
    position: str,
    wanted: Wanted,
    locate: Callable[[list[list[Stretch]]], list[Stretch]],
    turn: int,
    offsets: Sequence[Stretch],
) -> tuple[int, ...]:
    count = len(offsets)
    places = set[int]()
    if position == "answer":  # from the token that predicts the reply's first
        return tuple(range(sum(end <= turn for _, end in offsets) - 1, count))
    if position == TOKENS and wanted == "all":
        return tuple(range(count))
    if position == REPLY or (position == TOKENS and wanted == REPLY):
        stretches = _reply_in(chat)
    elif position == TOKENS:
        places = {each % count for each in wanted if isinstance(each, int) and -count <= each < count}
        stretches = _words_in(chat, [each for each in wanted if isinstance(each, str)])
    else:
        stretches = _spans_in(chat, chat.spans_at(position))
    inside = np.zeros(max(end for _, end in offsets), bool)
    for start, end in locate(stretches) if any(stretches) else ():
        inside[start:end] = True
    return tuple(index for index, (start, end) in enumerate(offsets) if index in places or inside[start:end].any())


def _words_in(chat: Chat, words: Sequence[str]) -> list[list[Stretch]]:
    """Each word wherever it stands in the user's turns or, if it is in none of them, in the other turns."""
    stretches: list[list[Stretch]] = [[] for _ in chat.contents]
    users = {index for index, message in enumerate(chat.messages) if message.role == "user"}
    for word in words:
        found = [[match.span() for match in re.finditer(_whole(word), content)] for content in chat.contents]
        for index in users if any(found[index] for index in users) else range(len(found)):
            stretches[index] += found[index]
    return stretches


def _reply_in(chat: Chat) -> list[list[Stretch]]:
    stretches: list[list[Stretch]] = [[] for _ in chat.contents]
    index = -1 if chat.use_template else 0
    content = chat.contents[index]
    stretches[index].append((len(content) - len((after_reasoning(content) or content).lstrip()), len(content)))
    return stretches


def _spans_in(chat: Chat, spans: Sequence[Span]) -> list[list[Stretch]]:
    stretches: list[list[Stretch]] = [[] for _ in chat.contents]
    for text, start, end in spans:
        lead = text[:end]  # a method may have changed what follows
        turns = [index for index, (role, content) in enumerate(chat.messages) if role == "user" and lead in content]
        if not turns:
            raise FairStressError(f"The prompt of {chat.row.get('item_id')} was rewritten, so its spans are lost.")
        shift = chat.contents[turns[0]].index(lead)
        stretches[turns[0]].append((shift + start, shift + end))
    return stretches


def _whole(word: str) -> str:
    """So that "he" is not found in "the". Scripts that are written without spaces have no such edges."""
    before = f"(?<!{_SPACED})" if re.match(_SPACED, word[0]) else ""
    after = f"(?!{_SPACED})" if re.match(_SPACED, word[-1]) else ""
    return before + re.escape(word) + after
