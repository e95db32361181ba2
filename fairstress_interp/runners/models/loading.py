"""`load_model`: by name, from a folder, or from a model that is already in memory."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, cast

import torch
from torch import nn

from fairstress_interp.errors import HOSTED, FairStressError, one_of, some
from fairstress_interp.files import PathLike, as_path
from fairstress_interp.runners.backends import backend_of, make_backend
from fairstress_interp.runners.engine import hardware
from fairstress_interp.runners.engine.kernels import reading_unmapped, widen
from fairstress_interp.runners.models.hosted import Hosted, ServerOptions, is_hosted
from fairstress_interp.runners.models.local import Model

if TYPE_CHECKING:
    from transformers import PreTrainedTokenizerBase

_OPTIONS = ("tokenizer", "backend", "device", "dtype", "revision", "device_map", "trust_remote_code", "plain")
# What a function that needs a model takes: one that is loaded, or anything that `load_model` loads.
ModelSource = Model | Hosted | PathLike | nn.Module | tuple[nn.Module, "PreTrainedTokenizerBase"]


class _HubOptions(TypedDict):
    revision: str | None
    trust_remote_code: bool


def load_model(
    model: ModelSource,
    tokenizer: PreTrainedTokenizerBase | None = None,
    *,
    backend: str | None = None,
    device: str | torch.device | None = None,
    dtype: str | torch.dtype | None = None,
    revision: str | None = None,
    device_map: str | Mapping[str, str | int] | None = None,
    trust_remote_code: bool = False,
    plain: bool = False,
    **server: Unpack[ServerOptions],
) -> Model | Hosted:
    """Load a causal language model, or take one that you have loaded.

    Only safetensors weights are read, since the older format is a pickle, which can run code.

    Parameters
    ----------
    model
        A name on the Hub, a folder, or a model from Transformers, TransformerLens or nnsight, which is used as it
        is, with its own hooks. "openai:NAME" (any compatible server) and "anthropic:NAME" are hosted models.
    tokenizer
        Needed with a model that you have loaded.
    backend
        "hf", "transformer-lens" or "nnsight".
    device, dtype
        By default they are chosen from the hardware.
    revision
        A branch, tag or commit on the Hub.
    device_map
        As in Transformers: "auto" spreads the model over several devices.
    trust_remote_code
        Whether to run code that comes with the model.
    plain
        Use only the model's own forward pass, with no shared prefixes, replay or patched kernels. It is much slower.
    **server
        For a hosted model: `base_url`, `api_key`, `concurrency`, `retries`, `timeout`, `token_limit`,
        `reasoning_tokens` and `parameters`.

    Examples
    --------
    >>> model = fsi.load_model("HuggingFaceTB/SmolLM2-135M-Instruct")
    """
    for option in server:
        one_of("option of load_model", option, ServerOptions.__annotations__ if is_hosted(model) else _OPTIONS)
    if is_hosted(model):
        if any((tokenizer, backend, device, dtype, revision, device_map)):
            raise FairStressError("A hosted model's server decides its backend, device, dtype and revision.")
        return model if isinstance(model, Hosted) else Hosted(str(model), **server)
    if isinstance(model, str | os.PathLike):
        name = os.fspath(as_path(model) if str(model).startswith("~") else model)
        hub = _HubOptions(revision=revision, trust_remote_code=trust_remote_code)
        hf, tokenizer = _pretrained(name, tokenizer, hub, hardware.choose_device(device), dtype, device_map, plain)
        is_folder = Path(name).exists()
        shown = Path(name).resolve().name if is_folder else name
        loaded = Model(make_backend(backend or "hf", hf, in_place=True), tokenizer, shown, plain=plain)
        loaded.revision = None if is_folder else _commit_of(name, revision)
        return loaded
    if isinstance(model, Model):
        loaded = model
        if plain or tokenizer not in (None, model.tokenizer):
            network = model.engine.network
            loaded = Model(network.backend, tokenizer or model.tokenizer, model.name, plain=plain or network.plain)
    elif isinstance(model, tuple) and len(model) == 2:
        loaded = _wrapped(*model, backend, plain)
    else:
        loaded = _wrapped(model, tokenizer, backend, plain)
    moves = device not in (None, "auto") and hardware.choose_device(device).type != loaded.device.type
    casts = dtype not in (None, "auto") and hardware.named_dtype(dtype) != loaded.dtype
    if moves or casts or device_map or revision or backend not in (None, loaded.backend):
        raise FairStressError("A loaded model is used as it is. Move or cast it yourself, or load it by name.")
    return loaded


def in_half_the_memory(name: str, options: Mapping[str, Any]) -> Model:
    """A model that computes in float32 on a CPU, from matrices that stay in its checkpoint's bfloat16.

    Its `hf` is no ordinary model to save or to change, so this is for jobs that only run it.
    """
    narrow = local(load_model(name, **{**options, "dtype": "bfloat16"}))
    widen(narrow.engine.network.backend.hf)
    return narrow


def _commit_of(name: str, revision: str | None) -> str | None:
    """The Hub's cache keeps a model in a folder that is named for its commit."""
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json", revision=revision)
    return Path(config).parent.name if isinstance(config, str) else None


def _wrapped(model: object, tokenizer: PreTrainedTokenizerBase | None, backend: str | None, plain: bool) -> Model:
    """A model that the user has loaded with another library."""
    library = backend_of(model)
    if library is None:
        raise FairStressError(
            f"Expected a model's name or folder, or a model from Transformers, TransformerLens or nnsight, "
            f"and got a {type(model).__name__}."
        )
    if library != "hf" and backend not in (None, library):
        raise FairStressError(f"This model is already loaded in {library}. Leave backend= unset.")
    wrapped = make_backend(backend or library, model)
    if wrapped.hf.get_output_embeddings() is None or wrapped.hf.config.is_encoder_decoder:
        raise FairStressError(f"{type(wrapped.hf).__name__} is not a causal language model. Use AutoModelForCausalLM.")
    if tokenizer is None:
        tokenizer = getattr(model, "tokenizer", None)
    if tokenizer is None:
        raise FairStressError("A loaded model needs its tokenizer: load_model(model, tokenizer=…).")
    source = getattr(wrapped.hf, "name_or_path", "") or type(wrapped.hf).__name__
    name = Path(source).name if Path(source).is_absolute() else source
    return Model(wrapped, tokenizer, name, plain=plain)


def local(model: ModelSource) -> Model:
    """A model whose activations can be read and edited."""
    if is_hosted(model):
        raise FairStressError(HOSTED.format(getattr(model, "name", model)))
    return cast(Model, load_model(model))


def without_tokenizer(model: ModelSource) -> Model:
    """A model that is already in memory, for work that never tokenises."""
    if (library := backend_of(model)) is not None:
        return Model(make_backend(library, model), cast(Any, None), type(model).__name__)
    if isinstance(model, str | os.PathLike):
        raise FairStressError("Expected a loaded model, and got its name. Load it first, with load_model.")
    return local(model)


def _pretrained(
    name: str,
    tokenizer: PreTrainedTokenizerBase | None,
    hub: _HubOptions,
    device: torch.device,
    dtype: str | torch.dtype | None,
    device_map: str | Mapping[str, str | int] | None,
    plain: bool,
) -> tuple[nn.Module, PreTrainedTokenizerBase]:
    from safetensors import SafetensorError
    from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

    if name.startswith((".", "/")) and not Path(name).is_dir():
        raise FairStressError(f"There is no model folder {name}.")
    try:
        config = AutoConfig.from_pretrained(name, **hub)
        if config.is_encoder_decoder:
            raise FairStressError(f"{name} is an encoder-decoder model. Choose a causal (decoder-only) one.")
        chosen = hardware.choose_dtype(dtype, device, config.get_text_config())
        if tokenizer is None:
            tokenizer = AutoTokenizer.from_pretrained(name, **hub)
        placement = device_map or (None if device.type == "cpu" else device)
        casts_on_cpu = placement is None and chosen != config.dtype
        with reading_unmapped() if casts_on_cpu and not plain else nullcontext():
            loaded: Any = AutoModelForCausalLM.from_pretrained(
                name, dtype=chosen, device_map=placement, use_safetensors=True, output_loading_info=True, **hub
            )
    except FairStressError:
        raise
    except (OSError, ValueError, SafetensorError) as error:
        raise FairStressError(f"Cannot load the model {name!r}: {' '.join(str(error).split())}") from error
    hf, loading = loaded
    if missing := sorted(loading["missing_keys"]):
        raise FairStressError(
            f"{name} lacks {len(missing):,} of its weights ({some(missing, 3)}), which would be filled at random. "
            "Download or save it again."
        )
    return hf.eval(), tokenizer
