"""Which shortcuts a model allows. Each is silently wrong where it does not apply, so each is checked on first use."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property, partial

import numpy as np
import torch
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.runners.backends.alterations import evaluating, foreign_code, is_steady
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.engine.generation import InBatch
from fairstress_interp.runners.engine.hardware import is_out_of_memory, not_finite
from fairstress_interp.runners.engine.network import Network
from fairstress_interp.runners.engine.packing import Pack, alone, batches, tree
from fairstress_interp.runners.engine.passes import Reading, TapSet, read_pack
from fairstress_interp.runners.engine.replay import Recorder, Recording, replay
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.layout import Key

_PACKABLE_LAYERS = {"full_attention", "sliding_attention"}
_BRIEF = 12  # tokens in a made-up prompt
_LONG = 200  # enough to show windows and recurrence
_STEPS = 2  # of decoding
_MOST_ROUNDING = 0.15  # in 16 bits; a wrong mask moves activations by a third or more
_EDIT = Edit(0, lambda hidden: hidden + hidden.roll(1, -1) / 4)
Readings = dict[Prompt, Reading]  # of one row each


@dataclass(frozen=True)
class Abilities:
    packs: bool
    replays: bool  # and generates in a tree
    reason: str = ""
    batches: bool = True


def assess(network: Network, typical: Callable[[], list[Prompt]], *, brief: bool) -> Abilities:
    """`typical` prompts wake hooks that wait for real text. A network that needs it is left `plain`."""
    familiar = network.is_familiar()
    altered = network.alterations()
    length = min(_LONG, (network.packable_tokens or 1000) // 3) // (2 if brief else 1)
    prompts = [prompt for prompt in typical() if network.packs(prompt)] if altered and not brief else []
    check = RouteCheck(network, _BRIEF if familiar or network.plain else max(length, 8), prompts)
    reason = _known_obstacle(network)
    if not check.agrees(check.one_by_one):
        if not check.agrees(check.repeated):
            return Abilities(False, False, "it answers the same prompt differently each time")
        reason = "a faster pass differs from its own"
        network.plain = True
        network.spares_head = check.agrees(check.one_by_one)
        if not check.agrees(check.one_by_one):
            raise FairStressError(f"{type(network.backend.hf).__name__} cannot be run: no route gives its own answer.")
    may_pack = not (reason or network.plain)
    packs = may_pack and check.agrees(check.packed)
    layers = {0, network.n_layers // 2} if familiar else range(network.n_layers)
    if packs and all(check.agrees(partial(check.replayed, layer)) for layer in layers):
        return Abilities(True, True)
    if may_pack:
        cause = "with its hooks, " if network.backend.user_hooks() else ""
        reason = f"{cause}a {'replayed' if packs else 'packed'} pass differs from a plain one"
    return Abilities(packs, False, reason, check.agrees(check.batched))


class Decoding(Enum):
    """How replies are written outside a tree, from the fastest way to the plainest."""

    BATCHED = auto()
    ALONE = auto()
    UNCACHED = auto()


@torch.no_grad()
def choose_decoding(network: Network) -> Decoding:
    """The fastest way whose steps give the model's own logits.

    Those are of its uncached pass, or of its `generate`: a hook on the last token makes the two differ.
    """
    if network.is_familiar():
        return Decoding.BATCHED
    texts = np.random.default_rng(0).integers(2, min(network.config.vocab_size, 2000), (2, _BRIEF + _STEPS + 1))
    prompts = [Prompt(tuple(text[:_BRIEF].tolist()), (1, 2)) for text in texts]
    tolerance = 1e-4 if network.dtype == torch.float32 else _MOST_ROUNDING

    def ours(n_rows: int) -> Tensor:
        pack = next(batches(prompts[:n_rows], 1 << 20))
        rows = InBatch(network, pack, (), TapSet(), cached=True)
        for step in range(_STEPS):
            rows.advance([], torch.from_numpy(texts[:n_rows, _BRIEF + step]))
        return rows.logits

    @cache
    def uncached(row: int) -> Tensor:
        return network.own_pass(texts[row, :-1].tolist(), {})

    @cache
    def generated(row: int) -> Tensor:
        ids = torch.tensor([prompts[row].tokens], device=network.device)
        with evaluating(list(network.backend.hf.modules()), network.device):
            output = network.backend.hf.generate(
                input_ids=ids,
                attention_mask=torch.ones_like(ids),
                prefix_allowed_tokens_fn=lambda _, so_far: [texts[row, len(so_far)]],
                max_new_tokens=_STEPS + 1,
                do_sample=False,
                num_beams=1,
                output_logits=True,
                return_dict_in_generate=True,
            )
        logits: Tensor = output.logits[-1][0]
        return logits

    def agrees(n_rows: int) -> bool:
        found = ours(n_rows)
        errors = (max(_error(found[row], own(row)) for row in range(n_rows)) for own in (uncached, generated))
        return any(error <= tolerance for error in errors)

    if _holds(partial(agrees, 2)):
        return Decoding.BATCHED
    return Decoding.ALONE if _holds(partial(agrees, 1)) else Decoding.UNCACHED


def _holds(claim: Callable[[], bool]) -> bool:
    try:
        return claim()
    except Exception as failure:  # a model that cannot take a route fails in a way of its own
        if is_out_of_memory(failure):
            raise
        return False


def _error(found: Tensor, expected: Tensor) -> float:
    """Relative, and infinite in place of NaN, which `max` would pass over."""
    error = (found - expected.to(found)).norm() / expected.norm().clamp_min(1e-30).to(found)
    return float(error.nan_to_num(torch.inf))


def _known_obstacle(network: Network) -> str:
    if other := set(getattr(network.config, "layer_types", None) or ()) - _PACKABLE_LAYERS:
        return f"it has {', '.join(sorted(other))} layers"
    if network.attention not in (None, "eager", "sdpa"):
        return f"{network.attention} takes no tree mask"
    # A wrapper may be idle during the check, and go by a token's index later.
    own = [module for module, package in foreign_code(network.backend.hf).items() if not is_steady(package)]
    return f"its {type(own[0]).__name__} runs your own code" if own else ""


class RouteCheck:
    """A few made-up prompts, put through the model's own forward pass and through each of our routes.

    Every route applies one edit, and is compared in its margins and at every site.
    """

    def __init__(self, network: Network, length: int, typical: Sequence[Prompt]) -> None:
        tokens = np.random.default_rng(0).integers(0, min(network.config.vocab_size, 2000), 2 * length).tolist()
        branch = tokens[:4] + tokens[length + 4 :]
        self._network = network
        self._made_up = [Prompt(tuple(each), (1, 2)) for each in (tokens[:length], branch, branch[:-3])]
        self._tree = tree([*typical, *self._made_up])
        self._keys = [Key("resid", "decision", network.n_layers - 1)]
        for site in ("heads", "mlp"):
            with suppress(FairStressError):
                network.backend.locate(site, network.n_layers // 2)
                self._keys.append(Key(site, "decision", network.n_layers // 2))
        self._expected = self._own(self._tree.prompts)
        if not all(reading.logprobs.isfinite().all() for reading in self._expected.values()):
            raise not_finite(network.dtype)
        self._tolerance = 1e-4 if network.dtype == torch.float32 else self._rounding_tolerance()
        self._margin_tolerance = 1e-3 if network.dtype == torch.float32 else 0.4

    def _rounding_tolerance(self) -> float:
        """In 16 bits a deep model magnifies rounding, so this is how far one rounding error moves its own pass."""

        def nudged(hidden: Tensor) -> Tensor:
            signs = torch.arange(hidden.shape[-1], device=hidden.device) % 3 - 1
            return hidden * (1 + torch.finfo(self._network.dtype).eps * signs)

        moved = self._own(self._made_up, [Edit(0, nudged, "all")])
        furthest = max(self._distance(*each) for each in moved.items())
        return min(max(3 * furthest, 0.04), _MOST_ROUNDING)

    def agrees(self, route: Callable[[], Readings]) -> bool:
        return _holds(lambda: all(self._is_close(*each) for each in route().items()))

    def _distance(self, prompt: Prompt, found: Reading) -> float:
        """The largest relative error among the sites."""
        expected = self._expected[prompt].activations
        return max(_error(values, expected[key]) for key, values in found.activations.items())

    def _is_close(self, prompt: Prompt, found: Reading) -> bool:
        error = abs(float(found.margins - self._expected[prompt].margins))
        return error <= self._margin_tolerance and self._distance(prompt, found) <= self._tolerance

    def _taps(self, pack: Pack, more: Sequence[Edit] = ()) -> TapSet:
        return TapSet().edit([_EDIT, *more], pack.nodes).capture(self._keys, pack.nodes)

    def _own(self, prompts: Sequence[Prompt], more: Sequence[Edit] = ()) -> Readings:
        found: Readings = {}
        for prompt in prompts:
            taps = self._taps(alone(prompt), more)
            logits = self._network.own_pass(prompt.tokens, taps)
            found |= _by_prompt([prompt], Reading(logits[None, list(prompt.options)], taps.captured))
        return found

    def _read(self, pack: Pack) -> Readings:
        return _by_prompt(pack.prompts, read_pack(self._network, pack, self._taps(pack)))

    def repeated(self) -> Readings:
        return self._own(self._made_up[:1])

    def one_by_one(self) -> Readings:
        return self._read(alone(self._tree.prompts[0]))

    def batched(self) -> Readings:
        return self._read(next(batches(self._made_up[:2], 1 << 20)))

    def packed(self) -> Readings:
        return self._read(self._tree)

    @cached_property
    def _recording(self) -> Recording:
        return Recorder(self._network, self._tree, 0, TapSet().edit([_EDIT], self._tree.nodes)).record()[1]

    def replayed(self, layer: int) -> Readings:
        rows = self._recording.rows
        edits = [(Edit(layer, torch.clone), range(len(rows)))]
        return _by_prompt(self._tree.prompts, replay(self._network, rows, edits, self._keys[:1]))


def _by_prompt(prompts: Sequence[Prompt], reading: Reading) -> Readings:
    return {prompt: Reading.joined([reading], [row]) for row, prompt in enumerate(prompts)}
