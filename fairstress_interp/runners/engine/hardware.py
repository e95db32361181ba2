"""Choosing the device, the dtype and the size of a pack from the machine."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import psutil
import torch

from fairstress_interp.errors import FairStressError, one_of

DTYPES = {"float32": torch.float32, "bfloat16": torch.bfloat16, "float16": torch.float16}
_SHORT_NAMES = {"fp32": "float32", "bf16": "bfloat16", "fp16": "float16"}
_SMALL_MODEL_PARAMETERS = 500_000_000
_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
LEAST_SPARE_BYTES = 800_000_000


def cpu_capabilities() -> Mapping[str, Any]:
    """PyTorch 2.10 tells less, and then the choices that rest on this are the slower, safe ones."""
    capabilities: Mapping[str, Any] = getattr(torch.cpu, "get_capabilities", dict)()
    return capabilities


def has_native_bfloat16() -> bool:
    return any(cpu_capabilities().get(flag) for flag in ("avx512_bf16", "amx_bf16"))


def choose_device(device: str | torch.device | None) -> torch.device:
    available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    if device in (None, "auto"):
        return torch.device(next((name for name, there in available.items() if there), "cpu"))
    try:
        chosen = torch.device(device)
    except RuntimeError as error:
        raise FairStressError(f"Unknown device {device!r}. Use cpu, cuda, cuda:N or mps.") from error
    if not available.get(chosen.type, True):
        raise FairStressError(f"This machine has no {chosen.type} device. Leave device= unset.")
    return chosen


def named_dtype(dtype: str | torch.dtype) -> torch.dtype:
    name = str(dtype).removeprefix("torch.")
    return DTYPES[one_of("dtype", _SHORT_NAMES.get(name, name), DTYPES)]


def choose_dtype(dtype: str | torch.dtype | None, device: torch.device, config: Any) -> torch.dtype:
    """Float32 for a small model, where exactness is cheap; otherwise bfloat16 where the hardware has it."""
    if dtype is not None and dtype != "auto":
        return named_dtype(dtype)
    if 12 * config.num_hidden_layers * config.hidden_size**2 < _SMALL_MODEL_PARAMETERS:
        return torch.float32
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    if device.type == "mps":
        return torch.bfloat16
    return torch.bfloat16 if has_native_bfloat16() else torch.float32  # otherwise it rounds, and is no faster


def pack_tokens(device: torch.device, attention: str | None) -> int:
    """Enough to keep matrix products efficient. Eager attention pays for every masked pair, so it gets less."""
    return (1536 if device.type == "cpu" else 4096) // (1 if attention == "sdpa" else 2)


def usable_bytes(device: torch.device) -> int:
    """What is free on a GPU. Elsewhere it is what this process may hold in all, within a container's limit."""
    if device.type == "cuda":
        return torch.cuda.mem_get_info(device)[0]
    limits = [path.read_text().strip() for path in _CONTAINER_LIMITS if path.exists()]
    here = psutil.virtual_memory().available + psutil.Process().memory_info().rss
    return min([here, *(int(limit) for limit in limits if limit.isdecimal())])


def spare_bytes(device: torch.device) -> int:
    """What keys and values may take, beside the work of a pass."""
    if device.type == "cuda":
        return usable_bytes(device) // 3
    if device.type != "cpu":
        return LEAST_SPARE_BYTES
    return max((usable_bytes(device) - psutil.Process().memory_info().rss) // 3, LEAST_SPARE_BYTES)


def not_finite(dtype: torch.dtype) -> FairStressError:
    name = str(dtype).removeprefix("torch.")
    advice = "It overflows: load it in bfloat16 or float32" if dtype == torch.float16 else "Check its weights and hooks"
    return FairStressError(f"In {name}, this model's logits are not finite. {advice}.")


def no_room() -> FairStressError:
    return FairStressError(
        "Out of memory on a single prompt. Use a smaller model, dtype='bfloat16' or device_map='auto'."
    )


def is_out_of_memory(error: BaseException) -> bool:
    text = str(error).lower() if isinstance(error, RuntimeError) else ""
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or any(
        phrase in text for phrase in ("out of memory", "can't allocate memory")
    )
