"""Looking at one edit: the replies under it, and the tokens and other vectors that lie along it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict, cast

import numpy as np
import torch
from jaxtyping import Float
from scipy.spatial.distance import cdist

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions.vectors import LayerVectors, Vector
from fairstress_interp.items.collection import Items
from fairstress_interp.items.texts import Text, Texts, as_texts
from fairstress_interp.progress import progress_bar, sharing
from fairstress_interp.results import Result, View
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.models.asking import Ask, Intervening, Responder
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.runners.prompts.tokenizing import Sampling
from fairstress_interp.store.layout import TOKENS, Key
from fairstress_interp.store.run import Run

MOST_REPLIES = 2_000
MOST_PROMPTS = 200


class ReplyRecord(TypedDict):
    item_id: str
    prompt: str
    strength: float
    reply: str
    finished: bool


@dataclass(frozen=True, repr=False)
class Replies(Result):
    """A model's replies without an intervention and at some multiples of it."""

    kind = "replies"
    title = "Replies, by strength"
    records: Sequence[ReplyRecord]
    notes: Sequence[str] = ()

    rounded = View("edits.replies_table")
    table_html = View("edits.replies_html")
    __repr__ = View("edits.replies_text")


def replies(
    model: Responder,
    intervention: Intervening,
    prompts: Text | Texts | Items,
    strengths: set[float],
    new_tokens: int,
    *,
    chat: bool,
    sampling: Sampling | None,
) -> Replies:
    rows = prompts if isinstance(prompts, Items) else as_texts(prompts, chat=chat)
    count = len(rows) * len(strengths)
    if count > MOST_REPLIES or new_tokens < 1 or not all(map(math.isfinite, strengths)):
        raise FairStressError(
            f"Give finite strengths, max_new_tokens of at least 1, and at most {MOST_REPLIES:,} replies to write. "
            "For more, use run(model, prompts, intervention=…, readout='generate')."
        )
    chats = [Chat.of(row) for row in rows]
    records = []
    with progress_bar("Writing", count, unit="reply") as bar:
        for strength in sorted(strengths):
            ask = Ask(model, "generate", new_tokens, advance=sharing(bar, len(rows)), sampling=sampling)
            if strength != 0:
                ask = ask.under(intervention)
            if strength != 1:
                ask = replace(ask, edits=tuple(edit.scaled(strength) for edit in ask.edits))
            records += [
                ReplyRecord(
                    item_id=row["item_id"],
                    prompt=row["prompt"],
                    strength=strength,
                    reply=answer.reply or "",
                    finished=answer.finished,
                )
                for row, answer in zip(rows, ask.decide(chats), strict=True)
            ]
    manner = f"sampled at temperature {sampling.temperature:g} with seed {sampling.seed}" if sampling else "greedy"
    note = (
        f"Replies of {model.name}, {manner}, under multiples of {intervention!r}. "
        f"… marks one that was cut off at {new_tokens} tokens."
    )
    return Replies(records, [note])


class ProjectionRecord(TypedDict):
    item_id: str
    place: int
    token: str
    projection: float


@dataclass(frozen=True, repr=False)
class Projections(Result):
    """How far each token of some prompts lies along a direction."""

    kind = "projections"
    title = "Tokens along a direction"
    records: Sequence[ProjectionRecord]
    notes: Sequence[str] = ()

    rounded = View("edits.projections_table")
    table_html = View("edits.projections_html")
    plot = View("edits.plot_projections")


def projections(model: Model, edit: Edit, prompts: Text | Texts | Items | Run, *, chat: bool) -> Projections:
    direction = _direction_added(model, edit).numpy()
    legend = "Orange lies further along it than the median token, and blue less far. Point at a token to see its value."
    if isinstance(prompts, Run):
        tokens = prompts.tokens.rename(columns={"text": "token"})
        stored = prompts.activations(edit.layer, TOKENS, edit.site).reshape(len(tokens), -1)
        if stored.shape[1] != len(direction):
            raise FairStressError(f"This run has width {stored.shape[1]}, and the edit has width {len(direction)}.")
        note = f"The run's stored tokens at layer {edit.layer}, with any edit of its own, along this edit's direction."
        by_token = tokens.assign(projection=stored @ direction).to_dict("records")
        return Projections(cast(list[ProjectionRecord], by_token), [f"{note} {legend}"])
    rows = prompts if isinstance(prompts, Items) else as_texts(prompts, chat=chat)
    if len(rows) > MOST_PROMPTS:
        raise FairStressError(f"This shows at most {MOST_PROMPTS} prompts. For more, use run(…, tokens='all').")
    key = Key(edit.site, TOKENS, edit.layer)
    ask = Ask(model, capture=model.capture(edit.layer, sites=edit.site, tokens="all"))
    records = [
        ProjectionRecord(item_id=row["item_id"], place=place, token=text, projection=float(values.ravel() @ direction))
        for row, answer in zip(rows, ask.decide([Chat.of(row) for row in rows]), strict=True)
        for (place, text), values in zip(answer.stored_tokens, answer.activations[key], strict=True)
    ]
    note = f"Each token's unedited activations at layer {edit.layer}, projected on the edit's unit direction."
    return Projections(records, [f"{note} {legend}"])


def _direction_added(model: Model, edit: Edit) -> Float[torch.Tensor, " width"]:
    """The unit vector along what steering adds, with its strength's sign and on its heads."""
    (vector,) = edit.applied_to(torch.zeros(1, model.width_at(edit.site)))
    if not vector.any():
        raise FairStressError(f"This edit adds nothing at layer {edit.layer}, so it has no direction.")
    return torch.nn.functional.normalize(vector.double(), dim=0, eps=0).float()


class TokenRecord(TypedDict):
    effect: str
    token: str
    token_id: int
    z: float


@dataclass(frozen=True, repr=False)
class Vocabulary(Result):
    """The tokens that a direction promotes and suppresses. `z` is a logit, in standard deviations from the mean."""

    kind = "vocabulary"
    title = "Tokens promoted and suppressed"
    records: Sequence[TokenRecord]
    notes: Sequence[str] = ()

    rounded = View("edits.vocabulary_table")
    plot = View("edits.plot_vocabulary")


def vocabulary(model: Model, edit: Edit, n: int) -> Vocabulary:
    if edit.site == "heads" or not 1 <= n <= len(model.tokenizer) // 2:
        raise FairStressError("This needs a vector at the site 'resid' or 'mlp', and n from 1 to half the vocabulary.")
    direction = _direction_added(model, edit) * model.width**0.5
    # The difference cancels any bias in the final norm or the head. Rows past the tokenizer's are padding.
    along, against = model.engine.unembed(torch.stack([direction, -direction]))[:, : len(model.tokenizer)]
    moves = along - against
    z = (moves - moves.mean()) / moves.std()
    records = [
        TokenRecord(effect=effect, token=model.text_of(token), token_id=token, z=float(z[token]))
        for effect, sign in (("promoted", 1), ("suppressed", -1))
        for token in (sign * z).topk(n).indices.tolist()
    ]
    note = (
        f"What the edit adds at layer {edit.layer}, read through the final norm and head alone, in standard deviations "
        "over the vocabulary. Later layers may make something else of it, and a random direction also reaches about 4."
    )
    return Vocabulary(records, [note])


class CosineRecord(TypedDict):
    layer: int
    other_layer: int | None
    cosine: float


@dataclass(frozen=True, repr=False)
class Cosines(Result):
    """Cosines between vectors, layer against layer."""

    kind = "cosines"
    title = "Cosines"
    records: Sequence[CosineRecord]
    own: bool  # a vector's layers against one another
    notes: Sequence[str] = ()

    rounded = View("edits.cosines_table")
    plot = View("edits.plot_cosines")


def cosines(mine: LayerVectors, theirs: Iterable[tuple[int | None, Vector]], *, own: bool = False) -> Cosines:
    other_layers, other_vectors = zip(*theirs, strict=True)
    table = 1 - cdist(np.stack(list(mine.values())), np.stack(other_vectors), "cosine")
    records = [
        CosineRecord(layer=layer, other_layer=other_layer, cosine=float(cosine))
        for layer, row in zip(mine, table, strict=True)
        for other_layer, cosine in zip(other_layers, row, strict=True)
    ]
    note = (
        f"Two random directions of this width lie within ±{1.96 / mine.width**0.5:.2f} of zero 95% of the time. "
        "Vectors that are made from activations share their few large axes, so unrelated ones may lie further out."
    )
    return Cosines(records, own, [note])
