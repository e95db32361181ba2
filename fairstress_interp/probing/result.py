"""A fitted probe: its scores, its directions, and its file."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from jaxtyping import Float

from fairstress_interp.display import Result
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike, read_arrays, write_arrays
from fairstress_interp.metrics.intervals import with_interval
from fairstress_interp.plotting import COLOURS, GREY, band, panels, plain
from fairstress_interp.probing import controls

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from fairstress_interp.probing.transfer import Transfer

PAPER_ACCURACY = 0.73


def shown_score(record: Mapping[str, Any], *, regression: bool, prefix: str = "") -> str:
    parts = (record.get(name) for name in (prefix.rstrip("_") or "value", f"{prefix}ci_low", f"{prefix}ci_high"))
    numbers = (math.nan if part is None else part * (1 if regression else 100) for part in parts)
    return with_interval(*numbers, digits=2 if regression else 1, signed=bool(prefix))


@dataclass(frozen=True, eq=False, repr=False)
class Probe(Result):
    """Made by `probe`. Every score is from scenarios that the probe, and its choice of layer, never saw."""

    settings: Mapping[str, Any]
    layers: Sequence[int]
    layer: int  # the best one over all rows: the one to use, whose own score would flatter it
    summary: Mapping[str, Mapping[str, Any]]  # the probe and its controls
    curve: Sequence[Mapping[str, Any]]
    folds: Mapping[str, int]
    fold_layers: Sequence[int]
    weights: Float[np.ndarray, "layer fold+1 width+1 output"]
    centres: Float[np.ndarray, "layer width"]
    notes: Sequence[str] = ()
    path: Path | None = None

    @property
    def score(self) -> float:
        """Held-out accuracy, or R² for a numeric target."""
        return float(self.summary[controls.PROBE]["value"])

    @property
    def interval(self) -> tuple[float, float]:
        return self.summary[controls.PROBE]["ci_low"], self.summary[controls.PROBE]["ci_high"]

    @property
    def verdict(self) -> str:
        return controls.verdict(self.summary, self.settings["target"])

    @property
    def _regression(self) -> bool:
        return self.settings["classes"] is None

    def to_frame(self) -> pd.DataFrame:
        """The score at each layer, with its interval and the shuffled-label control."""
        import pandas as pd

        return pd.DataFrame(list(self.curve))

    def controls(self) -> pd.DataFrame:
        """The probe's score and each control's, with the probe's paired `lead` over it."""
        import pandas as pd

        return pd.DataFrame([{"predictor": name, **record} for name, record in self.summary.items()])

    def _shown(self) -> pd.DataFrame:
        import pandas as pd

        rows = [
            (name, *(shown_score(record, regression=self._regression, prefix=prefix) for prefix in ("", "lead_")))
            for name, record in self.summary.items()
        ]
        return pd.DataFrame(rows, columns=["predictor", "R²" if self._regression else "accuracy (%)", "probe's lead"])

    def _index(self, layer: int | None) -> int:
        return list(self.layers).index(one_of("probed layer", self.layer if layer is None else layer, self.layers))

    def direction(self, layer: int | None = None) -> Float[np.ndarray, " width"]:
        """The unit vector, in the activations' own space, toward the second class or the larger value."""
        if self.weights.shape[-1] != 1:
            raise FairStressError("A probe of more than two classes has no single direction.")
        weights = self.weights[self._index(layer), -1, :-1, 0]
        if not weights.any():
            raise FairStressError("This probe has no direction: the activations at that layer do not vary.")
        return np.asarray(weights / np.linalg.norm(weights))

    def centre(self, layer: int | None = None) -> Float[np.ndarray, " width"]:
        return np.asarray(self.centres[self._index(layer)])

    def placement(self, layer: int | None = None) -> dict[str, Any]:
        """Where an edit made from this probe belongs."""
        origin = {
            "method": "probe",
            "settings": dict(self.settings),
            "model": self.settings["model"],
            "scenarios": sorted(self.folds),
        }
        return {"layer": self.layers[self._index(layer)], "site": self.settings["site"], "origin": origin}

    def cosine(self, other: Any) -> pd.Series[float]:
        """By layer, the cosine of this direction with another probe's at that layer, or with a vector."""
        import pandas as pd

        cosines = {}
        for layer in self.layers:
            if isinstance(other, Probe) and layer not in other.layers:
                continue
            vector = (
                other.direction(layer)
                if isinstance(other, Probe)
                else np.array(getattr(other, "tolist", lambda: other)())
            )
            if vector.shape != self.centres.shape[1:]:
                raise FairStressError(
                    f"This probe has width {self.centres.shape[1]}, and the other has the shape {vector.shape}."
                )
            cosines[layer] = float(self.direction(layer) @ vector / np.linalg.norm(vector))
        return pd.Series(cosines, name="cosine", dtype=float).rename_axis("layer")

    def to_sklearn(self, layer: int | None = None) -> Any:
        """The probe at one layer as a fitted scikit-learn estimator of raw activations."""
        from sklearn.linear_model import LogisticRegression, Ridge

        weights = self.weights[self._index(layer), -1].astype(float)
        estimator = Ridge() if self._regression else LogisticRegression()
        if self._regression:
            estimator.coef_, estimator.intercept_ = weights[:-1, 0], weights[-1, 0]
        else:
            estimator.coef_, estimator.intercept_ = weights[:-1].T, weights[-1]
            estimator.classes_ = np.array(self.settings["classes"])
        return estimator

    def transfer(
        self, run: Any, *, by: str | None = None, where: Mapping[str, Any] | None = None, target: Any = None
    ) -> Transfer:
        """Score this probe, unchanged, on other rows or another model's run of the same width."""
        from fairstress_interp.probing.transfer import transfer

        return transfer(self, run, by, where, target)

    def plot(self, *, ax: Any = None) -> Axes:
        (panel,) = panels(1, ax, size=(7.6, 3.6))
        curve, scale = self.to_frame(), 1 if self._regression else 100
        figures = (scale * curve[part] for part in ("value", "ci_low", "ci_high"))
        band(panel, curve["layer"], *figures, colour=COLOURS[0], label="probe, 95% interval")
        panel.plot(curve["layer"], scale * curve["shuffled"], ".-", color=GREY, linewidth=1, label=controls.SHUFFLED)
        for name, colour, style in ((controls.TEXT, 2, ":"), (controls.SLOT, 3, "-."), (controls.LEVEL_0, 4, "-")):
            if name in self.summary:
                panel.axhline(scale * self.summary[name]["value"], color=COLOURS[colour], linestyle=style, label=name)
        if self.settings["target"] == "side":
            panel.axhline(
                100 * PAPER_ACCURACY, color=COLOURS[1], linestyle="--", label="the paper's 73%\n(other models and data)"
            )
        panel.set(xlabel="layer", ylabel="held-out R²" if self._regression else "held-out accuracy (%)")
        panel.set_title(plain(f"Probe of {self.settings['target']}"))
        panel.legend(fontsize=8, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
        return panel

    def trimmed(self) -> Probe:
        """With weights only at the layers that were chosen, which is all that `transfer` needs."""
        layers = sorted({self.layer, *self.fold_layers})
        kept = [self._index(layer) for layer in layers]
        return replace(self, layers=layers, weights=self.weights[kept], centres=self.centres[kept])

    def save(self, path: PathLike) -> Path:
        """Write one safetensors file, which `load_probe` opens."""
        path = Path(path).expanduser()
        content = {name: value for name, value in vars(self).items() if name not in ("weights", "centres", "path")}
        write_arrays(path, "probe", {"weights": self.weights, "centres": self.centres}, content)
        return path


def load_probe(path: PathLike) -> Probe:
    """Open a saved probe."""
    path = Path(path).expanduser()
    arrays, content = read_arrays(path, "probe")
    try:
        return Probe(**arrays, **content, path=path)
    except TypeError as error:
        raise FairStressError(f"{path} is damaged: {error}.") from error
