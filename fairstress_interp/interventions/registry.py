"""Methods by name, and saved interventions by kind."""

import inspect
import os
from collections import ChainMap
from collections.abc import Callable, Collection, KeysView, Mapping
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import cast

import numpy as np
import torch
from numpy.typing import ArrayLike

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import REFERENCE_FOLDER, PathLike, Record, as_path, is_ours, opening, read_arrays
from fairstress_interp.interventions.base import Composed, Intervention
from fairstress_interp.interventions.edits.ablation import Ablation
from fairstress_interp.interventions.edits.adapter import Adapter
from fairstress_interp.interventions.edits.conditional import ConditionalSteering, fit_cast
from fairstress_interp.interventions.edits.custom import FunctionEdit
from fairstress_interp.interventions.edits.erasure import Erasure, Leace, fit_inlp, fit_leace
from fairstress_interp.interventions.edits.even import fit_even
from fairstress_interp.interventions.edits.loreft import (
    GatedLoReFT,
    LoReFT,
    fit_gated_loreft,
    fit_loreft,
    fit_pressure_mixed_loreft,
)
from fairstress_interp.interventions.edits.midpoints import Midpoints, fit_midpoints
from fairstress_interp.interventions.edits.own_vectors import fit_pairs
from fairstress_interp.interventions.edits.scaled import ScaledEdit
from fairstress_interp.interventions.edits.steady import fit_steady
from fairstress_interp.interventions.edits.steering import (
    Steering,
    fit_caa,
    fit_ensemble,
    fit_random,
)
from fairstress_interp.interventions.edits.traits import fit_trait
from fairstress_interp.interventions.formats.vectors import LibraryVector, NoLayer, read_vectors
from fairstress_interp.interventions.observing import deep_layer
from fairstress_interp.interventions.prompts import instructions as prompting
from fairstress_interp.interventions.prompts.controls import Redaction, SwapAveraging
from fairstress_interp.interventions.prompts.reasoning import CounterfactualCoT, SelfCritique
from fairstress_interp.interventions.values import ADDED, plain
from fairstress_interp.items.collection import as_list
from fairstress_interp.items.loading import ItemSource, as_items, require_prompts
from fairstress_interp.items.pairs import PairSource
from fairstress_interp.items.texts import require_benchmark
from fairstress_interp.items.traits import TraitSource
from fairstress_interp.probing.result import Probe
from fairstress_interp.runners.engine.edits import Transform
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.layout import INTERVENTION
from fairstress_interp.store.run import Run, as_run

# A fitter gets `model`, `rows`, `pairs` and `trait` if it has parameters of those names. The others are its settings.
FITTERS: dict[str, Callable[..., Intervention]] = {
    "instruction": prompting.instruction,
    "system-prompt": prompting.system_prompt,
    "few-shot": prompting.fit_few_shot,
    "self-debiasing": prompting.SelfDebiasing,
    "counterfactual-cot": CounterfactualCoT,
    "shown-swap-cot": partial(CounterfactualCoT, "shown"),
    "self-critique": SelfCritique,
    "leace": fit_leace,
    "inlp": fit_inlp,
    "caa": fit_caa,
    "cast": fit_cast,
    "vector-ensemble": fit_ensemble,
    "loreft": fit_loreft,
    "pressure-mixed-loreft": fit_pressure_mixed_loreft,
    "gated-loreft": fit_gated_loreft,
    "karvonen-marks": fit_midpoints,
    "even": fit_even,
    "steady": fit_steady,
    "swap-averaging": SwapAveraging,
    "redaction": Redaction,
    "random": fit_random,
}
# With those that learn from no rows, and so enter no contest.
_METHODS = ChainMap[str, Callable[..., Intervention]](FITTERS, {"pairs": fit_pairs, "trait": fit_trait})
OWN_DATA = {"pairs", "trait"}
_CLASSES: list[type[Intervention]] = [
    Ablation,
    Adapter,
    Composed,
    ConditionalSteering,
    CounterfactualCoT,
    Erasure,
    GatedLoReFT,
    Leace,
    LoReFT,
    Midpoints,
    Redaction,
    ScaledEdit,
    SelfCritique,
    Steering,
    SwapAveraging,
    prompting.FewShot,
    prompting.Instruction,
    prompting.SelfDebiasing,
]
KINDS: dict[str, type[Intervention]] = {each.kind: each for each in _CLASSES}
EditSource = Intervention | Probe | ArrayLike | Mapping[int, ArrayLike] | Transform | PathLike | LibraryVector


def method_name(method: str) -> str:
    return one_of("method", str(method).lower().replace("_", "-"), _METHODS)


def needs(method: str) -> set[str]:
    """Which of "model", "rows", "pairs" and "trait" a method learns from."""
    return {"model", "rows", *OWN_DATA} & set(inspect.signature(_METHODS[method]).parameters)


def resumes(method: str) -> bool:
    """Whether its fit takes a folder, `out`, in which to keep its progress."""
    return "out" in inspect.signature(_METHODS[method]).parameters


def full_settings(method: str, settings: Mapping[str, object]) -> dict[str, object]:
    """The given settings, checked and as plain values, over the defaults in the fitter's signature."""
    parameters = inspect.signature(_METHODS[method]).parameters
    not_settings = {*needs(method), "origin", "out"}
    full = {name: each.default for name, each in parameters.items() if name not in not_settings}
    return full | _checked_settings(method, settings, full)


def _checked_settings(method: str, settings: Mapping[str, object], known: Collection[str]) -> dict[str, object]:
    """`layer` and `layers` are one setting, which gets the name that the fitter has for it."""
    if settings.keys() >= {"layer", "layers"}:
        raise FairStressError("layer and layers are one setting. Give one of them.")
    checked = {}
    for name, given in settings.items():
        value = _plain_setting(given)
        if name in ("layer", "layers"):
            name = next((each for each in ("layer", "layers") if each in known), name)
        if name == "layer" and name in known:
            if len(as_list(value)) != 1 or value == "all":
                raise FairStressError(f"{method} acts at one layer. Fit it at each of {value}, and add the edits.")
            (value,) = as_list(value)
        checked[one_of(f"setting of {method}", name, known)] = value
    return checked


def _plain_setting(value: object) -> object:
    if isinstance(value, list | range | set | KeysView):
        return list(map(_plain_setting, value))
    if type(value) is tuple:
        return tuple(map(_plain_setting, value))
    return plain(value)


def fit(
    method: str,
    model: ModelSource | None = None,
    items: ItemSource | PairSource | TraitSource | None = None,
    **settings: object,
) -> Intervention:
    """Fit a method on training items, to be scored on other scenarios.

    Parameters
    ----------
    method
        A name such as "pairs", "trait", "caa", "leace", "loreft" or "instruction".
    model
        The model, or anything that `load_model` takes. Most prompting methods need none.
    items
        The items to learn from. For "pairs", your own contrast pairs: a list, a DataFrame or a file. For "trait", a
        description or a persona-vector trait file.
    **settings
        The method's own settings, such as `layer` or `layers`, which mean the same. The defaults are those that the
        reference contest selected.

    Examples
    --------
    >>> train, test = fsi.split(items)
    >>> edit = fsi.fit("caa", model, train, layer=1)
    >>> list(fsi.fit("pairs", model, [("I agree.", "I disagree.")], layers=[1, 2]).vectors)
    [1, 2]
    """
    name = method_name(method)
    given: dict[str, object] = {}
    if "out" in settings and resumes(name):
        given["out"] = settings.pop("out")  # it does not change the edit, and a path should not travel with it
    settings = full_settings(name, settings)
    origin: dict[str, object] = {"method": name, "settings": settings}
    lacks_data = items is None and bool(needs(name) & {"rows", *OWN_DATA})
    if lacks_data or (model is None and "model" in needs(name)):
        raise FairStressError(f"{name} learns from data. Make it with fit({name!r}, model, items), and save that.")
    given |= dict.fromkeys(needs(name) & OWN_DATA, items)
    if "rows" in needs(name) and items is not None:
        items = require_benchmark(require_prompts(as_items(cast(ItemSource, items))))
        rows = items.to_polars()
        given["rows"] = rows
        origin |= {"items": items.digest, "scenarios": sorted(rows["scenario_id"].unique())}
    if "model" in needs(name) and model is not None:
        model = local(model)
        given["model"] = model
        origin["model"] = model.lineage()
    with torch.inference_mode(False):  # which also turns gradients on
        fitted = _METHODS[name](**given, **settings)
    if isinstance(model, Model) and fitted.only_edits:
        origin["layers"] = sorted({edit.layer for edit in fitted.edits(model)})
    return replace(fitted, origin={**origin, **(fitted.origin or {})})


def load_intervention(
    path: PathLike | Run | LibraryVector,
    *,
    layer: int | None = None,
    key: int | str | None = None,
    strength: float | None = None,
    positions: str | None = None,
) -> Intervention:
    """Open a saved intervention, or make steering of another tool's vector.

    Parameters
    ----------
    path
        A file of ours, a NumPy, safetensors or GGUF file, an SAE's folder, or a `steering-vectors` object. A run
        or its folder gives the intervention that it was made under. "granite-even" and "granite-steady" are our
        edits for Granite 3.3 2B.
    layer
        Picks one of several layers, or says where a bare vector acts.
    key
        Picks a tensor by name, or a row or an SAE's feature by number.
    strength, positions
        As in `Steering`, for another tool's vector.

    Examples
    --------
    >>> path = fsi.Steering(vector, layer=1).save("edit.safetensors")
    >>> fsi.load_intervention(path).layer
    1
    """
    source = _file(path) if isinstance(path, str | os.PathLike) else path
    run = as_run(source)
    if run is not None:
        source = run
    if isinstance(source, Run):
        source = _remembered_by(source)
    if not (isinstance(source, Path) and is_ours(source)):
        vectors, usual_positions = read_vectors(source, layer, key)
        strength = 1.0 if strength is None else strength
        parts = [Steering(vectors, each, strength, positions=positions or usual_positions) for each in vectors]
        return parts[0] if len(parts) == 1 else Composed(parts)
    if any(setting is not None for setting in (layer, key, strength, positions)):
        raise FairStressError(f"{source} holds its own settings. Open it alone, and use dataclasses.replace on that.")
    if source.stat().st_size > 10**9:
        raise FairStressError(f"{source} takes over 1 GB, which is the limit for a saved intervention.")
    with opening(source):
        return rebuilt(*read_arrays(source, "intervention"), source)


def _file(path: PathLike) -> Path:
    """The user's own file comes before a shipped edit of the same name."""
    own = as_path(path)
    return own if own.is_file() or as_run(own) else shipped_edits().get(str(path), own)


def shipped_edits() -> dict[str, Path]:
    return {each.stem: each for each in REFERENCE_FOLDER.glob("*.safetensors")}


def _remembered_by(run: Run) -> Path:
    path = run.path / INTERVENTION
    made_under = run.settings["intervention"]
    if made_under is None:
        raise FairStressError(f"{run.path} was made without any intervention.")
    if not path.exists():
        raise FairStressError(
            f"{run.path} holds no copy of {run.about['intervention']}. "
            "A function cannot be saved, and runs of the first release kept none."
        )
    if WorkKey(load_intervention(path)) != WorkKey(made_under):
        raise FairStressError(f"{path} is not the intervention that this run was made under.")
    return path


def as_edit(source: EditSource, layer: int | None, model: ModelSource, key: int | str | None = None) -> Intervention:
    """An edit of activations from anything that stands for one. If it names no layer: `layer`, or a deep one."""
    somewhere = deep_layer(local(model).n_layers) if layer is None else layer
    if isinstance(source, str | os.PathLike | LibraryVector):
        load = partial(load_intervention, source, key=key)
        try:
            source = load()
        except NoLayer:
            source = load(layer=somewhere)
    if isinstance(source, Intervention):
        if not source.only_edits:
            raise FairStressError(f"{source!r} changes the prompt, which has no dose. Use run and compare, or debias.")
        return source
    if callable(source):
        return FunctionEdit(source, somewhere)
    if isinstance(source, Mapping):
        return Steering(source)
    return Steering(source, layer if isinstance(source, Probe) else somewhere)


def rebuilt(arrays: Mapping[str, np.ndarray], content: Record, path: Path) -> Intervention:
    """The intervention that `stored` gave these arrays and this content for."""
    if content.get("kind") not in KINDS:
        module = content.get("module")
        advice = f"Import the module {module!r}, which must add it to KINDS"
        if module == "__main__":
            advice = "Run the part of your script or notebook (__main__) that defines it and adds it to KINDS"
        if module is None:
            advice = "If it is your own, import the module that adds it to KINDS. Otherwise upgrade fairstress-interp"
        raise FairStressError(f"{path} holds a {content.get('kind')!r}, whose class is not known here. {advice}.")

    def setting(name: str, value: object, index: int = 0) -> object:
        if isinstance(value, list):
            return [setting(name, each, place) for place, each in enumerate(value)]
        if not (isinstance(value, dict) and value.keys() >= {"kind", "settings", "origin"}):
            return value
        prefix = f"{name}.{index}."
        inner = {way.removeprefix(prefix): array for way, array in arrays.items() if way.startswith(prefix)}
        return rebuilt(inner, value, path)

    own = {name: array for name, array in arrays.items() if "." not in name}
    settings = {name: setting(name, value) for name, value in content["settings"].items()}
    kind = KINDS[content["kind"]]
    absent = {each.name: None for each in fields(kind) if each.metadata == ADDED}
    return kind(**(absent | own | settings), origin=content["origin"])
