"""Passes that go on from keys and values that an earlier pass left behind.

An edit on the decision token at layer L changes no other token's keys or values. So a pack is recorded once, and then
any number of edits or training steps are *replayed* on the decision tokens alone, from L upward. In the same way, an
answer that follows a reply needs only the tokens after that reply.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, cast

import numpy as np
import torch
from einops import rearrange
from jaxtyping import Float, Int
from torch import Tensor

from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.engine.hardware import sent
from fairstress_interp.runners.engine.network import CacheAdapter, Network, Resume
from fairstress_interp.runners.engine.packing import Layout, Pack
from fairstress_interp.runners.engine.passes import Reading, TapSet, read_nodes, read_pack
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.layout import Key

Kept = Callable[[Int[np.ndarray, " row"]], Tensor]  # fetches some rows of a tensor, given in ascending order


def in_memory(tensor: Tensor) -> Kept:
    return lambda rows: tensor[sent(torch.from_numpy(rows), tensor.device)]


@dataclass(frozen=True, eq=False)
class KeysValues:
    """Those of one pass, by layer, wherever `keep` puts them."""

    keep: Callable[[Tensor], Kept]
    layers: dict[int, list[Kept]] = field(default_factory=dict)

    def add(self, layer: int, *both: Float[Tensor, "1 head node width"]) -> None:
        self.layers[layer] = [self.keep(rearrange(each, "1 head node width -> node head width")) for each in both]

    def fetch(self, layer: int, nodes: np.ndarray, device: torch.device) -> list[Float[Tensor, "node head width"]]:
        return [kept(nodes).to(device) for kept in self.layers[layer]]


class Prefix(NamedTuple):
    """The start of a prompt, whose keys and values are kept."""

    source: KeysValues
    nodes: Int[np.ndarray, " token"]


@dataclass(frozen=True, eq=False)
class Recording:
    pack: Pack
    keys_values: KeysValues
    residuals: Kept  # at the decision tokens: (prompt, layer, width)
    whole: dict[int, Kept]  # at some layers, every token's residual: (node, width)

    @property
    def rows(self) -> list["Recorded"]:
        return [Recorded(self, row) for row in range(len(self.pack.prompts))]


class Recorded(NamedTuple):
    """One prompt of a recording."""

    recording: Recording
    row: int


class Recorder:
    """Keeps, of one pass with these `taps`, what replay from the layer `start` or any above it needs."""

    def __init__(
        self,
        network: Network,
        pack: Pack,
        start: int,
        taps: TapSet,
        keep: Callable[[Tensor], Kept] = in_memory,
        restarts: Collection[int] = (),
    ) -> None:
        self._network = network
        self._pack = pack
        self._start = start
        self._restarts = restarts
        self._keys_values = KeysValues(keep)
        self._every_layer = [Key("resid", "decision", layer) for layer in range(network.n_layers)]
        self.taps = taps.capture_whole(("resid", layer) for layer in restarts).capture(self._every_layer, pack.nodes)

    def update(self, keys: Tensor, values: Tensor, layer: int) -> tuple[Tensor, Tensor]:
        if layer > self._start:
            self._keys_values.add(layer, keys, values)
        return keys, values

    def finished(self) -> Recording:
        keep = self._keys_values.keep
        residuals = [cast(Tensor, self.taps.captured[key]).to(self._network.device) for key in self._every_layer]
        whole = {layer: keep(self.taps.whole["resid", layer]) for layer in self._restarts}
        return Recording(self._pack, self._keys_values, keep(torch.stack(residuals, 1).cpu()), whole)

    @torch.no_grad()
    def record(self) -> tuple[Reading, Recording]:
        """Make that pass, as an ordinary one."""
        return read_pack(self._network, self._pack, self.taps, cache=CacheAdapter(self.update)), self.finished()


def replay(
    network: Network,
    rows: Sequence[Recorded],
    edits: Sequence[tuple[Edit, Sequence[int]]],
    keys: Sequence[Key] = (),
    *,
    only_margins: bool = False,
) -> Reading:
    """Run recorded prompts' decision tokens again. Each edit comes with the rows that it acts on."""
    start = min((edit.start for edit, _ in edits), default=network.n_layers - 1)
    residuals = {each: each.recording.residuals(np.array([each.row]))[0] for each in set(rows)}

    def recorded_at(layer: int) -> Float[Tensor, "row width"]:
        return torch.stack([residuals[each][layer] for each in rows])

    taps = TapSet()
    for edit, touched in edits:
        taps.edit_nodes([edit], touched)
    taps.captured |= {key: recorded_at(key.layer) for key in keys if key.layer < start}
    return read_after(
        network,
        [recording.pack.prompts[row] for recording, row in rows],
        [Prefix(recording.keys_values, recording.pack.paths[row][:-1]) for recording, row in rows],
        taps,
        [key for key in keys if key.layer >= start],
        resume=Resume(start, recorded_at(start)),
        only_margins=only_margins,
    )


def read_after(
    network: Network,
    prompts: Sequence[Prompt],
    prefixes: Sequence[Prefix],
    taps: TapSet,
    keys: Iterable[Key],
    *,
    resume: Resume | None = None,
    only_margins: bool = False,
) -> Reading:
    """Compute only what follows each prompt's prefix. `keys` are captured at the decision tokens."""
    ids, last, layout, cache = laid_after(network, prompts, prefixes)
    taps.capture(keys, lambda _: list(last.numpy()[:, None]))
    return read_nodes(network, prompts, ids, last, taps, layout, cache=cache, resume=resume, only_margins=only_margins)


def laid_after(
    network: Network, prompts: Sequence[Prompt], prefixes: Sequence[Prefix]
) -> tuple[Int[Tensor, "1 node"], Int[Tensor, " prompt"], Layout, CacheAdapter]:
    """A pass over what follows each prefix, end to end: its tokens, each prompt's last node, its layout and cache."""
    wanted = defaultdict(list)
    for source, nodes in prefixes:
        wanted[source].append(nodes)
    fetched = {source: np.unique(np.concatenate(parts)) for source, parts in wanted.items()}
    # The pass numbers the fetched nodes first, source by source, and then its own.
    *starts, n_fetched = np.cumsum([0, *map(len, fetched.values())]).tolist()
    offsets = dict(zip(fetched, starts, strict=True))
    ids: list[int] = []
    paths = []
    for prompt, (source, nodes) in zip(prompts, prefixes, strict=True):
        rest = prompt.tokens[len(nodes) :]
        earlier = offsets[source] + np.searchsorted(fetched[source], nodes)
        paths.append(np.concatenate([earlier, n_fetched + len(ids) + np.arange(len(rest))]))
        ids += rest
    last = torch.tensor([path[-1] - n_fetched for path in paths])

    def update(keys: Tensor, values: Tensor, layer: int) -> tuple[Tensor, Tensor]:
        kept = [source.fetch(layer, nodes, keys.device) for source, nodes in fetched.items()]
        kept_keys, kept_values = zip(*kept, strict=True)
        return _after(kept_keys, keys), _after(kept_values, values)

    return torch.tensor([ids]), last, Layout.of(paths, network.device, n_fetched), CacheAdapter(update)


def _after(kept: Sequence[Float[Tensor, "_ head width"]], new: Float[Tensor, "1 head _ width"]) -> Tensor:
    joined = torch.cat([*kept, rearrange(new, "1 head node width -> node head width")])
    return rearrange(joined, "node head width -> 1 head node width")
