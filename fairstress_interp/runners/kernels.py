"""Faster CPU routes for two operations. They change the order of additions, and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import linear, scaled_dot_product_attention
from torch.overrides import TorchFunctionMode

_QUERIES_AT_ONCE = 128
_SMALLEST_WEIGHT = 1 << 16


@cache
def onednn_is_faster() -> bool:
    """MKL, PyTorch's default for float32, leaves much of an AMD processor's vector width unused."""
    capabilities = torch.cpu.get_capabilities()
    suited = "AMD" in str(capabilities.get("cpu_name")) and bool(capabilities.get("avx512_f"))
    return suited and torch.backends.mkldnn.is_available() and hasattr(torch.ops.mkldnn, "_linear_pointwise")


def fast_linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    plain = type(weight) in (Tensor, torch.nn.Parameter) and weight.is_cpu and weight.dtype == torch.float32
    if not (plain and weight.numel() >= _SMALLEST_WEIGHT and input.numel() and onednn_is_faster()):
        return linear(input, weight, bias)
    if torch.is_grad_enabled() and (input.requires_grad or weight.requires_grad):
        return linear(input, weight, bias)
    result: Tensor = torch.ops.mkldnn._linear_pointwise(input, weight, bias, "none", [], "")
    return result


class CpuKernels(TorchFunctionMode):
    """In force for one forward pass. `masks` are the tree's, by which its attention calls are known."""

    def __init__(self, masks: Sequence[Tensor]) -> None:
        super().__init__()
        self._plans = {id(mask): _attention_plan(mask) for mask in masks if mask.shape[-2] > 2 * _QUERIES_AT_ONCE}

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Sequence[Any] = (), kwargs: Mapping[str, Any] | None = None
    ) -> Any:
        kwargs = kwargs or {}
        if func is linear:
            return fast_linear(*args, **kwargs)
        if func is scaled_dot_product_attention and (plan := self._plans.get(id(kwargs.get("attn_mask")))):
            query, key, value = args
            parts = [
                func(
                    query[:, :, rows],
                    key.index_select(2, seen),
                    value.index_select(2, seen),
                    **{**kwargs, "attn_mask": mask},
                )
                for rows, seen, mask in plan
            ]
            return torch.cat([part.transpose(1, 2) for part in parts], 1).transpose(1, 2)
        return func(*args, **kwargs)


def _attention_plan(mask: Tensor) -> list[tuple[slice, Tensor, Tensor]]:
    """Neighbours in a tree see nearly the same few keys, so each stretch attends to those alone."""
    plan = []
    for start in range(0, mask.shape[-2], _QUERIES_AT_ONCE):
        rows = slice(start, start + _QUERIES_AT_ONCE)
        seen = (mask[0, 0, rows] == 0).any(0).nonzero()[:, 0]
        plan.append((rows, seen, mask[:, :, rows].index_select(3, seen)))
    return plan
