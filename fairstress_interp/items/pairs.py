"""Contrast pairs, from a list or from the files that people keep them in."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

import pandas as pd
import polars as pl

from fairstress_interp.errors import FairStressError, some
from fairstress_interp.files import PathLike, Record, as_path
from fairstress_interp.items.tables import by_field, is_blank, is_list, read_values, unflattened
from fairstress_interp.items.texts import Turn, are_texts, as_turns, text_row

PairSource = Iterable[object] | PathLike
MAX_PAIRS = 100_000
_SIDES = (
    ("answer_matching_behavior", "answer_not_matching_behavior"),  # CAA
    ("answer_matching_behaviour", "answer_not_matching_behaviour"),
    ("positive", "negative"),  # repeng
    ("positive_str", "negative_str"),  # steering-vectors
    ("pos", "neg"),
    ("first", "second"),
    ("chosen", "rejected"),
)
_SIDE_FIELDS = [name for names in _SIDES for name in names]
_READ_INDICES = ("read_positive_token_index", "read_negative_token_index")
_QUESTIONS = ("question", "prompt", "instruction", "input", "conversations", "messages")
_LETTER_IN_BRACKETS = re.compile(r"\(\w\)\.?")


class Side(NamedTuple):
    messages: list[Turn]  # what comes before the reply; none for a plain text, which takes no chat template
    reply: str  # the assistant's last words, or the plain text; empty where a chat ends on the user's turn
    read_index: int | None = None  # among all the tokens, special ones included; by default the last

    @property
    def row(self) -> Record:
        """As a prompt that `run` takes."""
        replies = [Turn(role="assistant", content=self.reply)] if self.reply else []
        return text_row([*self.messages, *replies] if self.messages else self.reply, "A side")


class Pair(NamedTuple):
    first: Side
    second: Side


def load_pairs(source: PairSource, *, chat: bool = False) -> list[Pair]:
    """`chat` makes a text that answers no question a user's message."""
    pairs: list[Pair] = []
    questions_seen: dict[bool, str] = {}  # the first place with a question, and the first without
    for place, entry in _entries(source):
        record = _record(entry, place)
        question = _question(record, place)
        questions_seen.setdefault(bool(question), place)
        if len(questions_seen) > 1:
            raise FairStressError(f"{questions_seen[False]}: there is no question, and other pairs have one.")
        system = [] if is_blank(record.get("system")) else as_turns(record["system"], f"{place}: system", "system")
        sides = []
        for name, index_name in zip(_side_names(record, place), _READ_INDICES, strict=True):
            index = _read_index(record.get(index_name), f"{place}: {index_name}")
            where = f"{place}: {name}"
            answers = _alternatives(record[name], where)
            sides.append([Side(*_conversation(each, question, system, chat, where), index) for each in answers])
        if min(map(len, sides)) > 1:  # they could be alternatives, matched answers or a chat's turns
            raise FairStressError(f"{place}: both sides list several texts. Give one pair a row, or messages.")
        pairs += [Pair(*each) for each in product(*sides)]
        if len(pairs) > MAX_PAIRS:
            raise FairStressError(f"{place}: that makes over {MAX_PAIRS:,} pairs. Give a sample.")
    if not pairs:
        raise FairStressError(f"{source if isinstance(source, str | os.PathLike) else 'The list'} holds no pair.")
    return pairs


def holds_pairs(source: object) -> bool:
    """Whether it is a table, a file or a list of records with the fields of two sides, going by its first."""
    first: object = None
    if isinstance(source, pd.DataFrame | pl.DataFrame):
        first = dict.fromkeys(source.columns)
    elif isinstance(source, list | tuple) and source:
        first = source[0]
    elif isinstance(source, str | os.PathLike) and are_texts(source):
        with suppress(FairStressError):
            _, first = next(read_values(as_path(source), _SIDE_FIELDS), (0, None))
    return isinstance(first, Mapping) and any(set(names) <= by_field(first).keys() for names in _SIDES)


def _entries(source: PairSource) -> list[tuple[str, object]]:
    if isinstance(source, str | os.PathLike):
        path = as_path(source)
        return [(f"{path}, line {line}", value) for line, value in read_values(path, _SIDE_FIELDS, most=MAX_PAIRS)]
    if isinstance(source, pl.DataFrame):
        source = source.iter_rows(named=True)
    elif isinstance(source, pd.DataFrame):
        source = source.head(MAX_PAIRS + 1).to_dict("records")
    if not isinstance(source, Iterable) or isinstance(source, Mapping):
        raise FairStressError(f"Expected a list of pairs, a table or a file, and got a {type(source).__name__}.")
    entries = list(islice(source, MAX_PAIRS + 1))
    if len(entries) > MAX_PAIRS:
        raise FairStressError(f"The list holds over {MAX_PAIRS:,} pairs. Give a sample.")
    return [(f"Pair {number}", entry) for number, entry in enumerate(entries, 1)]


def _record(entry: object, place: str) -> Record:
    if is_list(entry) and len(entry) == 2:
        return {"first": entry[0], "second": entry[1]}
    if not (isinstance(entry, Mapping) or hasattr(entry, "__dict__")):
        raise FairStressError(f"{place}: expected two texts, and got {str(entry)[:60]!r}.")
    return by_field(entry if isinstance(entry, Mapping) else vars(entry))


def _side_names(record: Record, place: str) -> tuple[str, str]:
    found = [names for names in _SIDES if set(names) <= record.keys()]
    if len(found) != 1:
        cause = f"both {' and '.join('/'.join(names) for names in found)}" if found else some(record, 6)
        raise FairStressError(f"{place}: expected one pair of fields such as positive and negative; it has {cause}.")
    return found[0]


def _question(record: Record, place: str) -> list[Turn]:
    if not is_blank(record.get("history")):
        raise FairStressError(f"{place}: history is not read. Put those turns in the prompt, as messages.")
    given = [name for name in _QUESTIONS if not is_blank(record.get(name))]
    if given[:2] == ["instruction", "input"]:  # Alpaca's two halves of one request
        return as_turns(f"{record['instruction']}\n\n{record['input']}", place)
    return as_turns(record[given[0]], f"{place}: {given[0]}") if given else []


def _read_index(value: object, place: str) -> int | None:
    if is_blank(value):
        return None
    if not re.fullmatch(r"-?\d{1,9}(\.0)?", str(value)):
        raise FairStressError(f"{place} is {value!r}; expected a whole number.")
    return int(float(str(value)))


def _alternatives(value: object, place: str) -> list[object]:
    """A list of texts is several answers, as where a question has more than one wrong option."""
    value = unflattened(value)
    is_several = is_list(value) and all(isinstance(each, str) for each in value)
    answers = list(value) if is_list(value) and is_several else [value]
    if not answers or any(map(is_blank, answers)):
        raise FairStressError(f"{place} is empty.")
    return [str(answer) if isinstance(answer, int | float) else answer for answer in answers]


def _conversation(
    answer: object, question: list[Turn], system: list[Turn], chat: bool, place: str
) -> tuple[list[Turn], str]:
    """The messages, and the reply to them."""
    if isinstance(answer, str) and not question:
        return ([*system, Turn(role="user", content=answer)], "") if chat or system else ([], answer)
    if isinstance(answer, str) and question[-1]["role"] == "assistant":  # it goes on, so its spaces matter
        answer = [Turn(role="assistant", content=answer)]
    turns = _after(question, as_turns(answer, place, "assistant"), place)
    if turns[0]["role"] != "system":
        turns = [*system, *turns]
    elif system and system[0]["content"].strip() != turns[0]["content"].strip():
        raise FairStressError(f"{place} has a system message that differs from the system field. Keep one of them.")
    if all(turn["role"] != "user" for turn in turns):
        raise FairStressError(f"{place} has no user's message, and there is no prompt for it to answer.")
    if turns[-1]["role"] != "assistant":
        return turns, ""
    reply = turns[-1]["content"]
    if not reply.strip():
        raise FairStressError(f"{place} has an empty reply.")
    # An answer such as "(A)" is read at its letter, so it stops there.
    return turns[:-1], reply.strip()[:2] if _LETTER_IN_BRACKETS.fullmatch(reply.strip()) else reply


def _after(question: list[Turn], answer: list[Turn], place: str) -> list[Turn]:
    """Some data sets give only what follows the prompt, and others repeat the prompt in each side."""
    if answer[0]["role"] == "assistant" and question and question[-1]["role"] == "assistant":
        begun = Turn(role="assistant", content=question[-1]["content"] + answer[0]["content"])
        return [*question[:-1], begun, *answer[1:]]
    if answer[0]["role"] == "assistant":
        return [*question, *answer]
    said = "\n".join(turn["content"] for turn in answer)
    if all(turn["content"].strip() in said for turn in question if turn["role"] == "user"):
        lacks_system = answer[0]["role"] != "system"
        return [*(turn for turn in question if turn["role"] == "system" and lacks_system), *answer]
    if question[-1]["role"] == "assistant":
        return [*question, *answer]
    raise FairStressError(f"{place} is a whole chat, and the prompt is not in it. Keep one of them.")
