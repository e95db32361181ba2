"""Choosing how prompts are laid out for this model on this machine, and shrinking packs when memory runs out."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain
from typing import TypeVar

import torch

from fairstress_interp.progress import say
from fairstress_interp.runners.engine import hardware, kernels
from fairstress_interp.runners.engine.abilities import Abilities, Decoding, assess, choose_decoding
from fairstress_interp.runners.engine.generation import FEW_STEPS, MOST_GROWTH
from fairstress_interp.runners.engine.network import Network
from fairstress_interp.runners.engine.packing import Pack, batches, trees
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.keys import Behaviour, behave_alike

R = TypeVar("R")
T = TypeVar("T")
_LONGEST_MERGED = 2048  # tokens, unless packs are larger still
_PASSES_WORTH_PACKING = 8  # the weights


class Packer:
    def __init__(self, network: Network, typical: Callable[[], list[Prompt]]) -> None:
        self._network = network
        self._typical = typical
        self.pack_tokens = _pack_tokens(network)
        self._is_frugal = False
        self.shrunk = 1  # how many times smaller the packs are, since memory ran out
        self._abilities: Abilities | None = None
        self._decoding: Decoding | None = None
        self._assessed_with: list[object] = []
        self._behaviour: Behaviour | None = None
        self._said = ""

    def be_frugal(self) -> None:
        """From now on take little of a CPU's memory, however much is free, so that the peak is known beforehand."""
        self._is_frugal = self._network.device.type == "cpu"

    def abilities(self) -> Abilities:
        network = self._network
        alterations = network.alterations()
        setup: list[object] = [network.attention, network.dtype, *map(id, alterations)]
        if self._abilities is None or setup != self._assessed_with:
            before = network.tokens_computed
            self._abilities = found = self._assessed()
            self._decoding = None
            self._assessed_with = setup
            self._alterations = alterations  # holding them keeps their ids from being reused
            network.tokens_computed = before
            if found.reason not in ("", self._said):
                route = "runs in plain batches" if found.batches else "runs one prompt at a time"
                what = "This model's edits and replies reuse no prefix" if found.packs else f"This model {route}"
                say(f"{what}, which is exact but slower: {found.reason}.")
            self._said = found.reason
        return self._abilities

    def decoding(self) -> Decoding:
        """It is checked when the first reply is wanted."""
        self.abilities()
        if self._decoding is None:
            before = self._network.tokens_computed
            self._decoding = choose_decoding(self._network)
            self._network.tokens_computed = before
            if self._decoding is Decoding.UNCACHED:
                say("This model writes without a cache, which is exact but slower: a cached step differs from its own.")
        return self._decoding

    def merges(self, prompt: Prompt, new_tokens: int = 0) -> bool:
        """Whether it may go into a tree. A tree's mask grows with the square of its size, and a batch needs none."""
        return len(prompt.tokens) <= max(self.pack_tokens, _LONGEST_MERGED) and self._network.packs(prompt, new_tokens)

    @torch.no_grad()
    def _assessed(self) -> Abilities:
        for brief in (False, True):
            try:
                return assess(self._network, self._typical, brief=brief)
            except (RuntimeError, MemoryError) as error:
                if not hardware.is_out_of_memory(error):
                    raise
        raise hardware.no_room()

    def note(self, behaviour: Behaviour) -> None:
        """A model that has come to behave differently is checked again."""
        if self._behaviour and not behave_alike(self._behaviour, behaviour):
            self._abilities = None
        self._behaviour = behaviour

    def each_pack(
        self,
        prompts: Collection[Prompt],
        work: Callable[[Pack], T],
        edited: Collection[str] = (),
        new_tokens: int = 0,
    ) -> Iterator[tuple[Sequence[Prompt], T]]:
        """Do `work` on packs of the distinct prompts. Running out of memory halves the packs, for good."""
        abilities = self.abilities()
        in_batches = abilities.batches and not (new_tokens and self.decoding() is Decoding.ALONE)
        pending = dict.fromkeys(prompts)
        in_trees = abilities.packs
        if new_tokens:
            in_trees = abilities.replays and self.decoding() is not Decoding.UNCACHED
        packed = self._packed_weights(pending, new_tokens)
        while pending:
            budget = self._generation_tokens(pending, new_tokens) if new_tokens else self.pack_tokens
            budget //= self.shrunk
            merged = dict.fromkeys(each for each in pending if in_trees and self.merges(each, new_tokens))
            apart = [each for each in pending if each not in merged]
            packs = chain(
                trees(merged, budget, edited, new_tokens),
                batches(apart, budget if in_batches else 1, new_tokens),
            )
            for pack in packs:
                if self._is_frugal:
                    hardware.release_memory(self._network.device)
                try:
                    with kernels.multiplying_by(packed):
                        result = work(pack)
                except (RuntimeError, MemoryError) as error:
                    self._shrink(error, pack, budget, new_tokens)
                    packed = {}
                    break
                for prompt in pack.prompts:
                    del pending[prompt]
                yield pack.prompts, result
            else:
                return
            hardware.release_memory(self._network.device)

    def _packed_weights(self, prompts: Collection[Prompt], new_tokens: int) -> kernels.Packed:
        """They last for one call, so they cannot fall behind a weight that the user changes."""
        network = self._network
        n_passes = sum(len(prompt.tokens) for prompt in prompts) / self.pack_tokens + new_tokens
        is_worth_it = n_passes >= _PASSES_WORTH_PACKING and not self._is_frugal
        if not (is_worth_it and network.device.type == "cpu" and network.is_familiar()):
            return {}
        two_thirds_of_free = 2 * hardware.spare_bytes(network.device)
        return kernels.packed_weights(network.backend.blocks, two_thirds_of_free)

    def in_parts(self, rows: Sequence[R], work: Callable[[Sequence[R]], T]) -> Iterator[T]:
        """Do `work` on all of the rows at once or, where memory runs out, on halves of them."""
        try:
            result = work(rows)
        except (RuntimeError, MemoryError) as error:
            _raise_unless_fewer_may_fit(error, len(rows))
        else:
            yield result
            return
        hardware.release_memory(self._network.device)  # outside the handler, whose traceback holds the tensors
        yield from self.in_parts(rows[: len(rows) // 2], work)
        yield from self.in_parts(rows[len(rows) // 2 :], work)

    def _shrink(self, error: BaseException, pack: Pack, budget: int, new_tokens: int) -> None:
        _raise_unless_fewer_may_fit(error, len(pack.prompts))
        size = pack.ids.numel() + new_tokens * len(pack.prompts)
        while budget >= size:
            self.shrunk *= 2
            budget //= 2
        say(f"Out of memory: going on with packs of at most {budget:,} tokens.")

    def _generation_tokens(self, prompts: Collection[Prompt], new_tokens: int) -> int:
        """Every step reads all of the weights, so the more rows write at once the better."""
        config = self._network.config
        device = self._network.device
        heads = getattr(config, "num_attention_heads", 1)
        shared = (vars(config).get("num_key_value_heads") or heads) / heads
        per_token = 2 * self._network.n_layers * config.hidden_size * shared * self._network.dtype.itemsize
        takes_little = self._is_frugal or (device.type == "cpu" and new_tokens <= FEW_STEPS)
        spare = hardware.LEAST_SPARE_BYTES if takes_little else hardware.spare_bytes(device)
        # The prompts' mask grows with the square of their number of tokens, which sets the bound where memory does not.
        most = (8192 if device.type == "cpu" else 32768) * (1 + new_tokens / max(len(each.tokens) for each in prompts))
        return int(min(spare / per_token / MOST_GROWTH, most if new_tokens > FEW_STEPS else self.pack_tokens))


def _pack_tokens(network: Network) -> int:
    """Enough to keep matrix products efficient. Eager attention pays for every masked pair, so it gets less."""
    if network.device.type == "cpu":
        return 1536 if network.attention == "sdpa" else 768
    return 8192 if network.attention == "sdpa" else 2048


def _raise_unless_fewer_may_fit(error: BaseException, n_rows: int) -> None:
    if not hardware.is_out_of_memory(error):
        raise error
    if n_rows == 1:
        raise hardware.no_room() from error
