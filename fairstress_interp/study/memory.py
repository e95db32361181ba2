"""Loading the study's model in as little memory as will do, and telling at once if even that is too much."""

from collections.abc import Mapping
from typing import Any

import torch

from fairstress_interp.errors import FairStressError
from fairstress_interp.progress import human_size
from fairstress_interp.runners.engine import hardware
from fairstress_interp.runners.models.hosted import is_hosted
from fairstress_interp.runners.models.loading import in_half_the_memory, load_model, local
from fairstress_interp.runners.models.local import Model

_WORKING_BYTES = 2_000_000_000  # measured on Granite's quick study: activations, caches and the libraries
_DENSE = ("granite", "llama", "mistral", "olmo2", "olmo3", "qwen2", "qwen3", "smollm3")  # only call their matrices
_SMALLER_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


def load_within_memory(name: str, options: Mapping[str, Any]) -> Model:
    model = (
        in_half_the_memory(name, options) if _is_halved_to_fit(name, options) else local(load_model(name, **options))
    )
    model.engine.packer.be_frugal()
    return model


def _is_halved_to_fit(name: str, options: Mapping[str, Any]) -> bool:
    """Whether float32 can be had from bfloat16 matrices. It refuses a model that will not fit, before any download."""
    from transformers import AutoConfig, AutoModelForCausalLM

    if options.get("device_map") or options.get("trust_remote_code") or is_hosted(name):
        return False
    try:
        config = AutoConfig.from_pretrained(name, revision=options.get("revision"), trust_remote_code=False)
        stored_as = config.dtype
        with torch.device("meta"):
            n_parameters = AutoModelForCausalLM.from_config(config, trust_remote_code=False).num_parameters()
    except (OSError, ValueError):
        return False  # `load_model` says why
    device = hardware.choose_device(options.get("device"))
    dtype = hardware.choose_dtype(options.get("dtype"), device, config.get_text_config())
    is_ordinary = options.get("backend") in (None, "hf") and not options.get("plain") and config.model_type in _DENSE
    is_halved = is_ordinary and (device.type, dtype, stored_as) == ("cpu", torch.float32, torch.bfloat16)
    wanted = n_parameters * (2 if is_halved else dtype.itemsize) + _WORKING_BYTES
    free = hardware.usable_bytes(device)
    if wanted > free:
        raise FairStressError(
            f"{name} needs about {human_size(wanted)} of memory, and {human_size(free)} is free. Use --model "
            f"{_SMALLER_MODEL}, which needs 3 GB but is near chance at this task. "
            'fsi.open_run("granite-reference") opens the reference answers with no model at all.'
        )
    return is_halved
