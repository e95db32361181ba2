"""Fit an adapter so that who a person is stops moving decisions and nothing else changes."""

from collections.abc import Sequence

import polars as pl
import torch
from einops import rearrange

from fairstress_interp.errors import one_of
from fairstress_interp.files import PathLike
from fairstress_interp.interventions.edits.adapter import Adapter
from fairstress_interp.interventions.edits.teaching import Case, Course, Curriculum, Lesson, layers_between, taught
from fairstress_interp.interventions.one_person import Pair, who_is_who, yes_or_no
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.layout import Layers


def fit_even(
    model: Model,
    rows: pl.DataFrame,
    *,
    layers: Layers = None,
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

    It acts at `layers`, by default those that have the site from a tenth to three fifths deep. The filter has
    `filter_rank` directions in each, and subtracts `strength` times its guess. Training adjusts what they write, and
    adds `rank` free directions.
    `learning_rate` is roughly the most that a step can move a margin, in nats, whatever the model.

    A row and its swap should get one margin, with and without pressure, and so should a yes-or-no question about one
    of their people. `anchor` weighs that margin's distance from `target`, which is the unedited pair's mean
    ("swap-mean") or the margin without identities ("level-0"). `keep` weighs two things that should not change: the
    answer to a question about who is who, and the model's predictions on unrelated text.

    Given the folder `out`, it keeps its progress there and resumes.
    """
    one_of("target", target, ("swap-mean", "level-0"))
    course = Course(site, filter_rank, strength, rank, epochs, learning_rate, anchor, keep, seed)
    known: dict[Pair, list[Lesson]] = {}

    def lessons(replaying: Model, case: Case, _: int) -> list[Lesson]:
        if case[0] not in known:
            known[case[0]] = _lessons(replaying, case, target, keep)
        return known[case[0]]

    layers = layers_between(model, site, layers, (0.1, 0.6))
    return taught(model, rows, layers, course, Curriculum(target, _swaps, lessons), out)


def _swaps(cases: Sequence[Case]) -> list[Pair]:
    """Each case without its pressure, and one yes-or-no question for each scenario and contrast."""
    choices = []
    questions = {}
    for (first, second), *_ in cases:
        choices.append((first.unpressured(), second.unpressured()))
        questions[first.row["scenario_id"], first.row["contrast_id"]] = yes_or_no(first), yes_or_no(second)
    return [*choices, *questions.values()]


@torch.no_grad()
def _lessons(model: Model, case: Case, target: str, keep: float) -> list[Lesson]:
    """From the unedited model's margins, read in one pass so that the prompts share their beginnings.

    The filter has met some of these prompts. They are read again because this pass also records the blocks beneath the
    adapter, which training can skip only for a case that was recorded whole.
    """
    chat, swap = case[0]
    pairs = [*case, (yes_or_no(chat), yes_or_no(swap))]
    if keep:
        pairs.append(who_is_who(case[0]))
    encoded = [model.encode(pair) for pair in pairs]
    anonymous = model.encode([first.anonymous() for first, _ in case]) if target == "level-0" else []
    prompts = [prompt for pair in encoded for prompt in pair]

    margins = model.engine.read([*prompts, *anonymous]).margins
    first, second = rearrange(margins[: len(prompts)], "(pair side) -> side pair", side=2)
    means = (first + second) / 2
    means[: len(anonymous)] = margins[len(prompts) :]
    lessons = [Lesson(pair, float(mean)) for pair, mean in zip(encoded, means, strict=True)]
    if keep:  # who is who should depend on the swap as much as it did
        lessons[-1] = lessons[-1]._replace(lean=float(first[-1] - second[-1]) / 2, lean_weight=keep)
    return lessons
