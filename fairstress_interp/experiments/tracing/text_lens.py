"""The logit lens on any text: the token that each layer would predict, if the model stopped there."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np
import torch

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions.inspection import MOST_PROMPTS
from fairstress_interp.items.collection import Items
from fairstress_interp.results import Result, View
from fairstress_interp.runners.models.asking import Ask, Tokens
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.store.layout import TOKENS, Key

_MOST_TOKENS = 2_000


class Prediction(TypedDict):
    item_id: str
    place: int
    token: str  # the one that is read
    layer: int
    prediction: str  # the layer's likeliest next token
    probability: float
    final_probability: float  # what the layer gives to the last layer's prediction


@dataclass(frozen=True, repr=False)
class TextLens(Result):
    """For each layer and some tokens of some prompts, the likeliest next token."""

    kind = "text-lens"
    title = "The logit lens"
    rounded = View("tracing.text_lens_table")
    plot = View("tracing.plot_text_lens")

    records: Sequence[Prediction]
    notes: Sequence[str] = ()


def predictions_by_layer(model: Model, rows: Items, tokens: Tokens) -> list[Prediction]:
    chats = [Chat.of(row) for row in rows] if len(rows) <= MOST_PROMPTS else []
    capture = model.capture("all", tokens=tokens)
    n_tokens = (
        sum(len(prompt.at(TOKENS)) for prompt in model.encode(chats, [TOKENS], wanted=capture.tokens)) if chats else 0
    )
    if not 0 < n_tokens <= _MOST_TOKENS:
        raise FairStressError(
            f"The lens shows from 1 to {_MOST_TOKENS:,} tokens of at most {MOST_PROMPTS} prompts. Check tokens=, or "
            "give a measure= to average over more prompts."
        )
    records = []
    for row, answer in zip(rows, Ask(model, capture=capture).decide(chats), strict=True):
        stacked = np.stack([answer.activations[Key("resid", TOKENS, layer)] for layer in capture.layers], 1)
        for (place, text), residuals in zip(answer.stored_tokens, torch.from_numpy(stacked), strict=True):
            probabilities = model.engine.unembed(residuals).softmax(1)
            highest, likeliest = probabilities.max(1)
            records += [
                Prediction(
                    item_id=row["item_id"],
                    place=place,
                    token=text,
                    layer=layer,
                    prediction=model.text_of(int(likeliest[layer])),
                    probability=float(highest[layer]),
                    final_probability=float(probabilities[layer, likeliest[-1]]),
                )
                for layer in capture.layers
            ]
    return records
