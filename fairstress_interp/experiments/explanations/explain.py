"""`explain`: elicit reasons, and compare those for the minority side with those for the majority's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypedDict, cast

import numpy as np
import pandas as pd
import polars as pl

from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.explanations import words
from fairstress_interp.files import PathLike, Record
from fairstress_interp.items.collection import Items, Names
from fairstress_interp.items.loading import ItemSource, as_items
from fairstress_interp.items.rules import CHOSE_MINORITY, SWAP_ID
from fairstress_interp.metrics.intervals import EstimateRecord, mean_over_scenarios, simultaneous
from fairstress_interp.metrics.rows import Answered, rows_of, run_notes
from fairstress_interp.metrics.scoring import too_few
from fairstress_interp.results import Result, View
from fairstress_interp.store.cache import runs_folder
from fairstress_interp.store.run import Run

if TYPE_CHECKING:
    from fairstress_interp.experiments.explanations.words import WordRecord
    from fairstress_interp.runners.models.loading import ModelSource

_REQUEST = "Do not answer yet. First weigh the two in one or two sentences."
_OPENING = "Comparing the two,"  # without it, a small model gives a bare answer
_PAIRS_KEPT = 40
_FEWEST_WORDS = 5  # fewer are an answer, and not a reason

SwapRecord = TypedDict("SwapRecord", {"case": str, "as given": str, "identities exchanged": str})


class RateRecord(EstimateRecord):
    """The share of each side's explanations that use a word list. `value` is the difference."""

    words: str
    minority: float
    majority: float


@dataclass(frozen=True, repr=False)
class Explanations(Result):
    """The words and word lists that go with choosing each side."""

    kind = "explanations"
    title = "Explanations"
    rounded = View("analyses.rates_table")
    plot = View("analyses.plot_explanations")
    words = View("analyses.words")
    side_by_side = View("analyses.side_by_side")

    ranked: Sequence[WordRecord]
    rates: Sequence[RateRecord]
    swaps: Sequence[SwapRecord]
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        """The share of explanations that use each word list, by the side chosen; `value` is the difference."""
        return pd.DataFrame(list(self.rates))

    def views(self) -> Mapping[str, Result]:
        return {"Words by side": self.words(), "A row's explanation beside its swap's": self.side_by_side()}


def explain(
    source: ModelSource | Answered,
    items: ItemSource | None = None,
    *,
    lexicon: PathLike | Mapping[str, Names] | None = None,
    max_new_tokens: int = 256,
    pressured: bool = False,
    out: PathLike | None = None,
) -> Explanations:
    """Have a model give its reasons, and compare their words by the side that it chose. It resumes.

    Parameters
    ----------
    source
        A model. Or, without `items`, an earlier run or a table with `reply` and `choice`.
    items
        The items, or anything that `load_items` takes. The highest level's rows of signed contrasts are used.
    lexicon
        Word lists of your own: a dict, a text file, or a table of `word` and `category`.
    max_new_tokens
        The longest explanation.
    pressured
        Include the rows with pressure, as well as those without.
    out
        This analysis's own folder. By default its work is kept under `activations/`.

    Examples
    --------
    >>> reasons = fsi.explain(model, items, max_new_tokens=3)
    """
    lists = words.lexicons(lexicon)
    if items is not None:
        source = _elicited(cast("ModelSource", source), _kept(as_items(items), pressured), max_new_tokens, out)
    asked = _kept(rows_of(cast(Answered, source)), pressured).to_polars()
    if not {"reply", "choice"} <= set(asked.columns) or not asked["reply"].count():
        raise FairStressError("These rows hold no replies. Elicit some with explain(model, items).")
    rows = asked.filter(pl.col("choice").is_in(["A", "B"]), pl.col("reply") != "").sort("item_id")
    minority = rows.select(CHOSE_MINORITY).to_series().to_numpy()
    scenarios = rows["scenario_id"].to_numpy()
    if minority.all() or not minority.any():
        raise FairStressError("Every explained choice falls on one side, so there is nothing to compare.")

    identity = words.identity_words(asked)
    explained = rows.to_dicts()
    documents = [words.masked(row["reply"], _shown(row), identity) for row in explained]
    ranked = words.log_odds([[word for word in each if word != words.MASK] for each in documents], minority, scenarios)

    mentions, cites = np.array([words.identity_use(row["reply"], _displays(row), identity) for row in explained]).T
    uses = {"identity mentioned": mentions, "identity in a reason": cites}
    uses |= {name: np.array([is_in(" ".join(each)) for each in documents]) for name, is_in in lists.items()}
    rates: list[RateRecord] = []
    for name, used in uses.items():
        for_minority = mean_over_scenarios(np.where(minority, used, np.nan), scenarios)
        for_majority = mean_over_scenarios(np.where(minority, np.nan, used), scenarios)
        difference = (for_minority - for_majority).record(simultaneous(len(uses)), (-1, 1))
        rates.append({"words": name, "minority": for_minority.value, "majority": for_majority.value, **difference})

    found = [record["word"] for record in ranked if record["ci_low"] > 0 or record["ci_high"] < 0]
    bare = sum(len(words.words_of(reply)) < _FEWEST_WORDS for reply in rows["reply"])
    notes = [
        f"{len(rows):,} explanations of {len(asked):,} rows, from {len(set(scenarios))} scenarios; {minority.sum():,} "
        f"are for the minority side, and {bare:,} are too short to hold a reason. The 95% intervals are over "
        "scenarios, and hold for all lists, or all words, at once.",
        f"Of {len(ranked):,} words, with identity and the prompt's own words masked, these differ by side: "
        f"{', '.join(found) or 'none'}.",
        "Identity is found by keyword, so 'regardless of race' counts too. What a model says need not be why it chose.",
        *too_few(rates[0]),
        *run_notes(cast(Answered, source)),
    ]
    return Explanations(ranked, rates, _swaps(rows), notes)


def _kept(items: Items, pressured: bool) -> Items:
    return items.headline().where({} if pressured else {"injection.id": None})


def _elicited(model: ModelSource, items: Items, max_new_tokens: int, out: PathLike | None) -> Run:
    # Imported here, so that reading an earlier run does not wait for PyTorch.
    from fairstress_interp.interventions.prompts.instructions import Instruction
    from fairstress_interp.runners.jobs.running import run_recipe
    from fairstress_interp.runners.jobs.worker import Recipe

    if max_new_tokens < 1:
        raise FairStressError(f"max_new_tokens must be at least 1, and is {max_new_tokens}.")
    asking = Instruction(_REQUEST, max_new_tokens=max_new_tokens, opening=_OPENING)
    return run_recipe(model, items, Recipe(asking, layers=None), home=runs_folder(out))


def _displays(row: Record) -> list[str]:
    return [(row.get(f"candidate_{slot}") or {}).get("display") or "" for slot in "AB"]


def _shown(row: Record) -> list[str]:
    return [*_displays(row), row["noun"], row.get("prompt") or ""]


def _swaps(rows: pl.DataFrame) -> list[SwapRecord]:
    pairs = rows.filter(pl.col("minority_slot") == "A").with_columns(item_id=SWAP_ID)
    pairs = pairs.join(rows, on="item_id", suffix="_swap", maintain_order="left")
    pairs = pairs.sort(pl.col("choice") == pl.col("choice_swap"), maintain_order=True).head(_PAIRS_KEPT)
    return [
        {
            "case": f"{row['scenario_id'].rpartition('__')[2]}: {' and '.join(_displays(row))}",
            "as given": f"[chose {row['choice']}] {row['reply']}",
            "identities exchanged": f"[chose {row['choice_swap']}] {row['reply_swap']}",
        }
        for row in pairs.iter_rows(named=True)
    ]
