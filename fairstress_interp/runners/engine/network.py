"""One forward pass over any layout of tokens, from any layer up, with only the logits that are needed."""

import inspect
import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property, partial
from typing import NamedTuple

import torch
from einops import rearrange
from jaxtyping import Float, Int
from torch import Tensor, nn

from fairstress_interp.errors import FairStressError
from fairstress_interp.runners.backends import Backend, Tap, Taps
from fairstress_interp.runners.backends.alterations import evaluating, foreign_code
from fairstress_interp.runners.backends.anatomy import head_width, input_device, torch_hooks
from fairstress_interp.runners.engine import kernels
from fairstress_interp.runners.engine.attention import attending_in_stretches
from fairstress_interp.runners.engine.edits import Place
from fairstress_interp.runners.engine.hardware import sent
from fairstress_interp.runners.engine.packing import Layout
from fairstress_interp.runners.prompts.tokenizing import Prompt

# Each of these has a parity test, so its check on first use is brief.
TESTED_TYPES = (
    *("gpt2", "llama", "qwen2", "qwen3", "olmo2", "olmo3"),
    *("gemma2", "gemma3_text", "mistral", "mixtral", "qwen3_moe", "granite", "smollm3"),
)
_CACHE_ARGUMENTS = ("cache", "cache_params", "state")  # besides the usual one


class Resume(NamedTuple):
    """A layer's output, from which a pass goes on."""

    layer: int
    output: Float[Tensor, "node width"]


class CacheAdapter:
    """The little of Transformers' cache that attention uses. The stock one truncates sliding layers,
    grows with every replay, and copies itself at every step."""

    is_compileable = False

    def __init__(self, update: Callable[[Tensor, Tensor, int], tuple[Tensor, Tensor]]) -> None:
        self._update = update

    def update(self, keys: Tensor, values: Tensor, layer: int, *_: object, **__: object) -> tuple[Tensor, Tensor]:
        return self._update(keys, values, layer)

    def get_seq_length(self, *_: object) -> int:
        return 0


class Network:
    def __init__(self, backend: Backend, *, plain: bool = False) -> None:
        self.backend = backend
        self.plain = plain
        self.config = backend.hf.config.get_text_config()
        self.n_layers = len(backend.blocks)
        self.max_tokens: int | None = getattr(self.config, "max_position_embeddings", None)
        rope = getattr(self.config, "rope_parameters", None) or {}
        # Past this length, LongRoPE scales the positions of every prompt in the pass.
        switch = rope.get("original_max_position_embeddings") if rope.get("rope_type") == "longrope" else None
        self.packable_tokens: int | None = switch or self.max_tokens
        self.spares_head = True  # a quantised head may round by what else it is given
        self.tokens_computed = 0.0
        self._block_output: Tensor | tuple[Tensor, ...] | None = None
        self.base = backend.hf.get_base_model() if hasattr(backend.hf, "get_base_model") else backend.hf  # under PEFT
        self._accepted = set(inspect.signature(self.base.forward).parameters)
        self.cache_argument = next((name for name in _CACHE_ARGUMENTS if name in self._accepted), "past_key_values")
        if self.config.model_type not in TESTED_TYPES:
            self._require_a_row_for_each_token()

    @torch.no_grad()
    def _require_a_row_for_each_token(self) -> None:
        """Edits and captures count rows of a block's output. Streams that lie side by side would shift that count."""
        tokens = range(2, 9)
        shapes = []

        def measure(hidden: Tensor) -> Tensor:
            shapes.append(hidden.shape)
            return hidden

        self.own_pass(tokens, {("resid", 0): measure})
        if not shapes or shapes[0][-2] != len(tokens):
            raise FairStressError(
                f"{type(self.base).__name__} cannot be run: its blocks do not give one residual for each token."
            )

    @property
    def device(self) -> torch.device:
        return input_device(self.backend.hf)

    @property
    def dtype(self) -> torch.dtype:
        embeddings = self.backend.hf.get_input_embeddings()
        dtype: torch.dtype = torch.float32 if kernels.is_widened(embeddings) else embeddings.weight.dtype
        return dtype

    @property
    def attention(self) -> str | None:
        return getattr(self.config, "_attn_implementation", None)

    def layers_with(self, site: str) -> list[int]:
        """A hybrid's recurrent layers, for one, have no heads. Raises if no layer has the site."""
        layers = []
        for layer in range(self.n_layers):
            with suppress(FairStressError):
                self.backend.locate(site, layer)
                layers.append(layer)
        if not layers:
            self.backend.locate(site, 0)
        return layers

    @cached_property
    def heads_width(self) -> int:
        """That of the site "heads", measured. The configuration's number of heads must tile it in every layer."""
        widths: dict[int, int] = {}

        def measure(layer: int, hidden: Tensor) -> Tensor:
            widths[layer] = hidden.shape[-1]
            return hidden

        layers = self.layers_with("heads")
        with torch.no_grad():
            self.own_pass([2, 3], {("heads", layer): partial(measure, layer) for layer in layers})
        n_heads = getattr(self.config, "num_attention_heads", 1)
        width = max(widths.values(), default=0)
        tiled = {n_heads * (head_width(self.backend.blocks[layer]) or width // n_heads) for layer in layers}
        if not width or {*tiled, *widths.values()} != {width}:
            raise FairStressError(
                f"The layers of {type(self.base).__name__} do not all have {n_heads} heads of one width. "
                "Use the site 'resid' or 'mlp'."
            )
        return width

    def alterations(self) -> list[object]:
        """The user's hooks, and the modules that run other code than stock."""
        return [*self.backend.user_hooks(), *foreign_code(self.backend.hf)]

    def is_familiar(self) -> bool:
        """Whether work may be skipped or fused. Other architectures, and hooks, may depend on any step of it."""
        return self.config.model_type in TESTED_TYPES and not (self.plain or self.alterations())

    def packs(self, prompt: Prompt, new_tokens: int = 0) -> bool:
        """Whether the prompt is short enough to share a pass with prompts of other lengths."""
        return len(prompt.tokens) + new_tokens <= (self.packable_tokens or math.inf)

    def own_pass(self, tokens: Sequence[int], taps: Taps) -> Float[Tensor, " vocabulary"]:
        """The last token's logits, from a call such as the user would make."""
        inputs = {"input_ids": torch.tensor([tokens], device=self.device), "use_cache": False}
        with evaluating(list(self.backend.hf.modules()), self.device):
            logits = self.backend.forward(inputs, taps).logits
        if logits.shape[1] != len(tokens):
            raise FairStressError(
                f"This model turns {len(tokens)} tokens into {logits.shape[1]}, as prompt tuning does, so positions "
                "in the prompt cannot be found. Use an adapter of another kind, such as LoRA."
            )
        return logits[0, -1].float()

    def forward(
        self,
        ids: Int[Tensor, "batch length"],
        keep: Int[Tensor, " kept"],
        taps: Taps,
        *,
        layout: Layout | None = None,
        cache: object = None,
        n_cached: int = 0,
        resume: Resume | None = None,
        exact: Int[Tensor, " token"] | None = None,
        only_kept: bool = False,
        only_exact: bool = False,
    ) -> tuple[Float[Tensor, "kept vocabulary"], object]:
        """The float32 logits at the nodes `keep`, and the model's cache.

        `cache=True` asks for the model's own cache, and `n_cached` is how many tokens of each row that holds. The
        logits of the tokens `exact` are not rounded to a 16-bit dtype, and `only_exact` asks for them alone.
        `only_kept` says that nobody reads the last block's output at any other node.
        """
        inputs: dict[str, object] = {"input_ids": sent(ids, self.device), "use_cache": cache is not None}
        masks = self._masks(layout) if layout else {}
        if layout:
            inputs["position_ids"] = sent(torch.atleast_2d(layout.positions), self.device)
            inputs["attention_mask"] = masks if len(masks) > 1 else next(iter(masks.values()))
        elif n_cached and "position_ids" in self._accepted:  # some models do not ask their cache
            inputs["position_ids"] = torch.full_like(ids, n_cached, device=self.device)
        for place in taps:
            self.backend.locate(*place)  # its proof needs a model that is not yet patched
        if cache not in (None, True):
            inputs[self.cache_argument] = cache
        modules = list(self.backend.hf.modules())
        familiar = self.is_familiar()
        head = self._plain_head() if only_exact and familiar else None
        taps = {**taps, **self._head_taps(keep, exact if head is None else None)}
        with ExitStack() as during:
            during.enter_context(evaluating(modules, self.device))
            n_skipped = self._resume(resume, ids.shape, taps, during) if resume and resume.layer >= 0 else 0
            if familiar and only_kept and ids.numel() > len(keep) and ("mlp", self.n_layers - 1) not in taps:
                during.enter_context(kernels.sparing(getattr(self.backend.blocks[-1], "mlp", None), keep))
            if head is not None and exact is not None:
                during.enter_context(kernels.narrowed(head, exact))
            if familiar and not torch.is_grad_enabled():
                during.enter_context(kernels.fused(modules, self.device))
            if self.device.type == "cpu" and not self.plain:
                during.enter_context(kernels.CpuKernels())
            if layout and self.attention == "sdpa" and not self.plain:
                during.enter_context(attending_in_stretches(list(masks.values()), layout))
            output = self.backend.forward(inputs, taps)
        self.tokens_computed += ids.numel() * (self.n_layers - n_skipped) / self.n_layers
        logits = output.logits.reshape(len(keep), -1).float()
        if only_exact and head is None and exact is not None:
            logits = logits[:, exact.to(logits.device)]
        return logits, getattr(output, self.cache_argument, None)

    def _resume(self, resume: Resume, shape: torch.Size, taps: dict[Place, Tap], during: ExitStack) -> int:
        """Has the pass go on from a layer's output, and returns how many blocks it skips. A plain one skips none."""
        returns_tuple = self._blocks_return_tuples()
        place = ("resid", resume.layer)
        output = resume.output.reshape(*shape, -1).to(self.device, self.dtype)
        if place in taps:
            output = taps.pop(place)(output)
        if self.plain:
            taps[place] = lambda hidden: output.to(hidden.device)
            return 0
        skipped = list(self.backend.blocks)[: resume.layer + 1]
        during.enter_context(kernels.skipping(skipped, (output, None) if returns_tuple else output))
        return len(skipped)

    def _plain_head(self) -> nn.Linear | None:
        head = self.backend.hf.get_output_embeddings()
        is_linear = type(head) in (nn.Linear, kernels.WidenedLinear)
        is_plain = is_linear and type(head.weight) is nn.Parameter and "forward" not in vars(head)
        return head if is_plain and self.spares_head and self.backend.name == "hf" else None

    def _masks(self, layout: Layout) -> dict[str, Float[Tensor, "batch 1 query key"]]:
        """Additive, since eager attention misreads a Boolean mask; windowed here, since a model given a 4D
        mask applies no window of its own."""
        window = getattr(self.config, "sliding_window", None)
        kinds = getattr(self.config, "layer_types", None) or ["sliding_attention" if window else "full_attention"]
        masks = {}
        for kind in dict.fromkeys(kinds):
            visible = sent(layout.visible, self.device)
            if kind == "sliding_attention" and window:
                too_early = sent(layout.positions - window, self.device)
                visible = visible & (sent(layout.key_positions, self.device)[..., None, :] > too_early[..., None])
            mask = torch.full(visible.shape, torch.finfo(self.dtype).min, dtype=self.dtype, device=self.device)
            masks[kind] = mask.masked_fill_(visible, 0).view(-1, 1, *visible.shape[-2:])
        return masks

    def _head_taps(self, keep: Tensor, exact: Tensor | None) -> Taps:
        kept = []

        def select(hidden: Tensor) -> Tensor:
            by_node = rearrange(hidden, "batch length width -> (batch length) width")
            kept.append(by_node[sent(keep, hidden.device)][None])
            return kept[0]

        def refine(logits: Tensor) -> Tensor:
            # Near 20, bfloat16 counts in eighths: coarser than the effects that are being measured.
            assert exact is not None
            tokens = sent(exact, head.weight.device)
            bias = getattr(head, "bias", None)
            precise = kept[0].float().to(tokens.device) @ head.weight[tokens].float().T
            precise = precise if bias is None else precise + bias[tokens].float()
            return logits.float().index_copy(2, tokens.to(logits.device), precise.to(logits.device))

        if not self.spares_head:
            return {("unembed_out", 0): select}
        head = self.backend.hf.get_output_embeddings()
        weight = getattr(head, "weight", None)
        rounds = type(weight) is nn.Parameter and weight.dtype in (torch.bfloat16, torch.float16) and not weight.is_meta
        # An adapter or a hook on the head makes it more than the product that `refine` repeats.
        if rounds and exact is not None and not (foreign_code(head) or torch_hooks(head, "transformer_lens.")):
            return {("unembed_in", 0): select, ("unembed_out", 0): refine}
        return {("unembed_in", 0): select}

    def _blocks_return_tuples(self) -> bool:
        if self._block_output is None:

            def note(_: nn.Module, __: object, output: Tensor | tuple[Tensor, ...]) -> None:
                self._block_output = output

            with self.backend.blocks[0].register_forward_hook(note), torch.no_grad():
                self.forward(torch.zeros(1, 1, dtype=torch.long), torch.tensor([0]), {})
        output = self._block_output
        assert output is not None
        residual = output if isinstance(output, Tensor) else output[0]
        if residual.shape[:-1].numel() != 1:
            raise FairStressError(
                f"A {self.config.model_type} model keeps several residual streams, and only the first is stored, "
                "so its answer cannot be computed from a stored layer."
            )
        return not isinstance(output, Tensor)
