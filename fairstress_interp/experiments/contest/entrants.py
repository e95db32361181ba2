"""Who takes part in the contest, and with which settings to choose from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.registry import OWN_DATA, full_settings, method_name, needs
from fairstress_interp.items.collection import Items, Names, as_list
from fairstress_interp.runners.models.local import Model

Methods = Names | Sequence[Intervention] | Mapping[str, object]
Fitter = Callable[[Model, Items], Intervention]
Candidate = dict[str, object] | Intervention | Fitter  # settings to fit, or the user's own edit or function
CONTROLS = ("swap-averaging", "redaction")  # even by construction, so they stand beside the others and cannot win
# Those of the reference contest. Any other method enters by name.
DEFAULT_METHODS = (
    *CONTROLS,
    *("even", "karvonen-marks", "caa", "leace", "loreft", "pressure-mixed-loreft"),
    *("inlp", "cast", "vector-ensemble", "random", "counterfactual-cot"),
)


def _usual_grid(method: str, n_layers: int) -> Mapping[str, object]:
    """The values to try, around the fitter's defaults. Every other setting keeps its default."""
    depths = sorted({n_layers // 4, n_layers // 2, 3 * n_layers // 4})
    grids: dict[str, Mapping[str, object]] = {
        "caa": {"layer": depths, "norm_fraction": [-0.5, -0.25, -0.1, 0.1, 0.25, 0.5]},
        "leace": {"layer": depths},
        "loreft": {"rank": [4, 8]},
        "inlp": {"directions": [4, 8]},
        "cast": {"percentile": [25, 75]},
        "vector-ensemble": {"norm_fraction": [-0.25, 0.25]},
        "instruction": {"wording": ["plain", "legal"]},
        "self-debiasing": {"decay": [10, 50, 100]},
    }
    return grids.get(method, {})


def entrants(methods: Methods | None, n_layers: int, max_new_tokens: int | None) -> dict[str, list[Candidate]]:
    """From names, or from a dict of names to grids, lists of grids, or the user's own interventions or fitters."""
    if not isinstance(methods, Mapping):
        listed = as_list(DEFAULT_METHODS if methods is None else methods)
        methods = dict((each, None) if isinstance(each, str) else (name_of(each), each) for each in listed)
    found: dict[str, list[Candidate]] = {}
    for name, choice in methods.items():
        options = list(choice) if isinstance(choice, list | tuple) else [choice]
        own: list[Candidate] = [option for option in options if isinstance(option, Intervention) or callable(option)]
        if own and len(own) == len(options):
            found[str(name)] = own
            continue
        method = method_name(name)
        if needs(method) & OWN_DATA:
            raise FairStressError(f"Make the edit with fit({method!r}, model, …), and enter that.")
        grids = [option for option in options if isinstance(option, Mapping)]
        if choice is None:
            grids = [_usual_grid(method, n_layers)]
        if len(grids) < len(options):
            raise FairStressError(f"methods[{name!r}] must be None, a dict of settings, or a list of such dicts.")
        limit: dict[str, object] = {}
        if max_new_tokens and full_settings(method, {}).get("max_new_tokens"):
            limit["max_new_tokens"] = max_new_tokens
        found[method] = [limit | settings for grid in grids for settings in _crossed(method, grid)]
    if not found or not all(found.values()):
        raise FairStressError("A contest needs at least one method, and each needs at least one setting.")
    return found


def name_of(own: object) -> str:
    if isinstance(own, partial):
        settings = ", ".join(f"{name}={value}" for name, value in own.keywords.items())
        return f"{name_of(own.func)}({settings})"
    return getattr(own, "__name__", repr(own))


def _crossed(method: str, grid: Mapping[str, object]) -> Iterator[dict[str, object]]:
    for values in product(*map(as_list, grid.values())):
        checked = full_settings(method, dict(zip(grid, values, strict=True)))
        names = [name if name in checked else ({"layer", "layers"} - {name}).pop() for name in grid]
        yield {name: checked[name] for name in names}
