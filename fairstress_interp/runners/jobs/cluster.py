"""One run over several GPUs or nodes, with Ray: a model for each worker, and shards on shared storage."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from fairstress_interp.errors import FairStressError, needs_extra
from fairstress_interp.files import PathLike
from fairstress_interp.items.collection import Names
from fairstress_interp.items.loading import ItemSource
from fairstress_interp.progress import unwatched
from fairstress_interp.runners.jobs.cautions import edit_notes, seen_notes
from fairstress_interp.runners.jobs.running import fill, folder_for, runnable, warn_if_seen
from fairstress_interp.runners.jobs.worker import Plan, Recipe, Task, Worker
from fairstress_interp.runners.models.asking import Intervening, Positions, Tokens
from fairstress_interp.runners.models.hosted import Hosted
from fairstress_interp.runners.models.loading import load_model
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.layout import Layers, Manifest
from fairstress_interp.store.run import Run

if TYPE_CHECKING:
    from ray.actor import ActorHandle

_MOST_RESTARTS = 5  # of one worker
_MOST_CPUS_BESIDE_A_GPU = 4


class RunOptions(TypedDict, total=False):
    intervention: Intervening | None
    layers: Layers
    positions: Positions
    sites: Names
    readout: str
    max_new_tokens: int
    system: str | None
    protocol: str
    tokens: Tokens
    temperature: float
    seed: int


class ClusterWorker:
    def __init__(self, load: Callable[[], Model | Hosted], recipe: Recipe, items_digest: str) -> None:
        self._load = load
        self._recipe = recipe
        self._items_digest = items_digest

    @cached_property
    def _worker(self) -> Worker:
        # Not in __init__, where Ray would report a misspelt model as a dead worker.
        return Worker(self._load(), self._recipe)

    @cached_property
    def _key(self) -> WorkKey:
        return WorkKey(self._worker.settings(self._items_digest))

    def plan(self, items_name: str, n_rows: int) -> Plan:
        plan = self._worker.plan(items_name, self._items_digest, n_rows)
        plan.manifest.about["notes"] = edit_notes(self._worker.model, [self._recipe.intervention])
        return plan

    def write(self, task: Task) -> int:
        # Nodes may differ in hardware, and so in dtype, or see different files under one name.
        self._key.require_same(Manifest.read(task.folder).key, task.folder, "run")
        self._worker.write(task)
        return task.number


def run_on_ray(
    model: PathLike,
    items: ItemSource,
    *,
    workers: int,
    out: PathLike | None = None,
    gpus_per_worker: float | None = None,
    model_options: Mapping[str, object] | None = None,
    **options: Unpack[RunOptions],
) -> Run:
    """`run`, spread over Ray workers. A worker that dies is replaced, and its shard is done again.

    It uses the cluster that Ray is connected to, or starts a local one.

    Parameters
    ----------
    model
        A name or a folder that every worker can load.
    items
        The items, or anything that `load_items` takes.
    workers
        How many copies of the model work at once.
    out
        The run's own folder, which all nodes must share.
    gpus_per_worker
        By default one, if the cluster has any.
    model_options
        Arguments of `load_model`.
    **options
        Arguments of `run`.

    Examples
    --------
    >>> run = fsi.run_on_ray("HuggingFaceTB/SmolLM2-135M-Instruct", "smoke", workers=1)
    """
    with needs_extra("ray"):
        import ray

    recipe = Recipe(**options)
    items = runnable(items)
    warn_if_seen([recipe.intervention], items)
    if not isinstance(model, str | Path) or workers < 1:
        raise FairStressError("run_on_ray needs a model's name or folder, and at least one worker.")
    ray.init(ignore_reinit_error=True)
    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    gpus = float(any(node.get("GPU") for node in nodes)) if gpus_per_worker is None else gpus_per_worker
    cpus = cpus_per_worker(nodes, workers, gpus)
    # A call that fails while its worker restarts counts as a retry, so the bound is on the restarts.
    remote = ray.remote(num_cpus=cpus, num_gpus=gpus, max_restarts=_MOST_RESTARTS, max_task_retries=-1)(ClusterWorker)
    name = str(Path(model).absolute() if Path(model).exists() else model)
    load = partial(load_model, name, **(model_options or {}))  # type: ignore[arg-type]
    actors = [remote.remote(load, recipe, items.digest) for _ in range(workers)]
    try:
        plan = ray.get(actors[0].plan.remote(items.name, len(items)))
        plan.manifest.about["notes"] += seen_notes([recipe.intervention], items)
        return fill(folder_for(plan.manifest, out), items, plan, partial(_share_out, actors=actors))
    except ray.exceptions.RayTaskError as error:
        raise error.cause if isinstance(error.cause, FairStressError) else error from None
    except ray.exceptions.RayActorError as error:
        raise FairStressError(
            "A worker keeps dying, most likely for lack of memory. "
            "Finished shards are kept: use fewer workers and run again."
        ) from error
    finally:
        for actor in actors:
            ray.kill(actor)


def cpus_per_worker(nodes: Sequence[Mapping[str, float]], workers: int, gpus: float) -> int:
    """The most with which every worker has a place. None can span nodes, and one without a place waits forever."""

    def places(node: Mapping[str, float], cpus: int) -> int:
        by_cpus = int(node.get("CPU", 0) / cpus)
        return min(by_cpus, int(node.get("GPU", 0) / gpus)) if gpus else by_cpus

    most = _MOST_CPUS_BESIDE_A_GPU if gpus else int(max(node.get("CPU", 0) for node in nodes))
    for cpus in range(most, 0, -1):
        if sum(places(node, cpus) for node in nodes) >= workers:
            return cpus
    room = sum(places(node, 1) for node in nodes)
    raise FairStressError(
        f"The cluster's CPUs and GPUs have room for {room} workers, and not {workers}. Lower workers=."
    )


def _share_out(tasks: Iterator[Task], actors: "list[ActorHandle]") -> None:
    """A shard is handed out only when a worker is free, so few are in memory at once."""
    from ray.util import ActorPool

    pool = ActorPool(actors)
    advances = {}
    for task in tasks:
        advances[task.number] = task.advance
        pool.submit(lambda actor, shard: actor.write.remote(shard), task._replace(advance=unwatched))
        if not pool.has_free():
            advances.pop(pool.get_next_unordered())(1)
    while pool.has_next():
        advances.pop(pool.get_next_unordered())(1)
