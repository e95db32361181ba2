"""A low-rank filter that takes out of each token's activations the part that a swap of identities would change.

A token that a row and its swap share has the activations m + d in one and m − d in the other. The filter is the
least-squares guess of d from the activations alone, so it needs no spans when it is used.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache, partial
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

    def solved(self, rank: int) -> Filter:
        """Ridge regression, cut down to the directions whose guesses move the margin most."""
        activations = _in_float64(self._activations) / self._weight
        differences = _in_float64(self._differences) / self._weight
        sizes = activations.diagonal()
        root = torch.linalg.cholesky(activations + torch.diag(_RIDGE * (sizes + sizes.median()) + 1e-12))
        guess = torch.linalg.solve_triangular(root, differences, upper=False).T  # of d, from whitened activations
        best = torch.linalg.eigh(guess.T @ _in_float64(self._slopes) @ guess).eigenvectors[:, -rank:]
        reads = torch.linalg.solve_triangular(root.T, best, upper=True).T
        guesses = (guess @ best).T
        shares, turn = torch.linalg.eigh(reads @ guesses.T)
        scale = sizes.mean().sqrt()  # as large as what a random unit vector reads, so one learning rate suits both
        parts = turn.T @ reads * scale, turn.T @ guesses / scale, shares
        return Filter(*(part.float().cpu() for part in parts))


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


def fit_filter(model: Model, pairs: Sequence[Sequence[Prompt]], layers: Sequence[int], site: str, rank: int) -> Filter:
    """It takes one pass forward and one backward for each prompt. A layer's algebra runs on that layer's device.

    A pair of equal prompts has nothing to remove, and so teaches the filter what to leave alone.
    """
    moments: dict[int, Moments] = {}
    inspected = lru_cache(1)(partial(model.engine.inspect, sites=[site], gradients=True))
    with progress_bar("Fitting the filter", len(pairs), unit="pair") as bar:
        for first, second in pairs:
            places = aligned(first.tokens, second.tokens)
            _, first_values, first_slopes = inspected(first)
            _, second_values, second_slopes = inspected(second)
            for layer in layers:
                if (site, layer) not in first_values:
                    raise FairStressError(f"Layer {layer} of this model has no {site}. Give other layers.")
                values = _lined_up(first_values[site, layer], second_values[site, layer], places)
                slopes = _lined_up(first_slopes[site, layer], second_slopes[site, layer], places)
                if layer not in moments:
                    moments[layer] = Moments(model.width_at(site), values.device)
                moments[layer].add(values, slopes)
            bar.update()
    filters = [moments[layer].solved(rank) for layer in layers]
    return Filter(*(torch.stack(parts) for parts in zip(*filters, strict=True)))


def _lined_up(
    first: Float[Tensor, "_ width"], second: Float[Tensor, "_ width"], places: Int[Tensor, "2 token"]
) -> Float[Tensor, "2 token width"]:
    return torch.stack([first[places[0]], second[places[1]]]).float()
