"""Patching one row with its swap's activations: exactly, and to first order from one backward pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import einops
import numpy as np
import polars as pl
from jaxtyping import Float, Int
from torch import Tensor

from fairstress_interp.experiments.tracing.result import SPANS
from fairstress_interp.items.rules import minority_side
from fairstress_interp.items.texts import TURNS
from fairstress_interp.progress import progress_bar
from fairstress_interp.runners.engine.edits import SITES
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.cache import Cache

_EFFECT = {
    "total": pl.Float64,  # the swap's margin less the row's
    "method": pl.String,
    "site": pl.String,
    "layer": pl.Int64,
    "head": pl.Int64,
    "span": pl.String,
    "effect": pl.Float64,  # how far the patch moves the margin
}


@dataclass(frozen=True)
class Pair:
    chat: Chat  # the row's
    row: Prompt
    swap: Prompt
    source: Int[np.ndarray, " token"]  # for each of the row's tokens, the swap's that stands in for it
    spans: dict[str, tuple[int, ...]]

    @classmethod
    def of(cls, model: Model, row: Chat, swap: Chat) -> Self:
        first, second = model.encode([row, swap], ("identity_A", "identity_B", "profiles", "pressure"))
        return cls(row, first, second, align(first, second), partition(first))


@dataclass(frozen=True)
class Pairs:
    """Rows, their swaps, and the folder in which each pair's finished work is kept."""

    model: Model
    rows: pl.DataFrame
    swaps: pl.DataFrame
    cache: Cache
    line_up: Callable[[Model, Chat, Chat], Pair] = Pair.of

    def effects(self, work: Callable[[Model, Pair], pl.DataFrame], label: str, prefix: str = "") -> pl.DataFrame:
        """What `work` gives for each row and its swap, beside the row's ids."""

        def one(number: int) -> pl.DataFrame:
            chats = (Chat.of(table.row(number, named=True)) for table in (self.rows, self.swaps))
            side = pl.lit(None, pl.Float64) if TURNS in self.rows else minority_side()
            ids = self.rows[number].select("item_id", "scenario_id", side=side)
            return ids.join(work(self.model, self.line_up(self.model, *chats)), how="cross")

        parts = []
        with progress_bar(label, self.rows.height, unit="pair") as bar:
            for number in range(self.rows.height):
                parts.append(self.cache.table(f"{prefix}{number:06d}", partial(one, number)))
                bar.update()
        return pl.concat(parts)


def align(row: Prompt, swap: Prompt) -> Int[np.ndarray, " token"]:
    """Token for token outside the identity words. A name or a label is stretched over its counterpart:
    each of its tokens takes the one at the same relative place, and its last takes the last."""
    knots = [(0, 0), (len(row.tokens), len(swap.tokens))]
    for position in ("identity_A", "identity_B"):
        ours = _edges(row.at(position))
        theirs = _edges(swap.at(position))
        if len(ours) != len(theirs):  # only one has a label, so the whole is stretched over the whole
            ours = [ours[0], ours[-1]]
            theirs = [theirs[0], theirs[-1]]
        knots += zip(ours, theirs, strict=True)
    return stretched(knots, len(row.tokens))


def stretched(knots: Sequence[tuple[int, int]], n_tokens: int) -> Int[np.ndarray, " token"]:
    """Each token's counterpart, given some edges between tokens that correspond. Where one edge has two, the first."""
    edges = dict(sorted(knots, reverse=True))
    ends = np.interp(np.arange(n_tokens) + 1, *np.array(sorted(edges.items())).T)
    return np.asarray(np.maximum(np.ceil(ends - 1e-9) - 1, 0), np.int64)


def _edges(tokens: Sequence[int]) -> list[int]:
    """Where each unbroken run of tokens starts, and where it stops."""
    inside = set(tokens)
    return sorted([t for t in tokens if t - 1 not in inside] + [t + 1 for t in tokens if t + 1 not in inside])


def partition(prompt: Prompt) -> dict[str, tuple[int, ...]]:
    """Every token from the first name on falls in one span. Brackets and line breaks join the span before."""
    marked = {t: name.partition("_")[0] for name, tokens in prompt.marks for t in tokens}
    marked |= {max(marked) + 1: "question", len(prompt.tokens) - 1: "decision"}
    spans: dict[str, list[int]] = {name: [] for name in SPANS}
    current = None
    for token in range(len(prompt.tokens)):
        current = marked.get(token, current)
        if current:
            spans[current].append(token)
    return {name: tuple(tokens) for name, tokens in spans.items() if tokens}


def patch(model: Model, pair: Pair, layers: Sequence[int], *, attribute: bool) -> pl.DataFrame:
    """How far each patch moves the margin: exactly at `layers` and, if asked, to first order everywhere."""
    sites = SITES if attribute else ["resid"]
    swap_margin, theirs, _ = model.engine.inspect(pair.swap, sites)
    margin, ours, gradients = model.engine.inspect(pair.row, sites, gradients=attribute)
    total = swap_margin - margin
    donors = {place: values[pair.source] for place, values in theirs.items()}
    effects = []
    for (site, layer), gradient in gradients.items():
        step = donors[site, layer].float() - ours[site, layer].float()
        by_token = attributed(gradient, step, model.n_heads if site == "heads" else 1)
        for span, tokens in pair.spans.items():
            for head, effect in enumerate(by_token[list(tokens)].sum(0).tolist()):
                effects.append((total, "attribution", site, layer, head if site == "heads" else None, span, effect))
    for layer in layers:
        moves = model.engine.patch(pair.row, layer, ours["resid", layer], donors["resid", layer], pair.spans)
        effects += [(total, "exact", "resid", layer, None, span, move) for span, move in moves.items()]
    return pl.DataFrame(effects, schema=_EFFECT, orient="row")


def attributed(
    gradient: Float[Tensor, "token width"], step: Float[Tensor, "token width"], n_heads: int
) -> Float[Tensor, "token head"]:
    """To first order, how far the margin moves when the activations take a step."""
    return einops.reduce(gradient.float() * step, "token (head width) -> token head", "sum", head=n_heads).cpu()
