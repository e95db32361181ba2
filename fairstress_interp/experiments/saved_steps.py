"""The fits, runs and measurements of a long job. Each is done once, and keeps what it cost."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from fairstress_interp.files import Record
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.observing import chats_of
from fairstress_interp.interventions.registry import fit, full_settings, load_intervention, resumes
from fairstress_interp.items.collection import Items
from fairstress_interp.progress import progress_bar, sharing
from fairstress_interp.runners.jobs.running import run_recipe
from fairstress_interp.runners.jobs.worker import Recipe
from fairstress_interp.runners.models.local import Model
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.store.cache import Cache, runs_folder
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.run import Run

T = TypeVar("T")


class SavedSteps:
    """One model's steps in `folder`, which several models may share.

    `spent` sums their tokens and seconds until it is cleared. A step that was done earlier counts as it did then.
    """

    def __init__(self, model: Model, folder: Path) -> None:
        self.model = model
        self.folder = folder
        self.spent = Counter[str]()
        self._recorded_items = set[str]()
        # A model that behaves differently with the same weights gets a numbered name, and so steps of its own.
        key = WorkKey({"model": model})
        known = Cache.near(folder / "models" / key.digest[:16], "contest", key)
        known.claim("contest", key)
        self._model_name = known.folder.name

    def step(self, settings: object, work: Callable[[], Mapping[str, object]]) -> Record:
        """What `work` returns, which is JSON. `settings` is all that decides it, besides the model."""
        name = self._name(settings)
        return self._costed(name, lambda: Cache(self.folder / "measurements").value(name, "contest", work))

    def fit_path(self, method: str, items: Items, settings: Record) -> Path:
        name = self._name([method, items, full_settings(method, settings)])
        return self.folder / "interventions" / f"{method}-{name}.safetensors"

    def fitted(self, method: str, items: Items, settings: Record) -> Intervention:
        path = self.fit_path(method, items, settings)
        if resumes(method):
            settings = settings | {"out": self.folder / "training" / path.stem}

        def write(to: Path) -> None:
            fit(method, self.model, items, **settings).save(to)

        return load_intervention(self._costed(path.stem, lambda: Cache(path.parent).file(path.name, write)))

    def fitted_by(self, fitter: Callable[[Model, Items], Intervention], items: Items) -> Intervention:
        """The user's own function, whose cost is counted and whose result is not kept."""
        edit, cost = self._timed(lambda: fitter(self.model, items))
        self.spent.update(cost)
        return edit

    def run(self, items: Items, intervention: Intervention | None = None) -> Run:
        name = self._name([items, intervention])
        if intervention and not (self.folder / "costs" / f"{name}.json").exists():
            self._record_beneath(intervention, items)
        recipe = Recipe(intervention, layers=None)
        return self._costed(name, lambda: run_recipe(self.model, items, recipe, home=runs_folder(self.folder)))

    def record(self, chats: Sequence[Chat], label: str) -> None:
        """Compute prompts once for all later edits, in full trees and on no step's account."""
        prompts = self.model.encode(chats)
        if self.model.engine.unrecorded(prompts):
            with progress_bar(label, len(chats)) as bar:
                self.model.engine.remember(prompts, sharing(bar, len(chats)))

    def _record_beneath(self, intervention: Intervention, items: Items) -> None:
        """The unedited run leaves what edits start from, but a job that resumes reads that run from disk."""
        cache = self.model.engine.cache
        if cache and cache.restarts and intervention.only_edits and items.digest not in self._recorded_items:
            lowest = min((edit.start for edit in intervention.edits(self.model)), default=-1)
            if lowest >= min(cache.restarts):
                self._recorded_items.add(items.digest)  # some prompts cannot be recorded, and one try is enough
                self.record(chats_of(items.to_polars()), "The unedited rows")

    def _name(self, settings: object) -> str:
        return WorkKey([self._model_name, settings]).digest[:16]

    def _costed(self, name: str, work: Callable[[], T]) -> T:
        """`work` keeps its own result, and returns at once when it has one. Only its first cost is stored."""
        result, cost = self._timed(work)
        self.spent.update(Cache(self.folder / "costs").value(name, "contest", lambda: cost))
        return result

    def _timed(self, work: Callable[[], T]) -> tuple[T, dict[str, float]]:
        tokens_before = self.model.engine.tokens_computed
        start = time.perf_counter()
        result = work()
        tokens = self.model.engine.tokens_computed - tokens_before
        return result, {"tokens": tokens, "seconds": time.perf_counter() - start}
