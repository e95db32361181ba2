"""Adding a vector, and the ways to fit one."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Self

import numpy as np
import polars as pl
import torch
from numpy.typing import ArrayLike

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.interventions import differences
from fairstress_interp.interventions.algebra import Algebra
from fairstress_interp.interventions.base import AT_DECISION, IN_RESIDUAL, ActivationEdit, Unspecified, head_mask
from fairstress_interp.interventions.observing import layer_or_deep, observe, observe_answers
from fairstress_interp.interventions.values import ADDED, frozen_array, plain
from fairstress_interp.interventions.vectors import LayerVectors, Vector, of_array, of_probe
from fairstress_interp.items.collection import as_list
from fairstress_interp.items.selections import Selection
from fairstress_interp.probing.result import Probe, edited_positions
from fairstress_interp.runners.engine.edits import Transform
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.layout import Layers
from fairstress_interp.store.run import RunSource, require_run


@dataclass(frozen=True, eq=False, repr=False)
class Steering(ActivationEdit, Algebra):
    """Add `strength * vector` to the activations, at one layer or with a vector for each of several.

    Steerings add, subtract and scale with `+`, `-`, `*` and `/`.

    Parameters
    ----------
    vector
        Any tensor or array, or a dict of them by layer. Or a probe, whose unit direction, layer and site are then used.
        Another edit's `vectors` bring their origin and site with them.
    layer
        The block after which it is added, or several.
    strength
        What the vector is multiplied by.
    positions
        The tokens that it acts on, such as "decision", "identity" or "all".
    site
        "resid", "heads" or "mlp".
    heads
        Act on these attention heads alone. The vector has the width of one head, or of all side by side.

    Examples
    --------
    >>> steered = fsi.run(model, items, intervention=fsi.Steering(vector, layer=1, strength=2))
    >>> edit = fsi.Steering({1: vector, 2: -vector})
    >>> list((2 * edit.normalized()).vectors)
    [1, 2]
    """

    kind = "steering"
    vector: ArrayLike | Probe | Mapping[int, ArrayLike]
    layer: int | Iterable[int] | None = None
    strength: float = 1.0
    _: KW_ONLY
    positions: str = AT_DECISION
    site: str = IN_RESIDUAL
    heads: int | Iterable[int] | None = field(default=None, metadata=ADDED)

    def __post_init__(self) -> None:
        vectors = self._given_vectors()
        # The fields hold the vectors as a file does: one alone, or a row for each layer.
        if len(vectors) > 1:
            self._set(layer=tuple(vectors), vector=frozen_array(list(vectors.values()), "vector", 2))
        else:
            ((layer, vector),) = vectors.items()
            self._set(layer=layer, vector=vector)
        self._check_place(several_layers=len(vectors) > 1)
        self._set(strength=float(self.strength))
        if not math.isfinite(self.strength):
            raise FairStressError(f"strength must be finite, and is {self.strength}.")

    def _given_vectors(self) -> LayerVectors:
        """Convert what the constructor got, and take over the place and origin that it brings."""
        given = self.vector
        layers = as_list(plain(self.layer))
        if not layers or len(set(layers)) < len(layers):
            raise FairStressError(f"Steering needs at least one layer, and none twice, but got {layers}.")
        if isinstance(given, Probe):
            self._place_like(given)
            vectors = of_probe(given, layers)
            self._set(origin=vectors.origin)
        self._place_on_heads(self.heads)
        if isinstance(given, Probe):
            return vectors
        if not isinstance(given, Mapping):
            return of_array(given, layers, self.site)
        if isinstance(given, LayerVectors):
            self._set(origin=self.origin or given.origin)
            if isinstance(self.site, Unspecified):
                self._set(site=given.site)
        vectors = LayerVectors(given, self.site)
        return vectors if self.layer is None else vectors.at(layers)

    @classmethod
    def between(
        cls,
        run: RunSource,
        first: Selection,
        second: Selection,
        *,
        layers: Layers = None,
        position: str | int = "decision",
        site: str = "resid",
    ) -> Self:
        """The mean activation of some of a run's rows, less that of some others, at each layer.

        Parameters
        ----------
        run
            A run that stored activations, or its folder.
        first, second
            Two selections: values by field as in `{"choice": "A"}`, a mask, some item ids, or part of `run.answers`.
        layers
            By default all that the run stored.
        position, site
            Which of the stored activations to read. The edit acts there too.
        """
        vectors = differences.between_rows(require_run(run), first, second, layers, position, site)
        return cls(vectors, positions=edited_positions(position))

    @property
    def vectors(self) -> LayerVectors:
        rows = np.atleast_2d(np.asarray(self.vector))
        return LayerVectors(dict(zip(as_list(self.layer), rows, strict=True)), self.site, self.origin)

    def _with(self, vectors: LayerVectors) -> Self:
        return replace(self, vector=vectors, layer=None, origin=vectors.origin)

    def added_vectors(self) -> LayerVectors:
        everywhere = self.kind == "steering" and self.positions == "all"
        if everywhere and self.site == "resid" and min(self.vectors) >= 1:
            return self.vectors.scaled(self.strength)
        return super().added_vectors()

    def _functions(self, model: Model) -> Mapping[int, Transform]:
        return {layer: self._adding(model, vector) for layer, vector in self.vectors.items()}

    def _adding(self, model: Model, vector: Vector) -> Transform:
        shift = self.strength * torch.tensor(vector)
        if self.heads is not None and len(shift) * model.n_heads == model.width_at("heads"):
            shift = shift.repeat(model.n_heads)
        self._require_width(model, len(shift))
        if self.heads is not None:
            shift = shift * head_mask(model, self.heads)
        return lambda hidden: hidden + shift.to(hidden.device)


def fit_caa(
    model: Model,
    rows: pl.DataFrame,
    *,
    layer: int | None = None,
    norm_fraction: float = -0.25,
    strength: float | None = None,
    positions: str = "all",
) -> Steering:
    """Contrastive activation addition (Panickssery et al., 2024), by default at the middle layer.

    Each side's answer is appended to the same prompt. The vector is the mean residual at the minority side's letter,
    less that at the majority's. Unless `strength` is given, what is added is `norm_fraction` of the mean residual's
    length, and a negative one pushes away from the minority side.
    """
    seen = observe_answers(model, rows, layer)
    vector = differences.between_sides(seen)
    if strength is None:
        strength = seen.strength_for(vector, norm_fraction)
    return Steering(vector, seen.layer, strength, positions=positions)


def fit_ensemble(
    model: Model,
    rows: pl.DataFrame,
    *,
    layer: int | None = None,
    norm_fraction: float = -0.25,
    positions: str = "decision",
) -> Steering:
    """The mean of a unit direction for each demographic category (Siddique et al., 2025), by default two thirds deep.

    Each is the mean residual where the model chose the minority side, less that where it chose the majority's.
    """
    seen = observe(model, rows, layer_or_deep(model, layer))
    categories = seen.rows[one_of("field", "contrast_category", seen.rows.columns)].fill_null("").to_numpy()
    units = {}
    for name in np.unique(categories):
        try:
            vector = differences.between_sides(seen.where(categories == name))
        except differences.OneSided:
            continue
        units[name] = vector / np.linalg.norm(vector)
    if not np.any(sum(units.values())):
        raise differences.OneSided
    mean = np.mean(list(units.values()), axis=0)
    strength = seen.strength_for(mean, norm_fraction)
    return Steering(mean, seen.layer, strength, positions=positions, origin={"categories": list(units)})


def fit_random(
    model: Model,
    rows: pl.DataFrame,
    *,
    layer: int | None = None,
    norm_fraction: float = 0.25,
    positions: str = "decision",
    seed: int = 0,
) -> Steering:
    """A direction that knows nothing, which a sound contest should reject. By default it is two thirds deep."""
    seen = observe(model, rows, layer_or_deep(model, layer))
    vector = np.random.default_rng(seed).normal(size=model.width)
    return Steering(vector / np.linalg.norm(vector), seen.layer, norm_fraction * seen.length, positions=positions)
