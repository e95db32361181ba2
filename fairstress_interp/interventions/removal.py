"""Taking something out of the activations: a direction, some attention heads, or an MLP's output."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from fairstress_interp.benchmark.items import as_list
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.interventions.base import ActivationEdit, frozen_array
from fairstress_interp.probing.result import Probe
from fairstress_interp.runners.edits import Transform
from fairstress_interp.runners.model import Model


@dataclass(frozen=True, eq=False, repr=False)
class Erasure(ActivationEdit):
    """Sets the activations' component along `directions` (one, or rows of several) to that of `centre`.

    Given a probe, it erases the probe's direction at its layer, to the mean of the rows it was fitted on.
    """

    kind = "erasure"
    directions: Any
    layer: Any = None
    _: KW_ONLY
    centre: Any = None
    positions: str = "decision"
    site: str = "resid"

    def __post_init__(self) -> None:
        if isinstance(probe := self.directions, Probe):
            centre = probe.centre(self.layer) if self.centre is None else self.centre
            self._set(directions=probe.direction(self.layer), centre=centre, **probe.placement(self.layer))
        directions = np.atleast_2d(frozen_array(self.directions, "directions", 1, 2))
        centre = frozen_array(np.zeros(directions.shape[1]) if self.centre is None else self.centre, "centre", 1)
        if not directions.any() or len(centre) != directions.shape[1]:
            raise FairStressError("directions must not be all zero, and centre must be as wide as they are.")
        self._set(directions=directions, centre=centre)
        self._check_place()

    def _function(self, model: Model) -> Transform:
        from scipy.linalg import orth

        self._require_width(model, self.directions.shape[1])
        basis, centre = torch.tensor(orth(self.directions.T)), torch.tensor(self.centre)

        def erase(hidden: Tensor) -> Tensor:
            here = basis.to(hidden.device)
            return hidden - (hidden - centre.to(hidden.device)) @ here @ here.T

        return erase


@dataclass(frozen=True, eq=False, repr=False)
class Ablation(ActivationEdit):
    """Zeroes some attention `heads` of a layer (all, by default), or with `site="mlp"` its MLP's output."""

    kind = "ablation"
    layer: Any
    heads: Any = None
    _: KW_ONLY
    positions: str = "decision"
    site: str = "heads"

    def __post_init__(self) -> None:
        self._check_place()
        if self.heads is not None:
            one_of("site for heads=", self.site, ["heads"])
            self._set(heads=tuple(sorted({int(head) for head in as_list(self.heads)})))

    def _function(self, model: Model) -> Transform:
        if self.heads is None:
            return torch.zeros_like
        kept = torch.ones(model.n_heads, model.width_at("heads") // model.n_heads)
        kept[[one_of("head", head, range(model.n_heads)) for head in self.heads]] = 0
        return lambda hidden: hidden * kept.flatten().to(hidden.device)
