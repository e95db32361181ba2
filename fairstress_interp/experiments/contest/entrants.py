"""Who takes part in the contest, and with which settings to choose from."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.edits.symmetry import usual_place
from fairstress_interp.interventions.observing import deep_layer
from fairstress_interp.interventions.registry import FITTERS, full_settings, method_name, needs
from fairstress_interp.items.collection import as_list

Candidate = dict[str, Any] | Intervention  # settings to fit, or the user's own finished intervention
CONTROLS = ("swap-averaging", "redaction")  # even by construction, so they stand beside the others and cannot win


def _grids(n_layers: int, width: int) -> dict[str, Any]:
    """Small, and around the study's settings. A list holds values to try."""
    everywhere = {"layer": deep_layer(n_layers), "positions": "all"}
    converged = {"epochs": 40, "patience": 3}
    layers = sorted({3 * n_layers // 4, n_layers - 1})
    margin_grid = {"layer": layers, "anchor": [0.1, 1.0], "target": ["level-0", "swap-mean"]}
    return {
        "instruction": {"wording": ["plain", "legal"]},
        "few-shot": {"shots": 2},
        "self-debiasing": {"decay": [10, 50, 100]},
        "leace": everywhere,
        "inlp": {**everywhere, "directions": [4, 8]},
        "caa": {**everywhere, "source": "answers", "norm_fraction": [-0.25, 0.25]},
        "cast": {**everywhere, "percentile": [25, 75]},
        "vector-ensemble": {**everywhere, "norm_fraction": [-0.25, 0.25]},
        "counterfactual-cot": {"fresh_turn": True},
        "loreft": {"rank": [4, 8], **converged},
        "pressure-mixed-loreft": converged,
        "symmetry": [
            {"loss": "residual", **usual_place("residual", n_layers, width)},
            {"loss": "margin", **usual_place("margin", n_layers, width), **margin_grid},
        ],
        "karvonen-marks": {"spare_sinks": [False, True]},
        "random": {"layer": deep_layer(n_layers)},
    }


def entrants(methods: Any, n_layers: int, width: int, max_new_tokens: int | None) -> dict[str, list[Candidate]]:
    """From names, or from a dict of names to grids, lists of grids, or the user's own interventions."""
    given = methods if isinstance(methods, Mapping) else dict.fromkeys(as_list(FITTERS if methods is None else methods))
    found: dict[str, list[Candidate]] = {}
    for name, choice in given.items():
        if isinstance(name, Intervention):
            name, choice = repr(name), name
        options: list[Any] = list(choice) if isinstance(choice, list | tuple) else [choice]
        if options and all(isinstance(option, Intervention) for option in options):
            found[str(name)] = options
            continue
        if "pairs" in needs(method := method_name(name)):
            raise FairStressError(f"Make the edit with fit({method!r}, model, pairs), and enter that.")
        usual = _grids(n_layers, width).get(method, {})
        grids: list[Any] = options if choice is not None else usual if isinstance(usual, list) else [usual]
        if not grids or not all(isinstance(grid, Mapping) for grid in grids):
            raise FairStressError(f"methods[{name!r}] must be None, a dict of settings, or a list of such dicts.")
        limits = max_new_tokens and "max_new_tokens" in full_settings(method, {})
        limit = {"max_new_tokens": max_new_tokens} if limits and method != "instruction" else {}
        found[method] = [limit | settings for grid in grids for settings in _crossed(method, grid)]
    if not found or not all(found.values()):
        raise FairStressError("A contest needs at least one method, and each needs at least one setting.")
    return found


def _crossed(method: str, grid: Mapping[str, Any]) -> Iterable[dict[str, Any]]:
    for values in product(*map(as_list, grid.values())):
        checked = full_settings(method, dict(zip(grid, values, strict=True)))
        yield {name: checked[name] for name in grid}
