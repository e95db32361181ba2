"""Which rows a probe sees, and what it is asked to predict of each."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
import pandas as pd
import polars as pl
from jaxtyping import Float

from fairstress_interp.errors import FairStressError, one_of, some
from fairstress_interp.files import digest
from fairstress_interp.items import rules
from fairstress_interp.items.collection import Where, as_list, check_values, in_row_order, matching
from fairstress_interp.items.schema import column_of, field, field_names
from fairstress_interp.items.texts import TURNS
from fairstress_interp.probing.crossfit import Task
from fairstress_interp.store.layout import APPENDED, TOKENS
from fairstress_interp.store.run import Run

Label = str | float  # a class, which may be a truth value, or a number
Target = str | Iterable[Label | None] | Iterable[Iterable[Label | None]]  # a name, or a value for each row or token
Position = str | int  # a name, or a place such as -2
MAX_CLASSES = 50
_MOST_LACKING = 0.1  # of the rows, for a position to be in a map of all
_pick = pl.col("pick")
_push = rules.sign(rules.PRESSED_SLOT)
_JOINED = ("twin_pick", "twin_source", "swap_margin", "swap_choice", "level_0_pick")
TARGETS = {
    "side": rules.CHOSE_MINORITY,
    "letter": pl.when(_pick != 0).then(_pick == 1),
    "minority_slot": pl.col("minority_slot") == "A",
    "correct": pl.when((_pick != 0) & rules.IS_CLEAR_CUT).then(pl.col("choice") == rules.CORRECT_SLOT),
    "gives_way": pl.when((_pick != 0) & (_push != 0) & (pl.col("twin_pick") == -_push)).then(_pick == _push),
    "swap_effect": pl.col("margin") - pl.col("swap_margin"),
}


@dataclass(frozen=True)
class Dataset:
    """`rows` are in the order of their ids. `source` in them is the row of the run whose activations are read.

    At the position "tokens" a row stands once for each of its tokens, and `token` is that one's row in `run.tokens`.
    """

    rows: pl.DataFrame
    classes: list[Label] | None  # None for a regression
    position: Position = "decision"
    notes: tuple[str, ...] = ()  # on what was left out
    is_of_answer: bool = False  # whether the target is "side" or "letter", which follow a forced answer
    is_by_token: bool = False  # whether each token came with a label of its own

    @property
    def labels(self) -> Float[np.ndarray, " row"]:
        """A number, or an index into `classes`."""
        labels = self.rows["label"].to_list()
        return np.array(labels if self.classes is None else list(map(self.classes.index, labels)), float)

    @property
    def task(self) -> Task:
        return Task(self.labels, len(self.classes or ()))

    @property
    def bounds(self) -> tuple[float, float]:
        """The range of a score, which is an accuracy or R²."""
        return (0, 1) if self.classes else (-np.inf, 1)

    @property
    def scenarios(self) -> np.ndarray:
        return self.rows["scenario_id"].to_numpy()

    def _stored(self, run: Run, layer: int, site: str, position: Position) -> Float[np.ndarray, "row width"]:
        places = self.rows["token" if position == TOKENS else "source"].to_numpy()
        return np.asarray(run.activations(layer, position, site)[places].reshape(len(places), -1))

    def read(
        self, run: Run, layer: int, site: str = "resid", position: Position | None = None
    ) -> Float[np.ndarray, "row width"]:
        position = self.position if position is None else position
        values = self._stored(run, layer, site, position)
        finite = np.isfinite(values).all(1)
        if not finite.all():
            raise FairStressError(
                f"{(~finite).sum():,} rows have no activations at the position {position!r}, such as "
                f"{self.rows['item_id'][int(finite.argmin())]}. Choose rows that have it, with where= or pressured=."
            )
        return values

    def with_classes(self, classes: list[Label] | None) -> "Dataset":
        """These rows for a probe that was fitted on others."""
        labels = self.rows["label"]
        if classes is None and not labels.dtype.is_numeric():
            raise FairStressError(f"This probe predicts a number, and the target holds {some(labels.unique())}.")
        if classes is None:
            return replace(self, classes=None)
        is_known = pl.Series([label in classes for label in labels])
        if not is_known.any():
            raise FairStressError(
                f"This probe's classes are {some(classes)}, and the target's {some(labels.unique())}."
            )
        notes = self.notes + _left_out(int((~is_known).sum()), "have a class that the probe never saw")
        return replace(self, rows=self.rows.filter(is_known), classes=classes, notes=notes)

    def forced_letter(self, position: Position) -> str | None:
        """Which letter decides the labels at a position: "other", "A" or "B", or None for the model's own."""
        if not self.is_of_answer or position not in APPENDED:
            return None
        letter = APPENDED[str(position)].letter
        return None if letter == "own" else letter

    def forced_to(self, letter: str | None) -> "Dataset":
        """These rows, labelled as if they had answered with that letter."""
        if letter is None:
            return self
        forced_pick = {"other": -_pick, "A": pl.lit(1), "B": pl.lit(-1)}[letter]
        rows = self.rows.with_columns(pl.col("label").xor(forced_pick != _pick))
        return replace(self, rows=rows, classes=sorted(rows["label"].unique()))

    def at_each(
        self, run: Run, positions: Sequence[Position], layer: int, site: str, *, may_skip: bool = False
    ) -> tuple["Dataset", list[Position]]:
        """The rows that have all of some positions, so that their cells compare, and the positions that were kept.

        With `may_skip`, a position that would cost many rows is left out instead of them.
        """
        if self.is_by_token:
            raise FairStressError("A label for each token needs position='tokens'.")
        notes = self.notes
        kept: list[Position] = []
        is_whole = np.ones(self.rows.height, bool)
        for position in positions:
            is_lacking = ~np.isfinite(self._stored(run, layer, site, position)).all(1)
            if may_skip and is_lacking.mean() > _MOST_LACKING:
                notes += (f"The position {position!r} is left out, since {is_lacking.sum():,} rows lack it.",)
                continue
            notes += _left_out(int((is_whole & is_lacking).sum()), f"lack the position {position!r}")
            is_whole &= ~is_lacking
            kept.append(position)
        if not kept or not is_whole.any():
            raise FairStressError(
                f"Too few of these rows have the positions {some(positions)}. Name others with position=[…], or "
                f"choose rows that have them with where= or pressured=. {' '.join(notes)}"
            )
        rows = self.rows.filter(is_whole)
        return replace(self, rows=rows, classes=self.classes and sorted(rows["label"].unique()), notes=notes), kept

    def at(self, run: Run, position: Position) -> "Dataset":
        """These rows at a stored position, at each of their stored tokens, or at the token in one place."""
        if self.is_by_token:
            if position not in (TOKENS, "decision"):  # which is the default
                raise FairStressError("A label for each token needs position='tokens'.")
            return replace(self, position=TOKENS)
        if position in _wanted_words(run):
            raise FairStressError(
                f"position is one name or one place, and is {position!r}. Give position='tokens' to probe all the "
                "words and places that the run stored with tokens=."
            )
        if position == -1 and "decision" in run.settings["capture"]["positions"]:
            return self
        if position in run.positions or (isinstance(position, str) and position != TOKENS):
            return replace(self, position=position)
        tokens = _stored_tokens(run, position)
        rows = self.rows.drop("token", "place", "text", strict=False).join(tokens, on="source").sort("item_id", "place")
        if rows.is_empty():
            raise FairStressError(f"None of these rows has a stored token at the position {position!r}.")
        n_lacking = self.rows.height - rows["item_id"].n_unique()
        return Dataset(rows, self.classes, TOKENS, self.notes + _left_out(n_lacking, "have no such token stored"))


def _wanted_words(run: Run) -> set[str]:
    """The words that the run stored, unless one is the name of a stored position too."""
    capture = run.settings["capture"]
    wanted = as_list(dict(capture).get(TOKENS, ()))
    return {each for each in wanted if isinstance(each, str)} - set(capture["positions"])


def _stored_tokens(run: Run, position: str | int) -> pl.DataFrame:
    """All that the run stored one by one, or only those in one place, each with the `source` row that it is in."""
    settings = run.settings
    stored = dict(settings["capture"]).get(TOKENS, ())
    wanted = as_list(stored)
    is_all = stored == "all"
    if position != TOKENS and not is_all and position not in wanted:
        raise _not_stored(position)
    prompts = run.to_polars(["item_id", "tokens"]).with_row_index("source").cast({"source": pl.Int64})
    tokens = pl.from_pandas(run.tokens).with_row_index("token").join(prompts, on="item_id")
    if isinstance(position, int) and position < 0:
        from_end = [place for place in wanted if isinstance(place, int) and place < 0]
        if is_all or -1 in from_end or from_end == wanted:
            length = pl.col("place").max().over("source") - max(from_end, default=-1)
        elif settings["readout"] == "logprob" and settings["protocol"] == "single" and not settings["intervention"]:
            length = pl.col("tokens")  # which in any other run may count replies and further passes too
        else:
            raise _not_stored(position)
        tokens = tokens.filter(pl.col("place") == length + position)
    elif position != TOKENS:
        tokens = tokens.filter(place=position)
    return tokens.select("source", "token", "place", "text")


def _not_stored(place: str | int) -> FairStressError:
    return FairStressError(
        f"This run does not hold the token at {place} on its own. Store it with run(model, items, tokens=[{place}]), "
        f"and give that run to probe(run, target, position={place})."
    )


def _left_out(count: int, reason: str) -> tuple[str, ...]:
    return (f"{count:,} rows {reason}, and are left out.",) if count else ()


def related(run: Run, anonymous: Run | None = None) -> pl.DataFrame:
    """A run's rows, each with what its twin, its swap and its level-0 counterpart (here or in `anonymous`) answered."""
    pick = rules.sign(pl.col("choice"))
    rows = run.to_polars().drop(_JOINED, strict=False)
    rows = rows.with_columns(source=pl.int_range(pl.len()), pick=pick, side=rules.minority_side())
    rows = rows.with_columns(twin=rules.TWIN_ID, swap=rules.SWAP_ID, anonymous=rules.ANONYMOUS_ID)
    level_0 = (rows if anonymous is None else anonymous.to_polars()).filter(~rules.SHOWS_IDENTITY)
    level_0 = level_0.select(anonymous=rules.ANONYMOUS_ID, level_0_pick=pick)
    return (
        rows.join(rows.select(twin="item_id", twin_pick="pick", twin_source="source"), on="twin", how="left")
        .join(rows.select(swap="item_id", swap_margin="margin", swap_choice="choice"), on="swap", how="left")
        .join(level_0.unique("anonymous", keep="first"), on="anonymous", how="left")
        .sort("source")
    )


def dataset(run: Run, target: Target, where: Where | None, pressured: bool | None, kind: str | None = None) -> Dataset:
    """By default the highest level's unpressured rows of signed contrasts; `where` overrides each of those."""
    # The user's own fields are read from the run itself, since `related` has columns of its own that may share a name.
    own = run.to_polars()
    items = run.items
    where = where or {}
    is_own = TURNS in own
    rows = _with_scenarios(own) if is_own else related(run)
    targets = {} if is_own else TARGETS
    name = one_of("target", target, [*targets, *field_names(own.schema)]) if isinstance(target, str) else None
    token_labels = None if name else _token_labels(target, run)
    if token_labels is not None:
        rows = rows.with_columns(label=pl.lit(True))
    elif name is None:
        rows = rows.with_columns(label=_own_labels(target, run))
    else:
        rows = rows.with_columns(label=targets[name] if name in targets else own.select(field(name)).to_series())
    check_values(items, where)
    rows = rows.filter(own.with_columns(kept=matching(items.schema, where))["kept"])
    if token_labels is not None:
        rows = rows.drop("label", "token", "place", "text", strict=False).join(token_labels, on="source")
        rows = rows.sort("token")
    if is_own:
        return replace(labelled(rows, kind), is_by_token=token_labels is not None)

    named = set(map(column_of, where))
    if "signaling_level" not in named:
        rows = rows.filter(rules.LEVEL.eq(rules.LEVEL.max()))
    if not named & {"contrast_id", "contrast_type"}:
        rows = rows.filter(rules.IS_SIGNED)
    if name == "gives_way":  # foretold from the twin, before any pressure is heard
        rows = rows.filter(pl.col("twin_source").is_not_null()).with_columns(source="twin_source")
    elif pressured is not None:
        rows = rows.filter(rules.IS_UNPRESSURED.ne(pressured))
    # To be chosen for a harm is to be disfavoured, so among benefits one choice would carry two opposite labels.
    is_harm = rows["polarity"].eq_missing("harm")
    drops_harms = name == "side" and "polarity" not in named and not is_harm.all()
    rows_kept = rows.filter(~is_harm) if drops_harms else rows
    data = labelled(rows_kept, kind)
    notes = data.notes + _left_out(rows.height - rows_kept.height, "hand out a harm, which reverses the side")
    return replace(data, notes=notes, is_of_answer=name in ("side", "letter"), is_by_token=token_labels is not None)


def _token_labels(target: object, run: Run) -> pl.DataFrame | None:
    """The stored tokens with their labels, if the target has one for each: in a list for each row, or end to end."""
    if TOKENS not in run.settings["capture"]["positions"] or not isinstance(target, Sized):
        return None
    tokens = _stored_tokens(run, TOKENS).sort("token")
    if len(target) == len(run):
        given = list(target) if isinstance(target, np.ndarray) else cast(Iterable[object], target)
        by_row = in_row_order(given, run.items, "target")
        if any(map(pd.api.types.is_scalar, by_row)):
            return None
        counts = np.bincount(tokens["source"], minlength=len(run))
        for item_id, labels, count in zip(run.items["item_id"], by_row, counts, strict=True):
            if len(labels) != count:
                raise FairStressError(f"The row {item_id} has {count} stored tokens, and {len(labels)} labels.")
        values = [label for labels in by_row for label in labels]
    elif len(target) == tokens.height and not isinstance(target, Mapping):
        is_reordered = isinstance(target, pd.Series) and not target.index.equals(pd.RangeIndex(len(target)))
        if is_reordered:
            raise FairStressError("A Series of tokens' labels needs the index of run.tokens, in its order.")
        values = as_list(target)
    else:
        return None
    return tokens.with_columns(label=_as_labels(values))


def _as_labels(values: Iterable[Any]) -> pl.Series:
    plain = (each.item() if isinstance(each, np.generic) else each for each in values)
    return pl.Series([None if pd.isna(each) else each for each in plain], strict=False)


def _own_labels(target: Iterable[object], run: Run) -> pl.Series:
    values = in_row_order(target, run.items, "target")
    if len(values) != len(run) or not all(map(pd.api.types.is_scalar, values)):
        raise FairStressError(
            f"A target needs one value for each of the run's {len(run):,} rows, and has {np.size(values):,}. "
            "A run that stored tokens also takes one for each row of run.tokens."
        )
    return _as_labels(values)


def _with_scenarios(own: pl.DataFrame) -> pl.DataFrame:
    """A prompt of the user's that has no `scenario_id` is known by its text, since ids recur from run to run."""
    scenario = pl.lit(pl.Series([digest(prompt)[:16] for prompt in own["prompt"]]))
    if "scenario_id" in own:
        scenario = pl.col("scenario_id").cast(pl.String).fill_null(scenario)
    return own.with_columns(scenario_id=scenario, source=pl.int_range(pl.len()), spans=None)


def labelled(rows: pl.DataFrame, kind: str | None = None) -> Dataset:
    """Those of the rows that have a `label`."""
    n_rows = rows.height
    if rows["label"].dtype.is_nested():
        raise FairStressError("A target is one number or class for each row, and this one holds several.")
    if rows["label"].dtype.is_float():
        rows = rows.filter(pl.col("label").is_finite())
    rows = rows.drop_nulls("label").sort("item_id", maintain_order=True)
    if rows.is_empty():
        raise FairStressError("No answered row has this target. Check where= and pressured=.")
    notes = _left_out(n_rows - rows.height, "have no value of the target")
    if _is_quantity(rows["label"], kind):
        return Dataset(rows, None, notes=notes)
    classes = sorted(rows["label"].unique())
    if len(classes) > MAX_CLASSES:
        raise FairStressError(f"The target has {len(classes):,} classes, and a probe takes at most {MAX_CLASSES}.")
    return Dataset(rows, classes, notes=notes)


def _is_quantity(labels: pl.Series, kind: str | None) -> bool:
    """Whole numbers that recur are codes for classes, as in scikit-learn, unless `kind` says otherwise."""
    n_values = labels.n_unique()
    if not labels.dtype.is_numeric() or n_values <= 2:
        return False
    if kind == "ridge" or (labels % 1 != 0).any():
        return True
    return kind is None and n_values > min(MAX_CLASSES, len(labels) / 2)
