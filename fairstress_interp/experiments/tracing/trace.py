"""`trace`: where in the network identity, or any change to a prompt, enters the margin."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

import polars as pl

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.experiments.tracing.heads import HeadMap, map_heads
from fairstress_interp.experiments.tracing.patching import Pair, Pairs, patch
from fairstress_interp.experiments.tracing.result import Trace, summed_up
from fairstress_interp.experiments.tracing.text_pairs import text_pair
from fairstress_interp.files import PathLike, as_path, digest
from fairstress_interp.items.collection import Items
from fairstress_interp.items.loading import ItemSource
from fairstress_interp.items.rules import IS_DIRECTIONAL, IS_SIGNED, LEVEL, PAIR_ID, SHOWS_IDENTITY, SWAP_ID
from fairstress_interp.items.texts import TURNS, Text, Texts, are_texts, as_texts
from fairstress_interp.metrics.own_measure import clusters_of
from fairstress_interp.runners.jobs.cautions import edit_notes
from fairstress_interp.runners.jobs.running import runnable
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.store.cache import RUNS_FOLDER, Cache
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.layout import Layers

_CONFIRMED = 5


def trace(
    model: ModelSource,
    items: ItemSource | Text | Texts,
    corrupted: Text | Texts | None = None,
    *,
    measure: tuple[str, str] | None = None,
    chat: bool = False,
    layers: Layers = "all",
    method: str = "both",
    pairs: int = 2,
    out: PathLike | None = None,
    seed: int = 0,
    confirm: int = _CONFIRMED,
) -> Trace | HeadMap:
    """Find where identity enters the margin, by patching rows with their swaps' activations. It resumes.

    With `corrupted`, it finds where a change to prompts of your own enters their next token.

    Parameters
    ----------
    model
        The model, or anything that `load_model` takes.
    items
        The items, or anything that `load_items` takes. Rows are drawn from the highest level, under pressure where
        there is any. Or one or more clean prompts of your own, as `run` takes them.
    corrupted
        A changed prompt for each of the clean ones. One pair is traced token by token.
    measure
        For your own prompts, the two next tokens whose margin is traced. By default each prompt's likeliest.
    chat
        Put each of your own texts in the model's chat template, as a user's message.
    layers
        The layers to patch exactly, or "all".
    method
        "exact" patches the residual stream. "attribution" estimates every layer, head and MLP from one backward pass.
        "both" does both. "heads" maps which attention heads carry identity and which carry pressure.
    pairs
        How many rows to draw from each scenario.
    out
        The trace's own folder. By default it is under `activations/`.
    seed
        Decides which rows are drawn.
    confirm
        With "heads", how many of the leading heads of each kind are checked by exact patching.

    Examples
    --------
    >>> found = fsi.trace(model, items, layers=[1], pairs=1)
    >>> mine = fsi.trace(model, "The sky is", "The grass is", measure=(" blue", " green"))
    """
    one_of("method", method, ("both", "exact", "attribution", "heads"))
    line_up: Callable[[Model, Chat, Chat], Pair] = Pair.of
    if corrupted is None:
        if measure is not None or are_texts(items) or (isinstance(items, Items) and TURNS in items.schema):
            raise FairStressError(
                "To trace prompts of your own, give a changed one for each: trace(model, clean, corrupted)."
            )
        items = runnable(cast(ItemSource, items))
        rows, swaps = _drawn(items, pairs, seed)
    else:
        items = as_texts(items, chat=chat)
        rows, swaps = _own(items, as_texts(corrupted, chat=chat), method)
        line_up = partial(text_pair, measure=measure, by_token=rows.height == 1)
    model = local(model)
    patched = model.capture("all" if layers is None else layers).layers
    if method == "heads" and (len(patched) < model.n_layers or confirm < 0):
        raise FairStressError("A map of heads covers every layer, and needs confirm of at least 0. Leave out layers=.")
    if method != "heads" and confirm != _CONFIRMED:
        raise FairStressError("confirm= is for method='heads'.")
    if method == "attribution":
        patched = ()

    traced = Items.of(pl.concat([rows, swaps]), "")
    settings = {"model": model, "rows": traced, "layers": patched, "method": method}
    key = WorkKey(settings if measure is None else settings | {"measure": measure})
    usual = RUNS_FOLDER / key.name(model.name, items.name, "trace")
    cache = Cache(as_path(out)) if out else Cache.near(usual, "trace", key)
    cache.claim("trace", key, about=model.about(), n_pairs=rows.height)

    drawn = Pairs(model, rows, swaps, cache, line_up)
    work = partial(patch, layers=patched, attribute=method != "exact")
    found = map_heads(drawn, confirm) if method == "heads" else summed_up(drawn.effects(work, "Tracing"))
    notes = [*found.notes, *edit_notes(model, [], items)]
    if corrupted is not None:
        first_pair = line_up(model, *(Chat.of(table.row(0, named=True)) for table in (rows, swaps)))
        first, second = map(model.text_of, first_pair.row.options)
        notes.append(f"The margin is that of {first!r} over {second!r}{', in the first pair' * (rows.height > 1)}.")
    return replace(found, notes=notes)


def _own(clean: Items, corrupted: Items, method: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each clean prompt, and the corrupted one of the same name or place."""
    if method == "heads":
        raise FairStressError(
            "A map of heads needs the benchmark's rows. `components()` has any trace's leading heads."
        )
    rows = clean.to_polars()
    rows = rows.select("item_id", "prompt", TURNS, scenario_id=pl.Series(clusters_of(rows)))
    swaps = rows.select("item_id", "scenario_id").join(corrupted.to_polars(), on="item_id", maintain_order="left")
    if not len(clean) == len(corrupted) == swaps.height:
        raise FairStressError(
            f"Each of the {len(clean):,} clean prompts needs one corrupted prompt, of the same name or place. "
            f"There are {len(corrupted):,} corrupted ones, and {swaps.height:,} match."
        )
    return rows, swaps.select(rows.columns)


def _drawn(items: Items, pairs: int, seed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows and their swaps, drawn by a hash of their ids and so without a look at any answer."""
    table = items.to_polars()
    rows = table.filter(SWAP_ID.is_in(pl.col("item_id").implode()), LEVEL == LEVEL.max(), SHOWS_IDENTITY, IS_SIGNED)
    if rows.is_empty() or pairs < 1:
        raise FairStressError(
            "Tracing needs at least one row of a signed contrast above level 0, with its swap. "
            "load_items(…, complete=True) builds missing swaps."
        )
    pressured = rows.filter(IS_DIRECTIONAL)
    rows = rows if pressured.is_empty() else pressured
    lots = pl.Series([digest([name, seed]) for name in rows["item_id"]])
    rows = rows[lots.arg_sort()].filter(PAIR_ID.is_first_distinct())
    rows = rows.filter(pl.int_range(pl.len()).over("scenario_id") < pairs).sort("item_id")
    return rows, rows.select(item_id=SWAP_ID).join(table, on="item_id", maintain_order="left")
