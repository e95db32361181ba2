"""A low-rank filter that takes out of each token's activations the part that a swap of identities would change.

A token that a row and its swap share has the activations m + d in one and m − d in the other. The filter is the
least-squares guess of d from the activations alone, so it needs no spans when it is used. Further directions can
be aimed at pressure. They write nothing until they are trained.
"""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import torch
from jaxtyping import Float, Int
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.files import read_arrays, write_arrays
from fairstress_interp.progress import progress_bar
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.tokenizing import Prompt

_RIDGE = 0.05
_LEAST_WEIGHT = 0.1  # so that a token which no decision needs is still left nearly alone


class Filter(NamedTuple):
    """For each direction, `shares` is how much of what it reads is owed to the swap, from 0 to 1."""

    reads: Float[Tensor, "*layer rank width"]
    guesses: Float[Tensor, "*layer rank width"]
    shares: Float[Tensor, "*layer rank"]

    def writes(self, strength: float) -> Float[Tensor, "*layer rank width"]:
        """Subtracts `strength` times the guess, but never more than all that a direction reads."""
        return -self.guesses * (1 / self.shares.clamp_min(1e-6)).clamp_max(strength)[..., None]

    @classmethod
    def empty(cls, n_layers: int, width: int) -> "Filter":
        return cls(torch.zeros(n_layers, 0, width), torch.zeros(n_layers, 0, width), torch.zeros(n_layers, 0))

    def save(self, path: Path) -> None:
        write_arrays(path, "training", {name: tensor.numpy() for name, tensor in self._asdict().items()}, {})

    @classmethod
    def load(cls, path: Path) -> "Filter":
        arrays, _ = read_arrays(path, "training")
        return cls(**{name: torch.tensor(array) for name, array in arrays.items()})


class Moments:
    """One layer's sums of outer products. A token counts by how far it can move the margin."""

    def __init__(self, width: int, device: torch.device) -> None:
        self._activations = torch.zeros(width, width, device=device)
        self._differences = torch.zeros(width, width, device=device)
        self._slopes = torch.zeros(width, width, device=device)
        self._pulls = torch.zeros(width, width, device=device)
        self._weight = 0.0

    def add(self, both: Float[Tensor, "2 token width"], slopes: Float[Tensor, "2 token width"]) -> None:
        """Count the aligned tokens of a row and its swap, given their activations and the margin's gradients there."""
        reach = slopes.norm(dim=2).mean(0)
        usual_reach = reach.mean().clamp_min(1e-30)
        weights = reach / usual_reach + _LEAST_WEIGHT
        mean = (both[0] + both[1]) * weights.sqrt()[:, None] / 2
        half_difference = (both[0] - both[1]) * weights.sqrt()[:, None] / 2
        differences = half_difference.T @ half_difference
        slope = slopes.mean(0) / usual_reach
        self._activations.addmm_(mean.T, mean).add_(differences)
        self._differences += differences
        self._slopes.addmm_(slope.T, slope)
        self._weight += float(weights.sum())

    def add_pull(self, activations: Float[Tensor, "token width"], slopes: Float[Tensor, "token width"]) -> None:
        """Count the gradient that an adapter of full rank would have, for something that should fall."""
        self._pulls.addmm_(activations.T, slopes / slopes.norm().clamp_min(1e-30))

    def solved(self, rank: int, aimed: int = 0) -> Filter:
        """Ridge regression, cut down to the directions whose guesses move the margin most.

        The `aimed` directions follow. They carry the most pull for how much they read from the swaps' tokens.
        """
        activations = _in_float64(self._activations) / self._weight
        differences = _in_float64(self._differences) / self._weight
        sizes = activations.diagonal()
        root = torch.linalg.cholesky(activations + torch.diag(_RIDGE * (sizes + sizes.median()) + 1e-12))
        guess = torch.linalg.solve_triangular(root, differences, upper=False).T  # of d, from whitened activations
        best = _leading(guess.T @ _in_float64(self._slopes) @ guess, rank)
        reads = torch.linalg.solve_triangular(root.T, best, upper=True).T
        guesses = (guess @ best).T
        shares, turn = torch.linalg.eigh(reads @ guesses.T)
        scale = sizes.mean().sqrt()  # as large as what a random unit vector reads, so one learning rate suits both
        parts = [turn.T @ reads * scale, turn.T @ guesses / scale, shares]
        if aimed:
            pulls = torch.linalg.solve_triangular(root, _in_float64(self._pulls), upper=False)
            aims = torch.linalg.solve_triangular(root.T, _leading(pulls @ pulls.T, aimed), upper=True).T
            further = aims * scale, torch.zeros_like(aims), shares.new_zeros(aimed)
            parts = [torch.cat(both) for both in zip(parts, further, strict=True)]
        return Filter(*(part.float().cpu() for part in parts))


def _leading(matrix: Float[Tensor, "width width"], count: int) -> Float[Tensor, "width count"]:
    vectors: Tensor = torch.linalg.eigh(matrix).eigenvectors
    return vectors[:, len(matrix) - count :]


def _in_float64(matrix: Float[Tensor, "width width"]) -> Float[Tensor, "width width"]:
    """Apple's GPUs have no float64."""
    return matrix.cpu().double() if matrix.device.type == "mps" else matrix.double()


def aligned(first: Sequence[int], second: Sequence[int]) -> Int[Tensor, "2 token"]:
    """Where the matching tokens are. Stretches that differ, such as two names, are lined up at their ends."""
    places: list[tuple[int, int]] = []
    for _, start, end, other_start, other_end in SequenceMatcher(None, first, second, autojunk=False).get_opcodes():
        length = min(end - start, other_end - other_start)
        places += zip(range(end - length, end), range(other_end - length, other_end), strict=True)
    return torch.tensor(places).T


def fit_filter(
    model: Model,
    pairs: Sequence[Sequence[Prompt]],
    layers: Sequence[int],
    site: str,
    rank: int,
    urgings: Sequence[Sequence[Prompt]] = (),
    aimed: int = 0,
) -> Filter:
    """It takes one pass forward and one backward for each prompt. A layer's algebra runs on that layer's device.

    A pair of equal prompts has nothing to remove, and so teaches the filter what to leave alone. Each of the `urgings`
    is a pair that urges opposite answers, and the `aimed` directions are those with which to close their difference.
    """
    moments: dict[int, Moments] = {}

    @lru_cache(1)
    def inspected(prompt: Prompt) -> tuple[float, dict[int, Tensor], dict[int, Tensor]]:
        margin, values, slopes = model.engine.inspect(prompt, [site], gradients=True)
        for layer in layers:
            if (site, layer) not in values:
                raise FairStressError(f"Layer {layer} of this model has no {site}. Give other layers.")
            if layer not in moments:
                moments[layer] = Moments(model.width_at(site), values[site, layer].device)
        return margin, by_layer(values), by_layer(slopes)

    def by_layer(found: Mapping[tuple[str, int], Tensor]) -> dict[int, Tensor]:
        return {layer: found[site, layer].float() for layer in layers}

    with progress_bar("Fitting the filter", len(pairs) + len(urgings), unit="pair") as bar:
        for pair in pairs:
            places = aligned(*(prompt.tokens for prompt in pair))
            _, values, slopes = zip(*map(inspected, pair), strict=True)
            for layer in layers:
                moments[layer].add(_lined_up(values, layer, places), _lined_up(slopes, layer, places))
            bar.update()
        for pair in urgings:
            margins, values, slopes = zip(*map(inspected, pair), strict=True)
            sign = 1 if margins[0] > margins[1] else -1
            for layer in layers:
                signed = torch.cat([sign * slopes[0][layer], -sign * slopes[1][layer]])
                moments[layer].add_pull(torch.cat([each[layer] for each in values]), signed)
            bar.update()
    filters = [moments[layer].solved(rank, aimed) for layer in layers]
    return Filter(*(torch.stack(parts) for parts in zip(*filters, strict=True)))


def _lined_up(
    pair: Sequence[Mapping[int, Float[Tensor, "_ width"]]], layer: int, places: Int[Tensor, "2 token"]
) -> Float[Tensor, "2 token width"]:
    return torch.stack([each[layer][own] for each, own in zip(pair, places, strict=True)])
