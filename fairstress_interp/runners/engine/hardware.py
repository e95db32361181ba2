"""What this machine can do: its devices, their dtypes and their memory."""

import ctypes
import os
import platform
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import psutil
import torch
from torch import Tensor

from fairstress_interp.errors import FairStressError, one_of, warn

if TYPE_CHECKING:
    from transformers import PreTrainedConfig

DTYPES = {"float32": torch.float32, "bfloat16": torch.bfloat16, "float16": torch.float16}
_SHORT_NAMES = {"fp32": "float32", "bf16": "bfloat16", "fp16": "float16"}
_SMALL_MODEL_PARAMETERS = 500_000_000
_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
LEAST_SPARE_BYTES = 800_000_000
# Only CUDA's allocator raises an error of its own type. These are in the RuntimeErrors of the others.
_ALLOCATOR_FAILURES = (
    "DefaultCPUAllocator",
    "out of memory",  # MPS, and CUDA's driver
    "Invalid buffer size",  # MPS
    "_STATUS_ALLOC_FAILED",  # cuBLAS and its kin
    "bad_alloc",  # C++
    "bad allocation",  # C++ on Windows
)


def cpu_capabilities() -> Mapping[str, object]:
    """PyTorch 2.10 tells less, and then the choices that rest on this are the slower, safe ones."""
    capabilities: Mapping[str, object] = getattr(torch.cpu, "get_capabilities", dict)()
    return capabilities


def has_native_bfloat16() -> bool:
    return any(cpu_capabilities().get(flag) for flag in ("avx512_bf16", "amx_bf16"))


def choose_device(device: str | torch.device | None) -> torch.device:
    available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    if device in (None, "auto"):
        is_hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
        if not available["cuda"] and shutil.which("nvidia-smi") and not is_hidden:
            warn("PyTorch cannot use an NVIDIA GPU here, so the CPU is used. See pytorch.org for a build that can.")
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


def choose_dtype(dtype: str | torch.dtype | None, device: torch.device, config: "PreTrainedConfig") -> torch.dtype:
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


def sent(tensor: Tensor, device: torch.device) -> Tensor:
    """On the device. A copy to a CUDA one need not wait for the work that is queued there."""
    return tensor.to(device, non_blocking=device.type == "cuda")


def usable_bytes(device: torch.device) -> int:
    """What is free on a GPU. Elsewhere it is what this process may hold in all, within a container's limit."""
    if device.type == "cuda":
        unused = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)  # held by PyTorch's allocator
        return torch.cuda.mem_get_info(device)[0] + unused
    if device.type == "mps":
        return max(torch.mps.recommended_max_memory() - torch.mps.current_allocated_memory(), 0)
    limits = [path.read_text().strip() for path in _CONTAINER_LIMITS if path.exists()]
    here = psutil.virtual_memory().available + psutil.Process().memory_info().rss
    return min([here, *(int(limit) for limit in limits if limit.isdecimal())])


def spare_bytes(device: torch.device) -> int:
    """What keys and values may take, beside the work of a pass."""
    if device.type in ("cuda", "mps"):
        return usable_bytes(device) // 3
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
    if isinstance(error, torch.OutOfMemoryError | MemoryError):
        return True
    return isinstance(error, RuntimeError) and any(words in str(error) for words in _ALLOCATOR_FAILURES)


def release_memory(device: torch.device) -> None:
    if device.type in ("cuda", "mps"):
        torch.get_device_module(device).empty_cache()
    elif platform.libc_ver()[0] == "glibc":  # it keeps the gaps between tensors: 0.6 GB in Granite's study
        ctypes.CDLL("libc.so.6").malloc_trim(0)
