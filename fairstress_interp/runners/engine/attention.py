"""Attention that skips the keys which a mask hides, and copies no key for the heads that share it.

Like the kernels, it is patched in for one pass, and only changes the order of additions or rounds less often.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import torch
from einops import rearrange
from jaxtyping import Float, Int
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import pad, scaled_dot_product_attention

from fairstress_interp.runners.engine.packing import Layout

_SHORTEST_STRETCH = 64  # queries, on an accelerator
_CPU_STRETCHES = (8, 64)  # replies that go on in a tree share few keys, and a prompt's tokens share most
_COST_OF_A_KEY = 24  # to fetch it, in queries' products with it
_KEY_ALIGNMENT = 16  # CUDA's kernel copies a mask whose rows are not aligned


class _OneStep(NamedTuple):
    """One query in each row. Transformers would copy a row's keys for every head, at 18 times the cost on a CPU."""

    mask: Float[Tensor, "row 1 1 key"]

    def attend(self, query: Tensor, key: Tensor, value: Tensor, scale: float | None) -> Tensor:
        query = rearrange(query, "row (head group) 1 w -> row head group w", head=key.shape[1])
        output = scaled_dot_product_attention(query, key, value, self.mask, scale=scale)
        return rearrange(output, "row head group w -> row 1 (head group) w")


class _CpuStretches:
    """Neighbours in a tree see nearly the same few keys, so each stretch of queries attends to those alone."""

    def __init__(self, mask: Float[Tensor, "1 1 query key"]) -> None:
        visible = mask[0, 0] == 0
        seen = {length: [each.any(0).nonzero()[:, 0] for each in visible.split(length)] for length in _CPU_STRETCHES}
        self._length = min(seen, key=lambda length: (length + _COST_OF_A_KEY) * sum(map(len, seen[length])))
        self._seen = seen[self._length]
        masks = mask[0, 0].split(self._length)
        self._masks = [each[:, keys].float() for each, keys in zip(masks, self._seen, strict=True)]

    def attend(self, query: Tensor, key: Tensor, value: Tensor, scale: float | None) -> Tensor:
        """Two plain products, in float32. On so few keys they take half as long as PyTorch's fused kernel."""
        n_heads = key.shape[1]
        scaled = query[0].float() * (scale or query.shape[-1] ** -0.5)
        # In any other order, each `index_select` would first copy every key.
        keys, values = (rearrange(each, "1 head node w -> node head w").contiguous() for each in (key, value))
        parts = []
        for queries, seen, mask in zip(scaled.split(self._length, 1), self._seen, self._masks, strict=True):
            queries = rearrange(queries, "(head group) query w -> head (group query) w", head=n_heads)
            scores = queries @ keys.index_select(0, seen).float().permute(1, 2, 0)
            scores.view(-1, *mask.shape).add_(mask)
            output = scores.softmax(-1) @ values.index_select(0, seen).float().transpose(0, 1)
            parts.append(rearrange(output, "head (group query) w -> query (head group) w", query=len(mask)))
        return torch.cat(parts)[None].to(query.dtype)


class _Stretches(NamedTuple):
    """As on a CPU, but padded to one size, since an accelerator is fast only if they go in one call."""

    keys: Int[Tensor, "stretch key"]
    mask: Float[Tensor, "stretch 1 query key"]

    @classmethod
    def of(cls, mask: Float[Tensor, "1 1 query key"], length: int) -> "_Stretches":
        visible = pad(mask[0, 0] == 0, (0, 0, 0, -mask.shape[2] % length))
        visible = rearrange(visible, "(stretch query) key -> stretch query key", query=length)
        seen = visible.any(1)
        n_keys = math.ceil(int(seen.sum(1).max()) / _KEY_ALIGNMENT) * _KEY_ALIGNMENT
        keys = seen.byte().argsort(dim=1, descending=True, stable=True)[:, :n_keys]
        hidden = ~visible.gather(2, keys[:, None].expand(-1, length, -1))
        return cls(keys, mask.new_zeros(hidden.shape).masked_fill_(hidden, torch.finfo(mask.dtype).min / 2)[:, None])

    def attend(self, query: Tensor, key: Tensor, value: Tensor, scale: float | None) -> Tensor:
        """Heads that share their keys count as more queries of one head, so no key is copied for each of them."""
        n_stretches, _, length, _ = self.mask.shape
        n_queries = query.shape[2]
        sizes = {"group": query.shape[1] // key.shape[1], "query": length}
        query = pad(query, (0, 0, 0, n_stretches * length - n_queries))
        query = rearrange(query, "1 (head group) (stretch query) w -> stretch head (group query) w", **sizes)
        key, value = (rearrange(each[0][:, self.keys], "head stretch k w -> stretch head k w") for each in (key, value))
        mask = self.mask.repeat(1, 1, sizes["group"], 1)
        output = scaled_dot_product_attention(query, key, value, mask, scale=scale)
        output = rearrange(output, "stretch head (group query) w -> 1 (stretch query) (head group) w", **sizes)
        return output[:, :n_queries].contiguous()


def _plan(mask: Float[Tensor, "row 1 query key"], layout: Layout) -> _OneStep | _CpuStretches | _Stretches | None:
    n_rows, _, n_queries, _ = mask.shape
    if n_queries == 1:
        return _OneStep(mask)
    if n_rows > 1:
        return None
    if mask.is_cpu:
        return _CpuStretches(mask)
    # On an accelerator each stretch gets a copy of its keys, so long prompts need long stretches.
    length = max(_SHORTEST_STRETCH, int(layout.positions.max()) // 4)
    return _Stretches.of(mask, length) if n_queries > length else None


@contextmanager
def attending_in_stretches(masks: Sequence[Tensor], layout: Layout) -> Iterator[None]:
    """Attention under these masks skips nearly all of the keys that they hide."""
    from transformers.integrations.sdpa_attention import sdpa_attention_forward
    from transformers.modeling_utils import ALL_ATTENTION_FUNCTIONS

    plans = {id(mask): plan for mask in masks if (plan := _plan(mask, layout))}

    def attention(
        module: nn.Module, query: Tensor, key: Tensor, value: Tensor, attention_mask: Tensor | None, **options: Any
    ) -> tuple[Tensor, None]:
        plan = plans.get(id(attention_mask))
        if plan is None or options.get("position_bias") is not None:
            return sdpa_attention_forward(module, query, key, value, attention_mask, **options)
        return plan.attend(query, key, value, options.get("scaling")), None

    with ExitStack() as during:
        # Not cuDNN, which plans anew for each shape: nearly every tree has another.
        during.enter_context(sdpa_kernel([SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]))
        if plans and ALL_ATTENTION_FUNCTIONS["sdpa"] is sdpa_attention_forward:
            ALL_ATTENTION_FUNCTIONS["sdpa"] = attention
            during.callback(ALL_ATTENTION_FUNCTIONS.pop, "sdpa", None)
        yield
