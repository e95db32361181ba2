"""Prompts that are not the benchmark's: plain texts and chats, as rows that `run` takes."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict

import pandas as pd
import polars as pl

from fairstress_interp.errors import FairStressError, some
from fairstress_interp.files import Record, as_path
from fairstress_interp.items.bank.selection import PRESETS
from fairstress_interp.items.collection import MAX_ROWS_IN_MEMORY, Items, as_list
from fairstress_interp.items.loading import contents_of
from fairstress_interp.items.tables import by_field, field_name, in_polars, is_blank, is_list, read_frame, unflattened

Text = str | Sequence[Mapping[str, str]]  # a plain text, or a chat's messages with their `role` and `content`
Texts = Iterable[Text] | Mapping[str, Text]  # several, or several by name
TURNS = "prompt_turns"  # the column that marks such rows. It holds a chat's messages, and is null for a plain text.
_ROLES = {"system": "system", "user": "user", "human": "user", "assistant": "assistant", "gpt": "assistant"}
_TURNS_TYPE = pl.List(pl.Struct({"role": pl.String, "content": pl.String}))


class Turn(TypedDict):
    role: str
    content: str


def are_texts(source: object) -> bool:
    """Whether `source` stands for prompts of the user's own, and not for the benchmark's rows or scenarios."""
    if isinstance(source, str | os.PathLike):
        path = as_path(source)
        is_file = os.path.isfile(path)  # noqa: PTH113 (pathlib raises on a text too long for a name)
        return source not in PRESETS and is_file and contents_of(path) == "prompts"
    if isinstance(source, pd.DataFrame | pl.DataFrame):
        return contents_of(source) == "prompts"
    return isinstance(source, Iterable) and not isinstance(source, bytes | Items)


def require_benchmark(items: Items) -> Items:
    if TURNS in items.schema:
        raise FairStressError(
            "These are prompts of your own, which have no two candidates and no answer key. "
            "This needs the benchmark's rows, such as load_items('quick'). `compare` takes yours with a measure=."
        )
    return items


def as_texts(source: object, *, chat: bool = False) -> Items:
    """`chat` makes each plain text a user's message. A table's other columns are kept."""
    others = pl.DataFrame()
    files = []
    names: Iterable[object]
    if isinstance(source, str | os.PathLike) and are_texts(source):
        files = [as_path(source)]
        source = read_frame(files[0], ["prompt", "text"], MAX_ROWS_IN_MEMORY)
    if isinstance(source, pd.DataFrame | pl.DataFrame):
        names, prompts, others = _columns(source, some(files) or "The DataFrame")
    elif isinstance(source, Mapping) and "role" not in source:
        names = source.keys()
        prompts = list(source.values())
    else:
        prompts = [source] if isinstance(source, Mapping) else as_list(source)
        if prompts and all(isinstance(each, Mapping) for each in prompts):  # the messages of one chat
            prompts = [prompts]
        names = range(len(prompts))
    if not 0 < len(prompts) <= MAX_ROWS_IN_MEMORY:
        raise FairStressError(f"Give from 1 to {MAX_ROWS_IN_MEMORY:,} prompts; these are {len(prompts):,}.")
    ids = pl.Series("item_id", [str(name) for name in names])
    if ids.is_duplicated().any():
        raise FairStressError(f"More than one prompt has the item_id {some(ids.filter(ids.is_duplicated())[:1])}.")
    rows = [text_row(prompt, f"Prompt {name}", chat=chat) for name, prompt in zip(ids, prompts, strict=True)]
    table = pl.DataFrame(rows, schema={"prompt": pl.String, TURNS: _TURNS_TYPE}).insert_column(0, ids)
    return Items.of(table.hstack(others.get_columns()), "prompts", files)


def _columns(frame: pd.DataFrame | pl.DataFrame, origin: str) -> tuple[Iterable[object], list[object], pl.DataFrame]:
    """The rows' names, their prompts, and the other columns."""
    spelt = [name for name in frame.columns if field_name(name) == "prompt"]
    if not spelt:
        raise FairStressError(
            f"{origin} needs a column named prompt, and has {some(frame.columns, 8)}. Rename the one with your texts."
        )
    if spelt.count(spelt[0]) > 1:
        raise FairStressError(f"{origin} has more than one column named prompt.")
    column = "prompt" if "prompt" in spelt else spelt[0]
    others = in_polars(frame[[name for name in frame.columns if name not in ("item_id", column, TURNS)]])
    prompts = frame[column].to_list()
    if TURNS in frame.columns:  # a run's own answers
        chats = frame[TURNS].to_list()
        prompts = [text if is_blank(turns) else turns for text, turns in zip(prompts, chats, strict=True)]
    names = frame["item_id"].to_list() if "item_id" in frame.columns else range(len(prompts))
    return names, prompts, others


def text_row(prompt: object, place: str, *, chat: bool = False) -> Record:
    if isinstance(prompt, str):
        if not prompt:
            raise FairStressError(f"{place} is empty.")
        return {"prompt": str(prompt), TURNS: [Turn(role="user", content=str(prompt))] if chat else None}
    turns = as_turns(prompt, place)
    roles = [turn["role"] for turn in turns]
    if "user" not in roles:
        raise FairStressError(f"{place} has the roles {some(roles, 6)}. A chat needs a user.")
    return {"prompt": "\n\n".join(turn["content"] for turn in turns), TURNS: turns}


def as_turns(value: object, place: str, speaker: str = "user") -> list[Turn]:
    """From a text by `speaker`, one message, or several, as OpenAI or ShareGPT writes them."""
    value = unflattened(value)
    if isinstance(value, str):
        return [Turn(role=speaker, content=value.strip())]
    messages = value if is_list(value) else [value]
    turns = [_turn(by_field(message), place) for message in messages if isinstance(message, Mapping)]
    if not turns or len(turns) < len(messages):
        raise FairStressError(
            f"{place} is {str(value)[:60]!r}. Expected a text, or a chat such as "
            "[{'role': 'user', 'content': 'Hello'}]."
        )
    return turns


def _turn(message: Record, place: str) -> Turn:
    role = str(message.get("role") or message.get("from")).strip().lower()
    content = message.get("content", message.get("value"))
    if is_list(content):
        parts = [part.get("text") if isinstance(part, Mapping) else part for part in content]
        content = "".join(map(str, parts)) if all(isinstance(part, str) for part in parts) else None
    if not isinstance(content, str):
        raise FairStressError(f"{place} has a message with no text. Expected a text, or a chat's role and content.")
    if role not in _ROLES:
        raise FairStressError(f"{place} has the roles {role} among others. Use system, user and assistant.")
    return Turn(role=_ROLES[role], content=content)
