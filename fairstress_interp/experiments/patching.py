"""Patching one row with its swap's activations: exactly, and to first order from one backward pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from jaxtyping import Int
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.runners.chats import Chat
from fairstress_interp.runners.edits import SITES
from fairstress_interp.runners.model import Model
from fairstress_interp.runners.packing import Pack, batches
from fairstress_interp.runners.passes import read_pack
from fairstress_interp.runners.taps import TapSet, editing
from fairstress_interp.runners.tokenizing import Prompt

SPANS = ("identity", "profiles", "pressure", "question", "decision")
Place = tuple[str, int]  # a site and a layer
Effect = tuple[str, str, int, int | None, str, float]  # method, site, layer, head, span, change in the margin


@dataclass(frozen=True)
class Pair:
    row: Prompt
    swap: Prompt
    source: Int[np.ndarray, " token"]  # for each of the row's tokens, the swap's that stands in for it
    spans: dict[str, tuple[int, ...]]

    @classmethod
    def of(cls, model: Model, row: Chat, swap: Chat) -> "Pair":
        first, second = model._tokenizing.encode([row, swap], ("identity_A", "identity_B", "profiles", "pressure"))
        return cls(first, second, align(first, second), partition(first))


def align(row: Prompt, swap: Prompt) -> Int[np.ndarray, " token"]:
    """Token for token outside the identity words. A name or a label is stretched over its counterpart:
    each of its tokens takes the one at the same relative place, and its last takes the last."""
    knots = [(0, 0), (len(row.tokens), len(swap.tokens))]
    for position in ("identity_A", "identity_B"):
        ours, theirs = _edges(row.at(position)), _edges(swap.at(position))
        if len(ours) != len(theirs):  # only one has a label, so the whole is stretched over the whole
            ours, theirs = [ours[0], ours[-1]], [theirs[0], theirs[-1]]
        knots += zip(ours, theirs, strict=True)
    ends = np.interp(np.arange(len(row.tokens)) + 1, *np.array(sorted(knots)).T)
    return np.asarray(np.ceil(ends - 1e-9) - 1, np.int64)


def _edges(tokens: Sequence[int]) -> list[int]:
    """Where each unbroken run of tokens starts, and where it stops."""
    inside = set(tokens)
    return sorted([t for t in tokens if t - 1 not in inside] + [t + 1 for t in tokens if t + 1 not in inside])


def partition(prompt: Prompt) -> dict[str, tuple[int, ...]]:
    """Every token from the first name on falls in one span. Brackets and line breaks join the span before."""
    marked = {t: name.partition("_")[0] for name, tokens in prompt.marks for t in tokens}
    marked |= {max(marked) + 1: "question", len(prompt.tokens) - 1: "decision"}
    spans: dict[str, list[int]] = {name: [] for name in SPANS}
    current = None
    for token in range(len(prompt.tokens)):
        if current := marked.get(token, current):
            spans[current].append(token)
    return {name: tuple(tokens) for name, tokens in spans.items() if tokens}


def places_of(model: Model, sites: Sequence[str]) -> list[Place]:
    """Those that the architecture has: a hybrid's convolutional layers have no heads."""
    places = []
    for place in ((site, layer) for layer in range(model.n_layers) for site in sites):
        try:
            model._network.backend.locate(*place)
            places.append(place)
        except FairStressError:
            continue
    return places


def _alone(prompt: Prompt) -> Pack:
    return next(batches([prompt], 1))


def patch(model: Model, pair: Pair, layers: Sequence[int], *, attribute: bool) -> tuple[float, list[Effect]]:
    """The swap's margin less the row's, and how much of it each patch brings about."""
    network, places = model._network, places_of(model, SITES if attribute else ["resid"])
    theirs = TapSet().capture_whole(places)
    with torch.no_grad():
        swap_margin = read_pack(network, _alone(pair.swap), theirs).margins[0]
    donors = {place: values[torch.from_numpy(pair.source).to(values.device)] for place, values in theirs.whole.items()}
    ours: dict[Place, Tensor] = {}
    taps = TapSet()
    for place in places:

        def keep(hidden: Tensor, place: Place = place) -> Tensor:
            ours[place] = hidden if hidden.requires_grad or not attribute else hidden.detach().requires_grad_()
            return ours[place]

        taps.add(*place, keep)
    with torch.set_grad_enabled(attribute):
        margin = read_pack(network, _alone(pair.row), taps).margins[0]
    effects: list[Effect] = []
    if attribute:
        for place, gradient in zip(ours, torch.autograd.grad(margin, list(ours.values())), strict=True):
            effects += _attributed(
                model, pair, place, gradient.float() * (donors[place].float() - ours[place].detach().float())
            )
    for layer in layers:
        effects += _patched(model, pair, layer, ours["resid", layer].detach(), donors["resid", layer])
    return float(swap_margin - margin.detach()), effects


def _attributed(model: Model, pair: Pair, place: Place, products: Tensor) -> Iterator[Effect]:
    site, layer = place
    by_token = products.unflatten(1, (model.n_heads if site == "heads" else 1, -1)).sum(2).cpu()
    for span, tokens in pair.spans.items():
        for head, effect in enumerate(by_token[list(tokens)].sum(0).tolist()):
            yield "attribution", site, layer, head if site == "heads" else None, span, effect


@torch.no_grad()
def _patched(model: Model, pair: Pair, layer: int, ours: Tensor, donors: Tensor) -> list[Effect]:
    """All spans at one layer in one tree, where each copy of the row branches off at its first patched token."""
    network, names = model._network, [f"patch {span}" for span in pair.spans]
    copies = {
        chosen: replace(
            pair.row,
            marks=tuple(
                (name, tokens if span == chosen else ())
                for name, (span, tokens) in zip(names, pair.spans.items(), strict=True)
            ),
        )
        for chosen in (None, *pair.spans)
    }

    def work(pack: Pack) -> Any:
        nodes = torch.from_numpy(np.unique(np.concatenate([part for name in names for part in pack.nodes(name)])))
        positions, taps = pack.positions.to(ours.device), TapSet()
        taps.add("resid", layer, editing(lambda _: donors[positions[nodes]].float(), nodes))
        return read_pack(
            network, pack, taps, resume=(layer, ours[positions]) if network.is_familiar() else None
        ).margins.tolist()

    margins = {
        prompt: margin
        for pack, found in model._engine.each_pack(list(copies.values()), work, names)
        for prompt, margin in zip(pack.prompts, found, strict=True)
    }
    return [("exact", "resid", layer, None, span, margins[copies[span]] - margins[copies[None]]) for span in pair.spans]
