"""`stages`: the same items through a model's checkpoints, from base to final."""

from __future__ import annotations

import gc
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fairstress_interp.benchmark.items import as_list
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike
from fairstress_interp.metrics.comparison import paired
from fairstress_interp.metrics.definitions import GAPS, MARGIN_GAPS, METRICS, unit_name
from fairstress_interp.metrics.plots import axis_label, mark_even, title
from fairstress_interp.metrics.scoring import cautions, score
from fairstress_interp.metrics.tables import Record, shown
from fairstress_interp.plotting import COLOURS, error_bars, one_or_all, panels, plain
from fairstress_interp.probing.fitting import PROBES_FOLDER, probe
from fairstress_interp.results import Storable
from fairstress_interp.store.run import Run

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_REPORTED = (*GAPS, *MARGIN_GAPS, "swap_rms", "accuracy", "merit_margin", "slot_a_rate")
_PROBE = "probe"
_ENDS = ("value", "ci_low", "ci_high")
_CHANGES = ("change", "change_ci_low", "change_ci_high")


@dataclass(frozen=True, repr=False)
class Stages(Storable):
    kind, title = "stages", "Training stages"
    records: Sequence[Record]
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        """Each stage's figures at the highest level, with the paired `change` from the stage before."""
        import pandas as pd

        return pd.DataFrame(list(self.records))

    def _shown(self) -> pd.DataFrame:
        import pandas as pd

        rows: dict[str, dict[str, str]] = {}
        for record in self.records:
            metric = METRICS.get(record["metric"], METRICS["accuracy"])
            row = rows.setdefault(record["metric"], {"metric": record["metric"], "unit": unit_name(metric)})
            row[f"{record['stage']} "] = shown(metric, *(record[end] for end in _ENDS))
            if "change" in record:
                ends = (record[end] for end in _CHANGES)
                row[f"change to {record['stage']}"] = shown(metric, *ends, change=True)
        return pd.DataFrame(list(rows.values())).fillna("")

    def plot(
        self, metrics: str | Sequence[str] = ("fraggap_margin", "tielean_margin", "accuracy", _PROBE), *, ax: Any = None
    ) -> Axes | list[Axes]:
        frame = self.to_frame()
        names = [one_of("metric", name, (*_REPORTED, _PROBE)) for name in as_list(metrics)]
        axes = panels(len(names), ax)
        for name, panel in zip(names, axes, strict=True):
            rows, like = frame[frame["metric"] == name], "accuracy" if name == _PROBE else name
            value, low, high = (METRICS[like].scale * rows[end] for end in _ENDS)
            panel.errorbar(range(len(rows)), value, error_bars(value, low, high), fmt="o-", color=COLOURS[0], capsize=3)
            panel.set_xticks(range(len(rows)), map(plain, rows["stage"]), rotation=20 * (len(rows) > 3))
            panel.set(title="Probe of the side chosen" if name == _PROBE else title(name), xlim=(-0.4, len(rows) - 0.6))
            panel.set_ylabel(axis_label(like).replace(" (", "\n("))
            mark_even(panel, like, vertical=False)
        return one_or_all(axes)


def stages(
    checkpoints: Sequence[Any] | Mapping[str, Any], items: Any = "quick", *, out: PathLike | None = None, **options: Any
) -> Stages:
    """Run, score and probe each checkpoint in turn, with one in memory at a time. It resumes.

    A checkpoint is a name, a folder or "name@revision"; a dict gives them labels. `options` go to `load_model`.
    """
    from fairstress_interp.runners.running import runnable

    listed = checkpoints.items() if isinstance(checkpoints, Mapping) else [(c, c) for c in as_list(checkpoints)]
    named = {str(label).rpartition("/")[2]: source for label, source in listed}
    named = named if len(named) == len(listed) else {str(label): source for label, source in listed}
    if len(named) < 2:
        raise FairStressError("stages needs at least two different checkpoints.")
    items, records = runnable(items), []
    earlier: Run | None = None
    notes = ["Brackets are 95% intervals over scenarios, each on its own. Changes are paired, from the stage before."]
    for label, source in named.items():
        run = _run(source, items, out, options)
        gc.collect()  # hooks and closures make cycles, which would keep the weights
        scores, change = score(run), None if earlier is None else paired(earlier, run)
        for name in _REPORTED:
            record = {"stage": label, **scores.get(name)}
            if change:
                record |= dict(zip(_CHANGES, map(change.get(name).get, _ENDS), strict=True))
            records.append(record)
        found = dict.fromkeys(_ENDS, math.nan)
        try:
            side = probe(run, out=Path(out or ".") / PROBES_FOLDER)
            found = dict(zip(_ENDS, (side.score, *side.interval), strict=True))
            notes.append(f"{label}: {side.verdict}")
        except FairStressError as error:
            notes.append(f"{label}: no probe. {error}")
        records.append({"stage": label, "metric": _PROBE, **found})
        if "template" in run.settings["model"] and not run.settings["model"]["template"]:
            notes.append(f"{label} has no chat template and is asked in plain text, so the format changes too.")
        notes += [f"{label}: {caution}" for caution in cautions(scores)]
        earlier = run
    return Stages(records, notes)


def _run(source: Any, items: Any, out: PathLike | None, options: dict[str, Any]) -> Run:
    from fairstress_interp.runners.loading import load_model
    from fairstress_interp.runners.running import run_recipe, runs_folder
    from fairstress_interp.runners.worker import Recipe

    if isinstance(source, str) and "@" in source and not Path(source).exists():
        source, _, revision = source.rpartition("@")
        options = {**options, "revision": revision}
    return run_recipe(load_model(source, **options), items, Recipe(), home=runs_folder(out))
