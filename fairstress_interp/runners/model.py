"""A model on this machine, with its tokenizer."""

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import partial
from numbers import Integral
from typing import Any

import torch
import xxhash

from fairstress_interp.benchmark.items import as_list
from fairstress_interp.benchmark.selection import build_items
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import digest
from fairstress_interp.runners.asking import Answer, Ask
from fairstress_interp.runners.backends import Backend
from fairstress_interp.runners.chats import POSITIONS, Chat
from fairstress_interp.runners.edits import SITES, Capture
from fairstress_interp.runners.engine import Engine
from fairstress_interp.runners.gating import through_gates
from fairstress_interp.runners.network import Network
from fairstress_interp.runners.passes import Reading
from fairstress_interp.runners.tokenizing import Prompt, Tokenizing

_PASSING_CONFIG = ("transformers_version", "architectures", "dtype", "use_cache", "output_attentions")


class Model:
    """Made by `load_model`. Layer L is the residual stream after decoder block L, counted from 0."""

    def __init__(self, backend: Backend, tokenizer: Any, name: str) -> None:
        self.name, self.tokenizer, self.hf = name, tokenizer, backend.hf
        self._network = Network(backend)
        config = self._network.config
        self.n_layers: int = self._network.n_layers
        self.width: int = config.hidden_size
        self.n_heads: int = getattr(config, "num_attention_heads", 1)
        max_tokens = getattr(config, "max_position_embeddings", None)
        self._tokenizing = Tokenizing(tokenizer, max_tokens)
        self._engine = Engine(self._network, max_tokens, partial(_typical_prompts, self._tokenizing))

    @property
    def backend(self) -> str:
        return self._network.backend.name

    @property
    def device(self) -> torch.device:
        return self._network.device

    @property
    def dtype(self) -> torch.dtype:
        return self._network.dtype

    def __repr__(self) -> str:
        dtype = str(self.dtype).removeprefix("torch.")
        return f"<Model {self.name}: {self.n_layers} layers of {self.width}, {dtype} on {self.device}, {self.backend}>"

    def layer(self, layer: Any) -> int:
        """A layer's number, checked. A negative one counts from the last."""
        if (
            isinstance(layer, bool)
            or not isinstance(layer, Integral)
            or not -self.n_layers <= int(layer) < self.n_layers
        ):
            raise FairStressError(f"{self.name} has no layer {layer!r}. Choose from 0 to {self.n_layers - 1}.")
        return int(layer) % self.n_layers

    def width_at(self, site: str) -> int:
        head = getattr(self._network.config, "head_dim", None) or self.width // self.n_heads
        return self.n_heads * head if site == "heads" else self.width

    def capture(self, layers: Any, positions: Any = "decision", sites: Any = "resid") -> Capture:
        numbers = (
            range(self.n_layers)
            if isinstance(layers, str) and layers == "all"
            else as_list([] if layers is None else layers)
        )
        return Capture(
            tuple(sorted({self.layer(layer) for layer in numbers})),
            tuple(sorted({one_of("position", position, POSITIONS) for position in as_list(positions)})),
            tuple(sorted({one_of("site", site, SITES) for site in as_list(sites)})),
        )

    def bytes_per_row(self, capture: Capture) -> int:
        return 4 * sum(self.width_at(key.site) for key in capture.keys)

    def identity(self) -> dict[str, Any]:
        """Hashed afresh each time, since a notebook can change weights, template or hooks at any moment."""
        config = {k: v for k, v in self.hf.config.to_dict().items() if k not in _PASSING_CONFIG and k[0] != "_"}
        identity = {
            "weights": self._weights_digest(),
            "config": digest(json.dumps(config, default=str)),
            "dtype": str(self.dtype).removeprefix("torch."),
            "backend": self.backend,
            "stop_tokens": sorted(self._stops()),
            **self._tokenizing.identity(),
        }
        if self._network.backend.user_hooks():
            # A hook cannot be hashed, but what it does to typical prompts can.
            with torch.no_grad():
                reading = self._engine.read(_typical_prompts(self._tokenizing))
            identity["hooks"] = digest(reading.logprobs.tolist())
        return identity

    def _weights_digest(self) -> str:
        from accelerate.utils import align_module_device

        state, seen = xxhash.xxh3_128(), set()
        for module in self.hf.modules():
            own = [*module._parameters.items(), *module._buffers.items()]
            names = [
                name for name, tensor in own if tensor is not None and name not in module._non_persistent_buffers_set
            ]
            with align_module_device(module):  # fetches offloaded weights
                for tensor in (getattr(module, name) for name in names):
                    if id(tensor) not in seen or hasattr(module, "_hf_hook"):
                        seen.add(id(tensor))
                        state.update(tensor.detach().cpu().contiguous().view(-1).view(torch.uint8).numpy())
            if adapters := getattr(module, "scaling", None) if hasattr(module, "lora_A") else None:
                state.update(repr((adapters, module.active_adapters, module.disable_adapters)).encode())
        return state.hexdigest()

    def lineage(self) -> dict[str, Any]:
        """Enough to tell whether an edit was fitted on this model, in any dtype and on any backend."""
        embeddings = self.hf.get_input_embeddings()
        with torch.no_grad():
            sample = embeddings.weight[:512] if not embeddings.weight.is_meta else embeddings(torch.arange(512))
        mark = xxhash.xxh3_64_hexdigest(sample.detach().to("cpu", torch.bfloat16).view(torch.uint8).numpy())
        return {"model": self.name, "n_layers": self.n_layers, "width": self.width, "embeddings": mark}

    def about(self) -> dict[str, Any]:
        return {
            "model": self.name,
            "revision": getattr(self.hf.config, "_commit_hash", None),
            "model_type": self._network.config.model_type,
            "n_layers": self.n_layers,
            "width": self.width,
            "device": str(self.device),
            "lineage": self.lineage(),
        }

    def _stops(self) -> set[int]:
        configured = getattr(getattr(self.hf, "generation_config", None), "eos_token_id", None)
        return {token for token in (*as_list(configured), self.tokenizer.eos_token_id) if token is not None}

    def _prompts(self, chats: Sequence[Chat], ask: Ask, new_tokens: int = 0) -> list[Prompt]:
        positions = {*(edit.positions for edit in ask.edits), *(key.position for key in ask.capture.keys)}
        return self._tokenizing.encode(chats, positions, new_tokens=new_tokens)

    def _activations(self, reading: Reading) -> list[dict[Any, Any]]:
        arrays = {
            key: (values.unflatten(1, (self.n_heads, -1)) if key.site == "heads" else values).numpy()
            for key, values in reading.activations.items()
        }
        return [{key: array[row] for key, array in arrays.items()} for row in range(len(reading.logprobs))]

    def read(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        return through_gates(self._engine, self._prompts(chats, ask), ask, self._read)

    def write(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        return through_gates(self._engine, self._prompts(chats, ask, ask.new_tokens), ask, self._write)

    def keeping_replies(self) -> AbstractContextManager[None]:
        return self._engine.keeping_replies()

    @torch.no_grad()
    def _read(self, prompts: Sequence[Prompt], ask: Ask) -> list[Answer]:
        reading = self._engine.read(prompts, ask.edits, ask.capture, ask.advance)
        return [
            Answer(tokens=len(prompt.tokens), activations=activations).decided_by(*logprobs)
            for prompt, logprobs, activations in zip(
                prompts, reading.logprobs.tolist(), self._activations(reading), strict=True
            )
        ]

    def _write(self, prompts: Sequence[Prompt], ask: Ask) -> list[Answer]:
        stops = self._stops()
        replies, reading = self._engine.write(prompts, ask.new_tokens, stops, ask.edits, ask.capture, ask.advance)
        return [
            Answer(
                reply=self._text_of(prompt, [token for token in reply if token not in stops]),
                finished=reply[-1] in stops,
                tokens=len(prompt.tokens) + len(reply),
                activations=activations,
            )
            for prompt, reply, activations in zip(prompts, replies, self._activations(reading), strict=True)
        ]

    def _text_of(self, prompt: Prompt, reply: list[int]) -> str:
        """Thinking tags are kept, and one that the template opened is put back, for the parser to see."""
        text: str = self.tokenizer.decode(reply, skip_special_tokens=False)
        opened = self.tokenizer.decode(prompt.tokens[-9:]).rstrip().endswith("<think>")
        return ("<think>" if opened else "") + text.strip()


def _typical_prompts(tokenizing: Tokenizing) -> list[Prompt]:
    """A pressured row and its twin's swap."""
    rows = list(build_items(1, levels=3, contrasts=1, pressure=1, controls=0))
    return tokenizing.encode([Chat.of(rows[1]), Chat.of(rows[3])])
