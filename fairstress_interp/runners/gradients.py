"""How each prompt's margin depends on the residual stream at one place."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from jaxtyping import Float
from torch import Tensor

from fairstress_interp.runners.edits import NOTHING, Edit
from fairstress_interp.runners.engine import Advance, Engine
from fairstress_interp.runners.tokenizing import Prompt


class Slope(NamedTuple):
    margin: float
    hidden: Float[Tensor, "token width"]
    gradient: Float[Tensor, "token width"]


@torch.enable_grad()
def slopes(engine: Engine, prompts: Sequence[Prompt], layer: int, positions: str, advance: Advance) -> list[Slope]:
    seen: list[Tensor] = []

    def watch(hidden: Tensor) -> Tensor:
        seen[:] = [hidden.detach().requires_grad_()]
        return seen[0]

    distinct, found = list(dict.fromkeys(prompts)), dict[Prompt, Slope]()
    # A decision token belongs to one prompt. Any other may be shared in a tree, which would add up gradients.
    for group in [distinct] if positions == "decision" else [[prompt] for prompt in distinct]:
        for done, reading in engine._readings(group, [Edit(layer, watch, positions)], NOTHING):
            if seen:
                hidden = seen.pop()
                (gradient,) = torch.autograd.grad(reading.margins.sum(), hidden, materialize_grads=True)
            else:  # the prompt has no such tokens
                hidden = gradient = torch.empty(0, engine.network.config.hidden_size)
            parts = (each.detach().cpu().tensor_split(len(done)) for each in (hidden, gradient))
            found |= dict(zip(done, map(Slope, reading.margins.tolist(), *parts), strict=True))
            advance(len(done) / len(distinct))
    return [found[prompt] for prompt in prompts]
