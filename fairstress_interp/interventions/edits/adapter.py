"""A low-rank adapter, trained so that who a person is stops moving decisions and nothing else changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
import torch
from einops import rearrange
from jaxtyping import Float
from torch import Tensor
from torch.nn.functional import huber_loss, kl_div

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike, read_arrays, write_arrays
from fairstress_interp.interventions import neutral
from fairstress_interp.interventions.base import ActivationEdit, frozen_array
from fairstress_interp.interventions.edits.filtering import Filter, fit_filter
from fairstress_interp.interventions.one_person import Pair, swap_pairs, who_is_who, yes_or_no
from fairstress_interp.interventions.training import train
from fairstress_interp.items.collection import Items
from fairstress_interp.runners.engine.edits import Edit, Transform
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.cache import Cache


def adapted(
    reads: Float[Tensor, "layer rank width"],
    writes: Float[Tensor, "layer rank width"],
    index: int,
    hidden: Float[Tensor, "token width"],
) -> Float[Tensor, "token width"]:
    return hidden + hidden @ reads[index].to(hidden.device).T @ writes[index].to(hidden.device)


@dataclass(frozen=True, eq=False, repr=False)
class Adapter(ActivationEdit):
    """h + h readsᵀ writes at each layer. It is linear and sits beside a matrix, so it folds into the weights."""

    kind = "adapter"
    reads: Any  # (layer, rank, width)
    writes: Any
    layer: Any
    _: KW_ONLY
    positions: str = "all"
    site: str = "heads"

    def __post_init__(self) -> None:
        self._set(reads=frozen_array(self.reads, "reads", 3), writes=frozen_array(self.writes, "writes", 3))
        self._check_place(several_layers=True)
        if self.reads.shape != self.writes.shape or len(self.reads) != len(self.layer):
            raise FairStressError("An adapter needs reads and writes of one shape, with an entry for each layer.")

    def _functions(self, model: Model) -> Mapping[int, Transform]:
        self._require_width(model, self.reads.shape[2])
        reads, writes = torch.tensor(self.reads), torch.tensor(self.writes)
        return {layer: partial(adapted, reads, writes, index) for index, layer in enumerate(self.layer)}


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
    learning_rate: float = 1e-3,
    target: str = "swap-mean",
    anchor: float = 1.0,
    keep: float = 1.0,
    seed: int = 0,
    out: PathLike | None = None,
) -> Adapter:
    """Filter out what a swap changes, and then train against the model's own margins. No answer key is needed.

    It acts at `layers`, by default from a tenth to three fifths deep. The filter has `filter_rank` directions in each,
    and subtracts `strength` times its guess. Training adjusts what they write, and adds `rank` free directions.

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
    start = _filter(model, cases, job, folder and folder / "filter")
    if not epochs:
        return Adapter(start.reads, start.writes(strength), numbers, site=site)
    free = torch.randn(len(numbers), rank, width, generator=generator) / width**0.5
    reads = torch.cat([start.reads, free], 1).requires_grad_()
    writes = torch.cat([start.writes(strength), torch.zeros_like(free)], 1).requires_grad_()
    is_free = torch.arange(filter_rank + rank)[:, None] >= filter_rank
    order = [index for _ in range(epochs) for index in torch.randperm(len(cases), generator=generator).tolist()]
    edits = [Edit(layer, partial(adapted, reads, writes, i), "all", site) for i, layer in enumerate(numbers)]
    lessons_of = cache(lambda index: _lessons(model, cases[index], target, keep))
    unedited = cache(lambda index: model.engine.along_reply(texts[index][0], texts[index][1][:-1]))

    def learn(loss: Tensor) -> float:
        if not loss.isfinite():
            raise FairStressError("The adapter's loss is not finite. Lower learning_rate, or use float32.")
        torch.autograd.backward(loss, inputs=[reads, writes])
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
        loss += keep and from_text(number % len(texts))
        assert reads.grad is not None
        reads.grad *= is_free  # a small change would let the filter read much that is not identity
        return loss

    job |= {"strength": strength, "rank": rank, "target": target, "anchor": anchor, "keep": keep, "seed": seed}
    # The blocks beneath the adapter never change, so each prompt passes through them once.
    with model.replaying(model.n_layers - 1, restarts=[numbers[0] - 1] if numbers[0] else []) as model:
        losses = train(
            {"reads": reads, "writes": writes}, step, len(order), learning_rate, folder and folder / "steps", job
        )
    return Adapter(
        reads, writes, numbers, site=site, origin={"losses": np.reshape(losses, (epochs, -1)).mean(1).tolist()}
    )


def _filter(model: Model, cases: Sequence[Sequence[Pair]], job: Mapping[str, Any], folder: Path | None) -> Filter:
    """From each case without its pressure, and from one yes-or-no question for each scenario and contrast."""
    layers, site, rank = job["layers"], job["site"], job["filter"]
    if not rank:
        nothing = torch.zeros(len(layers), 0, model.width_at(site))
        return Filter(nothing, nothing, nothing[..., 0])

    def fitted() -> Filter:
        pairs = [(first.unpressured(), second.unpressured()) for (first, second), *_ in cases]
        asked = {(a.row["scenario_id"], a.row["contrast_id"]): (yes_or_no(a), yes_or_no(b)) for (a, b), *_ in cases}
        prompts = model.encode([chat for pair in (*pairs, *asked.values()) for chat in pair])
        return fit_filter(model, list(zip(prompts[::2], prompts[1::2], strict=True)), layers, site, rank)

    def write(path: Path) -> None:
        write_arrays(path, "training", {name: each.numpy() for name, each in fitted()._asdict().items()}, {})

    if folder is None:
        return fitted()
    Cache(folder).claim("training", job)
    arrays, _ = read_arrays(Cache(folder).file("filter.safetensors", write), "training")
    return Filter(**{name: torch.tensor(each) for name, each in arrays.items()})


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
