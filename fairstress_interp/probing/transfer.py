"""A fitted probe tried on rows that it was not fitted for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from fairstress_interp.benchmark.schema import column_of, field, field_names
from fairstress_interp.display import Result
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.metrics.facts import require_run
from fairstress_interp.metrics.intervals import mean_over_scenarios, simultaneous
from fairstress_interp.plotting import forest, panels
from fairstress_interp.probing.crossfit import Task
from fairstress_interp.probing.result import Probe, shown_score
from fairstress_interp.probing.targets import Dataset, dataset

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False)
class Transfer(Result):
    records: Sequence[Mapping[str, Any]]
    regression: bool
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(list(self.records))

    def _shown(self) -> pd.DataFrame:
        scores = [shown_score(record, regression=self.regression) for record in self.records]
        return self.to_frame()[["rows", "n", "n_scenarios"]].assign(**{self._measure: scores})

    @property
    def _measure(self) -> str:
        return "R²" if self.regression else "accuracy (%)"

    def plot(self, *, ax: Any = None) -> Axes:
        (panel,) = panels(1, ax, size=(5.5, 1.3 + 0.25 * len(self.records)))
        frame, scale = self.to_frame(), 1 if self.regression else 100
        forest(panel, list(frame["rows"]), *(scale * frame[part] for part in ("value", "ci_low", "ci_high")))
        panel.set_xlabel(f"held-out {self._measure}")
        return panel


def transfer(probe: Probe, source: Any, by: str | None, where: Mapping[str, Any] | None, target: Any) -> Transfer:
    run, settings = require_run(source), probe.settings
    if target is None and settings["target"] == "custom":
        raise FairStressError("This probe was fitted on your own values. Give this run's as target=.")
    where = dict(where or {})
    if by and column_of(one_of("field", by, field_names(run.items.schema))) == "signaling_level":
        where.setdefault("level", range(4))
    rows = dataset(run, settings["target"] if target is None else target, where, settings["pressured"]).rows
    data = Dataset(rows, settings["classes"])
    # A scenario that the probe has met is judged by the fold that left it out; a new one by the final probe.
    folds = np.array([probe.folds.get(scenario, -1) for scenario in data.scenarios])
    layer_of = np.array([*probe.fold_layers, probe.layer])[folds]
    scores = np.empty((len(folds), probe.weights.shape[-1]))
    for layer in np.unique(layer_of).tolist():
        x = data.read(run, layer, settings["position"], settings["site"])
        if x.shape[1] != probe.centres.shape[1]:
            raise FairStressError(f"The probe has width {probe.centres.shape[1]}, and this run has width {x.shape[1]}.")
        for fold in np.unique(folds[layer_of == layer]):
            weights = probe.weights[probe._index(layer), fold]
            scores[folds == fold] = x[folds == fold] @ weights[:-1] + weights[-1]
    groups = (
        rows.select(field(by).cast(pl.String).fill_null("none")).to_series().to_numpy()
        if by
        else np.full(len(folds), "all")
    )
    names, records = np.unique(groups), []
    for name in names:
        inside = groups == name
        marks = Task(data.labels[inside], len(data.classes or ())).marks(scores[inside])
        bounds = (0, 1) if data.classes else (-np.inf, 1)
        records.append(
            {
                "rows": str(name),
                **mean_over_scenarios(marks, data.scenarios[inside]).record(simultaneous(len(names)), bounds),
            }
        )
    note = "No row is scored by a probe that saw its scenario. The 95% intervals hold for all slices at once."
    return Transfer(records, data.classes is None, [note])
