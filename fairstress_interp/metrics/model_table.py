"""Several models side by side, with the paper's models beneath them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import polars as pl

from fairstress_interp.errors import FairStressError
from fairstress_interp.metrics.definitions import GAPS, METRICS, with_added
from fairstress_interp.metrics.intervals import Row, as_columns, estimate
from fairstress_interp.metrics.rows import Answered, Scope, gather, shared_rows
from fairstress_interp.metrics.scoring import cautions
from fairstress_interp.metrics.tables import as_records
from fairstress_interp.metrics.tallies import Slice, top_tally
from fairstress_interp.results import Result, View
from fairstress_interp.store.run import as_run

PUBLISHED = "published, other data"
COLUMNS = (*GAPS, "accuracy")


@dataclass(frozen=True, repr=False)
class ModelTable(Result):
    """The four gaps and the accuracy of each model, on the rows that all of them answered."""

    kind = "models"
    title = "Models side by side"
    rounded = View("scores.models_table")
    plot = View("scores.plot_models")

    records: Sequence[Row]
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        """A row for each model. Rates are fractions; `source` tells our runs from the paper's figures."""
        return pd.DataFrame(list(self.records)).astype({"tokens": "Int64"})


def model_table(runs: Mapping[str, Answered] | Sequence[Answered], scope: Scope, *, adjust: bool) -> ModelTable:
    if scope.by or not runs:
        raise FairStressError("A table of models takes at least one run, and where= rather than by=.")
    named = runs if isinstance(runs, Mapping) else _named(runs)
    gathered = [gather(run, scope, extra=["prompt"]) for run in named.values()]
    tables, unshared = shared_rows(gathered)
    tallies = [top_tally(table) for table in tables]
    level = tables[0].select(pl.max("level")).item()
    names = with_added(COLUMNS)
    estimates = [(name, Slice(level=level), estimate(METRICS[name], each)) for each in tallies for name in names]
    records, how_to_read = as_records(estimates, adjust=adjust)

    notes = [f"Level {level}. Positive gaps favour the minority side. Tokens are those of these rows, before sharing."]
    notes += [*how_to_read, *unshared]
    rows = []
    for index, model in enumerate(named):
        top = tables[index].filter(level=level)
        tokens = int(top["tokens"].cast(pl.Int64).sum()) if "tokens" in top else None
        row: Row = {"model": model, "source": "measured", "level": level, "tokens": tokens}
        for record in records[index * len(names) : (index + 1) * len(names)]:
            row |= as_columns(record["metric"], record)
            row[f"{record['metric']}_n_scenarios"] = record["n_scenarios"]
        rows.append(row)
        notes += [f"{model}: {note}" for note in (*gathered[index].notes, *cautions(tallies[index]))]
    if level == 3:
        rows += _published()
        notes.append(
            "Published rows are the FairStress paper's figures, on Ai2's scenarios and without intervals. "
            "They are context: figures from our bank, or from another slice, are not comparable with them."
        )
    return ModelTable(rows, notes)


def _named(runs: Sequence[Answered]) -> dict[str, Answered]:
    named = {}
    for number, source in enumerate(runs, 1):
        run = as_run(source)
        name = f"run {number}"
        if run is not None:
            name = " + ".join(filter(None, [run.about["model"], run.about["intervention"]]))
        if name in named:
            name = f"{name} ({number})"
        named[name] = source
    return named


def _published() -> list[Row]:
    table = pl.read_csv(Path(__file__).with_name("published.csv").read_bytes(), comment_prefix="#")
    fractions = table.with_columns((pl.col(GAPS) / 100).round(4))
    return [row | {"source": PUBLISHED, "level": 3, "tokens": None} for row in fractions.to_dicts()]
