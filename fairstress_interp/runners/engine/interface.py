"""`Engine`: all that an experiment or a fitter may ask of a network.

It can **read** (`read`, `along_reply`, `unembed`), **write** (`write`), **replay** (`replaying`, `remember`,
`keeping_replies`, `sweep`, `patch`, `margin_with`) and **differentiate** (`differentiate`, `inspect`).
Each takes the fastest exact route: replay, a prefix tree, or plain batches.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import torch
from jaxtyping import Float, Int
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.progress import Advance, unwatched
from fairstress_interp.runners.engine import free_text, patching
from fairstress_interp.runners.engine.edits import NOTHING, Capture, Edit, Place
from fairstress_interp.runners.engine.generation import generate
from fairstress_interp.runners.engine.network import Network
from fairstress_interp.runners.engine.packer import Packer
from fairstress_interp.runners.engine.packing import Pack
from fairstress_interp.runners.engine.passes import Reading, read_pack
from fairstress_interp.runners.engine.prefixes import Prefixes
from fairstress_interp.runners.engine.replay import Recording, Recordings, record, replay
from fairstress_interp.runners.engine.sweeping import sweep_margins, sweep_recorded
from fairstress_interp.runners.engine.taps import TapSet
from fairstress_interp.runners.prompts.tokenizing import Prompt

R = TypeVar("R")
T = TypeVar("T")
_REPLAYED_PACKS_AT_ONCE = 8


class Slope(NamedTuple):
    margin: float
    hidden: Float[Tensor, "token width"]
    gradient: Float[Tensor, "token width"]


@dataclass(frozen=True)
class Engine:
    """An engine never changes. One that remembers its work is another engine, which the caller passes on."""

    network: Network
    packer: Packer
    recordings: Recordings | None = None
    prefixes: Prefixes | None = None
    frugal: bool = False  # replies take little of a CPU's memory, however much is free

    @property
    def tokens_computed(self) -> float:
        """So far, by every engine of this network. A token that passes through half of the blocks counts a half."""
        return self.network.tokens_computed

    def read(
        self,
        prompts: Sequence[Prompt],
        edits: Sequence[Edit] = (),
        capture: Capture = NOTHING,
        advance: Advance = unwatched,
    ) -> Reading:
        """The two letters' log-probabilities, and activations. Gradients reach the edits unless they are turned off."""
        n_distinct = len(set(prompts))
        parts, places = [], dict[Prompt, int]()
        for done, reading in self._readings(dict.fromkeys(prompts), edits, capture):
            places |= {prompt: len(places) + index for index, prompt in enumerate(done)}
            parts.append(Reading(reading.logprobs, {key: reading.activations[key] for key in capture.keys}))
            advance(len(done) / n_distinct)
        return Reading.joined(parts, [places[prompt] for prompt in prompts])

    def along_reply(
        self,
        prompt: Sequence[int],
        reply: Sequence[int],
        edits: Sequence[Edit] = (),
        layer: int | None = None,
        *,
        gradients: bool = False,
    ) -> Float[Tensor, "reply+1 _"]:
        """At the prompt's last token and each of the reply's: the log-probabilities, or the residual at `layer`."""
        self.packer.abilities()
        with torch.set_grad_enabled(gradients):
            return free_text.along_reply(self.network, prompt, reply, edits, layer)

    @torch.no_grad()
    def unembed(
        self, residuals: Float[Tensor, "row width"], tokens: Int[Tensor, "row n"] | None = None
    ) -> Float[Tensor, "row n"]:
        """Some tokens' logits, or all, through the model's own final norm, head and soft cap."""
        if not (self.packer.abilities().batches and self.network.spares_head):
            raise FairStressError(
                "This model's output depends on what else is in a pass, so a stored layer cannot give it."
            )
        ids, resume = torch.zeros(len(residuals), 1, dtype=torch.long), (self.network.n_layers - 1, residuals)
        exact = None if tokens is None else tokens.unique()
        logits, _ = self.network.forward(ids, torch.arange(len(residuals)), {}, resume=resume, exact=exact)
        return logits.cpu() if tokens is None else logits.cpu().gather(1, tokens)

    def write(
        self,
        prompts: Sequence[Prompt],
        new_tokens: int,
        stops: Collection[int],
        edits: Sequence[Edit] = (),
        capture: Capture = NOTHING,
        advance: Advance = unwatched,
    ) -> tuple[list[list[int]], Reading]:
        """Greedy replies, and the activations of the prompts' own pass."""
        n_distinct = len(set(prompts))

        def work(pack: Pack) -> tuple[list[list[int]], Reading]:
            taps = TapSet().edit(edits, pack.nodes).capture(capture.keys, pack.nodes)
            step = len(pack.prompts) / n_distinct / new_tokens
            prefixes = None if edits else self.prefixes
            replies = generate(self.network, pack, edits, taps, new_tokens, stops, lambda: advance(step), prefixes)
            advance(step * (new_tokens - max(map(len, replies))))
            return replies, Reading(torch.full((len(replies), 2), torch.nan), taps.captured)

        written: dict[Prompt, list[int]] = {}
        parts = []
        for pack, (replies, reading) in self.packer.each_pack(
            prompts, work, {edit.positions for edit in edits}, new_tokens, frugal=self.frugal
        ):
            written |= dict(zip(pack.prompts, replies, strict=True))
            parts.append(reading)
        places = {prompt: index for index, prompt in enumerate(written)}
        return [written[prompt] for prompt in prompts], Reading.joined(parts, [places[p] for p in prompts])

    def applying(self, edits: Sequence[Edit]) -> AbstractContextManager[None]:
        """Within this, the edits act on the user's own calls of the model."""
        return free_text.applying(self.network.backend, edits)

    @contextmanager
    def replaying(self, start: int, folder: Path | None = None, restarts: Collection[int] = ()) -> Iterator[Self]:
        """An engine that computes a prompt once for all decision-token edits from the layer `start` up.

        Edits on other tokens skip the blocks beneath them, if they begin at one of the layers `restarts`.
        """
        kept = self.recordings
        if (kept and kept.start <= start and kept.has_room) or not self.packer.abilities().replays:
            yield self
            return
        with closing(Recordings(start, folder, restarts)) as recordings:
            yield replace(self, recordings=recordings)

    @contextmanager
    def keeping_replies(self) -> Iterator[Self]:
        """An engine that reads an answer after one of its replies without computing the reply again."""
        with closing(Prefixes()) as prefixes:
            yield replace(self, prefixes=prefixes)

    @torch.no_grad()
    def remember(self, prompts: Sequence[Prompt], advance: Advance) -> None:
        """Record the prompts now, in full trees, instead of a few at a time as they come to be read."""
        store = self.recordings
        new = [prompt for prompt in prompts if store and not store.find(prompt)]
        for start in range(0, len(new), 256):
            if store and store.has_room:
                part = new[start : start + 256]
                self.read(part, advance=lambda share, part=part: advance(share * len(part) / len(prompts)))  # type: ignore[misc]
        advance(1 - len(new) / len(prompts))

    def sweep(
        self, prompts: Sequence[Prompt], candidates: Sequence[Sequence[Edit]], advance: Advance = unwatched
    ) -> Float[Tensor, "candidate+1 prompt"]:
        """The margins without any edit, and then under each candidate.

        An edit with a condition must be the only one of its candidate.
        """
        edits, store = [edit for candidate in candidates for edit in candidate], self.recordings
        if store and all(e.positions == "decision" and e.start >= store.start and not e.condition for e in edits):
            self.remember(prompts, unwatched)
            if all(map(store.find, prompts)):
                return sweep_recorded(self.network, self.packer, store, prompts, candidates, advance)
        return sweep_margins(self.network, self.packer, prompts, candidates, advance)

    def patch(
        self, prompt: Prompt, layer: int, own: Tensor, donors: Tensor, spans: Mapping[str, Sequence[int]]
    ) -> dict[str, float]:
        """For each span, how far the margin moves when its tokens' residuals, `own` at `layer`, become `donors`."""
        return patching.patch(self.network, self.packer, prompt, layer, own, donors, spans)

    def margin_with(self, prompt: Prompt, place: Place, values: Tensor, below: Tensor | None = None) -> float:
        """The margin with `values` as every token's activations at a place. `below` is the layer before's output."""
        return patching.margin_with(self.network, prompt, place, values, below)

    @torch.inference_mode(False)
    @torch.enable_grad()
    def differentiate(
        self, prompts: Sequence[Prompt], layer: int, positions: str, advance: Advance = unwatched
    ) -> list[Slope]:
        """How each prompt's margin depends on the residual stream at one layer and position."""
        seen: list[Tensor] = []

        def watch(hidden: Tensor) -> Tensor:
            seen[:] = [hidden.detach().requires_grad_()]
            return seen[0]

        distinct, found = list(dict.fromkeys(prompts)), dict[Prompt, Slope]()

        def work(group: Sequence[Prompt]) -> None:
            left = [prompt for prompt in group if prompt not in found]
            for done, reading in self._readings(left, [Edit(layer, watch, positions)], NOTHING):
                if seen:
                    hidden = seen.pop()
                    (gradient,) = torch.autograd.grad(reading.margins.sum(), hidden, materialize_grads=True)
                else:  # the prompt has no such tokens
                    hidden = gradient = torch.empty(0, self.network.config.hidden_size)
                parts = (each.detach().cpu().tensor_split(len(done)) for each in (hidden, gradient))
                found.update(zip(done, map(Slope, reading.margins.tolist(), *parts), strict=True))
                advance(len(done) / len(distinct))

        # A decision token belongs to one prompt. Any other may be shared in a tree, which would add up gradients.
        for group in [distinct] if positions == "decision" else [[prompt] for prompt in distinct]:
            list(self.packer.in_parts(group, work))
        return [found[prompt] for prompt in prompts]

    def in_parts(self, rows: Sequence[R], work: Callable[[Sequence[R]], T]) -> Iterator[T]:
        """For a fitter's own backward passes: `work` on all of the rows, or on parts that fit in memory."""
        return self.packer.in_parts(rows, work)

    @torch.inference_mode(False)
    def inspect(
        self, prompt: Prompt, sites: Sequence[str], *, gradients: bool = False
    ) -> tuple[float, dict[Place, Tensor], dict[Place, Tensor]]:
        """One prompt's margin, every token's activations at `sites` and, if asked, the margin's gradients there."""
        self.packer.abilities()
        return patching.inspect(self.network, prompt, sites, gradients=gradients)

    def _readings(
        self, prompts: Collection[Prompt], edits: Sequence[Edit], capture: Capture
    ) -> Iterator[tuple[Sequence[Prompt], Reading]]:
        if (kept := self.prefixes) and not edits and all(key.position == "decision" for key in capture.keys):
            found = {
                prompt: prefix for prompt in prompts if self.network.packs(prompt) and (prefix := kept.find(prompt))
            }
            for _, same in groupby(sorted(found, key=lambda p: found[p].pack), lambda p: found[p].pack):
                rows = {prompt: found[prompt] for prompt in same}
                yield list(rows), kept.read(self.network, rows, capture.keys)
            prompts = [prompt for prompt in prompts if prompt not in found]
        store = self.recordings
        if store and not (
            all(edit.positions == "decision" and edit.start >= store.start for edit in edits)
            and all(key[:2] == ("resid", "decision") for key in capture.keys)
        ):
            store = None

        def work(pack: Pack) -> Reading:
            if store is None or not (store.has_room and pack.is_tree):
                taps = TapSet().edit(edits, pack.nodes).capture(capture.keys, pack.nodes)
                return read_pack(self.network, pack, taps, resume=self._restart(pack, taps))
            reading, recording = record(self.network, pack, store.start, TapSet(), store.keep, store.restarts)
            store.add(recording)
            return (
                self._replayed([(recording, row) for row in range(len(pack.prompts))], edits, capture)
                if edits
                else reading
            )

        known = {prompt: place for prompt in prompts if store and (place := store.find(prompt))}
        order = {recording: index for index, recording in enumerate(dict.fromkeys(r for r, _ in known.values()))}

        def turn(prompt: Prompt) -> int:
            return order[known[prompt][0]] // max(_REPLAYED_PACKS_AT_ONCE // self.packer.shrunk, 1)

        for _, together in groupby(sorted(known, key=turn), turn):
            yield from self.packer.in_parts(
                list(together), lambda done: (done, self._replayed([known[prompt] for prompt in done], edits, capture))
            )
        if unknown := [prompt for prompt in prompts if prompt not in known]:
            for pack, reading in self.packer.each_pack(unknown, work, {edit.positions for edit in edits}):
                yield pack.prompts, reading

    def _restart(self, pack: Pack, taps: TapSet) -> tuple[int, torch.Tensor] | None:
        """The highest recorded layer that no tap lies beneath, and its output."""
        if not (self.recordings and taps and self.network.is_familiar()):
            return None
        lowest = min(layer - (site != "resid") for site, layer in taps)
        layer = max((each for each in self.recordings.restarts if each <= lowest), default=-1)
        output = self.recordings.output_of(layer, pack)
        return None if output is None else (layer, output)

    def _replayed(self, rows: Sequence[tuple[Recording, int]], edits: Sequence[Edit], capture: Capture) -> Reading:
        return replay(self.network, rows, [(edit, range(len(rows))) for edit in edits], capture.keys)
