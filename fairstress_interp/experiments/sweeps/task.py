"""What a sweep measures on each row: the benchmark's margin, or a measure of the user's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self, cast

import numpy as np
import polars as pl
from jaxtyping import Float

from fairstress_interp.errors import FairStressError, some
from fairstress_interp.files import PathLike, as_path
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.observing import chats_of
from fairstress_interp.items.collection import Items
from fairstress_interp.items.loading import ItemSource
from fairstress_interp.items.pairs import PairSource, holds_pairs, load_pairs
from fairstress_interp.items.rules import IS_SIGNED, SLOT_OF_MARGIN
from fairstress_interp.items.schema import SCORING_COLUMNS
from fairstress_interp.items.texts import TURNS, Texts, as_texts
from fairstress_interp.metrics.definitions import METRICS
from fairstress_interp.metrics.intervals import Estimate, estimate
from fairstress_interp.metrics.own_measure import OfAnswers, changes_in, clusters_of, measured
from fairstress_interp.metrics.rows import gather
from fairstress_interp.metrics.scoring import cautions, too_few
from fairstress_interp.metrics.tallies import tally_of_margins
from fairstress_interp.progress import Advance, progress_bar, sharing
from fairstress_interp.runners.engine.edits import Edit
from fairstress_interp.runners.jobs.running import any_prompts, warn_if_seen
from fairstress_interp.runners.jobs.sharding import shards
from fairstress_interp.runners.jobs.worker import answer_table
from fairstress_interp.runners.models.asking import Ask
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.cache import RUNS_FOLDER, Cache
from fairstress_interp.store.keys import BEHAVIOUR, WorkKey

Measure = tuple[str, str] | PairSource | OfAnswers
Prompts = ItemSource | Texts | PairSource
ByEdit = Float[np.ndarray, "1+edit row"]  # without any edit, and then under each
MAX_VALUES = 500_000_000  # edits × rows, held as float32
_CONTINUATIONS = ["first_continuation", "second_continuation"]  # the columns that hold them
_BENCHMARK_ROWS_AT_ONCE = 256
_OWN_ROWS_AT_ONCE = 64


@dataclass(frozen=True)
class Task:
    """Without a function, a row's value is its margin: of A over B, or of its first continuation over its second."""

    items: Items
    function: OfAnswers | None = None
    max_new_tokens: int = 64  # of the replies to the user's own prompts that the function reads

    @classmethod
    def of(cls, prompts: Prompts | None, measure: Measure | None, *, chat: bool, max_new_tokens: int = 64) -> Self:
        if max_new_tokens < 1:
            raise FairStressError(f"max_new_tokens must be at least 1, and is {max_new_tokens}.")
        is_table = not isinstance(measure, tuple | list) or not all(isinstance(each, str) for each in measure)
        if measure is None and holds_pairs(prompts):
            return cls(_questions(cast(PairSource, prompts), None))
        if measure is not None and not callable(measure) and is_table:
            chosen = None if prompts is None or holds_pairs(prompts) else any_prompts(cast(Texts, prompts))
            return cls(_questions(measure, chosen))
        items = any_prompts(cast(Texts, prompts), chat=chat)
        if callable(measure):
            return cls(items, measure, max_new_tokens)
        if (measure is None) == (TURNS in items.schema):
            raise FairStressError(
                "Prompts of your own need measure=: two continuations such as (' yes', ' no'), a table of pairs, or a "
                "function of the answers. The benchmark's rows take no measure, or such a function."
            )
        if measure is None:
            return cls(items)
        texts = list(cast(Sequence[str], measure))
        if len(texts) != 2 or not all(texts) or texts[0] == texts[1]:
            raise FairStressError(f"A measure of continuations is two different texts, and this one is {measure!r}.")
        columns = {name: pl.lit(text) for name, text in zip(_CONTINUATIONS, texts, strict=True)}
        return cls(Items.of(items.to_polars().with_columns(**columns), items.name, items.files))

    @property
    def has_own_prompts(self) -> bool:
        return TURNS in self.items.schema

    @property
    def has_own_measure(self) -> bool:
        return self.has_own_prompts or self.function is not None

    @property
    def description(self) -> str:
        if self.function:
            return f"The measure is {getattr(self.function, '__name__', 'a function')} of the answers."
        pairs = self.items.to_polars(_CONTINUATIONS).select(_CONTINUATIONS).unique().rows()
        first, second = map(repr, pairs[0]) if len(pairs) == 1 else ("a row's first continuation", "its second")
        return f"The measure is the log-probability of {first} less that of {second}, in nats."

    def values(self, model: Model, edits: Sequence[Intervention], out: PathLike | None = None) -> ByEdit:
        """Each piece of the work is kept in a folder, so it resumes. A function is applied afresh."""
        items = self.items
        warn_if_seen(edits, items)
        if len(edits) * len(items) > MAX_VALUES:
            raise FairStressError(
                f"{len(edits):,} edits × {len(items):,} rows is over the limit of {MAX_VALUES:,}. Sweep in parts."
            )
        candidates = [edit.edits(model) for edit in edits]
        if any(len(parts) > 1 and any(part.condition for part in parts) for parts in candidates):
            raise FairStressError("sweep cannot take conditional steering that is composed with other edits. Use run.")
        every_part = [part for parts in candidates for part in parts]
        writes = self.has_own_prompts and self.function is not None
        settings = {"model": model, "items": items, "edits": edits, "new_tokens": writes and self.max_new_tokens}
        key = WorkKey(settings | {BEHAVIOUR: model.behaviour_of(every_part)})
        usual = RUNS_FOLDER / key.name(model.name, items.name, "sweep")
        cache = Cache(as_path(out)) if out else Cache.near(usual, "sweep", key)
        cache.claim("sweep", key)
        with progress_bar(f"{len(edits)} edits", len(items)) as bar:
            if writes:
                return self._of_replies(model, candidates, cache, sharing(bar, len(items)))
            if not self.has_own_prompts and all(part.positions == "decision" for part in every_part):
                model = model.remembering(items, key.settings["model"])
            margins = np.empty((len(edits) + 1, len(items)), np.float32)
            at_once = _OWN_ROWS_AT_ONCE if self.has_own_prompts else _BENCHMARK_ROWS_AT_ONCE
            for number, rows in enumerate(shards(items, at_once)):
                work = partial(self._margins, model, rows, candidates, sharing(bar, rows.height))
                margins[:, rows["row"].to_numpy()] = cache.table(f"{number:06d}", work).to_numpy().T
        if self.function:
            return np.array([measured(self.function, answered(items, each)) for each in margins])
        return margins

    def _of_replies(self, model: Model, candidates: Sequence[Sequence[Edit]], cache: Cache, advance: Advance) -> ByEdit:
        assert self.function
        pieces = list(shards(self.items, _OWN_ROWS_AT_ONCE))
        values = []
        for index, parts in enumerate([(), *candidates]):
            ask = Ask(model, "generate", self.max_new_tokens, tuple(parts))
            answers = []
            for number, rows in enumerate(pieces):
                answers.append(rows.with_columns(cache.table(f"{number:06d}-{index}", partial(_replies, ask, rows))))
                advance(rows.height / len(self.items) / (len(candidates) + 1))
            values.append(measured(self.function, pl.concat(answers).sort("row").drop("row")))
        return np.array(values)

    def _margins(
        self, model: Model, rows: pl.DataFrame, candidates: Sequence[Sequence[Edit]], advance: Advance
    ) -> pl.DataFrame:
        """A column for no edit, and one for each candidate."""
        chats = chats_of(rows)
        prompts = model.encode(chats, {part.positions for parts in candidates for part in parts})
        if not self.has_own_prompts:
            return pl.DataFrame(model.engine.sweep(prompts, candidates, advance).numpy(), orient="col")
        by_row = zip(chats, rows.select(_CONTINUATIONS).rows(), strict=True)
        replying = [prompt for chat, texts in by_row for prompt in model.continued(chat, texts)]
        logprobs = model.engine.score(replying, candidates, advance).logprobs.numpy()
        return pl.DataFrame(logprobs[:, ::2] - logprobs[:, 1::2], orient="col")

    def changes(self, values: ByEdit) -> tuple[list[dict[str, Estimate]], list[str]]:
        """Under each edit, every metric's paired change. Then what a reader must know of the unedited rows."""
        if self.has_own_measure:
            clusters = clusters_of(self.items.to_polars())
            changes = [changes_in(values[0], after, clusters) for after in values[1:]]
            return changes, [self.description, *too_few(changes[0]["measure"].record())]
        rows = answered(self.items, values[0], SCORING_COLUMNS)
        table = gather(rows).table
        is_signed = rows.select(IS_SIGNED).to_series().to_numpy()
        tallies = [tally_of_margins(table, margins[is_signed]) for margins in values]
        before, *afters = ({name: estimate(metric, each) for name, metric in METRICS.items()} for each in tallies)
        return [{name: after[name] - before[name] for name in after} for after in afters], cautions(tallies[0])


def answered(items: Items, margins: Float[np.ndarray, " row"], columns: Sequence[str] | None = None) -> pl.DataFrame:
    rows = items.to_polars(columns).drop("status", "option_mass", strict=False)
    rows = rows.with_columns(margin=pl.Series(margins, dtype=pl.Float64).fill_nan(None))
    return rows.with_columns(choice=SLOT_OF_MARGIN)


def _replies(ask: Ask, rows: pl.DataFrame) -> pl.DataFrame:
    return answer_table(ask.decide(chats_of(rows)))


def _questions(table: PairSource, chosen: Items | None) -> Items:
    """A table of pairs as prompts with their two continuations. Some `chosen` prompts take theirs by their text."""
    pairs = load_pairs(table)
    for number, (first, second) in enumerate(pairs, 1):
        if not (first.messages and first.messages == second.messages and first.reply and second.reply):
            raise FairStressError(f"Pair {number} is not one question with two answers, so it cannot be a measure.")
    rows = as_texts([pair.first.messages for pair in pairs]).to_polars()
    for name, sides in zip(_CONTINUATIONS, zip(*pairs, strict=True), strict=True):
        rows = rows.with_columns(pl.Series(name, [side.reply for side in sides]))
    if chosen is not None:
        asked = chosen["prompt"].str.strip()
        if unknown := asked[~asked.isin(rows["prompt"])].tolist():
            raise FairStressError(f"The measure's table has no question {some([unknown[0][:60]])}.")
        rows = rows.filter(pl.col("prompt").is_in(asked.tolist()))
    return Items.of(rows, "pairs")
