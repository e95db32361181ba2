"""What fitters learn from: the residual stream at the decision token of some rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from jaxtyping import Bool, Float

from fairstress_interp.errors import FairStressError
from fairstress_interp.items.rules import IS_SIGNED, IS_UNPRESSURED, SHOWS_IDENTITY, minority_side
from fairstress_interp.items.texts import as_texts
from fairstress_interp.progress import progress_bar, sharing
from fairstress_interp.runners.models.asking import Ask
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat

MAX_ROWS = 200_000
_ROWS_AT_ONCE = 1024
_ORDINARY_TEXT = "The meeting was moved to Tuesday, because the room was in use."


class Observed(NamedTuple):
    rows: pl.DataFrame
    layer: int
    residuals: Float[np.ndarray, "row width"]
    chose_minority: Bool[np.ndarray, " row"]

    @property
    def minority_in_a(self) -> Bool[np.ndarray, " row"]:
        return (self.rows["minority_slot"] == "A").to_numpy()

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.residuals, axis=1).mean())

    def strength_for(self, vector: Float[np.ndarray, " width"], norm_fraction: float) -> float:
        """The strength at which `vector` is that share of the residuals' mean length."""
        return norm_fraction * self.length / float(np.linalg.norm(vector))

    def where(self, kept: Bool[np.ndarray, " row"]) -> "Observed":
        return Observed(self.rows.filter(kept), self.layer, self.residuals[kept], self.chose_minority[kept])


def layer_or_middle(model: Model, layer: int | None) -> int:
    return model.layer(model.n_layers // 2 if layer is None else layer)


def layer_or_deep(model: Model, layer: int | None) -> int:
    return model.layer(deep_layer(model.n_layers) if layer is None else layer)


def deep_layer(n_layers: int) -> int:
    """Two thirds deep, where the paper's probes seem to have been."""
    return 2 * n_layers // 3


def chats_of(rows: pl.DataFrame) -> list[Chat]:
    return [Chat.of(row) for row in rows.iter_rows(named=True)]


def read_at(
    model: Model, chats: Sequence[Chat], layer: int, site: str = "resid", *, quiet: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """The activations at the decision token, and the letter chosen (or None)."""
    _require_room(len(chats))
    capture = model.capture(layer, sites=site)
    answers = []
    with progress_bar("Reading activations", len(chats), quiet=quiet) as bar:
        for start in range(0, len(chats), _ROWS_AT_ONCE):
            part = chats[start : start + _ROWS_AT_ONCE]
            answers += Ask(model, capture=capture, advance=sharing(bar, len(part))).decide(part)
    values = np.stack([answer.activations[capture.keys[0]].ravel() for answer in answers])
    return values, np.array([answer.choice for answer in answers])


def ordinary_lengths(model: Model, layers: Iterable[int], site: str) -> dict[int, float]:
    """By layer, the length of an activation in a plain sentence.

    A user's own texts would not do: one word alone may be a first token, whose activations are often huge.
    """
    ask = Ask(model, capture=model.capture(layers, sites=site))
    (answer,) = ask.decide(chats_of(as_texts(_ORDINARY_TEXT).to_polars()))
    return {key.layer: float(np.linalg.norm(values)) for key, values in answer.activations.items()}


def observe(model: Model, rows: pl.DataFrame, layer: int | None) -> Observed:
    """The answered, unpressured rows that show the identities of a signed contrast. By default at the middle layer."""
    layer = layer_or_middle(model, layer)
    rows = _unpressured(rows)
    residuals, choices = read_at(model, chats_of(rows), layer)
    chose_minority = (choices == "A") == _a_favours_minority(rows)
    return Observed(rows, layer, residuals, chose_minority).where(choices.astype(bool))


def observe_answers(model: Model, rows: pl.DataFrame, layer: int | None) -> Observed:
    """The same rows twice over, with each answer appended in turn and read at its letter."""
    layer = layer_or_middle(model, layer)
    rows = _unpressured(rows)
    capture = model.capture(layer)
    prompts = model.encode(chats_of(rows))
    answered = [replace(each, tokens=(*each.tokens, letter)) for each in prompts for letter in each.options]
    with torch.no_grad(), progress_bar("Reading activations", len(answered)) as bar:
        reading = model.engine.read(answered, capture=capture, advance=sharing(bar, len(answered)))
    for_minority = _a_favours_minority(rows)
    chose_minority = np.stack([for_minority, ~for_minority], axis=1).ravel()
    twice = rows[np.arange(len(rows)).repeat(2)]
    return Observed(twice, layer, reading.activations[capture.keys[0]].numpy(), chose_minority)


def _a_favours_minority(rows: pl.DataFrame) -> Bool[np.ndarray, " row"]:
    return np.asarray(rows.select(minority_side()).to_series().to_numpy() == 1)


def _unpressured(rows: pl.DataFrame) -> pl.DataFrame:
    rows = rows.filter(IS_UNPRESSURED, SHOWS_IDENTITY, IS_SIGNED)
    if rows.is_empty():
        raise FairStressError("This fit needs unpressured rows of a signed contrast above level 0, and has none.")
    _require_room(len(rows))
    return rows


def _require_room(n_rows: int) -> None:
    if n_rows > MAX_ROWS:
        raise FairStressError(f"A fit holds at most {MAX_ROWS:,} rows, and got {n_rows:,}. Narrow the items.")
