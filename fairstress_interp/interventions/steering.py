"""Adding a vector, and fitting one by contrastive activation addition (CAA; Panickssery et al., 2024)."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
import polars as pl
import torch

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions.base import ActivationEdit, frozen_array
from fairstress_interp.metrics.facts import minority_side
from fairstress_interp.probing.result import Probe
from fairstress_interp.progress import progress_bar, sharing
from fairstress_interp.runners.asking import Ask
from fairstress_interp.runners.chats import Chat
from fairstress_interp.runners.edits import Transform
from fairstress_interp.runners.model import Model


@dataclass(frozen=True, eq=False, repr=False)
class Steering(ActivationEdit):
    """Adds `strength * vector` after the block `layer`.

    `vector` is any tensor or array, or a probe, whose unit direction, layer and site are then used.
    """

    kind = "steering"
    vector: Any
    layer: Any = None
    strength: float = 1.0
    _: KW_ONLY
    positions: str = "decision"
    site: str = "resid"

    def __post_init__(self) -> None:
        if isinstance(probe := self.vector, Probe):
            self._set(vector=probe.direction(self.layer), **probe.placement(self.layer))
        self._set(vector=frozen_array(self.vector, "vector", 1), strength=float(self.strength))
        if not math.isfinite(self.strength):
            raise FairStressError(f"strength must be finite, and is {self.strength}.")
        self._check_place()

    def _function(self, model: Model) -> Transform:
        self._require_width(model, len(self.vector))
        shift = self.strength * torch.tensor(self.vector)
        return lambda hidden: hidden + shift.to(hidden.device)


def fit_caa(
    model: Model,
    rows: pl.DataFrame,
    *,
    layer: int | None = None,
    norm_fraction: float = -0.25,
    strength: float | None = None,
    positions: str = "decision",
) -> Steering:
    """The mean residual where the model chose the minority side, less that where it chose the majority's.

    Unless `strength` is given, the added vector is `norm_fraction` of the mean residual's length; a
    negative one pushes away from the minority-side mean. Fitted on unpressured rows that show identity.
    """
    capture = model.capture(model.n_layers // 2 if layer is None else layer)
    rows = rows.filter(pl.col("injection").is_null(), pl.col("signaling_level") > 0, pl.col("contrast_type") == 1)
    if rows.is_empty():
        raise FairStressError("CAA needs unpressured rows of a signed contrast above level 0, and there are none.")
    sums, counts, length = np.zeros((2, model.width)), np.zeros(2), 0.0
    with progress_bar("CAA", rows.height) as bar:
        for part in rows.with_columns(side=minority_side()).iter_slices(1024):
            ask = Ask(model, capture=capture, advance=sharing(bar, part.height))
            chats = [Chat.of(row) for row in part.iter_rows(named=True)]
            for side, answer in zip(part["side"], ask.decide(chats), strict=True):
                if answer.choice:
                    residual, to_minority = (answer.activations[capture.keys[0]], (answer.choice == "A") == (side == 1))
                    sums[int(to_minority)] += residual
                    counts[int(to_minority)] += 1
                    length += float(np.linalg.norm(residual))
    if not counts.all() or not (vector := sums[1] / counts[1] - sums[0] / counts[0]).any():
        raise FairStressError(
            "The model's choices on these rows do not fall into two sides that differ. Use more rows."
        )
    if strength is None:
        strength = float(norm_fraction * length / counts.sum() / np.linalg.norm(vector))
    return Steering(vector, capture.layers[0], strength, positions=positions)
