"""Edits on text that is not one of our items: a given reply, or whatever the user feeds the model."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from jaxtyping import Bool, Float
from torch import Tensor, nn
from torch.nn.functional import pad

from fairstress_interp.errors import FairStressError
from fairstress_interp.runners.backends.alterations import uncompiled
from fairstress_interp.runners.backends.hf import attach
from fairstress_interp.runners.engine.edits import REACHES_THE_REPLY, Edit
from fairstress_interp.runners.engine.kernels import overriding
from fairstress_interp.runners.engine.network import Network
from fairstress_interp.runners.engine.passes import TapSet, editing

_UNLABELLED = -100  # as Transformers marks a token that is left out of the loss


class _Reply:
    """Which tokens of the pass under way predict a reply, and which rows each condition let through."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self.predicting: Bool[Tensor, "batch length"] = torch.empty(0, 0, dtype=torch.bool)
        self.passed: dict[Edit, Bool[Tensor, " batch"]] = {}
        self.taps = TapSet()
        for edit in edits:
            self.taps.add(edit.site, edit.layer, partial(self._edited, edit))

    def _edited(self, edit: Edit, hidden: Float[Tensor, "node width"]) -> Float[Tensor, "node width"]:
        touched = self.predicting | (edit.positions == "all")
        if edit.condition and touched.any():
            if not self.predicting.any():
                raise FairStressError(
                    "This edit acts on every token, and the prompt's last decides whether it does. "
                    "Leave prefill_chunk_size unset."
                )
            if edit not in self.passed:
                last_of_prompt = self.predicting.int().argmax(1) + torch.arange(len(touched)) * touched.shape[1]
                self.passed[edit] = edit.condition(hidden[last_of_prompt.to(hidden.device)].float()).cpu()
            touched = touched & self.passed[edit][:, None]
        return editing(edit.function, touched.flatten().nonzero()[:, 0])(hidden)


def along_reply(
    network: Network, prompt: Sequence[int], reply: Sequence[int], edits: Sequence[Edit], layer: int | None
) -> Float[Tensor, "reply+1 _"]:
    """Edits on the words of a case have nothing to act on here."""
    ids = torch.tensor([[*prompt, *reply]])
    state = _Reply([edit for edit in edits if edit.positions in REACHES_THE_REPLY])
    state.predicting = torch.arange(ids.numel())[None] >= len(prompt) - 1
    keep = state.predicting[0].nonzero()[:, 0]
    if layer is None:
        return network.forward(ids, keep, state.taps)[0].log_softmax(1).cpu()
    network.forward(ids, keep[:1], state.taps.capture_whole([("resid", layer)]))
    return state.taps.whole["resid", layer].cpu()[keep].float()


@contextmanager
def applying(network: Network, edits: Sequence[Edit]) -> Iterator[None]:
    """Hooks for the user's own calls. The decision token is a prompt's last, and every token generated after it."""
    if misplaced := [edit.positions for edit in edits if edit.positions not in REACHES_THE_REPLY]:
        raise FairStressError(
            f"Your own prompts have no {misplaced[0]!r} span. Use an edit with positions='decision' or 'all'."
        )
    state = _Reply(edits)
    earlier = torch.empty(0, 0)  # the input of the pass before
    announced = False
    unread: int | None = None  # how many tokens of the prompt `generate` has yet to pass, while it reads one
    model = network.base
    prefill = model._prefill  # noqa: SLF001

    def counted_prefill(ids: Tensor, config: object, options: Mapping[str, Any], *more: object, **named: object) -> Any:
        """Nothing in a chunk of a prompt shows whether it is the last."""
        nonlocal unread
        unread = 0
        if getattr(config, "prefill_chunk_size", None):
            mask = options.get("attention_mask")
            length = max(ids.shape[1], getattr(config, "_mask_length", 0)) if mask is None else mask.shape[1]
            cache = options.get("past_key_values")
            unread = length - (0 if cache is None else int(cache.get_seq_length()))
        try:
            return prefill(ids, config, options, *more, **named)
        finally:
            unread = None

    def before_pass(_: nn.Module, args: Sequence[Tensor], kwargs: Mapping[str, Any]) -> None:
        nonlocal earlier, announced, unread
        given = next(each for each in (*args[:1], *map(kwargs.get, ("input_ids", "inputs_embeds"))) if each is not None)
        ids = given.detach().cpu()
        n_rows, length = given.shape[:2]
        cache = kwargs.get(network.cache_argument)
        wanted = kwargs.get("logits_to_keep")
        goes_on = cache is not None and (network.cache_argument != "past_key_values" or bool(cache.get_seq_length()))
        if unread is not None:
            unread -= length
        if (labels := kwargs.get("labels")) is not None:  # a loss, in which each labelled token counts as generated
            state.predicting = pad(labels.cpu()[:, 1:] != _UNLABELLED, (0, 1), value=True)
            state.passed.clear()
        elif isinstance(wanted, int) and wanted > 1:  # checking an assistant's guesses, each of which predicts the next
            state.predicting = (torch.arange(length) >= length - wanted).expand(n_rows, -1)
            state.passed = state.passed if goes_on else {}
        elif unread is not None and unread > 0:
            state.predicting = torch.zeros(n_rows, length, dtype=torch.bool)
        elif unread is None and goes_on and length == 1:
            state.predicting = torch.ones(n_rows, 1, dtype=torch.bool)
        elif unread is None and length > 1 and torch.equal(ids[:, :-1], earlier.to(ids.dtype)):  # without a cache
            state.predicting = pad(state.predicting, (0, 1), value=True)
        else:
            mask = kwargs.get("attention_mask")
            real = torch.ones(n_rows, length)
            if isinstance(mask, Tensor) and mask.ndim == 2:
                real = mask[:, -length:].cpu().bool()
            state.predicting = torch.arange(length) == (real * torch.arange(length)).argmax(1, keepdim=True)
            state.passed.clear()
        earlier = ids
        announced = True

    def before_decoder(decoder: nn.Module, args: Sequence[Tensor], kwargs: Mapping[str, object]) -> None:
        """Some wrappers call the model's `forward` directly, which passes over its hooks."""
        nonlocal announced
        if not announced:
            before_pass(decoder, args, kwargs)
        announced = False

    with (
        attach(network.backend, state.taps),
        overriding("_prefill", {model: counted_prefill}),
        model.register_forward_pre_hook(before_pass, with_kwargs=True),
        model.get_decoder().register_forward_pre_hook(before_decoder, with_kwargs=True),
        uncompiled(),
    ):
        yield
