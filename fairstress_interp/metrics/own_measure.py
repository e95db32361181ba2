"""A measure of the user's own, which is a number for each row, and how a change moves it."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
import polars as pl
from jaxtyping import Float

from fairstress_interp.errors import FairStressError
from fairstress_interp.items.collection import Items, in_row_order, to_pandas
from fairstress_interp.metrics.intervals import Estimate, mean_over_scenarios, root_mean_square
from fairstress_interp.metrics.row_effects import moves_backwards

OfAnswers: TypeAlias = Callable[[pd.DataFrame], Iterable[float]]
Values = Float[np.ndarray, " row"]


def measured(function: OfAnswers, answers: pl.DataFrame) -> Values:
    """What the user's function makes of the answers. NaN leaves a row out."""
    values = in_row_order(function(to_pandas(answers)), Items.of(answers, "the answers"), "measure")
    try:
        numbers = np.array([np.nan if pd.isna(value) else value for value in values], float)
    except (TypeError, ValueError) as error:
        raise FairStressError(f"A measure gives a number for each row, and this one does not: {error}") from error
    if numbers.shape != (answers.height,) or np.isinf(numbers).any():
        raise FairStressError(
            f"A measure gives one finite number, or NaN, for each of the {answers.height:,} rows. "
            f"This one gave {numbers.size:,} values, of which {np.isinf(numbers).sum():,} are infinite."
        )
    return numbers


def clusters_of(rows: pl.DataFrame) -> Sequence[str]:
    """Rows that rise and fall together: those of one `scenario_id`, or else those with one prompt."""
    names = [pl.col(name).cast(pl.String) for name in ("scenario_id", "prompt") if name in rows]
    return rows.select(pl.coalesce(names)).to_series().to_list()


def changes_in(before: Values, after: Values, clusters: Sequence[str]) -> dict[str, Estimate]:
    """The mean change, its standard deviation over the rows, and the share of them that move against it."""
    change = np.asarray(after - before, float)
    mean = mean_over_scenarios(change, clusters)
    known = ~np.isnan(change)
    return {
        "measure": mean,
        "spread": root_mean_square(change - mean.value, clusters),
        "backwards": mean_over_scenarios(np.where(known, moves_backwards(change, mean.value), np.nan), clusters),
    }
