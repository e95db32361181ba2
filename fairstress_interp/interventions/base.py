"""The classes that an intervention is built on, and what any one can do."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol, Self, cast

import numpy as np
import torch
from jaxtyping import Bool
from torch import Tensor

from fairstress_interp.errors import FairStressError, one_of, warn
from fairstress_interp.files import PathLike, as_path, require_replaceable, write_arrays
from fairstress_interp.interventions import inspection
from fairstress_interp.interventions.algebra import Algebra
from fairstress_interp.interventions.formats.folding import write_folded
from fairstress_interp.interventions.formats.vectors import is_same_family, write_control_vector
from fairstress_interp.interventions.values import Value, plain, whole_layer
from fairstress_interp.interventions.vectors import LayerVectors, total
from fairstress_interp.items.collection import Items, as_list
from fairstress_interp.items.texts import Text, Texts
from fairstress_interp.probing.result import Probe
from fairstress_interp.results import View
from fairstress_interp.runners.engine.edits import SITES, Edit, Transform
from fairstress_interp.runners.models.asking import Answer, Ask, sampling_at
from fairstress_interp.runners.models.loading import ModelSource, load_model, local, without_tokenizer
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import POSITIONS, Chat


@dataclass(frozen=True, eq=False, repr=False)
class Intervention(Value):
    """A change to a model's activations, or to what it is asked. `first + second` or `sum(edits)` applies all.

    Subclasses are frozen dataclasses whose fields are arrays, plain JSON values or other interventions. `origin` says
    on which model and data one was fitted.

    Examples
    --------
    >>> both = fsi.Steering(vector, layer=1) + fsi.Instruction("Be fair.")
    >>> isinstance(both, fsi.Intervention)
    True
    """

    _repr_html_ = View("edits.card")

    def __add__(self, other: "Intervention") -> "Intervention":
        return Composed((self, other)) if isinstance(other, Intervention) else NotImplemented

    def __radd__(self, other: int) -> "Intervention":
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __sub__(self, other: Algebra) -> "Intervention":
        return self + -other if isinstance(other, Algebra) and isinstance(other, Intervention) else NotImplemented

    def save(self, path: PathLike) -> Path:
        """Write one file, which `load_intervention` opens.

        Parameters
        ----------
        path
            Where to write it, as safetensors.
        """
        path = require_replaceable(path, "intervention")
        if path.suffix.lower() == ".gguf":
            raise FairStressError("save writes safetensors. For a GGUF control vector, use export(path, model).")
        write_arrays(path, "intervention", *self.stored())
        return path

    def export(self, path: PathLike, model: ModelSource, format: str = "gguf") -> Path:
        """Write the edit for use without this package, or say why it cannot be written so.

        Parameters
        ----------
        path
            The file to write or, for weights and adapters, a new folder.
        model
            The model that it is for. For GGUF, its `model_type` will do.
        format
            "gguf" is a control vector for llama.cpp. "weights" is a whole model that Transformers opens, and
            "adapter" is a LoRA that PEFT opens; both need a linear edit of every token at the site "heads" or "mlp".
        """
        path = as_path(path)
        one_of("format", format, ("gguf", "weights", "adapter"))
        if format == "gguf" and isinstance(model, str) and "/" not in model and not Path(model).is_dir():
            write_control_vector(self.added_vectors(), path, model)
            return path
        if not self.only_edits:
            raise FairStressError(f"{self!r} changes what the model is asked, so it cannot be exported.")
        model = local(model) if isinstance(model, str | os.PathLike) else without_tokenizer(model)
        edits = self.edits(model)  # which refuses a model that the edit does not fit
        if format == "gguf":
            write_control_vector(self.added_vectors(), path, model.model_type)
        else:
            write_folded(edits, model, path, format)
        return path

    def added_vectors(self) -> LayerVectors:
        """What it adds, if adding vectors to the residual stream at every position is all that it does."""
        raise FairStressError(
            f"A control vector is added to the residual stream at every position, from layer 1 up, and {self!r} "
            "is not. Export Steering(vector, layer, strength, positions='all')."
        )

    def applied(self, model: ModelSource) -> AbstractContextManager[None]:
        """In a `with` block, the edit acts on your own calls of the model, such as `generate`.

        In a call with `labels`, every token that predicts a labelled one counts as a decision token.

        Parameters
        ----------
        model
            A model that is already loaded.
        """
        if not self.only_edits:
            raise FairStressError(f"{self!r} changes the prompt, and only edits of activations can be applied so.")
        return without_tokenizer(model).applying(self)

    def replies(
        self,
        model: ModelSource,
        prompts: Text | Texts | Items,
        strengths: float | Iterable[float] = (0, 1),
        *,
        max_new_tokens: int = 64,
        chat: bool = False,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> inspection.Replies:
        """The model's replies without and with this intervention, side by side.

        Parameters
        ----------
        model
            The model, or anything that `load_model` takes.
        prompts
            One or more texts or chats, as `run` takes them, or a few items.
        strengths
            Multiples of the edit as it is. 0, which is no edit, is always shown.
        max_new_tokens
            The longest reply.
        chat
            Put each text in the model's chat template, as a user's message.
        temperature, seed
            Above 0, the replies are sampled, with the same draws at every strength.
        """
        sampling = sampling_at(temperature, seed)
        shown = {0.0, *map(float, as_list(strengths))}
        if not self.only_edits and shown - {0, 1}:
            raise FairStressError(f"{self!r} changes the prompt, which has no strength. Give strengths=1.")
        return inspection.replies(load_model(model), self, prompts, shown, max_new_tokens, chat=chat, sampling=sampling)

    @property
    def suits_any_prompt(self) -> bool:
        """Whether `edits` and `rewritten` are all that it does, so that it needs no choice between two people."""
        return type(self).decide is Intervention.decide

    @property
    def generates(self) -> bool:
        """Whether the model writes text on the way to its answer."""
        return False

    @property
    def only_edits(self) -> bool:
        """Whether it leaves the prompt alone."""
        return False

    def each_part(self) -> Sequence["Intervention"]:
        """Those of a sum, or else this one alone."""
        return [self]

    def edits(self, model: Model) -> Sequence[Edit]:
        """The changes to activations that act in every pass."""
        return ()

    def rewritten(self, chat: Chat) -> Chat:
        """The change to a conversation that suits any task, not only a choice between two people."""
        return chat

    def decide(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        """Answer the chats, in whatever steps, ending with `ask.decide`."""
        return ask.decide([self.rewritten(chat) for chat in chats])


class _PlainSteering(Protocol):
    """What a sum needs of its parts to be one vector. `Steering` itself is built on this module."""

    vectors: LayerVectors
    strength: float
    positions: str
    site: str
    heads: tuple[int, ...] | None

    def __init__(self, vector: LayerVectors, *, positions: str, heads: tuple[int, ...] | None) -> None: ...


@dataclass(frozen=True, eq=False, repr=False)
class Composed(Intervention, Algebra):
    """`first + second`. Edits at one place act in that order, and so do changes to the prompt."""

    kind = "composed"
    parts: Sequence[Intervention]

    def __post_init__(self) -> None:
        self._set(parts=tuple(each for part in self.parts for each in part.each_part()))

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.parts))

    @property
    def generates(self) -> bool:
        return any(part.generates for part in self.parts)

    @property
    def only_edits(self) -> bool:
        return all(part.only_edits for part in self.parts)

    @property
    def suits_any_prompt(self) -> bool:
        return all(part.suits_any_prompt for part in self.parts)

    def each_part(self) -> Sequence[Intervention]:
        return self.parts

    def _steerings(self) -> Sequence[_PlainSteering]:
        for part in self.parts:
            if part.kind != "steering":
                raise FairStressError(f"Only plain steering can be treated as vectors, and {part!r} is not that.")
        steerings = cast(Sequence[_PlainSteering], self.parts)
        if len({(part.positions, part.site, part.heads) for part in steerings}) > 1:
            raise FairStressError(f"The parts of {self!r} act at different places, so they are not one vector.")
        return steerings

    @property
    def vectors(self) -> LayerVectors:
        """The sum of the parts' vectors, with their strengths multiplied in."""
        return total([part.vectors.scaled(part.strength) for part in self._steerings()])

    def _with(self, vectors: LayerVectors) -> Self:
        first = self._steerings()[0]
        return cast(Self, type(first)(vectors, positions=first.positions, heads=first.heads))

    def added_vectors(self) -> LayerVectors:
        return total([part.added_vectors() for part in self.parts])

    def edits(self, model: Model) -> Sequence[Edit]:
        return [edit for part in self.parts for edit in part.edits(model)]

    def rewritten(self, chat: Chat) -> Chat:
        for part in self.parts:
            chat = part.rewritten(chat)
        return chat

    def decide(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        # What only rewrites the prompt goes first, so that the model has read it by the time it reasons.
        parts = sorted(self.parts, key=lambda part: part.generates)
        return replace(ask, pending=(*parts, *ask.pending)).decide(chats)


def combined(
    own: Sequence[Answer], others: Sequence[Answer], combine: Callable[[np.ndarray, np.ndarray], np.ndarray]
) -> list[Answer]:
    """Answers decided by `combine`, from the log-probabilities of two passes."""
    if any(answer.choice for answer in own) and not any(answer.logprobs for answer in own):
        raise FairStressError("This method needs both options' probabilities, and this model or readout gives none.")
    answers = []
    for first, second in zip(own, others, strict=True):
        answer = replace(first, tokens=first.tokens + second.tokens)
        if first.logprobs and second.logprobs:
            answers.append(answer.decided_by(*combine(np.array(first.logprobs), np.array(second.logprobs))))
        else:
            status = "failed" if second.status == "failed" else "unclear" if first.choice else first.status
            answers.append(replace(answer, choice=None, status=status, logprobs=None))
    return answers


class Unspecified(str):
    """A default, which gives way to the place of a probe or of vectors. The same word, given outright, does not."""


AT_DECISION = Unspecified("decision")
IN_RESIDUAL = Unspecified("resid")


class ActivationEdit(Intervention):
    """An intervention that is one function of the activations at one place.

    A subclass has the three fields below, and writes `_function`, or `_functions` if each layer has its own.
    """

    layer: int | Iterable[int] | None
    positions: str
    site: str

    @property
    def only_edits(self) -> bool:
        return True

    def _function(self, model: Model) -> Transform:
        raise NotImplementedError

    def _functions(self, model: Model) -> Mapping[int, Transform]:
        return dict.fromkeys(as_list(self.layer), self._function(model))

    def edits(self, model: Model) -> Sequence[Edit]:
        functions = self._functions(local(model))
        edits = [Edit(model.layer(layer), function, self.positions, self.site) for layer, function in functions.items()]
        origin = self.origin or {}
        made_for = origin.get("model_type")
        if made_for and not is_same_family(made_for, model.model_type):
            warn(f"{self!r} was made for a {made_for} model, and {model.name} is not one. It may mean nothing here.")
        fitted_on = origin.get("model")
        if fitted_on and not model.has_lineage(fitted_on):
            warn(
                f"{self!r} was fitted on {fitted_on['model']}, whose weights are not those of this "
                f"{model.name}. Its directions may mean nothing here."
            )
        return tuple(edits)

    def _place_like(self, probe: Probe) -> None:
        place = probe.placement(as_list(plain(self.layer))[0])
        if not isinstance(self.site, Unspecified) and self.site != place["site"]:
            raise FairStressError(f"This probe reads the site {place['site']!r}, so its direction belongs there.")
        self._set(layer=place["layer"], site=place["site"], origin=place["origin"] | {"layers": [place["layer"]]})
        if isinstance(self.positions, Unspecified):
            self._set(positions=place["positions"])

    def _place_on_heads(self, heads: int | Iterable[int] | None) -> None:
        """For a class that has the field `heads`."""
        if heads is None:
            return
        if not isinstance(self.site, Unspecified):
            one_of("site for heads=", self.site, ["heads"])
        numbers = set()
        for head in map(plain, as_list(plain(heads))):
            if not isinstance(head, int | float) or head % 1 != 0:
                raise FairStressError(f"heads is one or more whole numbers, and is {heads!r}.")
            numbers.add(int(head))
        self._set(site="heads", heads=tuple(sorted(numbers)))

    def _check_place(self, *, several_layers: bool = False) -> None:
        self._set(positions=one_of("position", str(self.positions), POSITIONS))
        self._set(site=one_of("site", str(self.site), SITES))
        owner = type(self).__name__
        if several_layers:
            self._set(layer=tuple(whole_layer(layer, owner) for layer in as_list(self.layer)))
        else:
            self._set(layer=whole_layer(self.layer, owner))

    def _require_width(self, model: Model, width: int) -> None:
        if width != model.width_at(self.site):
            raise FairStressError(
                f"This edit has width {width}, and {model.name}'s {self.site} has width "
                f"{model.width_at(self.site)}. Use one that was made for this model."
            )


def head_mask(model: Model, heads: int | Iterable[int]) -> Bool[Tensor, " width"]:
    """Which coordinates of the site "heads" belong to these heads."""
    chosen = torch.zeros(model.n_heads, dtype=torch.bool)
    chosen[[one_of("head", head, range(model.n_heads)) for head in as_list(heads)]] = True
    return chosen.repeat_interleave(model.width_at("heads") // model.n_heads)
