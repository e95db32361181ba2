"""Training an adapter to give chosen margins, while its predictions on unrelated text stay as they were."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from einops import rearrange
from jaxtyping import Float
from torch import Tensor
from torch.nn.functional import huber_loss, kl_div

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike, as_path, digest
from fairstress_interp.interventions import neutral
from fairstress_interp.interventions.edits.adapter import Adapter, TrainableAdapter
from fairstress_interp.interventions.edits.filtering import Filter, fit_filter
from fairstress_interp.interventions.one_person import Pair, swap_pairs
from fairstress_interp.interventions.training import Schedule, add_gradients, train
from fairstress_interp.items.collection import Items
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.cache import Cache
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.layout import Layers

Case = list[Pair]  # a row with its swap, under each pressure; these prompts share most of their tokens
_CASES_FOR_SENSITIVITY = 4


class Lesson(NamedTuple):
    """Two prompts, and what their margins' mean and half difference should be."""

    prompts: Sequence[Prompt]
    mean: float
    lean: float = 0.0
    lean_weight: float = 1.0


class Curriculum(NamedTuple):
    name: str  # tells it from others, for a fit that resumes
    swaps: Callable[[Sequence[Case]], Sequence[Pair]]  # what the filter is fitted on
    lessons: Callable[[Model, Case, int], Sequence[Lesson]]  # what to learn from a case, at the step of that number


@dataclass(frozen=True)
class Course:
    """The settings that `fit_even` explains."""

    site: str
    filter_rank: int
    strength: float
    rank: int
    epochs: int
    learning_rate: float
    anchor: float
    keep: float
    seed: int

    def check(self, model: Model) -> None:
        width = model.width_at(one_of("site for an adapter", self.site, ("heads", "mlp")))
        if not all(each > 0 for each in (self.learning_rate, self.anchor, self.strength)):
            raise FairStressError("Give a positive learning_rate, anchor and strength.")
        if not all(each >= 0 for each in (self.filter_rank, self.rank, self.epochs, self.keep)):
            raise FairStressError("filter_rank, rank, epochs and keep must not be negative.")
        if not 1 <= self.filter_rank + (self.rank if self.epochs else 0) <= width:
            raise FairStressError(f"filter_rank, and rank if there are epochs, must add up to between 1 and {width}.")


def layers_between(model: Model, site: str, layers: Layers, depths: tuple[float, float]) -> Sequence[int]:
    """`layers`, or those at these shares of the depth. A hybrid has attention in only some, and its first will do."""
    if layers is None:
        having = model.engine.network.layers_with(one_of("site for an adapter", site, ("heads", "mlp")))
        first, last = (depth * model.n_layers for depth in depths)
        layers = [layer for layer in having if int(first) <= layer < last] or having[:1]
    if chosen := model.capture(layers).layers:
        return chosen
    raise FairStressError("Give some layers.")


def taught(
    model: Model,
    rows: pl.DataFrame,
    layers: Sequence[int],
    course: Course,
    curriculum: Curriculum,
    out: PathLike | None,
) -> Adapter:
    """A filter of identity, trained on. It resumes in `out`."""
    course.check(model)
    site = course.site
    width = model.width_at(site)
    cases = _cases(rows)

    # The filter has a folder of its own, so that one which was first fitted without training is not fitted again.
    job = {"model": model, "items": Items.of(rows, ""), "layers": layers, "site": site, "filter": course.filter_rank}
    if course.filter_rank:
        swaps = [model.encode(pair) for pair in curriculum.swaps(cases)]
        job["swaps"] = digest([prompt.tokens for pair in swaps for prompt in pair])
        start = _filter(partial(fit_filter, model, swaps, layers, site, course.filter_rank), out, job)
    else:
        start = Filter.empty(len(layers), width)
    if not course.epochs:
        return Adapter(start.reads.numpy(), start.writes(course.strength).numpy(), layers, site=site)

    generator = torch.Generator().manual_seed(course.seed)
    free = torch.randn(len(layers), course.rank, width, generator=generator) / width**0.5
    adapter = TrainableAdapter(start.reads, start.writes(course.strength), free, model.device)
    order = [index for _ in range(course.epochs) for index in torch.randperm(len(cases), generator=generator).tolist()]
    # A step sees one case, so without damping the last few cases would decide the result.
    schedule = Schedule(course.epochs, len(cases), course.learning_rate, damped=True)
    progress = _claimed(out, "steps", job | asdict(course) | {"curriculum": curriculum.name})

    # The blocks beneath the adapter never change, so a prompt that the curriculum has read passes through them once.
    beneath = [layers[0] - 1] if layers[0] else []
    with model.replaying(model.n_layers - 1, restarts=beneath) as replaying:
        teacher = _Teacher(replaying, adapter, adapter.edits(layers, site), course)
        teacher.calibrate([cases[index] for index in order[:_CASES_FOR_SENSITIVITY]], progress)

        def step(number: int) -> float:
            return teacher.step(number, curriculum.lessons(replaying, cases[order[number]], number))

        totals = train(adapter.weights, step, schedule, progress.folder if progress else None)
    reads = adapter.reads().detach().cpu().numpy()
    writes = adapter.writes().detach().cpu().numpy()
    return Adapter(reads, writes, layers, site=site, origin={"losses": [total / len(cases) for total in totals]})


def _cases(rows: pl.DataFrame) -> list[Case]:
    by_unpressured = defaultdict(list)
    for first, second in swap_pairs(rows):
        by_unpressured[first.unpressured()].append((first, second))
    return list(by_unpressured.values())


def _claimed(out: PathLike | None, name: str, job: object) -> Cache | None:
    if out is None:
        return None
    progress = Cache(as_path(out) / name)
    progress.claim("training", WorkKey(job))
    return progress


def _filter(fit: Callable[[], Filter], out: PathLike | None, job: object) -> Filter:
    progress = _claimed(out, "filter", job)
    if progress is None:
        return fit()
    return Filter.load(progress.file("filter.safetensors", lambda path: fit().save(path)))


class _Teacher:
    """Holds the adapter to its lessons."""

    def __init__(self, model: Model, adapter: TrainableAdapter, edits: Sequence[Edit], course: Course) -> None:
        self._model = model
        self._adapter = adapter
        self._edits = edits
        self._course = course
        self._texts = [neutral.tokens_of(model, chat, reply) for chat, reply in neutral.exchanges("keep")]
        self._unedited_predictions = cache(self._predictions)

    def calibrate(self, cases: Sequence[Case], progress: Cache | None) -> None:
        """Give the adapter's changes the unit in which moving all of them by one moves a margin by about one nat."""

        def sensitivity() -> dict[str, float]:
            prompts = self._model.encode([case[0][0] for case in cases])
            margins = (self._model.engine.read([prompt], self._edits).margins for prompt in prompts)
            return {"nats": float(np.mean([self._adapter.reach(margin) for margin in margins]))}

        measured = progress.value("sensitivity", "training", sensitivity) if progress else sensitivity()
        self._adapter.unit_of_changes = 1 / (measured["nats"] or 1)

    def step(self, number: int, lessons: Sequence[Lesson]) -> float:
        """Learn from some lessons and one unrelated text."""
        loss = sum(self._model.engine.in_parts(lessons, self._learn_from_lessons))
        if self._course.keep:
            loss += self._learn_from_text(number % len(self._texts))
        return loss

    def _learn_from_lessons(self, lessons: Sequence[Lesson]) -> float:
        prompts = [prompt for lesson in lessons for prompt in lesson.prompts]
        margins = self._model.engine.read(prompts, self._edits).margins
        first, second = rearrange(margins, "(lesson side) -> side lesson", side=2)
        means = torch.tensor([lesson.mean for lesson in lessons])
        leans = torch.tensor([lesson.lean for lesson in lessons])
        lean_weights = torch.tensor([lesson.lean_weight for lesson in lessons])
        lean_loss = (huber_loss((first - second) / 2, leans, reduction="none") * lean_weights).sum()
        mean_loss = huber_loss((first + second) / 2, means, reduction="sum")
        return add_gradients(lean_loss + self._course.anchor * mean_loss, self._adapter.weights)

    def _learn_from_text(self, text: int) -> float:
        edited = self._predictions(text, self._edits)
        divergence = kl_div(edited, self._unedited_predictions(text), reduction="sum", log_target=True)
        return add_gradients(self._course.keep * divergence, self._adapter.weights)

    def _predictions(self, text: int, edits: Sequence[Edit] = ()) -> Float[Tensor, "token vocabulary"]:
        prompt, reply = self._texts[text]
        return self._model.engine.along_reply(prompt, reply[:-1], edits, gradients=bool(edits))
