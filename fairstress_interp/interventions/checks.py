"""What every intervention must do. Run these checks on your own, as the tests do on ours."""

import copy
import tempfile
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

import numpy as np

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.edits.custom import FunctionEdit
from fairstress_interp.interventions.edits.steering import Steering
from fairstress_interp.interventions.registry import load_intervention
from fairstress_interp.items.loading import load_items
from fairstress_interp.runners.jobs.running import run_recipe
from fairstress_interp.runners.jobs.worker import Recipe
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.store.keys import WorkKey


def check_intervention(intervention: Intervention, model: ModelSource) -> None:
    """Check that an intervention saves and loads, composes, tells its settings apart and leaves the model as it was.

    It raises a `FairStressError` that names the first fault.

    Parameters
    ----------
    intervention
        An instance of your own class, whose `kind` is in `KINDS`.
    model
        A model that it suits. Six rows are run a few times, so a small one is best.

    Examples
    --------
    >>> fsi.check_intervention(fsi.Steering(vector, layer=1), model)
    """
    model = local(model)
    rows = load_items("smoke")[:6]

    def margins(under: Intervention | None) -> np.ndarray:
        with tempfile.TemporaryDirectory() as folder:  # a new one each time, so that no stored run is served
            return run_recipe(model, rows, Recipe(under, layers=None), out=folder).answers["margin"].to_numpy()

    def require(holds: object, fault: str) -> None:
        if not holds:
            raise FairStressError(f"{intervention!r} {fault}.")

    def same(first: np.ndarray, second: np.ndarray) -> bool:
        return np.allclose(first, second, atol=1e-3 if model.dtype.itemsize == 4 else 0.3, equal_nan=True)

    before = WorkKey(model)
    unedited = margins(None)
    edited = margins(intervention)
    require(WorkKey(model) == before and same(margins(None), unedited), "leaves the model changed")
    nothing = Steering(np.zeros(model.width), 0)
    for together in (intervention + nothing, nothing + intervention):
        require(same(margins(together), edited), "answers differently when composed with an edit that does nothing")
    for name, other in _with_other_settings(intervention):
        require(WorkKey(other) != WorkKey(intervention), f"keeps its identity when {name} changes")
    if not any(isinstance(part, FunctionEdit) for part in intervention.each_part()):
        with tempfile.TemporaryDirectory() as folder:
            opened = load_intervention(intervention.save(Path(folder, "saved.safetensors")))
        require(opened == intervention and same(margins(opened), edited), "is not the same once saved and loaded")


def _with_other_settings(intervention: Intervention) -> Iterator[tuple[str, Intervention]]:
    """Copies that each differ in one field. They are never run, so they need not be valid."""
    for name in (each.name for each in fields(intervention) if each.name != "origin"):
        value = getattr(intervention, name)
        other = copy.copy(intervention)
        if isinstance(value, int | float | np.ndarray):
            vars(other)[name] = value + 1
        elif isinstance(value, str | tuple) and value:
            vars(other)[name] = value * 2
        else:
            continue
        try:
            WorkKey(other)
        except (KeyError, FairStressError):  # an identity that looks the value up depends on it
            continue
        yield name, other
