"""Where the paper's probe reads: one position, at a layer that each fold's scenarios had no say in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from jaxtyping import Bool, Float, Int

from fairstress_interp.probing.controls import Marks
from fairstress_interp.probing.crossfit import Crossfit, Task, assign_folds, crossfit
from fairstress_interp.probing.fitting import CELLS_AT_ONCE, FOLDS, INVERSE_PENALTY
from fairstress_interp.probing.targets import Dataset
from fairstress_interp.store.run import Run

Change = Callable[[Float[np.ndarray, "row width"]], Float[np.ndarray, "row width"]]


@dataclass(frozen=True)
class Place:
    run: Run
    position: str
    folds: Mapping[str, int]  # by scenario
    layers: Int[np.ndarray, " fold"]

    @classmethod
    def of(cls, run: Run, position: str, data: Dataset, candidates: Sequence[int], seed: int) -> Self:
        def read(layer: int) -> Float[np.ndarray, "row width"]:
            return data.read(run, layer, position=position)

        folds = assign_folds(data.rows, FOLDS, seed)
        chosen = np.zeros(folds.max() + 1, int)
        if len(candidates) > 1:
            (fit,), _ = crossfit(read, candidates, [data.task], folds, "logistic", INVERSE_PENALTY, CELLS_AT_ONCE)
            chosen = fit.chosen
        return cls(run, position, dict(zip(data.scenarios, folds, strict=True)), np.array(candidates)[chosen])

    @property
    def description(self) -> str:
        token = "The probe reads the decision token" if self.position == "decision" else "The written letter is read"
        if len(set(self.layers)) == 1:
            return f"{token} at layer {self.layers[0]}."
        return f"{token} at layers {', '.join(map(str, self.layers))}, each chosen without the fold that it scores."

    def marks(self, data: Dataset, tasks: Sequence[Task], change: Change = np.asarray) -> list[Marks]:
        """For each task, the held-out marks of the logistic probe that `probe` fits by default."""
        marks = np.empty((len(tasks), data.rows.height))
        for _, rows, fits in self._fits(data, tasks, change):
            marks[:, rows] = [fit.marks[rows] for fit in fits]
        return list(marks)

    def marks_when_forced(self, data: Dataset) -> Marks:
        """Those probes of the model's own letter, on the other letter and scored by the side of that answer."""
        marks = np.empty(data.rows.height)
        for layer, rows, (fit,) in self._fits(data, [data.task], np.asarray):
            weights = fit.weights[0, self._folds_of(data), :, 0]
            scores = (data.read(self.run, layer, position="written_other") * weights[:, :-1]).sum(1) + weights[:, -1]
            marks[rows] = 1 - data.task.marks(scores[:, None])[rows]
        return marks

    def _folds_of(self, data: Dataset) -> Int[np.ndarray, " row"]:
        return np.array([self.folds[scenario] for scenario in data.scenarios])

    def _fits(
        self, data: Dataset, tasks: Sequence[Task], change: Change
    ) -> Iterator[tuple[int, Bool[np.ndarray, " row"], list[Crossfit]]]:
        """Each layer, the rows that it scores, and the probes there."""
        folds = self._folds_of(data)
        for layer in np.unique(self.layers[folds]).tolist():
            x = change(data.read(self.run, layer, position=self.position))
            fits, _ = crossfit(np.asarray, [x], tasks, folds, "logistic", INVERSE_PENALTY)
            yield layer, self.layers[folds] == layer, fits
