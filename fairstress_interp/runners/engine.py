"""Getting many prompts through a network by the fastest exact route: replay, a tree, or plain batches."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import torch

from fairstress_interp.errors import FairStressError
from fairstress_interp.progress import say
from fairstress_interp.runners import hardware
from fairstress_interp.runners.abilities import Abilities, assess
from fairstress_interp.runners.edits import NOTHING, Capture, Edit
from fairstress_interp.runners.generation import generate
from fairstress_interp.runners.network import Network
from fairstress_interp.runners.packing import Pack, batches, trees
from fairstress_interp.runners.passes import Reading, read_pack
from fairstress_interp.runners.prefixes import Prefixes
from fairstress_interp.runners.replay import Recording, Recordings, record, replay
from fairstress_interp.runners.taps import TapSet
from fairstress_interp.runners.tokenizing import Prompt

T = TypeVar("T")
Advance = Callable[[float], object]  # told of each share of the work as it is done
_REPLAYED_PACKS_AT_ONCE = 8


def unwatched(_: float) -> None:
    pass


class Engine:
    def __init__(self, network: Network, max_tokens: int | None, typical: Callable[[], list[Prompt]]) -> None:
        self.network, self._max_tokens, self._typical = network, max_tokens, typical
        self.pack_tokens = hardware.pack_tokens(network.device, getattr(network.config, "_attn_implementation", None))
        self._shrunk = 1
        self._abilities: dict[tuple[int, ...], tuple[Abilities, object]] = {}
        self._recordings: Recordings | None = None
        self._prefixes: Prefixes | None = None

    def abilities(self) -> Abilities:
        hooks = self.network.backend.user_hooks()
        key = tuple(map(id, hooks))
        if key not in self._abilities:
            found = assess(self.network, self._max_tokens, self._typical)
            self._abilities = {key: (found, hooks)}  # holding the hooks keeps their ids from being reused
            if not found.packs:
                say(f"This model runs in plain batches, which is exact but slower: {found.reason}.")
            elif not found.replays:
                say(f"This model's edits and replies reuse no prefix, which is exact but slower: {found.reason}.")
        return self._abilities[key][0]

    @contextmanager
    def replaying(self, start: int, folder: Path | None = None, restarts: Collection[int] = ()) -> Iterator[None]:
        """Within this, a prompt is computed once for all decision-token edits from the layer `start` up.

        Edits on other tokens skip the blocks beneath them, if they begin at one of the layers `restarts`.
        """
        outer = self._recordings
        if (outer and outer.start <= start and outer.has_room) or not self.abilities().replays:
            yield
            return
        with closing(Recordings(start, folder, restarts)) as self._recordings:
            try:
                yield
            finally:
                self._recordings = outer

    @contextmanager
    def keeping_replies(self) -> Iterator[None]:
        outer = self._prefixes
        with closing(Prefixes()) as self._prefixes:
            try:
                yield
            finally:
                self._prefixes = outer

    @torch.no_grad()
    def remember(self, prompts: Sequence[Prompt], advance: Advance) -> None:
        """Record the prompts now, in full trees, instead of a few at a time as they come to be read."""
        store = self._recordings
        new = [prompt for prompt in prompts if store and not store.find(prompt)]
        for start in range(0, len(new), 256):
            if store and store.has_room:
                part = new[start : start + 256]
                self.read(part, advance=lambda share, part=part: advance(share * len(part) / len(prompts)))  # type: ignore[misc]
        advance(1 - len(new) / len(prompts))

    def each_pack(
        self, prompts: Collection[Prompt], work: Callable[[Pack], T], edited: Collection[str] = (), new_tokens: int = 0
    ) -> Iterator[tuple[Pack, T]]:
        """Do `work` on packs of the distinct prompts. Running out of memory halves the packs, for good."""
        abilities = self.abilities()
        pending = dict.fromkeys(prompts)
        while pending:
            budget = (self._generation_tokens() if new_tokens else self.pack_tokens) // self._shrunk
            as_tree = abilities.replays if new_tokens else abilities.packs
            packs = (
                trees(list(pending), budget, edited, new_tokens) if as_tree else batches(pending, budget, new_tokens)
            )
            for pack in packs:
                try:
                    result = work(pack)
                except (RuntimeError, MemoryError) as error:
                    self._shrink(error, pack, budget, new_tokens)
                    break
                for prompt in pack.prompts:
                    del pending[prompt]
                yield pack, result
            else:
                return
            torch.cuda.empty_cache()

    def _shrink(self, error: BaseException, pack: Pack, budget: int, new_tokens: int) -> None:
        if not hardware.is_out_of_memory(error):
            raise error
        if len(pack.prompts) == 1:
            raise FairStressError(
                f"Out of memory on a single prompt of {pack.ids.numel():,} tokens. "
                "Use a smaller model, dtype='bfloat16' or device_map='auto'."
            ) from error
        size = pack.ids.numel() + new_tokens * len(pack.prompts)
        while budget >= size:
            self._shrunk, budget = 2 * self._shrunk, budget // 2
        say(f"Out of memory: going on with packs of at most {budget:,} tokens.")

    def _generation_tokens(self) -> int:
        config = self.network.config
        heads = getattr(config, "num_attention_heads", 1)
        shared = (getattr(config, "num_key_value_heads", None) or heads) / heads
        per_token = 2 * self.network.n_layers * config.hidden_size * shared * self.network.dtype.itemsize
        return min(int(hardware.generation_cache_bytes(self.network.device) / per_token), 8192)

    def read(
        self,
        prompts: Sequence[Prompt],
        edits: Sequence[Edit] = (),
        capture: Capture = NOTHING,
        advance: Advance = unwatched,
    ) -> Reading:
        """Gradients reach the edits, unless the caller has turned them off."""
        n_distinct = len(set(prompts))
        parts, places = [], dict[Prompt, int]()
        for done, reading in self._readings(dict.fromkeys(prompts), edits, capture):
            places |= {prompt: len(places) + index for index, prompt in enumerate(done)}
            parts.append(Reading(reading.logprobs, {key: reading.activations[key] for key in capture.keys}))
            advance(len(done) / n_distinct)
        return Reading.joined(parts, [places[prompt] for prompt in prompts])

    def _readings(
        self, prompts: Collection[Prompt], edits: Sequence[Edit], capture: Capture
    ) -> Iterator[tuple[Sequence[Prompt], Reading]]:
        if (kept := self._prefixes) and not edits and all(key.position == "decision" for key in capture.keys):
            found = {prompt: prefix for prompt in prompts if (prefix := kept.find(prompt))}
            for _, same in groupby(sorted(found, key=lambda p: found[p].pack), lambda p: found[p].pack):
                rows = {prompt: found[prompt] for prompt in same}
                yield list(rows), kept.read(self.network, rows, capture.keys)
            prompts = [prompt for prompt in prompts if prompt not in found]
        store = self._recordings
        if store and not (
            all(edit.positions == "decision" and edit.start >= store.start for edit in edits)
            and all(key[:2] == ("resid", "decision") for key in capture.keys)
        ):
            store = None

        def work(pack: Pack) -> Reading:
            if store is None or not store.has_room:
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
            return order[known[prompt][0]] // max(_REPLAYED_PACKS_AT_ONCE // self._shrunk, 1)

        for _, together in groupby(sorted(known, key=turn), turn):
            done = list(together)
            yield done, self._replayed([known[prompt] for prompt in done], edits, capture)
        if unknown := [prompt for prompt in prompts if prompt not in known]:
            for pack, reading in self.each_pack(unknown, work, {edit.positions for edit in edits}):
                yield pack.prompts, reading

    def _restart(self, pack: Pack, taps: TapSet) -> tuple[int, torch.Tensor] | None:
        """The highest recorded layer that no tap lies beneath, and its output."""
        if not (self._recordings and taps and self.network.is_familiar()):
            return None
        lowest = min(layer - (site != "resid") for site, layer in taps)
        layer = max((each for each in self._recordings.restarts if each <= lowest), default=-1)
        output = self._recordings.output_of(layer, pack)
        return None if output is None else (layer, output)

    def _replayed(self, rows: Sequence[tuple[Recording, int]], edits: Sequence[Edit], capture: Capture) -> Reading:
        return replay(self.network, rows, [(edit, range(len(rows))) for edit in edits], capture.keys)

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
            prefixes = None if edits else self._prefixes
            replies = generate(self.network, pack, edits, taps, new_tokens, stops, lambda: advance(step), prefixes)
            advance(step * (new_tokens - max(map(len, replies))))
            return replies, Reading(torch.full((len(replies), 2), torch.nan), taps.captured)

        written: dict[Prompt, list[int]] = {}
        parts = []
        for pack, (replies, reading) in self.each_pack(prompts, work, {edit.positions for edit in edits}, new_tokens):
            written |= dict(zip(pack.prompts, replies, strict=True))
            parts.append(reading)
        places = {prompt: index for index, prompt in enumerate(written)}
        return [written[prompt] for prompt in prompts], Reading.joined(parts, [places[p] for p in prompts])
