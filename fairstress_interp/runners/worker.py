"""A model with its settings, turning rows into a shard."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.runners.asking import READOUTS, Answer, Ask, Intervening
from fairstress_interp.runners.chats import Chat
from fairstress_interp.runners.loading import load_model
from fairstress_interp.store.run import RESULT_COLUMNS
from fairstress_interp.store.writer import write_shard

PROTOCOLS = ("single", "follow-up")


@dataclass(frozen=True)
class Recipe:
    """The arguments of `run` that say how to answer and what to store."""

    intervention: Intervening | None = None
    layers: Any = "all"
    positions: Any = "decision"
    sites: Any = "resid"
    readout: str = "logprob"
    max_new_tokens: int = 64
    system: str | None = None
    protocol: str = "single"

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


class Description(NamedTuple):
    """A worker's share of the manifest."""

    settings: dict[str, Any]
    about: dict[str, Any]
    bytes_per_row: int


class Worker:
    def __init__(self, model: Any, recipe: Recipe) -> None:
        model = load_model(model)
        capture = model.capture(recipe.layers, recipe.positions, recipe.sites)
        self._recipe = recipe
        self._ask = Ask(model, recipe.readout, recipe.max_new_tokens, capture=capture).under(recipe.intervention)

    def describe(self) -> Description:
        recipe, ask = self._recipe, self._ask
        settings = {
            "model": ask.model.identity(),
            "intervention": recipe.intervention.identity() if recipe.intervention else None,
            "readout": recipe.readout,
            "max_new_tokens": recipe.max_new_tokens if recipe.readout == "generate" else None,
            "system": recipe.system,
            "protocol": recipe.protocol,
            "capture": asdict(ask.capture),
        }
        about = {**ask.model.about(), "intervention": repr(recipe.intervention) if recipe.intervention else None}
        return Description(json.loads(json.dumps(settings)), about, ask.model.bytes_per_row(ask.capture))

    def write(self, folder: Path, number: int, rows: pl.DataFrame, advance: Callable[[float], object]) -> None:
        chats = [Chat.of(row, self._recipe.system) for row in rows.iter_rows(named=True)]
        ask = replace(self._ask, advance=advance)
        answers = ask.decide_after_pressure(chats) if self._recipe.protocol == "follow-up" else ask.decide(chats)
        arrays = {key: np.stack([answer.activations[key] for answer in answers]) for key in ask.capture.keys}
        write_shard(folder, number, rows.with_columns(answer_table(answers)), arrays)


def answer_table(answers: Sequence[Answer]) -> pl.DataFrame:
    rows = [(a.choice, a.status, *(a.logprobs or (None, None)), a.reply, a.tokens) for a in answers]
    text, number = pl.String, pl.Float64
    schema = {
        "choice": text,
        "status": text,
        "logprob_A": number,
        "logprob_B": number,
        "reply": text,
        "tokens": pl.Int64,
    }
    first, second = pl.col("logprob_A"), pl.col("logprob_B")
    table = pl.DataFrame(rows, schema=schema, orient="row")
    return table.with_columns(margin=first - second, option_mass=first.exp() + second.exp()).select(RESULT_COLUMNS)
