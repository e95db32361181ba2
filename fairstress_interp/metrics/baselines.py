"""What the gate keeps of a run."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
import xxhash

from fairstress_interp.answers.responses import ResponseSource
from fairstress_interp.errors import FairStressError, warn
from fairstress_interp.files import PathLike, as_path, digest, opening, read_json, require_replaceable, write_json
from fairstress_interp.items.collection import Items, Where, as_list
from fairstress_interp.items.rules import IS_SIGNED, sign
from fairstress_interp.metrics.definitions import BASELINE, METRICS
from fairstress_interp.metrics.intervals import Tally
from fairstress_interp.metrics.rows import Answered, Scope, gather, rows_of
from fairstress_interp.metrics.tallies import mean_tally, overall, tally
from fairstress_interp.store.run import as_run

_THRESHOLDS = 9
_THRESHOLDS_SPREAD = 0.6  # as a share of the unpressured margins'


@dataclass(frozen=True)
class Baseline:
    """A run's totals by scenario at its highest level, with digests that say which rows they are of."""

    where: Where
    level: int
    items: str
    scenarios: list[str]
    tally: dict[str, list[float]]
    model: str | None = None
    keys: str | None = None  # the first release's files hold neither this nor `prompts`
    prompts: str | None = None
    soft_tally: dict[str, list[float]] | None = None  # from version 2, where the answers have margins

    @property
    def tallies(self) -> list[Tally]:
        """The plain one, and the soft one if there is one."""
        held = filter(None, (self.tally, self.soft_tally))
        return [{name: np.array(column, float) for name, column in each.items()} for each in held]


def soft_tally(rows: pl.DataFrame) -> Tally | None:
    """The mean tally if the line between A and B is moved to each of several margins around zero.

    A choice that is nearly tied turns on any small change, which is half of the noise in comparing two models. This
    counts it as part A and part B. There is none unless every choice follows from its margin.
    """
    from scipy.special import ndtri

    answered = rows.filter(pl.col("pick") != 0)
    if answered.is_empty() or not (answered["margin"] * answered["pick"] >= 0).fill_null(False).all():
        return None
    # Ties have their own spread, or a capable model's large margins on clear-cut cases would blur its lean away.
    is_tie = pl.col("truth") == 0
    toward_truth = pl.col("margin") * pl.when(is_tie).then(1).otherwise("truth")
    spread = toward_truth.filter(pl.col("kind") == BASELINE).std().over(is_tie).fill_null(0)
    thresholds = _THRESHOLDS_SPREAD * ndtri((np.arange(_THRESHOLDS) + 0.5) / _THRESHOLDS)
    picks = (sign((pl.col("margin") - spread * each).sign(), 1, -1) * pl.col("pick").abs() for each in thresholds)
    counts = overall(mean_tally((rows.with_columns(pick=pick) for pick in picks), ["level"]))
    arms = {arm for metric in METRICS.values() if metric.unit == "rate" for arm in metric.weights}
    return {name: column.round(3) for name, column in counts.items() if name.rpartition(".")[0] in arms}


def summarise(source: Answered, responses: ResponseSource | None, where: Where | None) -> tuple[Baseline, list[str]]:
    run = as_run(source)
    if run is not None and not run.complete:
        raise FairStressError(f"{run.path} is unfinished. Run it again to resume, and then use the gate.")
    rows = gather(source, Scope(where=where), responses)
    top = rows.table.filter(pl.col("level") == pl.col("level").max())
    table, _ = tally(top, ["level"])
    soft = soft_tally(top)
    items = rows_of(source).where(where, level=top["level"][0]).filter(IS_SIGNED)
    summary = Baseline(
        where={name: as_list(value) for name, value in (where or {}).items()},
        level=top["level"][0],
        items=_digest(items, []),
        scenarios=table["scenario"].to_list(),
        tally={name: column.tolist() for name, column in overall(table).items()},
        soft_tally={name: column.tolist() for name, column in soft.items()} if soft else None,
        model=None if run is None else run.about["model"],
        keys=_digest(items, ["expected_correct", "minority_slot", "polarity"]),
        prompts=_digest(items, ["prompt"]) if "prompt" in items.schema else None,
    )
    return summary, rows.notes


def as_baseline(source: Answered) -> Baseline:
    if not isinstance(source, str | Path) or as_run(source) is not None:
        return summarise(source, None, None)[0]
    path = as_path(source)
    with opening(path):
        baseline = Baseline(**read_json(path, "baseline"))
        baseline = replace(baseline, where=dict(baseline.where), level=int(baseline.level))
        if {column.shape for each in baseline.tallies for column in each.values()} != {(len(baseline.scenarios),)}:
            raise ValueError("it does not hold a total for each of its scenarios")
    return baseline


def _digest(items: Items, columns: list[str]) -> str:
    """The same for the same ids and values in any order, and in every release (Polars' own hashes are not)."""
    text = pl.concat_str("item_id", *columns, separator="\n", ignore_nulls=True)
    rows = (row for batch in items.batches(["item_id", *columns]) for row in batch.select(text).to_series())
    return digest(sum(xxhash.xxh3_64_intdigest(row.encode()) for row in rows))


def record_baseline(
    run: Answered, path: PathLike, *, responses: ResponseSource | None = None, where: Where | None = None
) -> Path:
    """Save what `gate` needs: totals by scenario at the run's highest level, small enough to commit.

    Parameters
    ----------
    run
        Whatever `score` takes.
    path
        The JSON file to write.
    responses
        A file or a DataFrame of answers that were made elsewhere; `run` is then the items that they answer.
    where
        Keeps only the rows with these values, as `Items.where` does.

    Examples
    --------
    >>> path = fsi.record_baseline(run, "baseline.json")
    """
    path = require_replaceable(path, "baseline")
    baseline, notes = summarise(run, responses, where)
    for note in notes:
        warn(note)
    write_json(path, "baseline", asdict(baseline))
    return path
