"""Directions from the difference between two sets of activations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np
import torch
from jaxtyping import Float

from fairstress_interp.errors import FairStressError, warn
from fairstress_interp.files import Record, digest
from fairstress_interp.interventions.observing import Observed
from fairstress_interp.interventions.vectors import LayerVectors, Vector
from fairstress_interp.items.collection import Items, as_list
from fairstress_interp.items.pairs import Pair, Side
from fairstress_interp.items.selections import Selection, places_of
from fairstress_interp.items.texts import TURNS
from fairstress_interp.progress import human_size, progress_bar, sharing
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.runners.prompts.tokenizing import REPLY, Prompt
from fairstress_interp.store.layout import Key, Layers
from fairstress_interp.store.run import Run

_PAIRS_AT_ONCE = 128
_MOST_BYTES = 4 << 30
_POSITIONS = {"last": "decision", "mean": REPLY}
READS = list(_POSITIONS)


def leading_direction(differences: Float[np.ndarray, "pair width"]) -> Vector:
    """The first principal component of pairs that are centred on their own midpoints, toward the first of each.

    Centring the differences instead would subtract the very offset that is sought.
    """
    from sklearn.utils.extmath import randomized_svd

    (direction,) = randomized_svd(differences, 1, random_state=0)[2]
    return np.asarray(direction if (differences @ direction).mean() >= 0 else -direction)


class OneSided(FairStressError):
    def __init__(self) -> None:
        super().__init__("The model's choices on these rows do not fall into two sides that differ. Use more rows.")


def between_sides(seen: Observed) -> Vector:
    """The mean residual of the answers on the minority side, less that of the others."""
    minority = seen.residuals[seen.chose_minority]
    majority = seen.residuals[~seen.chose_minority]
    if not (len(minority) and len(majority)):
        raise OneSided
    vector = np.asarray(minority.mean(0, dtype=float) - majority.mean(0, dtype=float))
    if not vector.any():
        raise OneSided
    return vector


@dataclass(frozen=True)
class PairDifferences:
    """Each pair's first side less its second, by the way in which they were read."""

    by_read: Mapping[str, Float[np.ndarray, "layer pair width"]]
    layers: Sequence[int]
    site: str
    origin: Record

    @classmethod
    @torch.no_grad()
    def of(cls, model: Model, pairs: Sequence[Pair], layers: Layers, site: str, reads: Sequence[str]) -> Self:
        capture = replace(model.capture(layers, sites=site), positions=tuple(_POSITIONS[read] for read in reads))
        if not capture.layers:
            raise FairStressError("Give at least one layer.")
        size = len(pairs) * model.bytes_per_row(capture)
        if size > _MOST_BYTES:
            raise FairStressError(f"These pairs' differences take {human_size(size)}. Give fewer layers= or pairs.")
        if same := sum(first == second for first, second in pairs):
            warn(f"In {same:,} of {len(pairs):,} pairs the two sides are the same text.")
        shape = (len(capture.layers), len(pairs), model.width_at(site))
        by_read = {read: np.empty(shape, np.float32) for read in reads}
        with progress_bar("Reading pairs", len(pairs), unit="pair") as bar:
            for start in range(0, len(pairs), _PAIRS_AT_ONCE):
                batch = list(enumerate(pairs[start : start + _PAIRS_AT_ONCE], start + 1))
                prompts = [
                    tokens_of(model, side, f"Pair {n}", mean="mean" in reads) for n, pair in batch for side in pair
                ]
                reading = model.engine.read(prompts, capture=capture, advance=sharing(bar, len(batch)))
                for read, (index, layer) in product(reads, enumerate(capture.layers)):
                    values = reading.activations[Key(site, _POSITIONS[read], layer)].numpy()
                    by_read[read][index, start : start + len(batch)] = values[::2] - values[1::2]
        return cls(by_read, capture.layers, site, {"pairs": len(pairs), "items": digest(pairs)})

    def vectors(self, read: str, how: str, pairs: list[int] | slice = slice(None)) -> LayerVectors:
        differences = self.by_read[read][:, pairs]
        means = differences.mean(1, dtype=float)
        if not (differences if how == "pca" else means).any():
            raise FairStressError("The two sides of these pairs do not differ on average, so they give no vector.")
        vectors = map(leading_direction, differences) if how == "pca" else means
        return LayerVectors(dict(zip(self.layers, vectors, strict=True)), self.site, self.origin)


def tokens_of(model: Model, side: Side, name: str, *, mean: bool = False) -> Prompt:
    """As far as the token that is read. With `mean` its reply is marked, or its last token where it has none."""
    (prompt,) = model.encode([Chat.of({"item_id": name, **side.row})], [REPLY] if mean else [])
    if mean and side.read_index is not None:
        raise FairStressError(f"{name} names the token to be read, so it cannot be read as a mean.")
    if mean:  # a text's first token is left out, since its activations are often huge whatever it says
        marked = tuple(place for place in prompt.at(REPLY) if place) or prompt.at("decision")
        return replace(prompt, marks=((REPLY, marked),))
    if side.read_index is None:
        return prompt
    # An index counts the special tokens that a tokenizer puts after a text, as in steering-vectors.
    tokens = prompt.tokens if side.messages else tuple(model.tokenizer.encode(side.reply))
    if not -len(tokens) <= side.read_index < len(tokens):
        raise FairStressError(f"{name} is to be read at token {side.read_index}, and has only {len(tokens)} tokens.")
    return replace(prompt, tokens=tokens[: side.read_index % len(tokens) + 1])


def between_rows(
    run: Run, first: Selection, second: Selection, layers: Layers, position: str | int, site: str
) -> LayerVectors:
    rows = run.to_polars()
    items = Items.of(rows, run.path.name)
    first_ids = rows["item_id"].gather(places_of(items, first)).to_list()
    second_ids = rows["item_id"].gather(places_of(items, second)).to_list()
    if set(first_ids) == set(second_ids):
        raise FairStressError("The two selections hold the same rows, so they give no vector.")
    if shared := set(first_ids) & set(second_ids):
        warn(f"{len(shared):,} rows are in both selections, which shrinks the difference between them.")

    def mean(layer: int, ids: list[str]) -> Vector:
        values = run.activations(layer, position, site, rows=ids)
        if not (len(values) and np.isfinite(values).all()):
            raise FairStressError(f"Some of these rows have no {position!r} tokens. Choose rows that have them.")
        return np.asarray(values.mean(0, dtype=float))

    wanted = run.layers if as_list(layers) in ([None], ["all"]) else as_list(layers)
    if not wanted:
        raise FairStressError("There is no layer to read. Run again with layers='all'.")
    vectors = {layer % run.about["n_layers"]: mean(layer, first_ids) - mean(layer, second_ids) for layer in wanted}
    origin = {"method": "between", "model": run.about.get("lineage"), "rows": [len(first_ids), len(second_ids)]}
    origin |= {"layers": sorted(vectors), "items": run.settings["items"]}
    if TURNS not in rows:
        used = rows.filter(rows["item_id"].is_in(first_ids + second_ids))
        origin["scenarios"] = sorted(used["scenario_id"].unique())
    return LayerVectors(vectors, site, origin)
