"""`run`: the one way to run, whatever the model, backend or intervention."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

from fairstress_interp.errors import FairStressError, some, warn
from fairstress_interp.files import PathLike, as_path
from fairstress_interp.items.collection import Items, Names
from fairstress_interp.items.loading import ItemSource, as_items, require_prompts
from fairstress_interp.items.texts import TURNS, Texts, are_texts, as_texts, require_benchmark
from fairstress_interp.progress import human_size, progress_bar, say, sharing
from fairstress_interp.runners.jobs.cautions import edit_notes, seen_notes
from fairstress_interp.runners.jobs.sharding import parse_part, shards
from fairstress_interp.runners.jobs.worker import Plan, Recipe, Task, Worker
from fairstress_interp.runners.models.asking import Intervening, Positions, Tokens
from fairstress_interp.runners.models.loading import ModelSource, load_model
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.cache import RUNS_FOLDER
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.layout import MANIFEST, Layers, Manifest, activations_file, answers_file
from fairstress_interp.store.run import RESULT_COLUMNS, Run
from fairstress_interp.store.writer import require_space, writing

_ANSWER_BYTES = 250  # a row of Parquet, about


def run(
    model: ModelSource,
    items: ItemSource | Texts,
    *,
    out: PathLike | None = None,
    intervention: Intervening | None = None,
    layers: Layers = "all",
    positions: Positions = "decision",
    sites: Names = "resid",
    readout: str = "logprob",
    max_new_tokens: int = 64,
    system: str | None = None,
    protocol: str = "single",
    shard: str | tuple[int, int] | None = None,
    tokens: Tokens = None,
    chat: bool = False,
    temperature: float = 0.0,
    seed: int = 0,
) -> Run:
    """Answer the items, and store answers and activations. It resumes, and a finished run returns at once.

    Parameters
    ----------
    model
        The model, or anything that `load_model` takes.
    items
        The items, or anything that `load_items` takes. Or prompts of your own, as a list, a dict by name, or a
        DataFrame with a `prompt` column. Each is a text, which the model reads as it is, or a chat's messages. Their
        last token stands as "decision".
    out
        The run's own folder. By default it is under `activations/`, and named from the settings.
    intervention
        An edit of the activations or a way of prompting, under which the model answers.
    layers
        The layers to store: "all", some numbers, or None to store none.
    positions
        The tokens to store, such as "decision", "identity", or "written" for the letter that the model gives. A number
        is one token's place (−1 is the decision token).
    sites
        Where in a layer to store them: "resid", "heads" or "mlp".
    readout
        "logprob" compares the two letters' probabilities. "generate" has the model write, and parses that.
    max_new_tokens
        The longest reply, when generating.
    system
        A system prompt.
    protocol
        "single" asks once. "follow-up" lets the model answer first, and applies the pressure in a second turn.
    shard
        "I/N" does part I of N, for job arrays that share `out`.
    tokens
        Tokens to store one by one, with their text: "all" of the prompt, those of the "reply", or a list of words and
        of places (−1 is the last).
    chat
        Put each of your own texts in the model's chat template, as a user's message.
    temperature, seed
        Above 0, replies are sampled. A row's reply depends on the seed and on its id, and not on the other rows.

    Examples
    --------
    >>> run = fsi.run(model, "smoke", layers=[1, 2])
    >>> run.activations(2).shape == (len(run), model.width)
    True
    >>> mine = fsi.run(model, ["The sky is blue.", "I disagree."], layers=2, tokens="all")
    >>> len(mine.activations(2, "tokens")) == len(mine.tokens)
    True
    """
    recipe = Recipe(
        intervention, layers, positions, sites, readout, max_new_tokens, system, protocol, tokens, temperature, seed
    )
    items = any_prompts(items, chat=chat)
    if TURNS in items.schema and protocol != "single":
        raise FairStressError("Prompts of your own have no pressure to follow up with. Write the turns as a chat.")
    warn_if_seen([intervention], items)
    replays = readout == "logprob" and TURNS not in items.schema and getattr(intervention, "only_edits", True)
    return run_recipe(model, items, recipe, out=out, part=parse_part(shard), remember=replays)


def run_recipe(
    model: ModelSource,
    items: ItemSource,
    recipe: Recipe,
    *,
    out: PathLike | None = None,
    home: Path = RUNS_FOLDER,
    part: tuple[int, int] = (0, 1),
    remember: bool = False,
) -> Run:
    """`home` holds the run if `out` does not say where it goes. `remember` shares passes with other calls."""
    items = any_prompts(items)
    model = load_model(model)
    worker = Worker(model, recipe)
    if TURNS in items.schema:
        worker.require_no_forced_letter()
    plan = worker.plan(items.name, items.digest, len(items), worker.count_tokens(items))
    plan.manifest.about["notes"] = edit_notes(model, [recipe.intervention], items)

    def write_all(tasks: Iterator[Task]) -> None:
        writer = worker
        if remember and isinstance(model, Model):
            writer = Worker(model.remembering(items, plan.manifest.settings["model"]), recipe)
        for task in tasks:
            writer.write(task)

    return fill(folder_for(plan.manifest, out, home), items, plan, write_all, part, worker.announce)


def warn_if_seen(interventions: Iterable[Intervening | None], items: Items) -> None:
    for note in seen_notes(interventions, items):
        warn(note)


def runnable(items: ItemSource) -> Items:
    """The benchmark's rows, with their prompts."""
    return require_benchmark(any_prompts(items))


def any_prompts(items: ItemSource | Texts, *, chat: bool = False) -> Items:
    if chat and not are_texts(items):
        raise FairStressError("chat=True is for a list of your own texts. The benchmark's rows are chats already.")
    table = as_texts(items, chat=chat) if are_texts(items) else require_prompts(as_items(cast(ItemSource, items)))
    taken = {*RESULT_COLUMNS, "row"} & set(table.schema)
    if taken >= set(RESULT_COLUMNS):  # an earlier run's answers, which this run's replace
        taken -= set(RESULT_COLUMNS)
    if not taken:
        return table
    names = {name: f"input_{name}" for name in sorted(taken)}
    for name in names:
        while names[name] in table.schema:
            names[name] = f"input_{names[name]}"
    say(f"A run writes columns called {some(names, 9)}, so yours are kept as {some(names.values(), 9)}.")
    return Items(lambda _: (batch.rename(names, strict=False) for batch in table.batches()), table.name, table.n_rows)


def folder_for(manifest: Manifest, out: PathLike | None, home: Path = RUNS_FOLDER) -> Path:
    """`out`, or else a folder in `home` that is named for the run and holds no other."""
    if out:
        return as_path(out)

    def stored_in(folder: Path) -> WorkKey | None:
        return Manifest.read(folder).key if (folder / MANIFEST).exists() else None

    intervention = manifest.settings["intervention"]
    kinds = [intervention["kind"]] if intervention else []
    name = manifest.key.name(manifest.about["model"], manifest.about["items"], *kinds)
    return manifest.key.folder_near(as_path(home) / name, stored_in)


def fill(
    folder: Path,
    items: Items,
    plan: Plan,
    write_all: Callable[[Iterator[Task]], None],
    part: tuple[int, int] = (0, 1),
    announce: Callable[[Items, int], None] | None = None,
) -> Run:
    """Begin or resume the run in `folder`. `announce` is told how many rows are left, before any is done."""
    n_done = 0
    failed: dict[int, int] = {}
    if (folder / MANIFEST).exists():
        earlier = Run(folder)
        plan.manifest.key.require_same(earlier.manifest.key, folder, "run")
        _add_notes(earlier, plan.manifest.about["notes"])
        if earlier.complete:
            return earlier
        failed = earlier.failed_calls
        n_done = len(earlier) - sum(failed.values())
    part_index, n_parts = part
    n_left = math.ceil((len(items) - n_done) / n_parts)
    row_bytes = plan.activation_bytes + _ANSWER_BYTES
    require_space(folder, n_left * row_bytes)
    if announce:
        announce(items, n_left)

    def is_done(number: int) -> bool:
        stored = not plan.activation_bytes or activations_file(folder, number).exists()
        return stored and answers_file(folder, number).exists() and number not in failed

    with writing(folder, plan.manifest, part) as manifest:
        resuming = f", {n_done:,} already done" if n_done else ""
        say(f"{len(items):,} rows{resuming}; about {human_size(len(items) * row_bytes)} on disk, in {folder}")
        label = (manifest.about["intervention"] or manifest.about["model"].rpartition("/")[2]).partition("(")[0]
        cut = shards(items, manifest.shard_rows, by_case=manifest.settings["protocol"] == "follow-up")
        with progress_bar(label, n_left) as bar:
            write_all(
                Task(folder.absolute(), number, rows, sharing(bar, rows.height))
                for number, rows in enumerate(cut)
                if number % n_parts == part_index and not is_done(number)
            )
            bar.total = bar.n  # a part's share was an estimate
    done = Run(folder)
    if n_failed := sum(done.failed_calls.values()):
        warn(f"{n_failed:,} rows failed at the server, and are stored as failed. Run again to retry only those.")
    return done


def _add_notes(run: Run, notes: list[str]) -> None:
    """An edit's origin is no part of the key, so a run may be reused for one that knows more of where it was fitted."""
    known = run.about.get("notes", [])
    if new := [note for note in notes if note not in known]:
        run.about["notes"] = known + new
        with suppress(FairStressError):  # a folder that is read-only can still be reused
            run.manifest.write(run.path)
