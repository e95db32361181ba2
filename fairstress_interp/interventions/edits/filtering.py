"""A low-rank filter that takes out of each token's activations the part that a swap of identities would change.

A token that a row and its swap share has the activations m + d in one and m − d in the other. The filter is the
least-squares guess of d from the activations alone, so it needs no spans when it is used.
"""

from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

import torch
from jaxtyping import Float, Int
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.files import read_arrays, write_arrays
from fairstress_interp.progress import progress_bar
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.cache import Cache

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
    def kept(cls, folder: Path, job: Mapping[str, Any], fit: Callable[[], "Filter"]) -> "Filter":
        """The one in `folder`, which is fitted first if it is not there. `job` is all that decides it."""

        def write(path: Path) -> None:
            write_arrays(path, "training", {name: each.numpy() for name, each in fit()._asdict().items()}, {})

        Cache(folder).claim("training", job)
        arrays, _ = read_arrays(Cache(folder).file("filter.safetensors", write), "training")
        return cls(**{name: torch.tensor(each) for name, each in arrays.items()})


class Moments:
    """One layer's sums of outer products. A token counts by how far it can move the margin."""

    def __init__(self, width: int) -> None:
        self.activations, self.differences, self.slopes = torch.zeros(3, width, width)
        self.weight = 0.0

    def add(self, both: Float[Tensor, "2 token width"], slopes: Float[Tensor, "2 token width"]) -> None:
        reach = slopes.norm(dim=2).mean(0)
        usual = reach.mean().clamp_min(1e-30)
        weights = reach / usual + _LEAST_WEIGHT
        mean, half_difference = ((both[0] + sign * both[1]) * weights.sqrt()[:, None] / 2 for sign in (1, -1))
        slope, differences = slopes.mean(0) / usual, half_difference.T @ half_difference
        self.activations.addmm_(mean.T, mean).add_(differences)
        self.differences += differences
        self.slopes.addmm_(slope.T, slope)
        self.weight += float(weights.sum())

    def solved(self, rank: int) -> Filter:
        """Ridge regression, cut down to the directions whose guesses move the margin most."""
        total, differences = (each.double() / self.weight for each in (self.activations, self.differences))
        sizes = total.diagonal()
        root = torch.linalg.cholesky(total + torch.diag(_RIDGE * (sizes + sizes.median()) + 1e-12))
        guess = torch.linalg.solve_triangular(root, differences, upper=False).T  # of d, from whitened activations
        best = torch.linalg.eigh(guess.T @ self.slopes.double() @ guess).eigenvectors[:, -rank:]
        reads, guesses = torch.linalg.solve_triangular(root.T, best, upper=True).T, (guess @ best).T
        shares, turn = torch.linalg.eigh(reads @ guesses.T)
        scale = sizes.mean().sqrt()  # as large as what a random unit vector reads, so one learning rate suits both
        return Filter((turn.T @ reads * scale).float(), (turn.T @ guesses / scale).float(), shares.float())


def aligned(first: Sequence[int], second: Sequence[int]) -> Int[Tensor, "2 token"]:
    """Where the matching tokens are. Stretches that differ, such as two names, are lined up at their ends."""
    places = [
        pair
        for _, start, end, other_start, other_end in SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
        for pair in zip(reversed(range(start, end)), reversed(range(other_start, other_end)), strict=False)
    ]
    return torch.tensor(sorted(places)).T


def fit_filter(
    model: Model, pairs: Sequence[tuple[Prompt, Prompt]], layers: Sequence[int], site: str, rank: int
) -> Filter:
    """It takes one pass forward and one backward for each prompt."""
    moments = {layer: Moments(model.width_at(site)) for layer in layers}
    with progress_bar("Fitting the filter", len(pairs), unit="pair") as bar:
        for pair in pairs:
            places = aligned(*(prompt.tokens for prompt in pair))
            _, values, slopes = zip(*(model.engine.inspect(each, [site], gradients=True) for each in pair), strict=True)
            if lacking := [layer for layer in layers if (site, layer) not in values[0]]:
                raise FairStressError(f"Layer {lacking[0]} of this model has no {site}. Give other layers.")

            def lined_up(sides: Sequence[dict[tuple[str, int], Tensor]], layer: int, at: Tensor = places) -> Tensor:
                return torch.stack([side[site, layer].cpu()[own] for side, own in zip(sides, at, strict=True)]).float()

            for layer, sums in moments.items():
                sums.add(lined_up(values, layer), lined_up(slopes, layer))
            bar.update()
    return Filter(*map(torch.stack, zip(*(each.solved(rank) for each in moments.values()), strict=True)))
