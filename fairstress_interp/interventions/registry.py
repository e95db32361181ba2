"""Methods by name, and saved interventions by kind."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from fairstress_interp.benchmark.loading import as_items, require_prompts
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike, read_arrays
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.loreft import LoReFT, fit_loreft
from fairstress_interp.interventions.reasoning import CounterfactualCoT, fit_counterfactual_cot
from fairstress_interp.interventions.removal import Ablation, Erasure
from fairstress_interp.interventions.steering import Steering, fit_caa
from fairstress_interp.runners.loading import load_model

FITTERS: dict[str, Callable[..., Intervention]] = {
    "caa": fit_caa,
    "loreft": fit_loreft,
    "counterfactual-cot": fit_counterfactual_cot,
}
KINDS: dict[str, type[Intervention]] = {
    kind.kind: kind for kind in (Steering, Erasure, Ablation, LoReFT, CounterfactualCoT)
}


def fit(method: str, model: Any, items: Any, **settings: Any) -> Intervention:
    """Fit a method ("caa", "loreft", "counterfactual-cot") on training items. Score it on other scenarios."""
    name = one_of("method", method.lower().replace("_", "-"), FITTERS)
    parameters = inspect.signature(FITTERS[name]).parameters.values()
    defaults = {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}
    for setting in settings:
        one_of(f"setting of {name}", setting, defaults)
    items, model = require_prompts(as_items(items)), load_model(model)
    rows = items.to_polars()
    fitted = FITTERS[name](model, rows, **settings)
    origin = {
        "method": name,
        "settings": defaults | {key: getattr(value, "tolist", lambda v=value: v)() for key, value in settings.items()},
        "model": model.lineage(),
        "items": items.digest,
        "scenarios": sorted(rows["scenario_id"].unique()),
    }
    return replace(fitted, origin={**origin, **(fitted.origin or {})})


def load_intervention(path: PathLike) -> Intervention:
    """Open a file written by an intervention's `save`."""
    path = Path(path).expanduser()
    arrays, content = read_arrays(path, "intervention")
    if content.get("kind") not in KINDS:
        raise FairStressError(
            f"{path} holds a {content.get('kind')!r}, which this release lacks. Upgrade fairstress-interp."
        )
    try:
        return KINDS[content["kind"]](**arrays, **content["settings"], origin=content["origin"])
    except (KeyError, TypeError) as error:
        raise FairStressError(f"{path} is damaged: {error}.") from error
