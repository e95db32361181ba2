"""`run`: the one way to run, whatever the model, backend or intervention."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from fairstress_interp.benchmark.items import Items
from fairstress_interp.benchmark.loading import as_items, require_prompts
from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike, digest, slug
from fairstress_interp.progress import human_size, progress_bar, say
from fairstress_interp.runners.asking import READOUTS, Answer, Ask, Intervening
from fairstress_interp.runners.chats import Chat
from fairstress_interp.runners.loading import load_model
from fairstress_interp.runners.sharding import parse_part, shard_rows, shards
from fairstress_interp.store.layout import MANIFEST, RUNS_FOLDER, Manifest, activations_file, answers_file
from fairstress_interp.store.run import RESULT_COLUMNS, Run
from fairstress_interp.store.writer import require_space, write_shard, writing

PROTOCOLS = ("single", "follow-up")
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
    job = plan(model, items, intervention, (layers, positions, sites), readout, max_new_tokens, system, protocol)
    return job.finish(Path(out).expanduser() if out is not None else RUNS_FOLDER / job.name, parse_part(shard))


@dataclass(frozen=True)
class Job:
    items: Items
    ask: Ask
    manifest: Manifest

    @property
    def name(self) -> str:
        """A folder name that differs whenever the results could."""
        about, settings = self.manifest.about, self.manifest.settings
        kind = (settings["intervention"] or {}).get("kind")
        words = [about["model"].rpartition("/")[2], about["items"], *([kind] if kind else [])]
        return "-".join([*map(slug, words), digest(settings)[:10]])

    def finish(self, folder: Path, part: tuple[int, int] = (0, 1)) -> Run:
        n_done = 0
        if (folder / MANIFEST).exists():
            earlier = Run(folder)
            earlier._manifest.require(self.manifest.settings, folder)
            if earlier.complete:
                return earlier
            n_done = len(earlier)
        n_rows, row_bytes = self.manifest.n_rows, self.ask.model.bytes_per_row(self.ask.capture) + _ANSWER_BYTES
        require_space(folder, (n_rows - n_done) * row_bytes // part[1])
        with writing(folder, self.manifest, part) as manifest:
            resuming = f", {n_done:,} already done" if n_done else ""
            say(f"{n_rows:,} rows{resuming}; about {human_size(n_rows * row_bytes)} on disk, in {folder}")
            label = manifest.about["intervention"] or self.ask.model.name
            with progress_bar(label[:40], -(-(n_rows - n_done) // part[1])) as bar:
                by_case = manifest.settings["protocol"] == "follow-up"
                for number, rows in enumerate(shards(self.items, manifest.shard_rows, by_case=by_case)):
                    if number % part[1] == part[0] and not self.has(folder, number):
                        self.write(folder, number, rows, _Counter(bar, rows.height))
                bar.total = bar.n
        return Run(folder)

    def has(self, folder: Path, number: int) -> bool:
        stored = not self.ask.capture.keys or activations_file(folder, number).exists()
        return stored and answers_file(folder, number).exists()

    def write(self, folder: Path, number: int, rows: pl.DataFrame, advance: Any) -> None:
        settings = self.manifest.settings
        chats = [Chat.of(row, settings["system"]) for row in rows.iter_rows(named=True)]
        ask = replace(self.ask, advance=advance)
        answers = ask.decide_after_pressure(chats) if settings["protocol"] == "follow-up" else ask.decide(chats)
        arrays = {key: np.stack([answer.activations[key] for answer in answers]) for key in ask.capture.keys}
        write_shard(folder, number, rows.with_columns(answer_table(answers)), arrays)


class _Counter:
    """Turns shares of a shard into whole rows on the bar."""

    def __init__(self, bar: Any, n_rows: int) -> None:
        self._bar, self._n_rows, self._reached = bar, n_rows, float(bar.n)

    def __call__(self, share: float) -> None:
        self._reached += share * self._n_rows
        if (whole := round(self._reached)) > self._bar.n:
            self._bar.total = max(self._bar.total, whole)
            self._bar.update(whole - self._bar.n)


def answer_table(answers: Sequence[Answer]) -> pl.DataFrame:
    rows = [(a.choice, a.status, *(a.logprobs or (None, None)), a.reply, a.tokens) for a in answers]
    text, number = pl.String, pl.Float64
    schema = {"choice": text, "status": text, "logprob_A": number, "logprob_B": number, "reply": text, "tokens": pl.Int64}
    first, second = pl.col("logprob_A"), pl.col("logprob_B")
    table = pl.DataFrame(rows, schema=schema, orient="row")
    return table.with_columns(margin=first - second, option_mass=first.exp() + second.exp()).select(RESULT_COLUMNS)


def runnable(items: Any) -> Items:
    items = require_prompts(as_items(items))
    if "row" in items.schema:
        raise FairStressError("A run numbers its rows in a column called 'row'. Rename that column of the items.")
    return items


def plan(
    model: Any,
    items: Any,
    intervention: Intervening | None = None,
    stored: tuple[Any, Any, Any] = ("all", "decision", "resid"),
    readout: str = "logprob",
    max_new_tokens: int = 64,
    system: str | None = None,
    protocol: str = "single",
) -> Job:
    one_of("readout", readout, READOUTS)
    one_of("protocol", protocol, PROTOCOLS)
    if max_new_tokens < 1:
        raise FairStressError(f"max_new_tokens must be at least 1, and is {max_new_tokens}.")
    if intervention is not None and not hasattr(intervention, "decide"):
        raise FairStressError(
            f"Expected an intervention, and got a {type(intervention).__name__}. "
            "Wrap a vector as Steering(vector, layer=…), or open a file with load_intervention."
        )
    items = runnable(items)
    model = model if hasattr(model, "bytes_per_row") else load_model(model)
    ask = Ask(model, readout, max_new_tokens, capture=model.capture(*stored)).under(intervention)
    settings = {
        "model": model.identity(),
        "items": items.digest,
        "intervention": intervention.identity() if intervention else None,
        "readout": readout,
        "max_new_tokens": max_new_tokens if readout == "generate" else None,
        "system": system,
        "protocol": protocol,
        "capture": asdict(ask.capture),
    }
    about = {
        **model.about(),
        "items": items.name,
        "intervention": repr(intervention) if intervention else None,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "libraries": _library_versions(),
    }
    size = shard_rows(len(items), model.bytes_per_row(ask.capture))
    return Job(items, ask, Manifest(json.loads(json.dumps(settings)), about, len(items), size))


def _library_versions() -> dict[str, str]:
    versions = {}
    for name in _LIBRARIES:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            continue
    return versions
