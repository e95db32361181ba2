"""An edit as a change to the model's own matrices, written for Transformers or for PEFT."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import torch
from jaxtyping import Float
from safetensors.torch import save
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from fairstress_interp.errors import FairStressError, warn
from fairstress_interp.interventions.formats import checkpoints
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.models.local import Model

if TYPE_CHECKING:  # importing it takes seconds, which opening a saved edit should not
    from transformers import PreTrainedModel

_LAST_OF_MLP = ("down_proj", "c_proj", "dense_4h_to_h", "fc2", "fc_out", "w2")
_VLLM_RANKS = (16, 32, 64, 128, 256, 320, 512)  # what --max-lora-rank takes, from its default up
_TOLERANCE = 1e-4


class Unfoldable(FairStressError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"This edit cannot be folded into the model's weights, because {reason}.")


class _Change(NamedTuple):
    """A matrix gains `up @ down`, and its bias gains `shift`."""

    module: nn.Linear | Conv1D
    up: Float[Tensor, "output rank"]
    down: Float[Tensor, "rank input"]
    shift: Float[Tensor, " output"] | None


@torch.no_grad()
def write_folded(edits: Sequence[Edit], model: Model, folder: Path, format: str) -> None:
    if model.backend != "hf" or model.engine.network.alterations():
        raise Unfoldable("the model has hooks, adapters or wrappers of its own. Load it plainly, by its name")
    by_place: dict[tuple[str, int], list[Edit]] = defaultdict(list)
    for edit in edits:
        by_place[edit.site, edit.layer].append(_foldable(edit))
    names = {module: name for name, module in model.hf.named_modules()}
    changes = {names[change.module]: change for change in (_change(model, each) for each in by_place.values())}
    for name, change in changes.items():
        if change.shift is not None and (format == "adapter" or change.module.bias is None):
            lacking = "has no bias" if change.module.bias is None else "would need a new bias, which LoRA does not hold"
            raise Unfoldable(f"it adds a constant, and {name} {lacking}")
    _require_same_output(edits, model, list(changes.values()))
    with checkpoints.new_folder(folder) as scratch:
        if format == "weights":
            checkpoints.write_weights(_gains(changes), model, scratch)
        else:
            # PEFT and vLLM name a module as the checkpoint's own class does, and vLLM ignores other names in silence.
            published = checkpoints.as_published(model)
            _write_adapter(changes, model, published, scratch)
            if published is not model.hf:
                _write_adapter(changes, model, model.hf, scratch / "text-only")
            _advise_on_rank(_rank(changes))


def _foldable(edit: Edit) -> Edit:
    if edit.condition or edit.positions != "all":
        where = "some prompts" if edit.condition else f"the position {edit.positions!r}"
        raise Unfoldable(f"it acts only on {where}, and weights treat every token alike. It needs positions='all'")
    if edit.site == "resid":
        raise Unfoldable(
            "it changes the residual stream, which passes from block to block through no matrix. An edit at the site "
            "'heads' or 'mlp' can be folded, such as that of fit('even', …), and steering can be written as GGUF"
        )
    return edit


def _change(model: Model, edits: Sequence[Edit]) -> _Change:
    site = edits[0].site
    layer = edits[0].layer
    module = model.engine.network.backend.locate(site, layer)[0]
    module = next((getattr(module, name) for name in _LAST_OF_MLP if hasattr(module, name)), module)
    no_matrix = f"layer {layer}'s {site!r} site has no single plain matrix in memory, as with experts or quantising"
    if type(module) is not nn.Linear and type(module) is not Conv1D:
        raise Unfoldable(no_matrix)
    if type(module.weight) is not nn.Parameter or module.weight.is_meta:
        raise Unfoldable(no_matrix)
    reads, writes, constant = _affine_parts(edits, model.width_at(site), module.weight.device)
    matrix = module.weight.float().cpu()
    if isinstance(module, Conv1D):  # GPT-2 stores its matrices transposed
        matrix = matrix.T
    if site == "heads":  # before the matrix
        up = matrix @ writes.T
        down = reads
        shift = matrix @ constant
    else:
        up = writes.T
        down = reads @ matrix
        shift = constant if module.bias is None else constant + module.bias.float().cpu() @ reads.T @ writes
    return _Change(module, up, down, shift if shift.abs().max() > 1e-7 else None)


def _affine_parts(edits: Sequence[Edit], width: int, device: torch.device) -> tuple[Tensor, Tensor, Tensor]:
    """The edits as h + h readsᵀ writes + constant, found by trying them, so that a user's own function folds too."""
    from sklearn.utils.extmath import randomized_svd

    def moves(hidden: Tensor) -> Tensor:
        edited = hidden.to(device)
        for edit in edits:
            edited = edit.applied_to(edited)
        return edited.cpu() - hidden

    (constant,) = moves(torch.zeros(1, width))
    scale = 1 + constant.abs().max()  # so that a large constant does not round the rest away
    linear = (moves(scale * torch.eye(width)) - constant) / scale
    samples = torch.randn(8, width, generator=torch.Generator().manual_seed(0)) * torch.logspace(-1, 2, 8)[:, None]
    errors = (moves(samples) - samples @ linear - constant).norm(dim=1)
    if not (errors <= _TOLERANCE * (samples + constant).norm(dim=1)).all():
        raise Unfoldable(f"what it does at layer {edits[0].layer} is not linear in the activations")
    rank = 8
    while True:
        left, sizes, right = map(torch.tensor, randomized_svd(linear.numpy(), min(2 * rank, width), random_state=0))
        needed = max(int((sizes > 1e-6 * max(float(sizes[0]), 1)).sum()), 1)
        if needed < len(sizes) or len(sizes) == width:
            return (left * sizes).T[:needed], right[:needed], constant
        rank *= 4


def _require_same_output(edits: Sequence[Edit], model: Model, changes: Sequence[_Change]) -> None:
    """A matrix with the usual name may not be where the site is, in an architecture that nobody has tried."""

    def add(change: _Change, _: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
        gain = inputs[0].float().cpu() @ change.down.T @ change.up.T + (0 if change.shift is None else change.shift)
        return output + gain.to(output)

    tokens = list(range(3, 11))
    plain = model.engine.along_reply(tokens[:1], tokens[1:], ())
    edited = model.engine.along_reply(tokens[:1], tokens[1:], edits)
    with ExitStack() as hooks:
        for change in changes:
            hooks.enter_context(change.module.register_forward_hook(partial(add, change)))
        folded = model.engine.network.own_pass(tokens, {}).log_softmax(0).cpu()
    rounding = 1e-3 if model.dtype.itemsize == 4 else 0.2
    if not (folded - edited[-1]).std() <= rounding + 0.01 * (edited - plain)[-1].std():
        raise Unfoldable(f"in a {model.model_type} model the changed matrices do not give the edit's own output")


def _gains(changes: dict[str, _Change]) -> dict[str, Tensor]:
    gains = {}
    for name, (module, up, down, shift) in changes.items():
        gains[f"{name}.weight"] = up @ down if isinstance(module, nn.Linear) else down.T @ up.T
        if shift is not None:
            gains[f"{name}.bias"] = shift
    return gains


def _rank(changes: dict[str, _Change]) -> int:
    return max(len(change.down) for change in changes.values())


def _write_adapter(changes: dict[str, _Change], model: Model, base: "PreTrainedModel", folder: Path) -> None:
    prefixes = checkpoints.blocks_name(model.hf), checkpoints.blocks_name(base)
    changes = {name.replace(*prefixes, 1): change for name, change in changes.items()}
    rank = _rank(changes)
    tensors = {}
    for name, change in changes.items():
        lacking = rank - len(change.down)
        tensors[f"base_model.model.{name}.lora_A.weight"] = nn.functional.pad(change.down, (0, 0, 0, lacking))
        tensors[f"base_model.model.{name}.lora_B.weight"] = nn.functional.pad(change.up, (0, lacking))
    config = {
        "peft_type": "LORA",
        "task_type": "CAUSAL_LM" if base is model.hf else None,
        "auto_mapping": {"base_model_class": type(base).__name__, "parent_library": type(base).__module__},
        "base_model_name_or_path": model.hf.name_or_path or None,
        "revision": model.revision,
        "r": rank,
        "lora_alpha": rank,  # PEFT multiplies by their ratio
        "target_modules": list(changes),
        "fan_in_fan_out": not any(isinstance(change.module, nn.Linear) for change in changes.values()),
    }
    folder.mkdir(exist_ok=True)
    (folder / "adapter_model.safetensors").write_bytes(save({name: t.contiguous() for name, t in tensors.items()}))
    (folder / "adapter_config.json").write_text(json.dumps(config, indent=1), encoding="utf-8")


def _advise_on_rank(rank: int) -> None:
    if rank > _VLLM_RANKS[0]:
        enough = next((each for each in _VLLM_RANKS if each >= rank), None)
        advice = f"Serve it with --max-lora-rank {enough}" if enough else "No --max-lora-rank suffices: export weights"
        warn(f"This adapter has rank {rank}, and vLLM takes up to {_VLLM_RANKS[0]} by default. {advice}.")
