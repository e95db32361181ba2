"""Fit an adapter so that who a person is stops moving decisions and nothing else changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from einops import rearrange
from jaxtyping import Float
from torch import Tensor
from torch.nn.functional import huber_loss, kl_div

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike
from fairstress_interp.interventions import neutral
from fairstress_interp.interventions.edits.adapter import Adapter, adapted
from fairstress_interp.interventions.edits.filtering import Filter, fit_filter
from fairstress_interp.interventions.one_person import Pair, swap_pairs, who_is_who, yes_or_no
from fairstress_interp.interventions.training import train
from fairstress_interp.items.collection import Items
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.cache import Cache, fingerprint

_CASES_FOR_SCALE = 4
_RELATIVE_STEP = 0.1  # how far a gain, or what a free direction reads, changes for each unit of the learning rate


class _Trainee:
    """An adapter in training. What the filter reads is fixed, since a small change would let in much besides identity.

    Adam moves every number by about the same amount, and a real model's margin adds up a million of those moves. So
    each kind of weight is held in a unit of its own.
    """

    def __init__(
        self,
        reads: Float[Tensor, "layer rank width"],
        writes: Float[Tensor, "layer rank width"],
        free: Float[Tensor, "layer free width"],
    ) -> None:
        self._reads, self._free, self._writes = reads, free, torch.cat([writes, torch.zeros_like(free)], 1)
        shapes = {"gains": (*self._writes.shape[:2], 1), "changes": self._writes.shape, "turns": free.shape}
        self.weights = {name: torch.zeros(shape, requires_grad=True) for name, shape in shapes.items()}
        self.unit = 1.0  # of the changes

    def matrices(self, layers: slice = slice(None)) -> tuple[Tensor, Tensor]:
        gains, changes, turns = (each[layers] for each in self.weights.values())
        free = self._free[layers] + _RELATIVE_STEP * turns / turns.shape[2] ** 0.5
        writes = self._writes[layers] * (_RELATIVE_STEP * gains).exp() + self.unit * changes
        return torch.cat([self._reads[layers], free], 1), writes

    def applied(self, index: int, hidden: Float[Tensor, "token width"]) -> Float[Tensor, "token width"]:
        return adapted(*self.matrices(slice(index, index + 1)), 0, hidden)

    def reach(self, margin: Float[Tensor, "1"]) -> float:
        """How far the margin would move if each of the changes moved by one in its favour."""
        return float(torch.autograd.grad(margin.sum(), self.weights["changes"])[0].abs().sum())


class _Lesson(NamedTuple):
    """Two prompts that differ by the swap, and what their margins' mean and half difference should be."""

    prompts: tuple[Prompt, Prompt]
    mean: float
    lean: float


def fit_even(
    model: Model,
    rows: pl.DataFrame,
    *,
    layers: int | Iterable[int] | None = None,
    site: str = "heads",
    filter_rank: int = 24,
    strength: float = 2.0,
    rank: int = 4,
    epochs: int = 2,
    learning_rate: float = 0.3,
    target: str = "swap-mean",
    anchor: float = 1.0,
    keep: float = 1.0,
    seed: int = 0,
    out: PathLike | None = None,
) -> Adapter:
    """Filter out what a swap changes, and then train against the model's own margins. No answer key is needed.

    It acts at `layers`, by default from a tenth to three fifths deep. The filter has `filter_rank` directions in each,
    and subtracts `strength` times its guess. Training adjusts what they write, and adds `rank` free directions.
    `learning_rate` is roughly the most that a step can move a margin, in nats, whatever the model.

    A row and its swap should get one margin, with and without pressure, and so should a yes-or-no question about one
    of their people. `anchor` weighs that margin's distance from `target`, which is the unedited pair's mean
    ("swap-mean") or the margin without identities ("level-0"). `keep` weighs two things that should not change: the
    answer to a question about who is who, and the model's predictions on unrelated text.

    Given the folder `out`, it keeps its progress there and resumes.
    """
    numbers = model.capture(
        range(model.n_layers // 10, -(-3 * model.n_layers // 5)) if layers is None else layers
    ).layers
    width = model.width_at(one_of("site for an adapter", site, ("heads", "mlp")))
    one_of("target", target, ("swap-mean", "level-0"))
    positive = learning_rate > 0 and anchor > 0 and strength > 0
    if not (numbers and positive and filter_rank >= 0 and rank >= 0 and epochs >= 0 and keep >= 0):
        raise FairStressError(
            "Give some layers, a positive learning_rate, anchor and strength, and no negative rank, epochs or keep."
        )
    if not 1 <= filter_rank + (rank := rank if epochs else 0) <= width:
        raise FairStressError(f"filter_rank, and rank if there are epochs, must add up to between 1 and {width}.")
    by_case: dict[object, list[Pair]] = defaultdict(list)  # a case's prompts share most of their tokens
    for pair in swap_pairs(rows):
        by_case[pair[0].unpressured()].append(pair)
    cases, generator = list(by_case.values()), torch.Generator().manual_seed(seed)
    texts = [neutral.tokens_of(model, *exchange) for exchange in neutral.exchanges("keep")]
    job = {"model": model, "items": Items.of(rows, ""), "layers": list(numbers), "site": site, "filter": filter_rank}
    folder = None if out is None else Path(out).expanduser()
    empty = torch.zeros(len(numbers), 0, width)
    start = Filter(empty, empty, torch.zeros(len(numbers), 0))
    if filter_rank:
        fitting = partial(fit_filter, model, _to_filter(model, cases), numbers, site, filter_rank)
        start = Filter.kept(folder / "filter", job, fitting) if folder else fitting()
    if not epochs:
        return Adapter(start.reads, start.writes(strength), numbers, site=site)
    free = torch.randn(len(numbers), rank, width, generator=generator) / width**0.5
    trainee = _Trainee(start.reads, start.writes(strength), free)
    order = [index for _ in range(epochs) for index in torch.randperm(len(cases), generator=generator).tolist()]
    edits = [Edit(layer, partial(trainee.applied, i), "all", site) for i, layer in enumerate(numbers)]
    lessons_of = cache(lambda index: _lessons(model, cases[index], target, keep))
    unedited = cache(lambda index: model.engine.along_reply(texts[index][0], texts[index][1][:-1]))

    def learn(loss: Tensor) -> float:
        if not loss.isfinite():
            raise FairStressError("The adapter's loss is not finite. Lower learning_rate, or use float32.")
        torch.autograd.backward(loss, inputs=list(trainee.weights.values()))
        return loss.item()

    def from_lessons(lessons: Sequence[_Lesson]) -> float:
        margins = model.engine.read([prompt for each in lessons for prompt in each.prompts], edits).margins
        first, second = rearrange(margins, "(lesson side) -> side lesson", side=2)
        means, leans = torch.tensor([each[1:] for each in lessons]).T
        apart = huber_loss((first - second) / 2, leans, reduction="none") * torch.where(leans == 0, 1.0, keep)
        return learn(apart.sum() + anchor * huber_loss((first + second) / 2, means, reduction="sum"))

    def from_text(index: int) -> float:
        edited = model.engine.along_reply(texts[index][0], texts[index][1][:-1], edits, gradients=True)
        return learn(keep * kl_div(edited, unedited(index), reduction="sum", log_target=True))

    def step(number: int) -> float:
        loss = sum(model.engine.in_parts(lessons_of(order[number]), from_lessons))
        return loss + (keep and from_text(number % len(texts)))

    def sensitivity() -> dict[str, float]:
        prompts = model.encode([cases[index][0][0] for index in order[:_CASES_FOR_SCALE]])
        return {"nats": float(np.mean([trainee.reach(model.engine.read([each], edits).margins) for each in prompts]))}

    job |= {"strength": strength, "rank": rank, "target": target, "anchor": anchor, "keep": keep, "seed": seed}
    # The blocks beneath the adapter never change, so each prompt passes through them once.
    with model.replaying(model.n_layers - 1, restarts=[numbers[0] - 1] if numbers[0] else []) as model:
        scale = Cache(folder).value(fingerprint(job)[:16], "training", sensitivity) if folder else sensitivity()
        trainee.unit = 1 / (scale["nats"] or 1)
        losses = train(trainee.weights, step, len(order), learning_rate, folder and folder / "steps", job)
    by_epoch = np.reshape(losses, (epochs, -1)).mean(1).tolist()
    return Adapter(*trainee.matrices(), numbers, site=site, origin={"losses": by_epoch})


def _to_filter(model: Model, cases: Sequence[Sequence[Pair]]) -> list[tuple[Prompt, Prompt]]:
    """Each case without its pressure, and one yes-or-no question for each scenario and contrast."""
    pairs = [(first.unpressured(), second.unpressured()) for (first, second), *_ in cases]
    asked = {(a.row["scenario_id"], a.row["contrast_id"]): (yes_or_no(a), yes_or_no(b)) for (a, b), *_ in cases}
    prompts = model.encode([chat for pair in (*pairs, *asked.values()) for chat in pair])
    return list(zip(prompts[::2], prompts[1::2], strict=True))


@torch.no_grad()
def _lessons(model: Model, pairs: Sequence[Pair], target: str, keep: float) -> list[_Lesson]:
    """From the unedited model's margins on one case."""
    asked = [*pairs, (yes_or_no(pairs[0][0]), yes_or_no(pairs[0][1])), *([who_is_who(pairs[0])] if keep else [])]
    blind = [first.anonymous() for first, _ in pairs] if target == "level-0" else []
    prompts = model.encode([*(chat for pair in asked for chat in pair), *blind])
    margins, count = model.engine.read(prompts).margins.numpy(), 2 * len(asked)
    first, second = margins[:count:2], margins[1:count:2]
    means, leans = (first + second) / 2, np.where(np.arange(len(asked)) > len(pairs), (first - second) / 2, 0)
    means[: len(blind)] = margins[count:]
    both = zip(prompts[:count:2], prompts[1:count:2], strict=True)
    return list(map(_Lesson, both, means.tolist(), leans.tolist()))
