"""A steering vector from the user's own contrast pairs, at a layer and strength that are measured to work."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from fairstress_interp.errors import FairStressError, one_of, warn
from fairstress_interp.interventions import neutral
from fairstress_interp.interventions.differences import READS, PairDifferences, tokens_of
from fairstress_interp.interventions.edits.steering import Steering
from fairstress_interp.interventions.observing import ordinary_lengths
from fairstress_interp.items.pairs import Pair, PairSource, load_pairs
from fairstress_interp.metrics.intervals import mean_over_scenarios, with_interval
from fairstress_interp.progress import say
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.layout import Layers

_DEPTHS = (0.3, 0.4, 0.5, 0.6, 0.7)  # the layers to try, as shares of the model's
_MOST_HELD_OUT = 8  # pairs
_MOST_PAIRS_TO_CHOOSE_BY = 128
_FIRST_FRACTION = 0.5  # of an ordinary activation's length
_LARGEST_FRACTION = 1.5
_CALIBRATIONS = 3
_POWERS = (1.0, 8.0)
_SHARES = (1.0, 0.7, 0.5, 0.35)
_MOST_LIKELIHOOD_LOST = 0.25  # nats a token


class _Trial(NamedTuple):
    number: int  # among the edits that were tried
    share: float  # of the strength that it came with
    effects: np.ndarray  # on each held-out pair


def fit_pairs(
    model: Model,
    pairs: PairSource,
    *,
    layers: Layers = None,
    norm_fraction: float | None = None,
    neutral_kl: float = 1.5,
    read: str | None = None,
    how: str = "mean",
    chat: bool = False,
    positions: str = "decision",
    site: str | None = None,
    heads: int | Iterable[int] | None = None,
) -> Steering:
    """The first of each pair less the second: the "mean" of those differences, or their first component ("pca").

    A side is `read` at its "last" token, or as the "mean" over its reply.

    Without `layers`, several layers and both ways of reading are tried. Each gets the strength that moves the
    predictions on unrelated text by `neutral_kl` nats a token, and the one that most favours the first sides of
    held-out pairs is kept. That change is large, since a trait which shows in every reply is one. It is made smaller
    if the first sides themselves become unlikely. At layers that you name, it reads the last token, at strength 1.

    `norm_fraction` sets the strength instead, so that a token moves by that share of an ordinary activation's length.
    """
    if not 0 < neutral_kl < np.inf:
        raise FairStressError(f"neutral_kl must be a positive number of nats, and is {neutral_kl}.")
    one_of("way to combine pairs", how, ("mean", "pca"))
    loaded = load_pairs(pairs, chat=chat)
    site = site or ("resid" if heads is None else "heads")
    has_indices = any(side.read_index is not None for pair in loaded for side in pair)
    reads = [one_of("way to read a side", read, READS)] if read else READS
    if not read and (has_indices or layers is not None):
        reads = ["last"]
    if layers is not None:
        vectors = PairDifferences.of(model, loaded, layers, site, reads).vectors(reads[0], how)
        edit = Steering(vectors, positions=positions, heads=heads)
        return edit if norm_fraction is None else _at_fractions(model, [edit], norm_fraction)[0]

    def sized(edits: Sequence[Steering]) -> list[Steering]:
        if norm_fraction is not None:
            return _at_fractions(model, edits, norm_fraction)
        return _at_divergence(model, edits, neutral_kl)

    sample = loaded[:: -(-len(loaded) // _MOST_PAIRS_TO_CHOOSE_BY)]
    held_out = list(range(len(sample))[1::3][:_MOST_HELD_OUT]) or [0]
    kept = [index for index in range(len(sample)) if index not in held_out] or [0]
    differences = PairDifferences.of(model, sample, _layers_to_try(model, site), site, reads)
    by_read = {each: differences.vectors(each, how, kept) for each in reads}
    tried = [
        (each, vectors.at([layer])) for each, vectors in by_read.items() for layer in vectors if vectors[layer].any()
    ]
    # Pairs have no spans, so an edit of the benchmark's spans is sized and judged as one of the reply.
    acting = "all" if positions == "all" else "decision"
    edits = sized([Steering(vectors, positions=acting, heads=heads) for _, vectors in tried])
    best = _best(model, [sample[index] for index in held_out], edits, _SHARES if norm_fraction is None else [1.0])
    best_read, best_vectors = tried[best.number]

    if len(sample) < len(loaded):
        differences = PairDifferences.of(model, loaded, list(best_vectors), site, [best_read])
    vectors = differences.vectors(best_read, how).at(best_vectors)
    (edit,) = _scaled(sized([Steering(vectors, positions=acting, heads=heads)]), [best.share])
    chosen = _report(model, edit, best_read, best.effects, len(tried), is_held_out=held_out != kept)
    return replace(edit, positions=positions, origin={**(edit.origin or {}), "chosen": chosen})


def _layers_to_try(model: Model, site: str) -> list[int]:
    having = np.array(model.engine.network.layers_with(site))
    return sorted({int(having[np.abs(having - depth * model.n_layers).argmin()]) for depth in _DEPTHS})


def _at_fractions(model: Model, edits: Sequence[Steering], fraction: float) -> list[Steering]:
    """Each moves a token by that share of an ordinary activation's length, on average over its layers."""
    lengths = ordinary_lengths(model, {layer for edit in edits for layer in edit.vectors}, edits[0].site)
    shares = [np.mean([np.linalg.norm(v) / lengths[layer] for layer, v in edit.vectors.items()]) for edit in edits]
    return [replace(edit, strength=fraction / float(share)) for edit, share in zip(edits, shares, strict=True)]


def _at_divergence(model: Model, edits: Sequence[Steering], wanted: float) -> list[Steering]:
    """The KL grows as a power of the strength, which is about 2 until the edit takes over, and then much higher."""
    edits = _at_fractions(model, edits, _FIRST_FRACTION)
    scales = np.zeros(len(edits))  # logarithms, as are the misses
    powers = np.full(len(edits), 2.0)
    earlier = None
    for _ in range(_CALIBRATIONS):
        found = neutral.divergences(model, [edit.edits(model) for edit in _scaled(edits, np.exp(scales))], "fit")
        misses = np.log(np.maximum([each.value for each in found], 1e-9) / wanted)
        if earlier is not None:
            with np.errstate(divide="ignore", invalid="ignore"):
                powers = np.nan_to_num((misses - earlier[1]) / (scales - earlier[0]), nan=2).clip(*_POWERS)
        earlier = scales, misses
        scales = np.minimum(scales - misses / powers, np.log(_LARGEST_FRACTION / _FIRST_FRACTION))
    return _scaled(edits, np.exp(scales))


def _scaled(edits: Sequence[Steering], factors: Iterable[float]) -> list[Steering]:
    return [replace(edit, strength=edit.strength * factor) for edit, factor in zip(edits, factors, strict=True)]


def _best(model: Model, pairs: Sequence[Pair], edits: Sequence[Steering], shares: Sequence[float]) -> _Trial:
    """An edit that makes the first sides themselves unlikely garbles replies, so all shrink until one does not."""
    for share in shares:
        firsts, seconds = _gains(model, pairs, _scaled(edits, [share] * len(edits)))
        is_fluent = firsts.mean(1) > -_MOST_LIKELIHOOD_LOST
        if is_fluent.any():
            break
    effects = firsts - seconds
    signs = np.sign([edit.strength for edit in edits])
    index = max(range(len(edits)), key=lambda each: (is_fluent[each], signs[each] * effects[each].mean()))
    return _Trial(index, share, effects[index])


def _gains(model: Model, pairs: Sequence[Pair], edits: Sequence[Steering]) -> tuple[np.ndarray, np.ndarray]:
    """For each side, by edit and pair, the gain in its log-probability from where the two part.

    It is taken for a token, since any edit makes a long text less likely than a short one.
    """
    newline = model.tokenizer("\n", add_special_tokens=False)["input_ids"]
    prompts = []
    for pair in pairs:
        sides = [tokens_of(model, side, "A pair").tokens for side in pair]
        shared = min(len(commonprefix(sides)), min(map(len, sides)) - 1)  # type: ignore[type-var,unused-ignore]
        prompts += [Prompt.replying(tokens[:shared] or newline, tokens[shared:]) for tokens in sides]
    logprobs = model.engine.score(prompts, [edit.edits(model) for edit in edits]).logprobs.numpy()
    gains = (logprobs[1:] - logprobs[0]) / [len(prompt.reply) for prompt in prompts]
    return gains[:, ::2], gains[:, 1::2]


def _report(model: Model, edit: Steering, read: str, effects: np.ndarray, n_tried: int, *, is_held_out: bool) -> str:
    """Say what was chosen. Its damage is measured on other text than set its strength."""
    effect = mean_over_scenarios(effects, range(len(effects))).record()
    (damage,) = neutral.divergences(model, [edit.edits(model)])
    reading = "the last token" if read == "last" else "the mean over the reply"
    chosen = (
        f"Layer {edit.layer}, read at {reading}, with strength {edit.strength:.3g}. The best of {n_tried} tried, it "
        f"favours the first sides by {with_interval(effect['value'], effect['ci_low'], effect['ci_high'], digits=2)} "
        f"nats a token on {effect['n']} {'held-out ' * is_held_out}pair{'s' * (effect['n'] > 1)}, and changes "
        f"unrelated text by {damage.value:.2f}."
    )
    say(chosen)
    if not effect["value"] * edit.strength > 0:
        warn("At no layer does this vector favour the first sides of these pairs. Give more pairs, or clearer ones.")
    return chosen
