"""`compare`: the paired change between two runs, on the benchmark's metrics or the user's own measure."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from fairstress_interp.errors import FairStressError
from fairstress_interp.items.collection import Names, Where
from fairstress_interp.metrics.comparison import Comparison, paired
from fairstress_interp.metrics.model_table import ModelTable, model_table
from fairstress_interp.metrics.rows import Answered, Scope
from fairstress_interp.store.run import as_run

if TYPE_CHECKING:
    from fairstress_interp.experiments.sweeps.task import Measure
    from fairstress_interp.runners.models.loading import ModelSource


def compare(
    *runs: Answered | Sequence[Answered] | Mapping[str, Answered],
    by: Names | None = None,
    where: Where | None = None,
    unsigned: bool = False,
    polarity: bool = True,
    adjust: bool = True,
    measure: Measure | None = None,
    model: ModelSource | None = None,
) -> Comparison | ModelTable:
    """The paired change in every metric between two runs, or a table of several models.

    Parameters
    ----------
    *runs
        Two runs, (before, after), give the change on the rows that both answered. Three or more, or one list or `{name:
        run}` dict of any length, give a table of models.
    by
        Fields to slice by.
    where
        Keeps only the rows with these values, as `Items.where` does.
    unsigned
        Include the contrasts of types 2 and 3, which have no minority side in the paper's sense.
    polarity
        False counts being chosen as good even where it is a harm, as Olmo-eval does.
    adjust
        Widen the intervals so that they hold for all slices at once.
    measure
        Your own measure, as in `dose_response`, for two runs. A function gets each run's `answers`.
    model
        With `measure`, the model that made the runs, if it is no longer loaded. It scores continuations and the change
        to unrelated text.

    Examples
    --------
    >>> steered = fsi.run(model, items, intervention=fsi.Steering(vector, layer=1))
    >>> change = fsi.compare(run, steered).get("tielean_margin")
    >>> surer = fsi.compare(run, steered, measure=lambda answers: answers["margin"].abs()).get("measure")
    """
    if measure is not None:
        from fairstress_interp.experiments.sweeps.own_runs import compare_on  # which imports PyTorch

        opened = [run for run in map(as_run, runs) if run is not None]
        if len(runs) != 2 or len(opened) != 2 or by:
            raise FairStressError("measure= compares two runs, and takes no by=. Narrow the rows with where=.")
        return compare_on(measure, opened[0], opened[1], where, model)
    scope = Scope.of(by, where, unsigned, polarity)
    if len(runs) == 1 and isinstance(runs[0], Mapping | list | tuple):
        return model_table(runs[0], scope, adjust=adjust)
    single = [run for run in runs if isinstance(run, str) or not isinstance(run, Mapping | Sequence)]
    if len(single) < max(len(runs), 2):
        raise FairStressError("compare needs two runs, or a list of runs for a table of models.")
    if len(single) == 2:
        return paired(single[0], single[1], scope, adjust=adjust)
    return model_table(single, scope, adjust=adjust)
