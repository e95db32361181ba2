"""Every place where PyTorch or Transformers is patched, but attention. `load_model(plain=True)` turns them all off.

Each but `widen` lasts for one call, and at most changes the order of additions or rounds less often.
"""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, cast
from unittest.mock import patch

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn.functional import linear, rms_norm, scaled_dot_product_attention, silu
from torch.overrides import TorchFunctionMode

from fairstress_interp.runners.engine.hardware import cpu_capabilities, has_native_bfloat16, sent

if TYPE_CHECKING:
    from transformers.models.llama.modeling_llama import LlamaMLP, LlamaRMSNorm

_TOKENS_AT_ONCE = 512
_NEURONS_AT_ONCE = 512
_FEW_TOKENS = 256
_FEWEST_ON_INTEL = 4  # tokens
_SMALLEST_WEIGHT = 1 << 16
_WIDENED_AT_ONCE = 1 << 21  # numbers, so that they are still in the cache when they are used
_FEWEST_TO_WIDEN = 4  # tokens
_LLAMA_LIKE = ("Granite", "Llama", "Mistral", "Olmo2", "Olmo3", "Qwen2", "Qwen3", "SmolLM3")
Packed = Mapping[int, Tensor]  # by a weight's id, its copy in oneDNN's layout
_packed: ContextVar[Packed] = ContextVar("packed", default=MappingProxyType({}))


def _has_onednn() -> bool:
    return torch.backends.mkldnn.is_available() and hasattr(torch.ops.mkldnn, "_linear_pointwise")


@cache
def _onednn_tokens() -> range:
    capabilities = cpu_capabilities()
    if not _has_onednn():
        return range(0)
    if "AMD" in str(capabilities.get("cpu_name")):
        return range(1, sys.maxsize if capabilities.get("avx512_f") else _FEW_TOKENS + 1)
    return range(_FEWEST_ON_INTEL, _FEW_TOKENS + 1) if capabilities.get("avx512_f") else range(0)


def onednn_is_faster(hidden: Tensor) -> bool:
    """MKL, PyTorch's default for float32, is slow for a few tokens, and leaves an AMD processor's AVX-512 unused."""
    return hidden.shape[:-1].numel() in _onednn_tokens()


@cache
def _emulates_bfloat16() -> bool:
    return cpu_capabilities().get("architecture") == "x86_64" and not has_native_bfloat16()


def _widening_is_faster(hidden: Tensor) -> bool:
    """PyTorch's emulation of bfloat16 is several times slower than a product of the same numbers in float32."""
    is_enough = hidden.requires_grad or hidden.shape[:-1].numel() >= _FEWEST_TO_WIDEN
    return hidden.dtype == torch.bfloat16 and _emulates_bfloat16() and is_enough


def _is_plain(weight: Tensor, dtype: torch.dtype = torch.float32) -> bool:
    return type(weight) in (Tensor, nn.Parameter) and weight.is_cpu and weight.dtype == dtype


def _has_onednn_bfloat16(weight: Tensor) -> bool:
    return _is_plain(weight, torch.bfloat16) and _has_onednn() and has_native_bfloat16()


def packed_weights(blocks: nn.Module, spare_bytes: int) -> Packed:
    """Copies that save oneDNN from laying a weight out anew for each product, or none if they would not fit."""
    weights = [each.weight for each in blocks.modules() if type(each) is nn.Linear]
    weights = [
        weight
        for weight in weights
        if weight.numel() >= _SMALLEST_WEIGHT
        and (_has_onednn_bfloat16(weight) or (_is_plain(weight) and _TOKENS_AT_ONCE in _onednn_tokens()))
    ]
    if sum(weight.nbytes for weight in weights) > spare_bytes:
        return {}
    pack = torch.ops.mkldnn._reorder_linear_weight  # noqa: SLF001
    return {id(weight): pack(weight.detach(), _TOKENS_AT_ONCE) for weight in weights}


@contextmanager
def multiplying_by(packed: Packed) -> Iterator[None]:
    token = _packed.set(packed)
    try:
        yield
    finally:
        _packed.reset(token)


def _onednn_product(input: Tensor, weight: Tensor, bias: Tensor | None, then: str = "none") -> Tensor:
    weight = _packed.get().get(id(weight), weight)
    return cast(Tensor, torch.ops.mkldnn._linear_pointwise(input, weight, bias, then, [], ""))


def _product(input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    if weight.dtype == torch.bfloat16:
        wide = input.float()
        rows = max(1, _WIDENED_AT_ONCE // weight.shape[1])
        output = input.new_empty(*input.shape[:-1], len(weight))
        for start in range(0, len(weight), rows):
            part = slice(start, start + rows)
            output[..., part] = _product(wide, weight[part].float(), None if bias is None else bias[part].float())
        return output
    if onednn_is_faster(input):
        return _onednn_product(input, weight, bias)
    return linear(input, weight, bias)


class _FrozenLinear(torch.autograd.Function):
    """These products have no derivative of their own. Only edits are trained, so the weights get none."""

    @staticmethod
    def forward(context: Any, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        context.save_for_backward(weight)
        return _product(input, weight, bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        (weight,) = context.saved_tensors
        return _product(gradients[0].contiguous(), weight.T, None), None, None


class WidenedLinear(nn.Linear):
    """Keeps its weight in bfloat16 and widens a slice at a time, which gives the float32 product in half the memory."""

    def forward(self, input: Tensor) -> Tensor:
        product: Callable[..., Tensor] = _FrozenLinear.apply
        return product(input, self.weight.detach(), None if self.bias is None else self.bias.detach())


class WidenedEmbedding(nn.Embedding):
    def forward(self, input: Tensor) -> Tensor:
        return super().forward(input).float()


_WIDENED: dict[type[nn.Module], type[nn.Module]] = {nn.Linear: WidenedLinear, nn.Embedding: WidenedEmbedding}


def is_widened(module: nn.Module) -> bool:
    return type(module) in _WIDENED.values()


def widen(hf: nn.Module) -> None:
    """Make a model that was loaded in bfloat16 compute in float32, for good. Its matrices stay as they are."""
    matrices = [module for module in hf.modules() if type(module) in _WIDENED]
    kept = {id(module.weight) for module in matrices}
    for tensor in (*hf.parameters(), *hf.buffers()):
        if tensor.dtype == torch.bfloat16 and id(tensor) not in kept:
            tensor.data = tensor.data.float()
    for module in matrices:
        module.__class__ = _WIDENED[type(module)]


def fast_linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    if id(weight) in _packed.get() and not torch.is_grad_enabled():
        return _onednn_product(input, weight, bias)
    is_faster = onednn_is_faster(input) if input.dtype == torch.float32 else _widening_is_faster(input)
    if not (is_faster and _is_plain(weight, input.dtype) and weight.numel() >= _SMALLEST_WEIGHT):
        return linear(input, weight, bias)
    product: Callable[..., Tensor] = _FrozenLinear.apply
    return product(input, weight.detach(), None if bias is None else bias.detach())


def _attention(query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, **options: Any) -> Tensor:
    if not _widening_is_faster(query):
        return scaled_dot_product_attention(query, key, value, attn_mask, **options)
    mask = attn_mask.float() if attn_mask is not None and attn_mask.is_floating_point() else attn_mask
    return scaled_dot_product_attention(query.float(), key.float(), value.float(), mask, **options).to(query.dtype)


def _rms_norm(norm: "LlamaRMSNorm", hidden: Tensor) -> Tensor:
    wide = hidden.to(torch.float32, copy=True)
    squares = torch.linalg.vector_norm(wide, dim=-1, keepdim=True).square_()
    wide.mul_(squares.div_(hidden.shape[-1]).add_(norm.variance_epsilon).rsqrt_())
    return wide.to(hidden.dtype).mul_(norm.weight)


def _device_rms_norm(norm: "LlamaRMSNorm", hidden: Tensor) -> Tensor:
    """The weight stays outside PyTorch's kernel, so that 16 bits are rounded where the model rounds them."""
    return rms_norm(hidden, hidden.shape[-1:], eps=norm.variance_epsilon).mul_(norm.weight)


def _gated_mlp(mlp: "LlamaMLP", hidden: Tensor) -> Tensor:
    """A few tokens at a time, so that the inner layer stays in the cache and is not mapped afresh in every block."""

    def product(tokens: Tensor, part: nn.Linear, then: str = "none") -> Tensor:
        if part.weight.dtype == tokens.dtype:
            return _onednn_product(tokens, part.weight, part.bias, then)
        widened = _product(tokens, part.weight, part.bias)
        return widened if then == "none" else silu(widened, inplace=True)

    flat = hidden.flatten(0, -2)
    parts = [
        product(product(tokens, mlp.gate_proj, "swish").mul_(product(tokens, mlp.up_proj)), mlp.down_proj)
        for tokens in flat.split(_TOKENS_AT_ONCE)  # not equal parts: oneDNN is a third slower on some odd sizes
    ]
    return torch.cat(parts).view(hidden.shape)


def _sliced_mlp(mlp: "LlamaMLP", hidden: Tensor) -> Tensor:
    """A few neurons at a time, in reused buffers: the whole inner layer would be mapped afresh in every block."""
    flat = hidden.flatten(0, -2)
    output = torch.zeros_like(flat)
    scratch = flat.new_empty(2, len(flat) * _NEURONS_AT_ONCE)
    weights = (mlp.gate_proj.weight, mlp.up_proj.weight, mlp.down_proj.weight.T)
    for gate, up, down in zip(*(weight.split(_NEURONS_AT_ONCE) for weight in weights), strict=True):
        opened, values = (buffer[: len(flat) * len(gate)].view(len(flat), len(gate)) for buffer in scratch)
        silu(torch.mm(flat, gate.T, out=opened), inplace=True)
        output.addmm_(opened.mul_(torch.mm(flat, up.T, out=values)), down)
    return output.view(hidden.shape)


def _mlp(mlp: "LlamaMLP", hidden: Tensor) -> Tensor:
    if onednn_is_faster(hidden):
        return _gated_mlp(mlp, hidden)
    unbiased = all(part.bias is None for part in (mlp.gate_proj, mlp.up_proj, mlp.down_proj))
    return _sliced_mlp(mlp, hidden) if unbiased else cast(Tensor, type(mlp).forward(mlp, hidden))


def _fused_forward(module: Any, device: torch.device) -> Callable[..., Tensor] | None:
    name = type(module).__name__
    if not name.startswith(_LLAMA_LIKE) or "forward" in vars(module):  # another library has wrapped it
        return None
    if name.removesuffix("RMSNorm") in _LLAMA_LIKE:
        if name.startswith("Olmo") and module.weight.dtype != torch.float32:  # it rounds after the weight
            return None
        return _rms_norm if device.type == "cpu" else _device_rms_norm
    if name.removesuffix("MLP") in _LLAMA_LIKE and "SiLU" in type(module.act_fn).__name__:
        parts = (module.gate_proj, module.up_proj, module.down_proj)
        if any(type(part) not in (nn.Linear, WidenedLinear) or "forward" in vars(part) for part in parts):
            return None
        if any(type(part) is WidenedLinear for part in parts):
            return _gated_mlp if all(type(part) is WidenedLinear for part in parts) else None
        if all(_is_plain(part.weight) for part in parts):
            return _mlp
        if all(_has_onednn_bfloat16(part.weight) for part in parts):
            return _gated_mlp
    return None


@contextmanager
def overriding(method: str, replacements: Mapping[nn.Module, Callable[..., object]]) -> Iterator[None]:
    before = {module: vars(module)[method] for module in replacements if method in vars(module)}
    try:
        for module, replacement in replacements.items():
            vars(module)[method] = replacement
        yield
    finally:
        for module in replacements:
            vars(module).pop(method, None)
        for module, earlier in before.items():
            vars(module)[method] = earlier


def fused(modules: Sequence[nn.Module], device: torch.device) -> AbstractContextManager[None]:
    """Norms and MLPs with fewer trips through memory. Only for passes without gradients or users' hooks."""
    forwards = {module: _fused_forward(module, device) for module in modules}
    return overriding("forward", {module: partial(forward, module) for module, forward in forwards.items() if forward})


def skipping(blocks: Sequence[nn.Module], output: object) -> AbstractContextManager[None]:
    """The blocks return `output`. Replacing the call itself also passes over hooks, whose effect that holds."""
    return overriding("_call_impl", dict.fromkeys(blocks, lambda *_, **__: output))


def sparing(last_mlp: nn.Module | None, keep: Tensor) -> AbstractContextManager[None]:
    """The last MLP feeds no other token, so it runs on the nodes `keep` alone."""
    if last_mlp is None:
        return nullcontext()
    call: Callable[[Tensor], Tensor] = last_mlp._call_impl  # noqa: SLF001

    def on_kept(hidden: Tensor) -> Tensor:
        nodes = sent(keep, hidden.device)
        flat = hidden.flatten(0, -2)
        output = call(flat[nodes][None])[0]
        return torch.zeros_like(flat).index_copy(0, nodes, output.to(flat.device)).view(hidden.shape)

    return overriding("_call_impl", {last_mlp: on_kept})


def narrowed(head: nn.Linear, tokens: Tensor) -> AbstractContextManager[None]:
    """The head gives only these tokens' logits, in float32."""
    tokens = sent(tokens, head.weight.device)
    weight = head.weight[tokens].float()
    bias = None if head.bias is None else head.bias[tokens].float()
    return overriding("forward", {head: lambda hidden: linear(hidden.float(), weight, bias)})


def reading_unmapped() -> AbstractContextManager[object]:
    """Mapped files stay resident beside weights that are cast from them, which takes Granite from 11 GB to 15."""

    def unmapped(*arguments: object, **options: object) -> object:
        return opening(*arguments, **options | {"backend": "pread"})

    opening: Callable[..., object] = safe_open
    return patch("transformers.modeling_utils.safe_open", unmapped)


class CpuKernels(TorchFunctionMode):
    """In force for one forward pass."""

    def __torch_function__(
        self,
        func: Callable[..., object],
        types: object,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> object:
        kwargs = kwargs or {}
        if func is linear:
            return fast_linear(*args, **kwargs)
        if func is scaled_dot_product_attention and len(args) == 3:
            return _attention(*args, **kwargs)
        return func(*args, **kwargs)
