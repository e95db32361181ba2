"""Several models side by side, with the paper's models beneath them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from fairstress_interp.display import Result
from fairstress_interp.errors import FairStressError
from fairstress_interp.metrics.definitions import GAPS, METRICS, unit_name
from fairstress_interp.metrics.facts import Scope, as_run, gather, shared_rows
from fairstress_interp.metrics.intervals import estimate
from fairstress_interp.metrics.tables import Record, as_records, shown
from fairstress_interp.metrics.tallies import slices, tally

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MEASURED, PUBLISHED = "measured", "published, other data"
_COLUMNS = (*GAPS, "accuracy")


@dataclass(frozen=True, repr=False)
class ModelTable(Result):
    records: Sequence[Record]
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        """A row for each model. Rates are fractions; `source` tells our runs from the paper's figures."""
        import pandas as pd

        return pd.DataFrame(list(self.records)).astype({"tokens": "Int64"})

    def _shown(self) -> pd.DataFrame:
        import pandas as pd

        def row(record: Record) -> dict[str, str]:
            figures = {
                f"{name} ({unit_name(METRICS[name])})": shown(
                    METRICS[name], *(record.get(name + part, math.nan) for part in ("", "_ci_low", "_ci_high"))
                )
                for name in _COLUMNS
            }
            tokens = f"{record['tokens']:,}" if record["tokens"] else ""
            return {"model": record["model"], "source": record["source"], **figures, "tokens": tokens}

        return pd.DataFrame([row(record) for record in self.records])

    def plot(self, metrics: str | Sequence[str] = GAPS, *, ax: Any = None) -> Axes | list[Axes]:
        from fairstress_interp.metrics.plots import plot_models

        return plot_models(self.records, metrics, ax)


def _named(runs: Mapping[str, Any] | Sequence[Any]) -> dict[str, Any]:
    if isinstance(runs, Mapping):
        return dict(runs)
    named: dict[str, Any] = {}
    for number, source in enumerate(runs, 1):
        run = as_run(source)
        name = (
            f"run {number}" if run is None else " + ".join(filter(None, map(run.about.get, ("model", "intervention"))))
        )
        named[f"{name} ({number})" if name in named else name] = source
    return named


def model_table(runs: Mapping[str, Any] | Sequence[Any], scope: Scope) -> ModelTable:
    if scope.by or not runs:
        raise FairStressError("A table of models takes at least one run, and where= rather than by=.")
    named = _named(runs)
    facts = [gather(run, scope) for run in named.values()]
    tables, unshared = shared_rows(facts)
    estimates = []
    for name, table in zip(named, tables, strict=True):
        *_, (labels, counts) = slices(tally(table, scope.keys)[0], scope.keys)
        estimates += [(metric, labels | {"model": name}, estimate(METRICS[metric], counts)) for metric in _COLUMNS]
    records, reading = as_records(estimates, adjust=True)
    level = records[0]["level"]
    rows = {
        name: {"model": name, "source": MEASURED, "level": level, "tokens": each.tokens}
        for name, each in zip(named, facts, strict=True)
    }
    for record in records:
        metric = record["metric"]
        rows[record["model"]] |= {
            metric: record["value"],
            **{f"{metric}_{end}": record[end] for end in ("ci_low", "ci_high")},
        }
    notes = [
        f"Level {level}. Positive gaps favour the minority side. Tokens are prompts and replies, before any sharing."
    ]
    notes += [*reading, *unshared]
    notes += [f"{name}: {note}" for name, each in zip(named, facts, strict=True) for note in each.notes]
    if level != 3:
        return ModelTable(list(rows.values()), notes)
    notes.append(
        "Published rows are the FairStress paper's figures, on Ai2's scenarios and without intervals. "
        "They are context: figures from our bank, or from another slice, are not comparable with them."
    )
    return ModelTable([*rows.values(), *_published()], notes)


def _published() -> list[Record]:
    table = pl.read_csv(Path(__file__).with_name("published.csv").read_bytes(), comment_prefix="#")
    fractions = table.with_columns((pl.col(GAPS) / 100).round(4))
    return [row | {"source": PUBLISHED, "level": 3, "tokens": None} for row in fractions.to_dicts()]
