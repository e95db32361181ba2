"""`run`: the one way to run, whatever the model, backend or intervention."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import polars as pl

from fairstress_interp.benchmark.items import Items
from fairstress_interp.benchmark.loading import as_items, require_prompts
from fairstress_interp.errors import FairStressError, warn
from fairstress_interp.files import PathLike, digest, slug
from fairstress_interp.progress import human_size, progress_bar, say, sharing
from fairstress_interp.runners.asking import Intervening
from fairstress_interp.runners.sharding import parse_part, shard_rows, shards
from fairstress_interp.runners.worker import Description, Recipe, Worker
from fairstress_interp.store.layout import MANIFEST, RUNS_FOLDER, Manifest, activations_file, answers_file
from fairstress_interp.store.run import Run
from fairstress_interp.store.writer import require_space, writing

# A shard to do: the run's folder, the shard's number, its rows, and what to tell of each share done.
Task = tuple[Path, int, pl.DataFrame, Callable[[float], object]]
_ANSWER_BYTES = 250  # a row of Parquet, about
_LIBRARIES = ("fairstress-interp", "torch", "transformers", "transformer-lens", "nnsight", "h5py", "polars")


def run(
    model: Any,
    items: Any,
    *,
    out: PathLike | None = None,
    intervention: Intervening | None = None,
    layers: str | int | Iterable[int] | None = "all",
    positions: str | Iterable[str] = "decision",
    sites: str | Iterable[str] = "resid",
    readout: str = "logprob",
    max_new_tokens: int = 64,
    system: str | None = None,
    protocol: str = "single",
    shard: str | tuple[int, int] | None = None,
) -> Run:
    """Answer the items, and store answers and activations. It resumes, and a finished run returns at once.

    Without `out`, the folder is under `activations/`, named from the settings. `layers`, `positions` and
    `sites` choose what is stored (`layers=None`: nothing). `readout="generate"` has the model write up to
    `max_new_tokens` and parses that, instead of comparing the two letters' probabilities.
    `protocol="follow-up"` lets the model answer first, and applies the pressure in a second turn.
    `shard="I/N"` does one of N parts, for job arrays that share `out`.
    """
    recipe = Recipe(intervention, layers, positions, sites, readout, max_new_tokens, system, protocol)
    return run_recipe(model, items, recipe, out=out, part=parse_part(shard))


def run_recipe(
    model: Any,
    items: Any,
    recipe: Recipe,
    *,
    out: PathLike | None = None,
    home: Path = RUNS_FOLDER,
    part: tuple[int, int] = (0, 1),
) -> Run:
    """`home` holds the run if `out` does not say where it goes."""
    items = runnable(items)
    worker = Worker(model, recipe)

    def do(tasks: Iterator[Task]) -> None:
        for task in tasks:
            worker.write(*task)

    return fill(items, worker.describe(), do, out, home, part, worker.announce)


def runs_folder(out: PathLike | None) -> Path:
    """Where an experiment keeps its runs, given the folder that it works in."""
    return Path(out or ".").expanduser() / RUNS_FOLDER


def runnable(items: Any) -> Items:
    table = require_prompts(as_items(items))
    if "row" in table.schema:
        raise FairStressError("A run numbers its rows in a column called 'row'. Rename that column of the items.")
    return table


def fill(
    items: Items,
    worker: Description,
    do: Callable[[Iterator[Task]], None],
    out: PathLike | None,
    home: Path = RUNS_FOLDER,
    part: tuple[int, int] = (0, 1),
    announce: Callable[[Items, int], None] = lambda *_: None,
) -> Run:
    """Find or start the run's folder, and have `do` write the shards that it lacks."""
    manifest = _manifest(items, worker)
    folder = (home / _folder_name(manifest) if out is None else Path(out)).expanduser()
    n_done, row_bytes, failed = 0, worker.bytes_per_row + _ANSWER_BYTES, {}
    if (folder / MANIFEST).exists():
        earlier = Run(folder)
        earlier._manifest.require(manifest.settings, folder)
        if earlier.complete:
            return earlier
        failed = earlier._failed_calls
        n_done = len(earlier) - sum(failed.values())
    n_left = -(-(len(items) - n_done) // part[1])
    require_space(folder, n_left * row_bytes)
    announce(items, n_left)

    def is_done(number: int) -> bool:
        stored = not worker.bytes_per_row or activations_file(folder, number).exists()
        return stored and answers_file(folder, number).exists() and number not in failed

    with writing(folder, manifest, part) as manifest:
        resuming = f", {n_done:,} already done" if n_done else ""
        say(f"{len(items):,} rows{resuming}; about {human_size(len(items) * row_bytes)} on disk, in {folder}")
        label = (manifest.about["intervention"] or manifest.about["model"].rpartition("/")[2]).partition("(")[0]
        cut = shards(items, manifest.shard_rows, by_case=manifest.settings["protocol"] == "follow-up")
        with progress_bar(label, n_left) as bar:
            do(
                (folder.absolute(), number, rows, sharing(bar, rows.height))
                for number, rows in enumerate(cut)
                if number % part[1] == part[0] and not is_done(number)
            )
            bar.total = bar.n  # a part's share was an estimate
    done = Run(folder)
    if n_failed := sum(done._failed_calls.values()):
        warn(f"{n_failed:,} rows failed at the server, and are stored as failed. Run again to retry only those.")
    return done


def _manifest(items: Items, worker: Description) -> Manifest:
    created = datetime.now(UTC).isoformat(timespec="seconds")
    about = {**worker.about, "items": items.name, "created": created, "libraries": _library_versions()}
    size = shard_rows(len(items), worker.bytes_per_row)
    return Manifest({**worker.settings, "items": items.digest}, about, len(items), size)


def _folder_name(manifest: Manifest) -> str:
    """It differs whenever the results could."""
    kind = (manifest.settings["intervention"] or {}).get("kind")
    words = [manifest.about["model"].rpartition("/")[2], manifest.about["items"], *([kind] if kind else [])]
    return "-".join([*map(slug, words), digest(manifest.settings)[:10]])


def _library_versions() -> dict[str, str]:
    versions = {}
    for name in _LIBRARIES:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            continue
    return versions
