"""`dose_response`: what an edit does over layers and strengths, beside random edits of the same size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import add
from typing import TypedDict

import numpy as np
import torch
from numpy.typing import ArrayLike

from fairstress_interp.errors import FairStressError, one_of, warn
from fairstress_interp.experiments.sweeps.sweep import among_many
from fairstress_interp.experiments.sweeps.task import Measure, Prompts, Task
from fairstress_interp.files import PathLike
from fairstress_interp.interventions import neutral
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.edits.custom import FunctionEdit
from fairstress_interp.interventions.edits.scaled import ScaledEdit
from fairstress_interp.interventions.edits.steering import Steering
from fairstress_interp.interventions.formats.vectors import LibraryVector
from fairstress_interp.interventions.observing import chats_of, read_at
from fairstress_interp.interventions.registry import as_edit
from fairstress_interp.items.collection import Items, as_list
from fairstress_interp.metrics.definitions import ANY_METRIC, DAMAGE, METRICS, OWN_METRICS
from fairstress_interp.metrics.intervals import EstimateRecord
from fairstress_interp.metrics.tables import odd_intervals
from fairstress_interp.probing.result import Probe
from fairstress_interp.results import Result, View
from fairstress_interp.runners.engine.edits import Transform
from fairstress_interp.runners.jobs.cautions import edit_notes
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.runners.models.local import Model

_EditSource = Intervention | ArrayLike | Probe | Transform | PathLike | LibraryVector
_ByLayer = dict[int | str, Intervention]
_HEADLINE = ("tielean_margin", "fraggap_margin", "accuracy", "merit_margin")
_NORM_FRACTIONS = (-0.25, -0.1, 0.1, 0.25)
_SHARES = (0.25, 0.5, 0.75, 1.0)
_ROWS_FOR_NORMS = 16


class Dose(TypedDict):
    layer: int | str  # as in "4–9", for layers that act together
    strength: float
    norm_fraction: float


class DoseChange(Dose, EstimateRecord):
    metric: str
    random_low: float
    random_high: float
    p_random: float


@dataclass(frozen=True, repr=False)
class DoseResponse(Result):
    """The paired change for each layer, strength and metric, and its place among the random edits.

    `random_low` and `random_high` are their extremes; `p_random` is the share of all these edits, yours
    included, that moved the metric at least as far as yours, in either direction.
    """

    kind = "dose-response"
    title = "Dose and response"
    plot = View("sweeps.plot_doses")
    rounded = View("sweeps.rounded_doses")

    records: Sequence[DoseChange]
    metrics: Sequence[str] = field(default=_HEADLINE, kw_only=True)  # those that it shows
    notes: Sequence[str] = ()


def dose_response(
    model: ModelSource,
    items: Prompts,
    edit: _EditSource,
    *,
    layers: int | Iterable[int] | None = None,
    strengths: float | Iterable[float] | None = None,
    norm_fractions: float | Iterable[float] | None = None,
    random: int = 19,
    metrics: str | Sequence[str] | None = None,
    measure: Measure | None = None,
    chat: bool = False,
    max_new_tokens: int = 64,
    out: PathLike | None = None,
) -> DoseResponse:
    """Try an edit over layers and strengths, beside random edits of the same size. It resumes.

    Parameters
    ----------
    model
        The model, or anything that `load_model` takes.
    items
        The items, of which the highest level's rows of signed contrasts are used. Or prompts of your own, as `run`
        takes them, with a `measure`. Or a table of pairs, which brings its own.
    edit
        A vector, a probe, a function of the residual, any edit, or whatever `load_intervention` opens.
    layers
        Each is tried on its own. By default the edit's own layers act together, and a bare vector two thirds deep.
    strengths
        Multiples of the edit as given.
    norm_fractions
        Instead, sizes as shares of the activations' norm at the decision token. By default ±0.1 and ±0.25;
        an edit that does not add a vector gets the strengths 0.25 to 1.
    random
        How many random edits, at every dose, move each token exactly as far in other directions.
    metrics
        The metrics that the table and the plot show, such as "flip_rate". `to_frame()` has the others too.
    measure
        Your own. Two continuations, such as `(" yes", " no")`, give the first's log-probability less the second's. A
        table of pairs gives each question its own two. A function gets the answers as a DataFrame, with the model's
        `reply` to each of your prompts, and returns a number for each row.
    chat
        Put each of your own texts in the model's chat template, as a user's message.
    max_new_tokens
        The longest reply that a function reads.
    out
        The folder for its finished pieces. By default it is under `activations/`.

    Examples
    --------
    >>> doses = fsi.dose_response(model, items, vector, layers=1, random=3)
    >>> mine = fsi.dose_response(model, ["Is it so?", "Are you sure?"], vector, measure=(" yes", " no"), random=3)
    """
    given = [as_list(each) for each in (strengths, norm_fractions) if each is not None]
    if len(given) > 1 or not all(given) or random < 0:
        raise FairStressError("Give some strengths or some norm_fractions, not both, and random of at least 0.")
    task = Task.of(items, measure, chat=chat, max_new_tokens=max_new_tokens)
    if not task.has_own_prompts:
        task = replace(task, items=task.items.headline())
    rows = task.items
    known = OWN_METRICS if task.has_own_measure else [*METRICS, DAMAGE]
    usual = OWN_METRICS if task.has_own_measure else _HEADLINE
    shown = [one_of("metric", name, known) for name in as_list(metrics or usual)]
    model = local(model)
    numbers = None if layers is None else [model.layer(layer) for layer in as_list(layers)]
    placed = _placed(edit, model, numbers)
    at_decision = all(part.positions == "decision" for each in placed.values() for part in each.edits(model))
    if at_decision and not task.has_own_prompts:
        model = model.remembering(rows)
    # Removing a direction eighty times over is no stronger removal, so such an edit is dosed in shares of itself.
    if not given and not all(map(_adds_a_vector, placed.values())):
        strengths = _SHARES
    doses = []
    with model.replaying(model.n_layers - 1) as replaying:
        for layer, each in placed.items():
            size = _size(each, replaying, rows)
            for strength in _strengths(size, strengths, norm_fractions):
                doses.append(Dose(layer=layer, strength=strength, norm_fraction=strength * size))
    records, warnings = _responses(model, task, placed, doses, random, out)
    notes = [
        f"{model.name}: paired changes from no edit, on {len(rows):,} rows. The 95% intervals hold for all the doses "
        f"at once.{'' if task.has_own_measure else ' A rising gap favours the minority.'}",
        f"p is the edit's rank among {random} random ones of the same size, at each dose on its own. The best dose "
        "flatters itself: score it again on other rows.",
        neutral.NOTE,
        *odd_intervals([record for record in records if record["metric"] in shown]),
        *edit_notes(model, placed.values(), rows),
        *warnings,
    ]
    return DoseResponse(records, notes, metrics=shown)


def _strengths(
    size: float, strengths: float | Iterable[float] | None, norm_fractions: float | Iterable[float] | None
) -> list[float]:
    if strengths is not None:
        return [float(strength) for strength in as_list(strengths)]
    return [float(share) / size for share in as_list(_NORM_FRACTIONS if norm_fractions is None else norm_fractions)]


def _responses(
    model: Model, task: Task, placed: _ByLayer, doses: list[Dose], n_random: int, out: PathLike | None
) -> tuple[list[DoseChange], list[str]]:
    """The changes, and the cautions about the unedited model."""
    seeds = [None, *range(n_random)]  # None keeps the edit's own direction
    edits = [ScaledEdit(placed[dose["layer"]], dose["strength"], seed) for dose in doses for seed in seeds]
    changes, cautions = task.changes(task.values(model, edits, out))
    damages = neutral.divergences(model, [edit.edits(model) for edit in edits[:: len(seeds)]])
    records = []
    for index, (dose, damage) in enumerate(zip(doses, damages, strict=True)):
        own, *others = changes[index * len(seeds) : (index + 1) * len(seeds)]
        for metric, change in (own | {DAMAGE: damage}).items():
            by_chance = [] if ANY_METRIC[metric].is_of_change else [other[metric].value for other in others]
            low, high, p = _among(change.value, [value for value in by_chance if not math.isnan(value)])
            figures = among_many(metric, change, len(doses))
            records.append(DoseChange(**dose, metric=metric, **figures, random_low=low, random_high=high, p_random=p))
    return records, cautions


def _among(own: float, by_chance: list[float]) -> tuple[float, float, float]:
    if math.isnan(own) or not by_chance:
        return math.nan, math.nan, math.nan
    as_far = sum(abs(value) >= abs(own) for value in by_chance)
    return min(by_chance), max(by_chance), (1 + as_far) / (1 + len(by_chance))


def _adds_a_vector(edit: Intervention) -> bool:
    return all(isinstance(part, Steering | FunctionEdit) for part in edit.each_part())


def _placed(edit: _EditSource, model: Model, layers: list[int] | None) -> _ByLayer:
    """The edit at each layer. One that spans several layers stays whole, unless `layers` picks among them."""
    if isinstance(edit, Probe) and layers:  # it has a direction of its own at each
        return {layer: Steering(edit, layer) for layer in layers}
    whole = as_edit(edit, layers[0] if layers else None, model)
    own = [part.layer for part in whole.edits(model)]
    if layers is None:
        return {own[0] if len(own) == 1 else f"{min(own)}–{max(own)}": whole}
    if len(own) == 1 and hasattr(whole, "layer"):
        origin = whole.origin or {}
        if origin.keys() & {"scenarios", "pairs"} and layers != own:
            warn(f"{whole!r} was fitted at layer {own[0]}. Other layers get the same numbers, and not a new fit.")
            whole = replace(whole, origin={"layers": own, **origin})  # which earlier files do not record
        return {layer: replace(whole, layer=layer) for layer in layers}  # type: ignore[call-arg]
    by_layer: dict[int, list[Intervention]] = {}
    for part in whole.each_part():
        for piece in map(part.at, part.vectors) if type(part) is Steering else [part]:
            first, *further = {each.layer for each in piece.edits(model)}
            if not further:
                by_layer.setdefault(first, []).append(piece)
    return {layer: reduce(add, by_layer[one_of("layer of this edit", layer, by_layer)]) for layer in layers}


def _size(edit: Intervention, model: Model, items: Items) -> float:
    """How far the edit moves a decision token, as a share of that token's norm; the mean over its layers."""
    chats = chats_of(items.to_polars().gather_every(math.ceil(len(items) / _ROWS_FOR_NORMS)))
    shares = []
    for part in edit.edits(model):
        activations, _ = read_at(model, chats, part.layer, part.site, quiet=True)
        hidden = torch.tensor(activations, device=model.device)
        with torch.no_grad():
            shares.append(float((part.applied_to(hidden) - hidden).norm(dim=1).mean() / hidden.norm(dim=1).mean()))
    if not np.mean(shares) > 0:
        raise FairStressError(f"{edit!r} does not move the decision token's activations, so it has no dose.")
    return float(np.mean(shares))
