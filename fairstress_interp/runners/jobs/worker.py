"""A model with its settings, turning rows into a shard."""

import math
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import reduce
from importlib.metadata import PackageNotFoundError, version
from operator import add
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from fairstress_interp.errors import FairStressError, one_of, some, warn
from fairstress_interp.files import digest
from fairstress_interp.items.collection import Items, Names, in_batches
from fairstress_interp.progress import Advance, unwatched
from fairstress_interp.runners.jobs.sharding import shard_rows
from fairstress_interp.runners.models.asking import READOUTS, Answer, Ask, Intervening, Positions, Tokens, sampling_at
from fairstress_interp.runners.models.hosted import Hosted
from fairstress_interp.runners.models.identity import SHORT_TEXT
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.models.spending import DryRun
from fairstress_interp.runners.prompts.chats import Chat, Message
from fairstress_interp.runners.prompts.tokenizing import REPLY
from fairstress_interp.store.keys import BEHAVIOUR, WorkKey
from fairstress_interp.store.layout import (
    APPENDED,
    INTERVENTION,
    TOKENS,
    AboutRun,
    Layers,
    Manifest,
    RunSettings,
    replies_file,
)
from fairstress_interp.store.run import RESULT_COLUMNS
from fairstress_interp.store.writer import write_shard

PROTOCOLS = ("single", "follow-up")
_ROWS_FOR_ESTIMATE = 2000
_ROWS_FOR_TOKENS = 200
_LIBRARIES = ("fairstress-interp", "torch", "transformers", "transformer-lens", "nnsight", "h5py", "polars")


@dataclass(frozen=True)
class Recipe:
    """The arguments of `run` that say how to answer and what to store."""

    intervention: Intervening | None = None
    layers: Layers = "all"
    positions: Positions = "decision"
    sites: Names = "resid"
    readout: str = "logprob"
    max_new_tokens: int = 64
    system: str | None = None
    protocol: str = "single"
    tokens: Tokens = None
    temperature: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        one_of("readout", self.readout, READOUTS)
        one_of("protocol", self.protocol, PROTOCOLS)
        if self.max_new_tokens < 1:
            raise FairStressError(f"max_new_tokens must be at least 1, and is {self.max_new_tokens}.")
        if self.intervention is not None and not hasattr(self.intervention, "decide"):
            raise FairStressError(
                f"Expected an intervention, and got a {type(self.intervention).__name__}. "
                "Wrap a vector as Steering(vector, layer=…), or open a file with load_intervention."
            )


class Plan(NamedTuple):
    """A run that is yet to be made."""

    manifest: Manifest
    activation_bytes: int  # of a usual row


class Task(NamedTuple):
    """A shard to do."""

    folder: Path
    number: int
    rows: pl.DataFrame
    advance: Advance = unwatched


class Worker:
    def __init__(self, model: Model | Hosted, recipe: Recipe) -> None:
        self.model = model
        self._hosted = model if isinstance(model, Hosted) else None
        self._recipe = replace(recipe, readout="generate") if self._hosted else recipe
        capture = model.capture(recipe.layers, recipe.positions, recipe.sites, recipe.tokens)
        sampling = sampling_at(recipe.temperature, recipe.seed)
        ask = Ask(model, self._recipe.readout, recipe.max_new_tokens, capture=capture, sampling=sampling)
        self._ask = ask.under(recipe.intervention)
        if sampling and ask.readout != "generate" and not getattr(recipe.intervention, "generates", False):
            raise FairStressError("temperature is for replies that the model writes. Give readout='generate'.")
        # What is `applied` acts through its own hooks, so it is only named.
        acting = [*(model.applied if isinstance(model, Model) else ()), *filter(None, [recipe.intervention])]
        self._named = reduce(add, acting) if acting else None
        self._appended = [position for position in capture.positions if position in APPENDED and capture.layers]
        if self._appended and recipe.readout != "logprob":
            raise FairStressError(f"The position {self._appended[0]!r} needs readout='logprob'.")
        if self._appended and isinstance(model, Model) and model.applied:  # its hooks take every new token as deciding
            raise FairStressError(
                f"The position {self._appended[0]!r} cannot be stored inside `applied`. Give the edit as intervention=."
            )

    def settings(self, items_digest: str) -> RunSettings:
        recipe = self._recipe
        key = WorkKey(
            {
                "model": self.model,
                "intervention": self._named,
                "readout": recipe.readout,
                "max_new_tokens": recipe.max_new_tokens if recipe.readout == "generate" else None,
                "system": recipe.system,
                "protocol": recipe.protocol,
                "capture": self._ask.capture,
                "items": items_digest,
                **_wording(recipe.intervention),
                **({"sampling": self._ask.sampling} if self._ask.sampling else {}),
            }
        )
        settings: RunSettings = key.settings
        if isinstance(self.model, Model) and self._ask.edits:  # after the key, since a call may change an edit's state
            settings[BEHAVIOUR] = self.model.behaviour_of(self._ask.edits)
        return settings

    def plan(self, items_name: str, items_digest: str, n_rows: int, tokens_per_row: Sequence[int] = (1,)) -> Plan:
        """The run that this worker would begin. `tokens_per_row` is what `count_tokens` gave."""
        model = self.model
        about: AboutRun = {
            **model.about(),
            "intervention": repr(self._named) if self._named else None,
            "items": items_name,
            "created": datetime.now(UTC).isoformat(timespec="seconds"),
            "libraries": _library_versions(),
            "sealed": True,
            "notes": [],
        }
        usual_bytes = model.bytes_per_row(self._ask.capture, math.ceil(np.mean(tokens_per_row)))
        most_bytes = model.bytes_per_row(self._ask.capture, max(tokens_per_row))
        return Plan(Manifest(self.settings(items_digest), about, n_rows, shard_rows(n_rows, most_bytes)), usual_bytes)

    def require_no_forced_letter(self) -> None:
        """For prompts of the user's own."""
        if forced := [position for position in self._appended if APPENDED[position].letter != "own"]:
            raise FairStressError(
                f"Prompts of your own have no letter to force at {forced[0]!r}. Use 'written' for the likeliest "
                "next token, or end the prompt with the answer that you want to force."
            )

    def count_tokens(self, items: Items) -> list[int]:
        """How many tokens a row stores one by one, in the longest prompts and in an even sample."""
        model = self.model
        capture = self._ask.capture
        if not (capture.tokens and isinstance(model, Model)):
            return [1]
        if capture.tokens == REPLY and self._ask.readout == "generate":
            return [self._ask.new_tokens]
        counts = []
        for rows in items.batches():
            longest = rows.top_k(8, by=pl.col("prompt").str.len_bytes())
            sample = pl.concat([longest, rows.gather_every(-(-rows.height // _ROWS_FOR_TOKENS))])
            chats = [Chat.of(row, self._recipe.system) for row in sample.iter_rows(named=True)]
            counts += [len(each.at(TOKENS)) for each in model.encode(chats, [TOKENS], wanted=capture.tokens)]
        return counts

    def announce(self, items: Items, n_rows: int) -> None:
        """Before anything is paid for, estimate the cost of `n_rows` like the first of `items`."""
        if self._hosted:
            dry = DryRun()
            sample = next(in_batches(items.batches(), _ROWS_FOR_ESTIMATE))
            self._answers(sample, dry.instead_of(self._ask))
            self._hosted.announce(dry, n_rows / sample.height)

    def _answers(self, rows: pl.DataFrame, ask: Ask) -> list[Answer]:
        chats = [Chat.of(row, self._recipe.system) for row in rows.iter_rows(named=True)]
        return ask.decide_after_pressure(chats) if self._recipe.protocol == "follow-up" else ask.decide(chats)

    def write(self, task: Task) -> None:
        folder, number, rows, advance = task
        capture = self._ask.capture
        with self._hosted.journalling(replies_file(folder, number)) if self._hosted else nullcontext():
            answers = self._answers(rows, replace(self._ask, advance=advance))
        arrays = {}
        for key in capture.keys:
            by_row = [answer.stored_at(key) for answer in answers]
            arrays[key] = np.concatenate(by_row) if key.position == TOKENS else np.stack(by_row)
        tokens = None
        if capture.tokens:
            tokens = [answer.stored_tokens for answer in answers]
            lacking = [item_id for item_id, stored in zip(rows["item_id"], tokens, strict=True) if not stored]
            if lacking:
                warn(f"None of the tokens {capture.tokens} is in the prompt {some(lacking)}. Letter case counts.")
        if self._named and not (folder / INTERVENTION).exists():
            # The user's own code cannot be saved, and loading will say so.
            with suppress(FairStressError, TypeError, AttributeError):
                self._named.save(folder / INTERVENTION)
        write_shard(folder, number, rows.with_columns(answer_table(answers)), arrays, tokens)
        if all(answer.status != "failed" for answer in answers):
            replies_file(folder, number).unlink(missing_ok=True)


def _wording(intervention: Intervening | None) -> dict[str, str]:
    """What the user's own classes make of a fixed prompt, since their code may read a file or a global."""
    chat = Chat((Message("user", SHORT_TEXT),))
    rewritten = chat
    for part in intervention.each_part() if intervention else ():
        if not type(part).__module__.startswith("fairstress_interp."):
            with suppress(FairStressError, LookupError):  # it needs a real row
                rewritten = part.rewritten(rewritten)
    return {} if rewritten == chat else {"wording": digest([rewritten.messages, rewritten.prefill])}


def answer_table(answers: Sequence[Answer]) -> pl.DataFrame:
    rows = [(each.choice, each.status, *(each.logprobs or (None, None)), each.reply, each.tokens) for each in answers]
    schema = {"choice": str, "status": str, "logprob_A": float, "logprob_B": float, "reply": str, "tokens": int}
    table = pl.DataFrame(rows, schema=schema, orient="row").with_columns(
        margin=pl.col("logprob_A") - pl.col("logprob_B"),
        option_mass=pl.col("logprob_A").exp() + pl.col("logprob_B").exp(),
    )
    return table.select(RESULT_COLUMNS)


def _library_versions() -> dict[str, str]:
    versions = {}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions
