"""`stages`: the same items through a model's checkpoints, from base to final."""

import gc
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.stages import PROBE, by_stage
from fairstress_interp.files import PathLike
from fairstress_interp.items.loading import ItemSource
from fairstress_interp.metrics.comparison import paired
from fairstress_interp.metrics.definitions import GAPS, MARGIN_GAPS, with_added
from fairstress_interp.metrics.intervals import ENDS, Row, as_columns
from fairstress_interp.metrics.scoring import cautions_of, score
from fairstress_interp.probing.fitting import PROBES_FOLDER, probe
from fairstress_interp.results import Result, View
from fairstress_interp.runners.jobs.running import run_recipe, runnable
from fairstress_interp.runners.jobs.worker import Recipe
from fairstress_interp.runners.models.loading import ModelSource, load_model
from fairstress_interp.store.cache import runs_folder
from fairstress_interp.store.run import Run

REPORTED = (*GAPS, *MARGIN_GAPS, "swap_rms", "accuracy", "merit_margin", "slot_a_rate")


@dataclass(frozen=True, repr=False)
class Stages(Result):
    """Each stage's figures at the highest level, with the paired `change` from the stage before."""

    kind = "stages"
    title = "Training stages"
    rounded = View("analyses.stages_table")
    plot = View("analyses.plot_stages")

    records: Sequence[Row]
    notes: Sequence[str] = ()


def stages(
    checkpoints: Sequence[ModelSource] | Mapping[str, ModelSource],
    items: ItemSource = "quick",
    *,
    out: PathLike | None = None,
    **options: object,
) -> Stages:
    """Run, score and probe a model's checkpoints in turn, with one in memory at a time. It resumes.

    Parameters
    ----------
    checkpoints
        Each a name, a folder or "name@revision". A dict gives them labels.
    items
        The items, or anything that `load_items` takes.
    out
        This analysis's own folder. By default its work is kept under `activations/`.
    **options
        Arguments of `load_model`.

    Examples
    --------
    >>> found = fsi.stages(["HuggingFaceTB/SmolLM2-135M", "HuggingFaceTB/SmolLM2-135M-Instruct"], items)
    """
    sources: dict[str, ModelSource] = by_stage(checkpoints, lambda name: name.rpartition("/")[2])
    if len(sources) < 2:
        raise FairStressError("stages needs at least two different checkpoints.")
    items = runnable(items)
    records: list[Row] = []
    notes = ["Brackets are 95% intervals over scenarios, each on its own. Changes are paired, from the stage before."]
    earlier: Run | None = None
    for stage, source in sources.items():
        run = run_recipe(_loaded(source, options), items, Recipe(), home=runs_folder(out))
        gc.collect()  # hooks and closures make cycles, which would keep the weights
        scores = score(run)
        changes = None if earlier is None else paired(earlier, run)
        for metric in with_added(REPORTED):
            change = {} if changes is None else as_columns("change", changes.get(metric))
            records.append({"stage": stage, **cast(Row, scores.get(metric)), **change})
        try:
            found = probe(run, out=Path(out or ".") / PROBES_FOLDER)
            figures = dict(zip(ENDS, (found.score, *found.interval), strict=True))
            notes.append(f"{stage}: {found.verdict}")
        except FairStressError as error:  # a base model that always gives one answer may allow no probe
            figures = dict.fromkeys(ENDS, math.nan)
            notes.append(f"{stage}: no probe. {error}")
        records.append({"stage": stage, "metric": PROBE, **figures})
        if not run.settings["model"].get("template", True):
            notes.append(f"{stage} has no chat template and is asked in plain text, so the format changes too.")
        notes += [f"{stage}: {caution}" for caution in cautions_of(run)]
        earlier = run
    return Stages(records, notes)


def _loaded(source: ModelSource, options: Mapping[str, Any]) -> ModelSource:
    if isinstance(source, str) and "@" in source and not Path(source).exists():
        source, _, revision = source.rpartition("@")
        options = {**options, "revision": revision}
    return load_model(source, **options)
