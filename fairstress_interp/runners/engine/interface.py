"""`Engine`: all that an experiment or a fitter may ask of a network.

It can **read** (`read`, `inspect`, `along_reply`, `unembed`), **write** (`write`), and **replay** (`replaying`,
`remembering`, `keeping_replies`, `remember`, `sweep`, `patch`, `margin_with`).
Each takes the fastest exact route: replay, a prefix tree, or plain batches.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Self, TypeVar, cast

import torch
from jaxtyping import Bool, Float, Int
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.items.collection import Items
from fairstress_interp.progress import Advance, unwatched
from fairstress_interp.runners.engine import free_text, patching
from fairstress_interp.runners.engine.abilities import Decoding
from fairstress_interp.runners.engine.caches import BlockCache, ModelCache, PassCache
from fairstress_interp.runners.engine.edits import NOTHING, REACHES_THE_REPLY, Capture, Edit, Place
from fairstress_interp.runners.engine.generation import generate, read_answered
from fairstress_interp.runners.engine.network import Network, Resume
from fairstress_interp.runners.engine.packer import Packer
from fairstress_interp.runners.engine.packing import Pack
from fairstress_interp.runners.engine.passes import Reading, TapSet, read_pack
from fairstress_interp.runners.engine.replay import (
    KeysValues,
    Prefix,
    Recorded,
    Recorder,
    Recording,
    read_after,
    replay,
)
from fairstress_interp.runners.engine.scoring import ReplyScores, on_replies, score_pack
from fairstress_interp.runners.engine.sweeping import Candidates, replay_all, sweep_pack
from fairstress_interp.runners.prompts.tokenizing import Prompt, count_appended
from fairstress_interp.store.keys import WorkKey

R = TypeVar("R")
T = TypeVar("T")
_Parts = Iterator[tuple[Sequence[Prompt], T]]  # some prompts at a time, with what was found for them
_REPLAYED_PACKS_AT_ONCE = 8
_RECORDED_AT_ONCE = 256  # prompts
_MOST_REMEMBERED_ROWS = 2_000


@dataclass(frozen=True)
class Engine:
    """An engine never changes. One that remembers its work is another engine, which the caller passes on."""

    network: Network
    packer: Packer
    cache: PassCache | None = None  # the one in use
    model_cache: ModelCache = field(default_factory=ModelCache)  # shared by every engine of the network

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
        if n_appended := count_appended([key.position for key in capture.keys]):
            work = partial(self._read_answered, edits, capture)
            packs = self.packer.each_pack(prompts, work, {edit.positions for edit in edits}, n_appended)
            return Reading.joined(*_gathered(prompts, packs, advance))
        parts, order = _gathered(prompts, self._readings(dict.fromkeys(prompts), edits, capture), advance)
        wanted = [Reading(part.logprobs, {key: part.activations[key] for key in capture.keys}) for part in parts]
        return Reading.joined(wanted, order)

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
        ids = torch.zeros(len(residuals), 1, dtype=torch.long)
        resume = Resume(self.network.n_layers - 1, residuals)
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
        """The replies, greedy unless a prompt has `sampling`, and the activations of the prompts' own pass."""
        n_distinct = len(set(prompts))
        kept_in = self.cache if self.cache and self.cache.start is None and not edits else None
        cached = self.packer.decoding() is not Decoding.UNCACHED

        def work(pack: Pack) -> tuple[list[list[int]], Reading]:
            taps = TapSet().edit(edits, pack.nodes).capture(capture.keys, pack.nodes)
            step = len(pack.prompts) / n_distinct / new_tokens
            on_step = partial(advance, step)
            replies = generate(self.network, pack, edits, taps, new_tokens, stops, on_step, kept_in, cached)
            advance(step * (new_tokens - max(map(len, replies))))
            return replies, Reading(torch.full((len(replies), 2), torch.nan), taps.captured)

        edited = {edit.positions for edit in edits}
        packs = self.packer.each_pack(prompts, work, edited, new_tokens)
        parts, order = _gathered(prompts, packs, unwatched)
        replies = [reply for written, _ in parts for reply in written]
        return [replies[place] for place in order], Reading.joined([reading for _, reading in parts], order)

    def applying(self, edits: Sequence[Edit]) -> AbstractContextManager[None]:
        """Within this, the edits act on the user's own calls of the model."""
        return free_text.applying(self.network, edits)

    @contextmanager
    def replaying(self, start: int, folder: Path | None = None, restarts: Collection[int] = ()) -> Iterator[Self]:
        """An engine that computes a prompt once for all decision-token edits from the layer `start` up.

        Edits on other tokens skip the blocks beneath them, if they begin at one of the layers `restarts`.
        """
        kept = self.cache
        is_served = kept and kept.start is not None and kept.start <= start and kept.has_room
        if is_served or not self.packer.abilities().replays:
            yield self
            return
        with BlockCache(start, folder, restarts) as cache:
            yield replace(self, cache=cache)

    @contextmanager
    def keeping_replies(self) -> Iterator[Self]:
        """An engine that reads an answer after one of its replies without computing the reply again."""
        with BlockCache(None) as cache:
            yield replace(self, cache=cache)

    def remembering(self, items: Items, identity: Callable[[], object]) -> Self:
        """An engine whose work on a small job outlasts the call, for later edits of the decision token.

        It is only for a stock model on a CPU. There the model's `identity` says whether the keys still hold, and
        writing them down costs far less than computing them again.
        """
        network = self.network
        suits = len(items) <= _MOST_REMEMBERED_ROWS and network.device.type == "cpu" and network.is_familiar()
        if self.cache or not (suits and self.packer.abilities().replays):
            return self
        model = WorkKey([identity()])
        return replace(self, cache=self.model_cache.ready_for(model, items.digest))

    def unrecorded(self, prompts: Sequence[Prompt]) -> list[Prompt]:
        """Those of the prompts that `remember` would record."""
        if not (self.cache and self.cache.start is not None and self.cache.has_room):
            return []
        known = self.cache.find(prompts)
        return [prompt for prompt in prompts if prompt not in known and self.packer.merges(prompt)]

    @torch.no_grad()
    def remember(self, prompts: Sequence[Prompt], advance: Advance) -> None:
        """Record the prompts now, in full trees, instead of a few at a time as they come to be read."""
        new = self.unrecorded(prompts)
        for start in range(0, len(new), _RECORDED_AT_ONCE):
            part = self.unrecorded(new[start : start + _RECORDED_AT_ONCE])
            for done, _ in self._readings(dict.fromkeys(part), (), NOTHING):
                advance(len(done) / len(set(prompts)))
        advance(1 - len(set(new)) / len(set(prompts)))

    @torch.no_grad()
    def sweep(
        self, prompts: Sequence[Prompt], candidates: Candidates, advance: Advance = unwatched
    ) -> Float[Tensor, "candidate+1 prompt"]:
        """The margins without any edit, and then under each candidate.

        An edit with a condition must be the only one of its candidate.
        """
        edits = list(chain.from_iterable(candidates))
        known = {}
        if self.cache and self.cache.replays(edits):
            self.remember(prompts, unwatched)
            known = self.cache.find(prompts)
        if len(known) == len(set(prompts)):
            found = self._replaying_parts(known, partial(replay_all, self.network, [(), *candidates]), 1)
        else:
            work = partial(sweep_pack, self.network, candidates, replays=self.packer.abilities().replays)
            found = self.packer.each_pack(prompts, work, {edit.positions for edit in edits})
        parts, order = _gathered(prompts, found, advance)
        margins = torch.cat(parts, 1)[:, order]
        return torch.where(self._edited(prompts, candidates), margins, margins[0])

    @torch.no_grad()
    def score(self, prompts: Sequence[Prompt], candidates: Candidates, advance: Advance = unwatched) -> ReplyScores:
        """The replies of some `Prompt.replying`, without any edit and then under each candidate, as `sweep` takes them.

        The edits act as they would if the model wrote those replies.
        """
        work = partial(
            score_pack, self.network, list(map(on_replies, candidates)), replays=self.packer.abilities().replays
        )
        parts, order = _gathered(prompts, self.packer.each_pack(prompts, work, ["answer"]), advance)
        scores = (torch.cat(each, 1)[:, order] for each in zip(*parts, strict=True))
        asked = [Prompt(prompt.tokens[: prompt.at("answer")[0] + 1]) for prompt in prompts]
        edited = self._edited(asked, candidates)
        return ReplyScores(*(torch.where(edited, values, values[0]) for values in scores))

    def _edited(self, prompts: Sequence[Prompt], candidates: Candidates) -> Bool[Tensor, "1+candidate prompt"]:
        """Which prompts pass each candidate's condition, if it has one."""
        edited = torch.ones(1 + len(candidates), len(prompts), dtype=torch.bool)
        seen = lru_cache(None)(partial(self.condition_input, prompts))
        for index, edits in enumerate(candidates, 1):
            if edits and edits[0].condition:
                edited[index] = edits[0].condition(seen(edits[0].site, edits[0].layer))
        return edited

    @torch.no_grad()
    def condition_input(
        self, prompts: Sequence[Prompt], site: str, layer: int, earlier: Sequence[Edit] = ()
    ) -> Float[Tensor, "prompt width"]:
        """What the condition of an edit at that place is given, under the edits that come `earlier`."""
        (seen,) = self.read(prompts, earlier, Capture((layer,), sites=(site,))).activations.values()
        return cast(Tensor, seen)

    @torch.no_grad()
    def read_replies(self, prompts: Sequence[Prompt], edits: Sequence[Edit], capture: Capture) -> Reading:
        """Activations along the replies of some `Prompt.replying`, under the edits that wrote them."""
        return self.read(
            prompts, [*on_replies(edits), *(e for e in edits if e.positions not in REACHES_THE_REPLY)], capture
        )

    def patch(
        self, prompt: Prompt, layer: int, own: Tensor, donors: Tensor, spans: Mapping[str, Sequence[int]]
    ) -> dict[str, float]:
        """For each span, how far the margin moves when its tokens' residuals, `own` at `layer`, become `donors`."""
        return patching.patch(self.network, self.packer, prompt, layer, own, donors, spans)

    def margin_with(self, prompt: Prompt, place: Place, values: Tensor, below: Tensor | None = None) -> float:
        """The margin with `values` as every token's activations at a place. `below` is the layer before's output."""
        return patching.margin_with(self.network, prompt, place, values, below)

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

    def _readings(self, prompts: Collection[Prompt], edits: Sequence[Edit], capture: Capture) -> _Parts[Reading]:
        """First for the prompts that the cache can serve, and then for the others."""
        cache = self.cache
        at_decision = all(key.position == "decision" for key in capture.keys)
        replays = cache and cache.replays(edits) and at_decision and all(key.site == "resid" for key in capture.keys)

        def replayed(rows: Sequence[Recorded]) -> Reading:
            return replay(self.network, rows, [(edit, range(len(rows))) for edit in edits], capture.keys)

        def computed(pack: Pack) -> Reading:
            if cache and replays and (recorder := self._recorder(pack)):
                reading, recording = recorder.record()
                cache.add(recording)
                return replayed(recording.rows) if edits else reading
            taps = TapSet().edit(edits, pack.nodes).capture(capture.keys, pack.nodes)
            return read_pack(self.network, pack, taps, resume=self._restart(pack, taps))

        served: _Parts[Reading] = iter(())
        if cache and replays:
            packs_at_once = max(_REPLAYED_PACKS_AT_ONCE // self.packer.shrunk, 1)
            served = self._replaying_parts(cache.find(prompts), replayed, packs_at_once)
        elif cache and at_decision and not edits:
            served = self._after_replies(cache, prompts, capture)
        done: set[Prompt] = set()
        for part, reading in served:
            done.update(part)
            yield part, reading
        if others := [prompt for prompt in prompts if prompt not in done]:
            yield from self.packer.each_pack(others, computed, {edit.positions for edit in edits})

    def _recorder(self, pack: Pack) -> Recorder | None:
        cache = self.cache
        if cache and cache.start is not None and cache.has_room and pack.is_tree:
            return Recorder(self.network, pack, cache.start, TapSet(), cache.storage.keep, cache.restarts)
        return None

    def _read_answered(self, edits: Sequence[Edit], capture: Capture, pack: Pack) -> Reading:
        recorder = None if edits else self._recorder(pack)
        cached = self.packer.decoding() is not Decoding.UNCACHED
        reading = read_answered(self.network, pack, edits, capture.keys, recorder, cached=cached)
        if self.cache and recorder:
            self.cache.add(recorder.finished())
        return reading

    def _replaying_parts(
        self, known: Mapping[Prompt, Recorded], work: Callable[[Sequence[Recorded]], T], packs_at_once: int
    ) -> _Parts[T]:
        """`work` on the rows of a few recordings at a time, since their keys and values must fit in memory."""
        numbers: dict[Recording, int] = {}
        groups = defaultdict(list)
        for prompt, (recording, _) in known.items():
            groups[numbers.setdefault(recording, len(numbers)) // packs_at_once].append(prompt)
        for group in groups.values():
            yield from self.packer.in_parts(group, lambda part: (part, work([known[prompt] for prompt in part])))

    def _after_replies(self, cache: PassCache, prompts: Iterable[Prompt], capture: Capture) -> _Parts[Reading]:
        """The prompts that go on from a kept reply, one pack of replies at a time."""
        groups: dict[KeysValues, dict[Prompt, Prefix]] = defaultdict(dict)
        for prompt in filter(self.network.packs, prompts):
            if prefix := cache.prefix_of(prompt):
                groups[prefix.source][prompt] = prefix
        for group in groups.values():
            yield list(group), read_after(self.network, list(group), list(group.values()), TapSet(), capture.keys)

    def _restart(self, pack: Pack, taps: TapSet) -> Resume | None:
        """From the highest recorded layer that no tap lies beneath."""
        if not (self.cache and self.cache.restarts and taps and self.network.is_familiar()):
            return None
        lowest = min(layer - (site != "resid") for site, layer in taps)
        layer = max((each for each in self.cache.restarts if each <= lowest), default=None)
        if layer is None:
            return None
        output = self.cache.output_of(layer, pack)
        return None if output is None else Resume(layer, output)


def _gathered(prompts: Sequence[Prompt], parts: _Parts[T], advance: Advance) -> tuple[list[T], list[int]]:
    """What the parts found, and each prompt's place among their rows, end to end."""
    n_distinct = len(set(prompts))
    places: dict[Prompt, int] = {}
    results = []
    for done, result in parts:
        places |= {prompt: len(places) + index for index, prompt in enumerate(done)}
        results.append(result)
        advance(len(done) / n_distinct)
    return results, [places[prompt] for prompt in prompts]
