"""A few made-up prompts, put through the model's own forward pass and through each of our routes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.engine.hardware import is_out_of_memory, not_finite
from fairstress_interp.runners.engine.network import Network
from fairstress_interp.runners.engine.packing import Pack, batches, tree
from fairstress_interp.runners.engine.passes import Reading, read_pack
from fairstress_interp.runners.engine.replay import Recording, record, replay
from fairstress_interp.runners.engine.taps import TapSet
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.layout import Key

_EDIT = Edit(0, lambda hidden: hidden + hidden.roll(1, -1) / 4)
Readings = dict[Prompt, tuple[Reading, int]]  # each prompt's reading, and its row there


def _by_prompt(prompts: Sequence[Prompt], reading: Reading) -> Readings:
    return {prompt: (reading, row) for row, prompt in enumerate(prompts)}


def _alone(prompt: Prompt) -> Pack:
    return next(batches([prompt], 1))


class Trial:
    """Every route applies one edit, and is compared in its margins and at every site."""

    def __init__(self, network: Network, length: int, typical: Sequence[Prompt]) -> None:
        tokens = np.random.default_rng(0).integers(0, min(network.config.vocab_size, 2000), 2 * length).tolist()
        stem, other = tokens[:4], tokens[length + 4 :]
        self._made_up = [Prompt(tuple(each), (1, 2)) for each in (tokens[:length], stem + other, stem + other[:-3])]
        self._network, self._tree = network, tree([*typical, *self._made_up])
        self._keys = [Key("resid", "decision", network.n_layers - 1)]
        for site in ("heads", "mlp"):
            with suppress(FairStressError):
                network.backend.locate(site, network.n_layers // 2)
                self._keys.append(Key(site, "decision", network.n_layers // 2))
        self._expected = self._own(self._tree.prompts)
        if not all(reading.logprobs.isfinite().all() for reading, _ in self._expected.values()):
            raise not_finite(network.dtype)
        self._tolerance = 1e-4 if network.dtype == torch.float32 else self._rounding_tolerance()
        self._margin_tolerance = 1e-3 if network.dtype == torch.float32 else 0.4

    def _rounding_tolerance(self) -> float:
        """In 16 bits a deep model magnifies rounding, so this is how far one rounding error moves its own pass."""

        def nudged(hidden: Tensor) -> Tensor:
            signs = torch.arange(hidden.shape[-1], device=hidden.device) % 3 - 1
            return hidden * (1 + torch.finfo(self._network.dtype).eps * signs)

        moved = self._own(self._made_up, [Edit(0, nudged, "all")])
        furthest = max(self._distance(*got, self._expected[prompt][0]) for prompt, got in moved.items())
        return min(max(3 * furthest, 0.04), 0.15)  # a wrong mask moves activations by a third or more

    def _taps(self, pack: Pack, more: Sequence[Edit] = ()) -> TapSet:
        return TapSet().edit([_EDIT, *more], pack.nodes).capture(self._keys, pack.nodes)

    def _own(self, prompts: Sequence[Prompt], more: Sequence[Edit] = ()) -> Readings:
        found = {}
        for prompt in prompts:
            taps = self._taps(_alone(prompt), more)
            logits = self._network.own_pass(prompt.tokens, taps)
            found[prompt] = Reading(logits[None, list(prompt.options)], taps.captured), 0
        return found

    def agrees(self, route: Callable[..., Readings], *arguments: object) -> bool:
        try:
            return all(self._is_close(*got, self._expected[prompt][0]) for prompt, got in route(*arguments).items())
        except Exception as failure:  # a model that cannot take a route fails in a way of its own
            if is_out_of_memory(failure):
                raise
            return False

    def _distance(self, got: Reading, row: int, expected: Reading) -> float:
        """The largest relative error among the sites."""
        pairs = [
            (got.activations[key][row], expected.activations[key][0]) for key in self._keys if key in got.activations
        ]
        errors = [
            (values.cpu() - wanted.cpu()).norm() / wanted.cpu().norm().clamp_min(1e-30) for values, wanted in pairs
        ]
        return float(torch.stack(errors).max())

    def _is_close(self, got: Reading, row: int, expected: Reading) -> bool:
        error = abs(float(got.margins[row]) - float(expected.margins[0]))
        return error <= self._margin_tolerance and self._distance(got, row, expected) <= self._tolerance

    def is_repeatable(self) -> bool:
        return self.agrees(self._own, self._made_up[:1])

    def _read(self, pack: Pack) -> Readings:
        return _by_prompt(pack.prompts, read_pack(self._network, pack, self._taps(pack)))

    def one_by_one(self) -> Readings:
        return self._read(_alone(self._tree.prompts[0]))

    def batched(self) -> Readings:
        return self._read(next(batches(self._made_up[:2], 1 << 20)))

    def packed(self) -> Readings:
        return self._read(self._tree)

    @cached_property
    def _recording(self) -> Recording:
        return record(self._network, self._tree, 0, TapSet().edit([_EDIT], self._tree.nodes))[1]

    def replayed(self, layer: int) -> Readings:
        rows = range(len(self._tree.prompts))
        recorded, edits = [(self._recording, row) for row in rows], [(Edit(layer, torch.clone), rows)]
        return _by_prompt(self._tree.prompts, replay(self._network, recorded, edits, self._keys[:1]))

    def uses_its_cache(self) -> bool:
        """Whether the next token depends on those before it. Prefix tuning puts a cache of its own in place of ours."""
        first, found = torch.tensor([0]), []
        for prompt in self._made_up[:2]:
            _, cache = self._network.forward(torch.tensor([prompt.tokens]), first, {}, cache=True)
            found.append(self._network.forward(first[None], first, {}, cache=cache)[0])
        return not torch.equal(*found)
