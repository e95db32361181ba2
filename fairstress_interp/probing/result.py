"""A fitted probe: its scores, its directions, and its file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self, TypedDict

import numpy as np
import pandas as pd
import polars as pl
from jaxtyping import Float
from numpy.typing import ArrayLike

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import REFERENCE_FOLDER, PathLike, Record, as_path, opening, read_arrays, write_arrays
from fairstress_interp.items.collection import Where
from fairstress_interp.items.schema import column_of, field, field_names
from fairstress_interp.metrics.intervals import EstimateRecord
from fairstress_interp.probing import controls
from fairstress_interp.probing.controls import PredictorScore
from fairstress_interp.probing.targets import Label, Position, Target, dataset
from fairstress_interp.probing.transfer import Transfer
from fairstress_interp.results import Result, View
from fairstress_interp.store.layout import APPENDED, TOKENS, Lineage
from fairstress_interp.store.run import RunSource, require_run

if TYPE_CHECKING:
    from sklearn.linear_model import LogisticRegression, Ridge


class ProbeSettings(TypedDict):
    """The arguments of `probe`, with the target's classes (None for a regression) and the model's lineage."""

    target: str
    kind: str
    position: Position | list[Position]  # a list makes a map
    site: str
    where: Mapping[str, list[str]]
    pressured: bool | None
    folds: int
    C: float
    seed: int
    classes: list[Label] | None
    model: Lineage | None


class Cell(NamedTuple):
    layer: int
    position: Position


class OnlyInMaps(TypedDict, total=False):
    position: Position
    balanced_accuracy: float
    forced: bool  # whether the labels are those of a forced answer


class CellScore(EstimateRecord, OnlyInMaps):
    layer: int
    shuffled: float  # the score on shuffled labels


class Placement(TypedDict):
    layer: int
    site: str
    positions: str
    origin: Record  # as an edit's file holds it


def edited_positions(position: Position) -> str:
    """Where an edit acts, if its direction was read at this stored position."""
    if position in APPENDED:
        raise FairStressError(
            f"The position {position!r} comes after the answer is chosen, so no edit there can change the answer. "
            "Read an earlier position, or try the direction elsewhere, as in "
            "Steering(probe.direction(), probe.layer, positions='decision')."
        )
    if position == TOKENS or not isinstance(position, str):  # an edit cannot name single tokens
        return "decision" if position == -1 else "all"
    return position


@dataclass(frozen=True, eq=False, repr=False)
class Probe(Result):
    """Made by `probe`. Every score is from scenarios that the probe, and its choice of cell, never saw."""

    kind = "probe"
    title = "The probe"
    rounded = View("probes.probe_table")
    plot = View("probes.plot_probe")

    settings: ProbeSettings
    layers: Sequence[int]
    layer: int  # the best one over all rows: the one to use, whose own score would flatter it
    position: Position  # likewise
    summary: Mapping[str, PredictorScore]  # the probe and its controls
    curve: Sequence[CellScore]  # in the order of `weights` and `centres`
    folds: Mapping[str, int]
    fold_layers: Sequence[int]
    fold_positions: Sequence[Position]
    weights: Float[np.ndarray, "cell fold+1 width+1 output"]
    centres: Float[np.ndarray, "cell width"]
    notes: Sequence[str] = ()
    path: Path | None = None
    held_out: Mapping[str, list[Label]] | None = None  # by column; version 1 of the file lacks it
    kept: Sequence[int] | None = (
        None  # in a trimmed probe, the cells of `curve` that `weights` and `centres` still have
    )

    @property
    def score(self) -> float:
        """Held-out accuracy, or R² for a numeric target."""
        return float(self.summary[controls.PROBE]["value"])

    @property
    def interval(self) -> tuple[float, float]:
        """The score's 95% interval over scenarios."""
        return self.summary[controls.PROBE]["ci_low"], self.summary[controls.PROBE]["ci_high"]

    @property
    def verdict(self) -> str:
        """What the probe is shown to read, once it is set beside its controls."""
        return controls.verdict(self.summary, self.settings["target"], self.fold_positions)

    @property
    def regression(self) -> bool:
        """Whether the target is a number, so that scores are R²."""
        return self.settings["classes"] is None

    @property
    def is_map(self) -> bool:
        """Whether it was fitted over positions as well as layers."""
        return isinstance(self.settings["position"], list)

    def to_frame(self) -> pd.DataFrame:
        """The score at each layer, with its interval and the shuffled-label control.

        A map has a row for each layer and position, and calls the score `accuracy`, or `r2` for a numeric target.
        """
        frame = pd.DataFrame(list(self.curve))
        if not self.is_map:
            return frame
        frame.insert(1, "position", frame.pop("position"))
        frame = frame.rename(columns={"value": "r2" if self.regression else "accuracy"})
        return frame.sort_values("layer", kind="stable", ignore_index=True)

    def controls(self) -> pd.DataFrame:
        """The probe's score and each control's, with the probe's paired `lead` over it."""
        return pd.DataFrame([{"predictor": name, **record} for name, record in self.summary.items()])

    def predictions(self) -> pd.DataFrame:
        """For each row, its `fold`, its `target`, and the `prediction` of a probe that never saw its scenario.

        `score` is that probe's raw output, which is positive for the second of two classes.
        """
        if self.held_out is None:
            raise FairStressError("This probe was saved without its predictions. Fit it again, with probe(run).")
        return pd.DataFrame(self.held_out)

    def _index(self, layer: int | None, position: Position | None = None) -> int:
        """Of a cell, in `curve`."""
        positions = [score.get("position", self.position) for score in self.curve]
        position = one_of("probed position", self.position if position is None else position, dict.fromkeys(positions))
        indices = [index for index, each in enumerate(positions) if each == position]
        if layer is None and position != self.position:
            return max(indices, key=lambda index: self.curve[index]["value"])
        return indices[
            list(self.layers).index(one_of("probed layer", self.layer if layer is None else layer, self.layers))
        ]

    def _weights_index(self, layer: int | None, position: Position | None = None) -> int:
        index = self._index(layer, position)
        if self.kept is None:
            return index
        if index not in self.kept:
            raise FairStressError(
                f"This probe keeps the weights of only its chosen cells, such as layer {self.layer} at "
                f"{self.position}. Fit it again for any other."
            )
        return list(self.kept).index(index)

    def trimmed(self) -> Self:
        """A small copy to share, with every score but only the chosen cells' weights, and no predictions."""
        cells = dict.fromkeys(zip([*self.fold_layers, self.layer], [*self.fold_positions, self.position], strict=True))
        held = [self._weights_index(*cell) for cell in cells]
        kept = [self._index(*cell) for cell in cells]
        return replace(
            self, weights=self.weights[held], centres=self.centres[held], kept=kept, held_out=None, path=None
        )

    def direction(self, layer: int | None = None, position: Position | None = None) -> Float[np.ndarray, " width"]:
        """The unit vector, in the activations' own space, toward the second class or the larger value.

        Parameters
        ----------
        layer, position
            A probed layer and, in a map, a position. By default the best ones.
        """
        if self.weights.shape[-1] != 1:
            raise FairStressError("A probe of more than two classes has no single direction.")
        weights = self.weights[self._weights_index(layer, position), -1, :-1, 0]
        if not weights.any():
            raise FairStressError("This probe has no direction: the activations at that layer do not vary.")
        return np.asarray(weights / np.linalg.norm(weights))

    def centre(self, layer: int | None = None, position: Position | None = None) -> Float[np.ndarray, " width"]:
        """The mean activation of the rows that the probe was fitted on.

        Parameters
        ----------
        layer, position
            A probed layer and, in a map, a position. By default the best ones.
        """
        return np.asarray(self.centres[self._weights_index(layer, position)])

    def placement(self, layer: int | None = None) -> Placement:
        """Where an edit made from this probe belongs.

        Parameters
        ----------
        layer
            A probed layer. By default the best one.
        """
        layer = self.curve[self._index(layer)]["layer"]
        origin = {
            "method": "probe",
            "settings": {**self.settings, "position": self.position},
            "model": self.settings["model"],
            "scenarios": sorted(self.folds),
        }
        return Placement(
            layer=layer, site=self.settings["site"], positions=edited_positions(self.position), origin=origin
        )

    def cosine(self, other: Probe | ArrayLike) -> pd.Series[float]:
        """By layer, the cosine between this probe's direction and another.

        Parameters
        ----------
        other
            A probe, compared layer by layer, or one vector.
        """
        if isinstance(other, Probe):
            vectors = {layer: other.direction(layer) for layer in self.layers if layer in other.layers}
        else:
            values = other.tolist() if hasattr(other, "tolist") else other  # a tensor may be on any device
            vectors = dict.fromkeys(self.layers, np.array(values))
        cosines = {}
        for layer, vector in vectors.items():
            if vector.shape != self.centres.shape[1:]:
                raise FairStressError(
                    f"This probe has width {self.centres.shape[1]}, and the other has the shape {vector.shape}."
                )
            cosines[layer] = float(self.direction(layer) @ vector / np.linalg.norm(vector))
        return pd.Series(cosines, name="cosine", dtype=float).rename_axis("layer")

    def to_sklearn(self, layer: int | None = None, position: Position | None = None) -> LogisticRegression | Ridge:
        """The probe at one layer as a fitted scikit-learn estimator of raw activations.

        Parameters
        ----------
        layer, position
            A probed layer and, in a map, a position. By default the best ones.
        """
        from sklearn.linear_model import LogisticRegression, Ridge

        weights = self.weights[self._weights_index(layer, position), -1].astype(float)
        if self.regression:
            estimator = Ridge()
            estimator.coef_ = weights[:-1, 0]
            estimator.intercept_ = weights[-1, 0]
        else:
            estimator = LogisticRegression()
            estimator.coef_ = weights[:-1].T
            estimator.intercept_ = weights[-1]
            estimator.classes_ = np.array(self.settings["classes"])
        return estimator

    def transfer(
        self,
        run: RunSource,
        *,
        by: str | None = None,
        where: Where | None = None,
        target: Target | None = None,
        position: Position | None = None,
    ) -> Transfer:
        """Score this probe, unchanged, on other rows or on another model's run of the same width.

        Parameters
        ----------
        run
            The run to read.
        by
            A field to slice by.
        where
            Keeps only the rows with these values, as `Items.where` does.
        target
            By default the probe's own.
        position
            Read this position in place of the probe's own, such as "written_other" for a probe of "written".
        """
        run = require_run(run)
        settings = self.settings
        if target is None and settings["target"] == "custom":
            raise FairStressError("This probe was fitted on your own values. Give this run's as target=.")
        where = dict(where or {})
        sliced = by and column_of(one_of("field", by, field_names(run.items.schema)))
        if sliced in ("signaling_level", "polarity") and sliced not in map(column_of, where):  # all, not the usual one
            where[sliced] = run.to_polars([sliced])[sliced].drop_nulls().unique().to_list()
        data = dataset(run, settings["target"] if target is None else target, where, settings["pressured"], "ridge")
        cells = list(map(Cell, [*self.fold_layers, self.layer], [*self.fold_positions, self.position]))
        by_cell = self.is_map and position is None  # each fold is read where it chose
        position = self.position if position is None else position
        if by_cell:
            data, _ = data.at_each(
                run, list(dict.fromkeys(cell.position for cell in cells)), self.layer, settings["site"]
            )
        else:
            data = data.at(run, position)
        data = data.forced_to(data.forced_letter(position))
        data = data.with_classes(settings["classes"])
        # A scenario that the probe has met is judged by the fold that left it out; a new one by the final probe.
        # Earlier files know a prompt of the user's by its item id.
        names = data.rows.select("scenario_id", "item_id").iter_rows()
        folds = np.array([self.folds.get(scenario, self.folds.get(item_id, -1)) for scenario, item_id in names])
        scores = np.empty((len(folds), self.weights.shape[-1]))
        for cell in dict.fromkeys(cells[fold] for fold in np.unique(folds)):
            x = data.read(run, cell.layer, settings["site"], cell.position if by_cell else None)
            if x.shape[1] != self.centres.shape[1]:
                raise FairStressError(
                    f"The probe has width {self.centres.shape[1]}, and this run has width {x.shape[1]}."
                )
            for fold in np.unique(folds):
                if cells[fold] == cell:
                    weights = self.weights[self._weights_index(*cell), fold]
                    scores[folds == fold] = x[folds == fold] @ weights[:-1] + weights[-1]
        own = data.rows.select("item_id").join(run.to_polars(), on="item_id", maintain_order="left")
        return Transfer.of(data, scores, own.select(field(by) if by else pl.repeat("all", pl.len())).to_series())

    def save(self, path: PathLike) -> Path:
        """Write one file, which `load_probe` and `load_result` open.

        Parameters
        ----------
        path
            Where to write it, as safetensors.
        """
        path = as_path(path)
        content = {name: value for name, value in vars(self).items() if name not in ("weights", "centres", "path")}
        write_arrays(path, "probe", {"weights": self.weights, "centres": self.centres}, content)
        return path


def shipped_probes() -> dict[str, Path]:
    return {each.stem: each for each in sorted(REFERENCE_FOLDER.glob("probes/*.safetensors"))}


def load_probe(path: PathLike) -> Probe:
    """Open a saved probe.

    Parameters
    ----------
    path
        The file that `probe` or `Probe.save` wrote, or the name of a reference probe, such as "granite-side".

    Examples
    --------
    >>> saved = fsi.load_probe(fsi.probe(run).path)
    """
    path = as_path(path)
    if not path.exists() and not path.suffix:
        path = shipped_probes()[one_of("file or reference probe", str(path), shipped_probes())]
    arrays, content = read_arrays(path, "probe")
    with opening(path):
        if "position" not in content:  # before version 3 a probe had only the one in its settings
            content["position"] = content["settings"]["position"]
            content["fold_positions"] = [content["position"]] * len(content["fold_layers"])
        probe = Probe(**content, weights=arrays["weights"], centres=arrays["centres"], path=path)
        probe.format()  # a field of the wrong shape fails here, and not when the probe is shown
    return probe
