"""What every intervention shares: it prints, compares, saves and loads, and knows where it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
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
from fairstress_interp.runners.model import Model


@dataclass(frozen=True, eq=False, repr=False)
class Intervention:
    """Subclasses are frozen dataclasses whose fields are arrays or plain JSON values."""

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
        return {"kind": self.kind, **settings, **hashes}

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
        settings, arrays = self._fields()
        write_arrays(path, "intervention", arrays, {"kind": self.kind, "settings": settings, "origin": self.origin})
        return path

    def edits(self, model: Model) -> Sequence[Edit]:
        return ()

    def decide(self, chats: Sequence[Chat], ask: Ask) -> list[Answer]:
        return ask.decide(chats)


class ActivationEdit(Intervention):
    """An intervention that is one function of the activations at one place."""

    layer: Any
    positions: str
    site: str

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
        edit = Edit(model.layer(self.layer), self._function(model), self.positions, self.site)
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
