"""What an engine keeps of its passes. A `PassCache` owns it all, and its type says for how long.

A `BlockCache` lasts for one `with` block, and a `ModelCache` for as long as its model stays the same.
"""

import shutil
import tempfile
import weakref
from bisect import bisect_left, insort
from collections.abc import Collection, Iterable
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from jaxtyping import Float
from torch import Tensor

from fairstress_interp.files import cannot_write
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.engine.hardware import spare_bytes
from fairstress_interp.runners.engine.packing import Pack
from fairstress_interp.runners.engine.replay import Kept, Prefix, Recorded, Recording, in_memory
from fairstress_interp.runners.prompts.tokenizing import Prompt
from fairstress_interp.store.keys import WorkKey

_MEMORY_BYTES = 64 << 20
_LEAST_FREE_BYTES = 1 << 30  # a pass that has begun to be kept must fit
_MOST_BLOCK_BYTES = 32 << 30
_MOST_MODEL_BYTES = 16 << 30  # about 100,000 tokens of a 2B model in float32


class _Storage:
    """Tensors stay on an accelerator while it has room to spare. Otherwise they go to a file that has no name, so
    that it vanishes even after a kill."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._file = tempfile.SpooledTemporaryFile(_MEMORY_BYTES, dir=str(folder))  # noqa: SIM115
        self._size = 0
        self._most_bytes = most_bytes
        self._spare: dict[torch.device, int] = {}

    @property
    def has_room(self) -> bool:
        """The disk is asked each time, since other programs may fill it meanwhile."""
        if self._file.closed or self._size >= self._most_bytes:
            return False
        return max(self._size, _LEAST_FREE_BYTES) < shutil.disk_usage(self._folder).free

    def keep(self, tensor: Tensor) -> Kept:
        if not tensor.is_cpu:
            if tensor.device not in self._spare:
                self._spare[tensor.device] = spare_bytes(tensor.device)
            self._spare[tensor.device] -= tensor.nbytes
            if self._spare[tensor.device] >= 0:
                return in_memory(tensor.clone())  # a view would keep all that it was cut from
        return self._written(tensor.cpu().contiguous())

    def _written(self, tensor: Tensor) -> Kept:
        offset = self._size
        row_shape = tensor.shape[1:]
        dtype = tensor.dtype
        try:
            self._file.seek(offset)
            self._size += self._file.write(_bytes_of(tensor))
        except OSError as error:
            raise cannot_write(self._folder / "(temporary keys and values; set TMPDIR to move them)", error) from error

        def fetch(rows: np.ndarray) -> Tensor:
            fetched = torch.empty(len(rows), *row_shape, dtype=dtype)
            # A path is a few unbroken runs of nodes, and each is one read.
            starts = np.flatnonzero(np.diff(rows, prepend=-2) != 1).tolist()
            for start, end in pairwise([*starts, len(rows)]):
                self._file.seek(offset + int(rows[start]) * row_shape.numel() * dtype.itemsize)
                self._file.readinto(_bytes_of(fetched[start:end]))
            return fetched

        return fetch

    def close(self) -> None:
        self._file.close()


def _bytes_of(tensor: Tensor) -> memoryview:
    return tensor.view(-1).view(torch.uint8).numpy().data


class _Reply(NamedTuple):
    tokens: tuple[int, ...]  # with its prompt's
    prefix: Prefix


class PassCache:
    """Prompts that were recorded for replay from the layer `start` up or, if `start` is None, written replies.

    At the layers `restarts`, every token's residual is kept as well. Once the cache takes half of the free disk, or
    `most_bytes`, it has no more room, and other prompts are computed in full each time.
    """

    def __init__(self, start: int | None, folder: Path | None, restarts: Collection[int], most_bytes: int) -> None:
        self.start = start
        self.restarts = restarts
        self._folder = folder or Path(tempfile.gettempdir())
        self._most_bytes = most_bytes
        self._recorded: dict[tuple[tuple[int, ...], tuple[int, int]], Recorded] = {}
        self._replies: list[_Reply] = []  # sorted by their tokens
        self._open()

    def _open(self) -> None:
        self.storage = _Storage(self._folder, self._most_bytes)
        self._close_storage = weakref.finalize(self, self.storage.close)

    def close(self) -> None:
        """An engine that still holds this cache goes on without it."""
        self._recorded.clear()
        self._replies.clear()
        self._close_storage()

    @property
    def has_room(self) -> bool:
        return self.storage.has_room

    def replays(self, edits: Iterable[Edit]) -> bool:
        """Whether its recordings can give the effect of these edits."""
        start = self.start
        return start is not None and all(edit.positions == "decision" and edit.start >= start for edit in edits)

    def add(self, recording: Recording) -> None:
        for row, prompt in enumerate(recording.pack.prompts):
            self._recorded[prompt.tokens, prompt.options] = Recorded(recording, row)

    def find(self, prompts: Iterable[Prompt]) -> dict[Prompt, Recorded]:
        """Those of the prompts that have been recorded."""
        found = {prompt: self._recorded.get((prompt.tokens, prompt.options)) for prompt in prompts}
        return {prompt: recorded for prompt, recorded in found.items() if recorded}

    def output_of(self, layer: int, pack: Pack) -> Float[Tensor, "node width"] | None:
        """One of the `restarts`' output at every node of a new pack, if all of its prompts were recorded."""
        found = self.find(pack.prompts)
        if len(found) < len(pack.prompts):
            return None
        output = None
        for (recording, row), path in zip(found.values(), pack.paths, strict=True):
            part = recording.whole[layer](recording.pack.paths[row])
            if output is None:
                output = part.new_empty(pack.ids.numel(), part.shape[1])
            output[path] = part
        return output

    def add_reply(self, tokens: tuple[int, ...], prefix: Prefix) -> None:
        insort(self._replies, _Reply(tokens, prefix), key=lambda reply: reply.tokens)

    def prefix_of(self, prompt: Prompt) -> Prefix | None:
        """The longest start that the prompt shares with a reply, if it is most of it. A tree serves others better."""
        place = bisect_left(self._replies, prompt.tokens, key=lambda reply: reply.tokens)
        prefixes = []
        for tokens, prefix in self._replies[max(place - 1, 0) : place + 1]:
            length = len(commonprefix([tokens, prompt.tokens[:-1]]))  # type: ignore[type-var,list-item,unused-ignore]
            if 2 * length > len(prompt.tokens):
                prefixes.append(Prefix(prefix.source, prefix.nodes[:length]))
        return max(prefixes, key=lambda each: len(each.nodes), default=None)


class BlockCache(PassCache):
    """It lasts for one `with` block, in which the model must not change."""

    def __init__(self, start: int | None, folder: Path | None = None, restarts: Collection[int] = ()) -> None:
        super().__init__(start, folder, restarts, _MOST_BLOCK_BYTES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class ModelCache(PassCache):
    """It lasts between calls, until the model changes or goes."""

    def __init__(self) -> None:
        super().__init__(0, None, (), _MOST_MODEL_BYTES)
        self._model: WorkKey | None = None
        self._items = ""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return ModelCache, ()  # a copy of the model starts afresh

    def ready_for(self, model: WorkKey, items: str) -> Self:
        """It is emptied if the model has changed, or if it is full of other items than those with this digest."""
        if model != self._model or not (self.has_room or items == self._items):
            self.close()
            self._open()
        self._model = model
        self._items = items
        return self

    def close(self) -> None:
        super().close()
        self._model = None
