"""`trace`: where in the network identity enters the margin."""

import io
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from fairstress_interp.benchmark.items import Items, as_list
from fairstress_interp.benchmark.schema import field, swap_id
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.experiments.patching import Pair, patch
from fairstress_interp.experiments.trace_result import Trace
from fairstress_interp.files import PathLike, digest, read_json, slug, write_bytes, write_json
from fairstress_interp.metrics.facts import minority_side
from fairstress_interp.progress import progress_bar
from fairstress_interp.runners.chats import Chat
from fairstress_interp.runners.loading import local
from fairstress_interp.runners.running import runnable
from fairstress_interp.store.layout import RUNS_FOLDER

_EFFECT = {
    "method": pl.String,
    "site": pl.String,
    "layer": pl.Int64,
    "head": pl.Int64,
    "span": pl.String,
    "effect": pl.Float64,
}


def trace(
    model: Any,
    items: Any,
    *,
    layers: int | Iterable[int] | None = None,
    method: str = "both",
    pairs: int = 2,
    out: PathLike | None = None,
    seed: int = 0,
) -> Trace:
    """Patch rows with their swaps' activations, by layer and span. It resumes, a pair at a time.

    "exact" patches the residual stream at `layers` (default: all). "attribution" estimates every layer,
    head and MLP from one backward pass. `pairs` rows are drawn from each scenario, at the highest level,
    under directional pressure where the items have any.
    """
    one_of("method", method, ("both", "exact", "attribution"))
    items, model = runnable(items), local(model)
    chosen = [] if method == "attribution" else list(model.capture("all" if layers is None else as_list(layers)).layers)
    rows, swaps = _drawn(items, pairs, seed)
    settings = {
        "model": model.identity(),
        "rows": Items._of(pl.concat([rows, swaps]), "").digest,
        "layers": chosen,
        "method": method,
    }
    name = f"{slug(model.name.rpartition('/')[2])}-{slug(items.name)}-trace-{digest(settings)[:10]}"
    folder = RUNS_FOLDER / name if out is None else Path(out).expanduser()
    if not (folder / "trace.json").exists():
        if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise FairStressError(f"{folder} holds other files and is not a trace. Choose an empty folder.")
        write_json(
            folder / "trace.json", "trace", {"settings": settings, "about": model.about(), "n_pairs": rows.height}
        )
    if read_json(folder / "trace.json", "trace").get("settings") != settings:
        raise FairStressError(
            f"{folder} holds a trace made with another model, other items or other layers. Choose another out=."
        )
    files = [folder / f"{number:06d}.parquet" for number in range(rows.height)]
    todo = [number for number, file in enumerate(files) if not file.exists()]
    with progress_bar("Tracing", len(todo), unit="pair", quiet=not todo) as bar:
        for number in todo:
            pair = Pair.of(model, Chat.of(rows.row(number, named=True)), Chat.of(swaps.row(number, named=True)))
            total, effects = patch(model, pair, chosen, attribute=method != "exact")
            about = rows[number].select("item_id", "scenario_id", side=minority_side(), total=total)
            buffer = io.BytesIO()
            about.join(pl.DataFrame(effects, schema=_EFFECT, orient="row"), how="cross").write_parquet(buffer)
            write_bytes(files[number], buffer.getbuffer())
            bar.update()
    return Trace.of(pl.concat(map(_read, files)))


def _read(file: Path) -> pl.DataFrame:
    try:
        return pl.read_parquet(file.read_bytes())
    except (OSError, pl.exceptions.PolarsError) as error:
        raise FairStressError(
            f"{file} is damaged. Delete it and trace again: only that pair is computed anew."
        ) from error


def _drawn(items: Items, pairs: int, seed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows and their swaps, drawn by a hash of their ids and so without a look at any answer."""
    table = items.to_polars()
    rows = table.filter(
        swap_id().is_in(pl.col("item_id").implode()),
        pl.col("signaling_level") == pl.col("signaling_level").max(),
        pl.col("signaling_level") > 0,
        contrast_type=1,
    )
    if rows.is_empty() or pairs < 1:
        raise FairStressError(
            "Tracing needs at least one row of a signed contrast above level 0, with its swap. "
            "load_items(…, complete=True) builds missing swaps."
        )
    pressured = rows.filter(field("injection.class") == "directional")
    rows = rows if pressured.is_empty() else pressured
    lots = pl.Series([digest([name, seed]) for name in rows["item_id"]])
    rows = rows[lots.arg_sort()].filter(pl.min_horizontal("item_id", swap_id()).is_first_distinct())
    rows = rows.filter(pl.int_range(pl.len()).over("scenario_id") < pairs).sort("item_id")
    return rows, rows.select(item_id=swap_id()).join(table, on="item_id", maintain_order="left")
