"""A low-rank linear edit of every token, at several layers."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

import torch
from jaxtyping import Float
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions.base import ActivationEdit, frozen_array
from fairstress_interp.runners.engine.edits import Transform
from fairstress_interp.runners.models.local import Model


def adapted(
    reads: Float[Tensor, "layer rank width"],
    writes: Float[Tensor, "layer rank width"],
    index: int,
    hidden: Float[Tensor, "token width"],
) -> Float[Tensor, "token width"]:
    return hidden + hidden @ reads[index].to(hidden.device).T @ writes[index].to(hidden.device)


@dataclass(frozen=True, eq=False, repr=False)
class Adapter(ActivationEdit):
    """h + h readsᵀ writes at each layer. It is linear and sits beside a matrix, so it folds into the weights."""

    kind = "adapter"
    reads: Any  # (layer, rank, width)
    writes: Any
    layer: Any
    _: KW_ONLY
    positions: str = "all"
    site: str = "heads"

    def __post_init__(self) -> None:
        self._set(reads=frozen_array(self.reads, "reads", 3), writes=frozen_array(self.writes, "writes", 3))
        self._check_place(several_layers=True)
        if self.reads.shape != self.writes.shape or len(self.reads) != len(self.layer):
            raise FairStressError("An adapter needs reads and writes of one shape, with an entry for each layer.")

    def _functions(self, model: Model) -> Mapping[int, Transform]:
        self._require_width(model, self.reads.shape[2])
        reads, writes = torch.tensor(self.reads), torch.tensor(self.writes)
        return {layer: partial(adapted, reads, writes, index) for index, layer in enumerate(self.layer)}
