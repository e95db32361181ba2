"""Interventions made of others: several together, and one made stronger, weaker or random."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import numpy as np
import torch
from jaxtyping import Float
from torch import Tensor

from fairstress_interp.errors import FairStressError
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.runners.asking import Answer, Ask
from fairstress_interp.runners.chats import Chat
from fairstress_interp.runners.edits import Edit
from fairstress_interp.runners.model import Model


@dataclass(frozen=True, eq=False, repr=False)
class Composed(Intervention):
    """`first + second`. Edits at one place act in that order, and so do changes to the prompt."""

    kind = "composed"
    parts: Any

    def __post_init__(self) -> None:
        self._set(parts=tuple(each for part in self.parts for each in getattr(part, "parts", [part])))

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts))

    @property
    def generates(self) -> bool:
        return any(part.generates for part in self.parts)

    @property
    def only_edits(self) -> bool:
        return all(part.only_edits for part in self.parts)

    def edits(self, model: Model) -> Sequence[Edit]:
        return [edit for part in self.parts for edit in part.edits(model)]

    def rewritten(self, chat: Chat) -> Chat:
        return reduce(lambda chat, part: part.rewritten(chat), self.parts, chat)

    def decide(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        # What only rewrites the prompt goes first, so that the model has read it by the time it reasons.
        parts = sorted(self.parts, key=lambda part: part.generates)
        return replace(ask, pending=(*parts, *ask.pending)).decide(chats)


@dataclass(frozen=True, eq=False, repr=False)
class Varied(Intervention):
    """Moves each token `scale` times as far as `edit` would; given a `seed`, in a randomly turned direction."""

    kind = "varied"
    edit: Any
    scale: float = 1.0
    seed: int | None = None

    def __post_init__(self) -> None:
        if not self.edit.only_edits or not np.isfinite(self.scale):
            raise FairStressError("Only an edit of activations can be scaled or turned, and by a finite number.")

    @property
    def only_edits(self) -> bool:
        return True

    def edits(self, model: Model) -> Sequence[Edit]:
        def signs(edit: Edit) -> Tensor | None:
            if self.seed is None:
                return None
            return torch.tensor(np.random.default_rng(self.seed).choice([-1, 1], (3, model.width_at(edit.site))))

        return [replace(e, function=partial(self._moved, e, signs(e))) for e in self.edit.edits(model)]

    def _moved(self, edit: Edit, signs: Tensor | None, hidden: Tensor) -> Tensor:
        step = edit.applied_to(hidden) - hidden
        return hidden + self.scale * (step if signs is None or not len(step) else _turned(step, signs.to(step.device)))


def _turned(step: Float[Tensor, "token width"], signs: Tensor) -> Float[Tensor, "token width"]:
    """A random rotation without a width × width matrix: random signs and Hartley transforms, in turn."""
    for flips in signs:
        spectrum = torch.fft.fft(step * flips, norm="ortho")
        step = spectrum.real - spectrum.imag
    return step
