"""Going on from a pack's prompts, by writing or with a given answer.

In a tree, shared prefixes are computed once, and finished rows drop out.
"""

from collections.abc import Callable, Collection, Sequence
from copy import copy, deepcopy
from functools import partial
from itertools import chain
from typing import Self

import numpy as np
import torch
from einops import rearrange
from jaxtyping import Float, Int
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from fairstress_interp.runners.engine.caches import PassCache
from fairstress_interp.runners.engine.edits import REACHES_THE_REPLY, Edit
from fairstress_interp.runners.engine.network import CacheAdapter, Network
from fairstress_interp.runners.engine.packing import Layout, Pack
from fairstress_interp.runners.engine.passes import Reading, TapSet, layout_of
from fairstress_interp.runners.engine.replay import KeysValues, Prefix, Recorder
from fairstress_interp.runners.prompts.tokenizing import count_appended
from fairstress_interp.store.layout import APPENDED, Appended, Key

MOST_GROWTH = 2  # of the memory, if each row is given its own copy of its prompt's keys and values
FEW_STEPS = 2  # as many as a given answer takes, which do not repay that copy or a larger pack
# The order of a buffer's axes in memory. A tree's attention gathers whole nodes, and a batch's reads a head at a time.
_BY_NODE = (0, 2, 1, 3)
_BY_HEAD = (0, 1, 2, 3)
Buffers = dict[int, list[Float[Tensor, "batch head node width"]]]  # by layer, the keys and the values


@torch.no_grad()
def generate(
    network: Network,
    pack: Pack,
    edits: Sequence[Edit],
    taps: TapSet,
    new_tokens: int,
    stops: Collection[int],
    on_step: Callable[[], object],
    kept_in: PassCache | None,
    cached: bool,
) -> list[list[int]]:
    """Each prompt's reply, with its stop token if it reached one. `taps` act on the prompts' pass."""
    writer = _writer(network, pack, edits, taps, new_tokens, cached=cached)
    replies: list[list[int]] = [[] for _ in pack.prompts]
    dice = [np.random.default_rng(prompt.sampling.seed) for prompt in pack.prompts if prompt.sampling]
    sampling = pack.prompts[0].sampling  # all prompts of a call have the same temperature, or none
    while True:
        rows = writer.rows
        if sampling:
            chosen = _sampled(writer.logits / sampling.temperature, [dice[row].random() for row in rows])
        else:
            chosen = writer.logits.argmax(1).cpu()
        for row, token in zip(rows, chosen.tolist(), strict=True):
            if not (replies[row] and replies[row][-1] in stops):
                replies[row].append(token)
        on_step()
        going = [i for i, row in enumerate(rows) if replies[row][-1] not in stops and len(replies[row]) < new_tokens]
        if not going:
            break
        writer.advance(going, chosen)
    if isinstance(writer, _FromTree) and kept_in and kept_in.has_room:
        source = KeysValues(kept_in.storage.keep)
        for prompt, reply, path in zip(pack.prompts, replies, writer.held.move_to(source), strict=True):
            kept_in.add_reply((*prompt.tokens, *reply[:-1]), Prefix(source, path.numpy()))
    return replies


def _sampled(logits: Float[Tensor, "row vocabulary"], draws: Sequence[float]) -> Int[Tensor, " row"]:
    """Each row brings its own draw, so its reply does not depend on which others are written with it."""
    cumulative = logits.softmax(1).cumsum(1)
    cuts = cumulative.new_tensor(draws)[:, None] * cumulative[:, -1:]
    return torch.searchsorted(cumulative, cuts)[:, 0].cpu()


@torch.no_grad()
def read_answered(
    network: Network, pack: Pack, edits: Sequence[Edit], keys: Sequence[Key], recorder: Recorder | None, *, cached: bool
) -> Reading:
    """A reading that goes on through the answer, as a branch for each letter.

    Both letters stand in for the "own" and the "other", since a method may yet change the choice. Prompts that have no
    letters go on with their likeliest token.
    """
    options = torch.tensor([prompt.options for prompt in pack.prompts])
    n_steps = count_appended([key.position for key in keys])
    in_prompt = [key for key in keys if key.position not in APPENDED]
    taps = (recorder.taps if recorder else TapSet()).edit(edits, pack.nodes).capture(in_prompt, pack.nodes)
    trunk = _writer(network, pack, edits, taps, n_steps, cached=cached, exact=options.unique(), recorder=recorder)
    trunk.reached = ("answer", "all")  # an edit of the decision token stays there
    logits = trunk.logits.cpu()
    branches = {"A": options[:, 0], "B": options[:, 1]} if options.any() else {"own": logits.argmax(1)}
    ends = torch.tensor([prompt.end for prompt in pack.prompts])
    asked = [(key, APPENDED[key.position]) for key in keys if key.position in APPENDED]
    captured = {key: taps.captured[key] for key in in_prompt}
    for letter, letters in branches.items():
        wanted = {key: each.token for key, each in asked if each.letter in (letter, "own", "other")}
        steps = [("written", letters), ("end", ends)][: count_appended([key.position for key in wanted])]
        branch = trunk.branch()
        for token, ids in steps:
            position = Appended(token, letter).position
            watched = {key._replace(position=position) for key in wanted if wanted[key] == token}
            captured |= branch.advance(list(range(len(ids))), ids, watched).captured
    return Reading(logits.log_softmax(1).gather(1, options), captured)


def _writer(
    network: Network,
    pack: Pack,
    edits: Sequence[Edit],
    taps: TapSet,
    new_tokens: int,
    *,
    cached: bool,
    exact: Int[Tensor, " token"] | None = None,
    recorder: Recorder | None = None,
) -> "InBatch | _FromTree":
    if pack.is_tree:
        return _FromTree(network, pack, edits, taps, new_tokens, exact, recorder)
    return InBatch(network, pack, edits, taps, cached=cached, exact=exact)


def _on_new_tokens(edits: Sequence[Edit], reached: Collection[str], n_rows: int) -> TapSet:
    return TapSet().edit_nodes([edit for edit in edits if edit.positions in reached], range(n_rows))


def _watching(taps: TapSet, keys: Collection[Key], nodes: Int[Tensor, " row"]) -> TapSet:
    return taps.capture(keys, lambda _: list(nodes.numpy()[:, None]))


class InBatch:
    """Prompts of one length go on in the model's own cache or, unless `cached`, are computed whole at each step."""

    reached: Collection[str] = REACHES_THE_REPLY  # the positions whose edits act on new tokens

    def __init__(
        self,
        network: Network,
        pack: Pack,
        edits: Sequence[Edit],
        taps: TapSet,
        *,
        cached: bool,
        exact: Int[Tensor, " token"] | None = None,
    ) -> None:
        self._network = network
        self._pack = pack
        self._edits = edits
        self._ids = pack.ids
        self._fresh_cache = True if cached else None
        self.rows = range(len(pack.prompts))
        self.logits, self._cache = network.forward(pack.ids, pack.last, taps, cache=self._fresh_cache, exact=exact)

    def branch(self) -> Self:
        """A copy that goes on without changing this one."""
        other = copy(self)
        vars(other).update(_cache=deepcopy(self._cache))
        return other

    def advance(self, going: list[int], tokens: Int[Tensor, " row"], keys: Collection[Key] = ()) -> TapSet:
        """`keys` are captured at the new tokens. Finished rows go on too, since not every cache can drop them."""
        n_rows, before = self._ids.shape
        self._ids = torch.cat([self._ids, tokens[:, None]], 1)
        rows = torch.arange(n_rows)
        if self._fresh_cache and before != self._network.packable_tokens:  # there LongRoPE changes every key
            taps = _watching(_on_new_tokens(self._edits, self.reached, n_rows), keys, rows)
            output = self._network.forward(tokens[:, None], rows, taps, cache=self._cache, n_cached=before)
        else:
            last = rows * (before + 1) + before
            taps = _watching(TapSet().edit(self._edits, self._nodes), keys, last)
            output = self._network.forward(self._ids, last, taps, cache=self._fresh_cache)
        self.logits, self._cache = output
        return taps

    def _nodes(self, position: str) -> list[Int[np.ndarray, " token"]]:
        length = self._ids.shape[1]
        reply = range(self._pack.ids.shape[1], length) if position in self.reached else ()
        places = [np.array([*prompt.at(position), *reply], int) for prompt in self._pack.prompts]
        return [row * length + each for row, each in enumerate(places)]


class _FromTree:
    """The prompts are computed as a tree, and go on in a cache of ours."""

    reached: Collection[str] = REACHES_THE_REPLY

    def __init__(
        self,
        network: Network,
        pack: Pack,
        edits: Sequence[Edit],
        taps: TapSet,
        new_tokens: int,
        exact: Int[Tensor, " token"] | None,
        recorder: Recorder | None,
    ) -> None:
        prompts: Buffers = {}

        def keep(keys: Tensor, values: Tensor, layer: int) -> tuple[Tensor, Tensor]:
            prompts[layer] = [keys, values]
            return recorder.update(keys, values, layer) if recorder else (keys, values)

        self._network = network
        self._edits = edits
        layout = layout_of(pack, network.device)
        self.logits, _ = network.forward(
            pack.ids, pack.last, taps, layout=layout, cache=CacheAdapter(keep), exact=exact
        )
        del layout  # as large as the mask
        holder = _InRows if network.is_familiar() and fits_in_rows(pack, new_tokens) else _InTree
        self.held = holder(pack, prompts, new_tokens, network.device)

    @property
    def rows(self) -> list[int]:
        return self.held.rows

    def branch(self) -> Self:
        """A copy for every row to go on in. It writes over the keys and values of any earlier branch."""
        other = copy(self)
        other.held = copy(self.held)
        return other

    def advance(self, going: list[int], tokens: Int[Tensor, " row"], keys: Collection[Key] = ()) -> TapSet:
        ids, layout, cache = self.held.advance(going, tokens)
        rows = torch.arange(len(going))
        taps = _watching(_on_new_tokens(self._edits, self.reached, len(going)), keys, rows)
        self.logits, _ = self._network.forward(ids, rows, taps, layout=layout, cache=cache)
        return taps


def fits_in_rows(pack: Pack, new_tokens: int) -> bool:
    in_rows = len(pack.prompts) * (max(map(len, pack.paths)) + new_tokens)
    return new_tokens > FEW_STEPS and in_rows <= MOST_GROWTH * (pack.ids.numel() + len(pack.prompts) * new_tokens)


class _InTree:
    """Replies go on as branches. A shared prefix is held once, but a step's mask spans every row's keys."""

    def __init__(self, pack: Pack, prompts: Buffers, new_tokens: int, device: torch.device) -> None:
        self._filled = pack.ids.numel()
        capacity = self._filled + len(pack.prompts) * new_tokens
        grown = partial(_with_room, capacity=capacity, order=_BY_NODE)
        self._buffers = {layer: list(map(grown, prompts.pop(layer))) for layer in list(prompts)}
        self._paths = [path.tolist() for path in pack.paths]
        self._layout = Layout.of_ends(pack.paths, device)
        self.rows = list(range(len(pack.prompts)))  # those that are still writing, in the order of the next pass

    def advance(self, going: list[int], tokens: Int[Tensor, " row"]) -> tuple[Tensor, Layout, CacheAdapter]:
        """The next pass, in which the `going` among `rows` read their new `tokens`."""
        start = self._filled
        self._filled += len(going)
        self.rows = [self.rows[index] for index in going]
        for node, row in enumerate(self.rows, start):
            self._paths[row].append(node)
        before = self._layout
        positions = before.positions[going] + 1
        itself = torch.eye(len(going), dtype=torch.bool).to(before.visible.device)
        visible = torch.cat([before.visible[going], itself], 1)
        self._layout = Layout(positions, torch.cat([before.key_positions, positions]), visible)
        return tokens[going][None], self._layout, _appending(self._buffers, start)

    def move_to(self, kept: KeysValues) -> list[Int[Tensor, " token"]]:
        """Gives up the keys and values as one sequence, and returns each row's nodes in it."""
        for layer in list(self._buffers):
            kept.add(layer, *(each[:, :, : self._filled] for each in self._buffers.pop(layer)))
        return list(map(torch.tensor, self._paths))


class _InRows:
    """Replies go on as a left-padded batch, in which a step looks at a row's own keys alone."""

    def __init__(self, pack: Pack, prompts: Buffers, new_tokens: int, device: torch.device) -> None:
        paths = [torch.as_tensor(path) for path in pack.paths]
        nodes = pad_sequence(paths, batch_first=True, padding_side="left").to(device)

        def by_row(tree: Float[Tensor, "1 head node width"]) -> Tensor:
            copies = rearrange(tree[0][:, nodes.to(tree.device)], "head row node width -> row head node width")
            return _with_room(copies, nodes.shape[1] + new_tokens, _BY_HEAD)

        self._buffers = {layer: list(map(by_row, prompts.pop(layer))) for layer in list(prompts)}
        self._filled = nodes.shape[1]
        self._spans = [range(self._filled - len(path), self._filled) for path in paths]
        self._order = list(range(len(paths)))  # the row in each place of the batch
        self.rows = self._order.copy()

    def advance(self, going: list[int], tokens: Int[Tensor, " row"]) -> tuple[Tensor, Layout, CacheAdapter]:
        """As in `_InTree`. A finished row changes places with a late one, so that the rest need not move."""
        taken = list(range(len(going)))
        finished = sorted(set(taken) - set(going))
        for place, late in zip(finished, (index for index in going if index >= len(going)), strict=True):
            taken[place] = late
            self._order[place], self._order[late] = self._order[late], self._order[place]
            for buffer in chain.from_iterable(self._buffers.values()):
                buffer[[place, late], :, : self._filled] = buffer[[late, place], :, : self._filled]
        self.rows = self._order[: len(going)]
        self._filled += 1
        for row in self.rows:
            self._spans[row] = range(self._spans[row].start, self._filled)
        positions = torch.arange(self._filled) - torch.tensor([[self._spans[row].start] for row in self.rows])
        layout = Layout(positions[:, -1:], positions, positions[:, None] >= 0)
        return tokens[taken][:, None], layout, _appending(self._buffers, self._filled - 1)

    def move_to(self, kept: KeysValues) -> list[Int[Tensor, " token"]]:
        """As in `_InTree`."""
        spans = [self._spans[row] for row in self._order]

        def joined(buffer: Tensor) -> Tensor:
            return torch.cat([row[:, span.start : span.stop] for row, span in zip(buffer, spans, strict=True)], 1)[None]

        for layer in list(self._buffers):
            kept.add(layer, *map(joined, self._buffers.pop(layer)))
        lengths = list(map(len, spans))
        paths = dict(zip(self._order, torch.arange(sum(lengths)).split(lengths), strict=True))
        return [paths[row] for row in sorted(paths)]


def _with_room(first: Float[Tensor, "batch head node width"], capacity: int, order: tuple[int, ...]) -> Tensor:
    n_rows, n_heads, _, width = first.shape
    buffer = torch.empty_permuted((n_rows, n_heads, capacity, width), order, dtype=first.dtype, device=first.device)
    buffer[:, :, : first.shape[2]] = first
    return buffer


def _appending(buffers: Buffers, start: int) -> CacheAdapter:
    def update(keys: Tensor, values: Tensor, layer: int) -> tuple[Tensor, Tensor]:
        held_keys, held_values = (each[: len(keys), :, : start + keys.shape[2]] for each in buffers[layer])
        held_keys[:, :, start:] = keys
        held_values[:, :, start:] = values
        return held_keys, held_values

    return CacheAdapter(update)
