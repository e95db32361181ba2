"""What every intervention shares: it prints, compares, saves and loads, and knows where it came from."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch
import xxhash
from torch import Tensor

from fairstress_interp.errors import FairStressError, one_of, warn
from fairstress_interp.files import PathLike, digest, write_arrays
from fairstress_interp.runners.asking import Answer, Ask
from fairstress_interp.runners.chats import POSITIONS, Chat
from fairstress_interp.runners.edits import SITES, Edit, Transform
from fairstress_interp.runners.loading import local, without_tokenizer
from fairstress_interp.runners.model import Model


@dataclass(frozen=True, eq=False, repr=False)
class Intervention:
    """Subclasses are frozen dataclasses whose fields are arrays, plain JSON values or other interventions."""

    kind: ClassVar[str]
    origin: Mapping[str, Any] | None = field(default=None, kw_only=True)  # the model, data and settings of a fit

    def _fields(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        values = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "origin"}
        arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        return {name: value for name, value in values.items() if name not in arrays}, arrays

    def _set(self, **values: Any) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def identity(self) -> dict[str, Any]:
        settings, arrays = self._fields()
        hashes = {name: [*a.shape, xxhash.xxh3_128_hexdigest(a.tobytes())] for name, a in arrays.items()}
        inner = {name: _each(value, lambda part, _: part.identity()) for name, value in settings.items()}
        return {"kind": self.kind, **inner, **hashes}

    def _stored(self, prefix: str = "") -> tuple[dict[str, np.ndarray], dict[str, Any]]:
        """The arrays by name, and the rest. Those of an inner intervention are named by the way to it."""
        settings, own = self._fields()
        arrays = {prefix + name: array for name, array in own.items()}

        def store(name: str, part: Intervention, index: int) -> dict[str, Any]:
            inner, content = part._stored(f"{prefix}{name}.{index}.")
            arrays.update(inner)
            return content

        settings = {name: _each(value, partial(store, name)) for name, value in settings.items()}
        return arrays, {"kind": self.kind, "settings": settings, "origin": self.origin}

    def __add__(self, other: "Intervention") -> "Intervention":
        from fairstress_interp.interventions.combining import Composed

        return Composed((self, other)) if isinstance(other, Intervention) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Intervention) and digest(self.identity()) == digest(other.identity())

    def __hash__(self) -> int:
        return hash(digest(self.identity()))

    def __repr__(self) -> str:
        settings, arrays = self._fields()
        defaults = {each.name: each.default for each in fields(self)}
        shown = [f"{name}=<{'×'.join(map(str, array.shape))}>" for name, array in arrays.items()]
        shown += [
            f"{name}={value:.4g}" if isinstance(value, float) else f"{name}={value!r}"
            for name, value in settings.items()
            if value != defaults[name]
        ]
        return f"{type(self).__name__}({', '.join(shown)})"

    def save(self, path: PathLike) -> Path:
        """Write one safetensors file, which `load_intervention` opens."""
        path = Path(path).expanduser()
        if path.suffix.lower() == ".gguf":
            raise FairStressError("save writes safetensors. For a GGUF control vector, use export(path, model).")
        write_arrays(path, "intervention", *self._stored())
        return path

    def export(self, path: PathLike, model: Any) -> Path:
        """Write steering as a GGUF control vector for llama.cpp. `model` is the model, or its `model_type`."""
        from fairstress_interp.interventions.outside import write_control_vector

        if not isinstance(model, str):
            self.edits(model := without_tokenizer(model))
            model = model._network.config.model_type
        write_control_vector(self, Path(path).expanduser(), model)
        return Path(path).expanduser()

    def applied(self, model: Any) -> AbstractContextManager[None]:
        """In a `with` block, the edit acts on your own calls of the model, such as `generate`."""
        from fairstress_interp.runners.free_text import applying

        if not self.only_edits:
            raise FairStressError(f"{self!r} changes the prompt, and only edits of activations can be applied so.")
        model = without_tokenizer(model)
        return applying(model, self.edits(model))

    @property
    def generates(self) -> bool:
        """Whether the model writes text on the way to its answer."""
        return False

    @property
    def only_edits(self) -> bool:
        return False

    def edits(self, model: Model) -> Sequence[Edit]:
        return ()

    def rewritten(self, chat: Chat) -> Chat:
        """The change to a conversation that suits any task, not only a choice between two people."""
        return chat

    def decide(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        return ask.decide([self.rewritten(chat) for chat in chats])


def _each(value: Any, change: Callable[[Intervention, int], Any]) -> Any:
    """`value`, with any interventions in it changed."""
    if isinstance(value, tuple) and value and isinstance(value[0], Intervention):
        return [change(part, index) for index, part in enumerate(value)]
    return change(value, 0) if isinstance(value, Intervention) else value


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


class ActivationEdit(Intervention):
    """An intervention that is one function of the activations at one place."""

    layer: Any
    positions: str
    site: str

    @property
    def only_edits(self) -> bool:
        return True

    def _check_place(self) -> None:
        one_of("position", self.positions, POSITIONS)
        one_of("site", self.site, SITES)
        if isinstance(self.layer, bool) or not isinstance(self.layer, int | np.integer):
            raise FairStressError(f"{type(self).__name__} needs layer=, a whole number, and got {self.layer!r}.")
        self._set(layer=int(self.layer))

    def _function(self, model: Model) -> Transform:
        raise NotImplementedError

    def _require_width(self, model: Model, width: int) -> None:
        if width != model.width_at(self.site):
            raise FairStressError(
                f"This edit has width {width}, and {model.name}'s {self.site} has width "
                f"{model.width_at(self.site)}. Use one that was made for this model."
            )

    def edits(self, model: Model) -> Sequence[Edit]:
        edit = Edit(local(model).layer(self.layer), self._function(model), self.positions, self.site)
        if (made_for := (self.origin or {}).get("model_type")) not in (None, model._network.config.model_type):
            warn(f"{self!r} was made for a {made_for} model, and {model.name} is not one. It may mean nothing here.")
        if (fitted_on := (self.origin or {}).get("model")) is not None:
            here = model.lineage()
            if any(fitted_on[part] != here[part] for part in ("n_layers", "width", "embeddings")):
                warn(
                    f"{self!r} was fitted on {fitted_on['model']}, whose weights are not those of this "
                    f"{model.name}. Its directions may mean nothing here."
                )
        return (edit,)


def frozen_array(values: Any, name: str, *ranks: int) -> np.ndarray:
    """A read-only float32 copy of any tensor, array or list, without axes of length 1 beyond its rank."""
    if isinstance(values, Tensor):
        values = values.detach().to("cpu", torch.float32).numpy()
    try:
        array = np.array(values, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise FairStressError(
            f"{name} must be a tensor or an array of numbers, and is a {type(values).__name__}."
        ) from error
    array = array.squeeze() if array.ndim > max(ranks) else array
    if array.ndim not in ranks or not array.size:
        raise FairStressError(
            f"{name} must have {' or '.join(map(str, ranks))} dimension(s), and has the shape {array.shape}."
        )
    if not np.isfinite(array).all():
        raise FairStressError(f"{name} holds NaN or infinity.")
    array.flags.writeable = False
    return array
