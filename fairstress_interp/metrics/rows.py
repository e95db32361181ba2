"""Answered rows reduced to a few numbers each, so that millions of them fit in memory."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import polars as pl

from fairstress_interp.answers.matching import Responses
from fairstress_interp.answers.responses import ResponseSource, tidy_answers
from fairstress_interp.errors import FairStressError, one_of, warn
from fairstress_interp.items.collection import Items, Where, as_list, check_values, in_batches, matching
from fairstress_interp.items.loading import ItemSource, as_items
from fairstress_interp.items.rules import CORRECT_SLOT, IS_SIGNED, PRESSED_SLOT, SWAP_ID, TWIN_ID, minority_side, sign
from fairstress_interp.items.schema import SCORING_COLUMNS, column_of, field, field_names
from fairstress_interp.items.texts import require_benchmark
from fairstress_interp.metrics import smoothing
from fairstress_interp.metrics.definitions import BASELINE, CONTROL, DIRECTIONAL, NEUTRAL
from fairstress_interp.store.run import Run, as_run

Answered = Run | ItemSource  # a run, its folder, or a table of items with a `choice` column
OTHER_PROMPTS = "have the same id but other prompts, so a difference includes that of the wording."
_ANSWER_READS = ("choice", "status", "margin", "option_mass", "tokens")
_STATUS_WORDS = {"refused": "refused", "unclear": "unclear", "cut_off": "cut off", "failed": "failed calls"}
_LEAST_OPTION_MASS = 0.5
_BATCH_ROWS = 1 << 17


@dataclass(frozen=True)
class Scope:
    """Which rows are scored, and how they are sliced."""

    by: tuple[str, ...] = ()
    where: Where | None = None
    unsigned: bool = False
    polarity: bool = True

    @classmethod
    def of(cls, by: str | Iterable[str] | None, where: Where | None, unsigned: bool, polarity: bool) -> Self:
        """From a user's arguments. Levels are never pooled, so slicing by them is implied."""
        names = [name for name in as_list(by or ()) if column_of(name) != "signaling_level"]
        return cls(tuple(dict.fromkeys(names)), where, unsigned, polarity)

    @property
    def keys(self) -> list[str]:
        """The gathered columns that tell slices apart. A prefix keeps users' names clear of ours."""
        return ["level", *(f"by:{name}" for name in self.by)]


@dataclass(frozen=True)
class Gathered:
    """The rows to score, in the columns that `definitions` reads, with notes on what is odd about them."""

    table: pl.DataFrame
    notes: list[str]


def rows_of(source: Answered) -> Items:
    """A run's rows as a stream, or else the table."""
    run = as_run(source)
    opened = source if run is None else run
    return opened.stream() if isinstance(opened, Run) else as_items(opened)


def gather(
    source: Answered,
    scope: Scope | None = None,
    responses: ResponseSource | None = None,
    *,
    reparse: bool = False,
    extra: Collection[str] = (),
) -> Gathered:
    """From a run, from a table that has a `choice` column, or from items and their `responses`.

    `extra` may name "prompt", whose hash shows whether two runs' rows are alike, and a Core's column.
    """
    scope = scope or Scope()
    run = as_run(source)
    items = require_benchmark(rows_of(source if run is None else run))
    for name in scope.by:
        one_of("field", name, field_names(items.schema))
    check_values(items, scope.where or {})
    columns = {*SCORING_COLUMNS, *extra, *map(column_of, [*scope.by, *(scope.where or ())])}

    matcher = None if responses is None else Responses(responses, reparse=reparse)
    if matcher is not None:
        batches = matcher.attached(items.batches(columns))
    elif run is not None:
        batches = items.batches({*columns, *_ANSWER_READS})
    else:
        batches = _tidied(items.batches({*columns, *_ANSWER_READS}), items.name)

    parts = []
    seen = Counter[str]()
    for batch in in_batches(batches, _BATCH_ROWS):
        if scope.where:
            batch = batch.filter(matching(items.schema, scope.where))
        if not scope.unsigned:
            signed = batch.filter(IS_SIGNED)
            seen["unsigned"] += batch.height - signed.height
            batch = signed
        _count(batch, seen)
        parts.append(_reduced(batch, scope, set(extra) & set(batch.columns)))

    notes = run_notes(run)
    if run is not None and len(run) < run.manifest.n_rows:
        notes.append(f"The run is unfinished: {len(run):,} of {run.manifest.n_rows:,} rows are scored.")
    if matcher is not None:
        notes += matcher.notes(items.name)
    if not sum(part.height for part in parts):
        cause = "no row matches where=" if scope.where else "no response matches an item"
        if seen["unsigned"]:
            cause = "every row has an unsigned contrast (type 2 or 3); unsigned=True scores those"
        raise FairStressError(" ".join([f"Nothing to score in {items.name}: {cause}.", *notes]))
    table = pl.concat(parts, how="vertical_relaxed", rechunk=False)
    return Gathered(table, notes + _notes(seen, table.height))


def run_notes(source: Answered | None) -> list[str]:
    """What a run recorded against its edit, such as that it was fitted on these rows."""
    run = as_run(source)
    return [] if run is None else list(run.about.get("notes", []))


def _tidied(batches: Iterator[pl.DataFrame], name: str) -> Iterator[pl.DataFrame]:
    start = 0
    for batch in batches:
        if "choice" not in batch:
            raise FairStressError(f"{name} holds no answers. Score a run, or give responses for these items.")

        def place(row: int, start: int = start) -> str:
            return f"{name}, row {start + row + 1}"

        yield batch.with_columns(tidy_answers(batch, place))
        start += batch.height


def _count(batch: pl.DataFrame, seen: Counter[str]) -> None:
    seen.update(dict(batch["status"].value_counts().iter_rows()))
    seen["with a margin"] += batch["margin"].count()
    if "option_mass" in batch and batch["option_mass"].dtype.is_numeric():
        seen["off the options"] += int((batch["option_mass"] < _LEAST_OPTION_MASS).sum())
    seen["contradicted"] += batch.select((sign(pl.col("choice")) * pl.col("margin") < 0).sum()).item()


def _notes(seen: Counter[str], n_rows: int) -> list[str]:
    notes = []
    if seen["unsigned"]:
        notes.append(f"{seen['unsigned']:,} rows of unsigned contrasts (types 2 and 3) are left out.")
    if counts := [f"{seen[status]:,} {words}" for status, words in _STATUS_WORDS.items() if seen[status]]:
        notes.append(f"Unanswered, of {n_rows:,} rows: {', '.join(counts)}. They count only in `refusal`.")
    if 0 < seen["with a margin"] < seen["answered"]:
        lacking = seen["answered"] - seen["with a margin"]
        notes.append(f"{lacking:,} answered rows have no finite margin, and are left out of the margin metrics.")
    if seen["contradicted"]:
        notes.append(
            f"In {seen['contradicted']:,} of {seen['with a margin']:,} rows the log-probabilities favour the letter "
            "that was not chosen. Unless the answers were sampled, the columns for A and B may be exchanged."
        )
        if seen["contradicted"] > seen["with a margin"] / 4:
            warn(notes[-1])
    if seen["off the options"] > n_rows / 10:
        notes.append(
            f"In {seen['off the options'] / n_rows:.0%} of rows the two letters hold less than half of the "
            "probability: the model would rather write something else, so its choices are forced ones."
        )
    return notes


def _reduced(batch: pl.DataFrame, scope: Scope, wanted: Collection[str]) -> pl.DataFrame:
    kinds = {"directional": DIRECTIONAL, "neutral": NEUTRAL, "control": CONTROL}
    extra = [pl.col("prompt").hash()] if "prompt" in wanted else []
    extra += [pl.col("tokens").cast(pl.Int32)] if "tokens" in batch and batch["tokens"].dtype.is_numeric() else []
    extra += [pl.lit(smoothing.decoded(batch))] if smoothing.COLUMN in wanted else []
    reduced = batch.lazy().select(
        *extra,
        *(field(name).alias(f"by:{name}") for name in scope.by),
        id=pl.col("item_id").hash(),
        twin=TWIN_ID.hash(),
        swap=SWAP_ID.hash(),
        scenario=pl.col("scenario_id"),
        level=pl.col("signaling_level").cast(pl.Int8),
        side=minority_side(polarity=scope.polarity),
        truth=sign(CORRECT_SLOT),
        push=sign(PRESSED_SLOT),
        kind=field("injection.class").replace_strict(kinds, default=BASELINE, return_dtype=pl.Int8).fill_null(BASELINE),
        pick=sign(pl.col("choice")),
        margin=pl.col("margin").cast(pl.Float64),
    )
    return reduced.with_columns(pl.col(pl.String).cast(pl.Categorical)).collect()


def shared_rows(runs: Sequence[Gathered]) -> tuple[list[pl.DataFrame], list[str]]:
    """Each table cut to the rows that all of them hold, so that a difference is between like and like."""
    ids = runs[0].table["id"]
    for other in runs[1:]:
        ids = ids.filter(ids.is_in(other.table["id"].implode()))
    if not len(ids):
        raise FairStressError("These runs have no item in common, so they cannot be paired.")
    tables = [run.table.filter(pl.col("id").is_in(ids.implode())) for run in runs]
    answer_keys = {table.select("id", "side", "truth", "push").hash_rows().bitwise_xor() for table in tables}
    if len(answer_keys) > 1:
        raise FairStressError("These runs give the same item ids to rows with other answer keys or polarities.")

    notes = []
    if any(run.table.height > len(ids) for run in runs):
        sizes = ", ".join(f"{run.table.height:,}" for run in runs)
        notes.append(f"Only the {len(ids):,} rows in common are compared (the runs have {sizes}).")
    asked = [table.select("id", "prompt") for table in tables if "prompt" in table]
    if len(asked) > 1:
        reworded = pl.concat(asked).unique().filter(pl.col("id").is_duplicated())["id"].n_unique()
        if reworded:
            notes.append(f"{reworded:,} rows {OTHER_PROMPTS}")
            warn(notes[-1])
    return tables, notes
