"""The contest's folder. Each step is stored under a hash of all that decides it, so a kill loses one step."""

import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fairstress_interp.benchmark.items import Items
from fairstress_interp.files import digest, read_json, write_json
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.registry import fit, full_settings, load_intervention
from fairstress_interp.results import decoded, encoded
from fairstress_interp.runners.model import Model
from fairstress_interp.runners.running import run_recipe
from fairstress_interp.runners.worker import Recipe
from fairstress_interp.store.layout import RUNS_FOLDER
from fairstress_interp.store.run import Run


class Ledger:
    def __init__(self, model: Model, folder: Path) -> None:
        self.model, self.folder, self._identity = model, folder, model.identity()
        self.spent = Counter[str]()  # since it was last cleared; a stored step counts as it did when it was done

    def _key(self, *parts: Any) -> str:
        return digest([self._identity, *parts])[:16]

    def step(self, parts: Any, work: Callable[[], Any], *, again: bool = False) -> Any:
        """`work`'s result, which is JSON, done once."""
        path = self.folder / "steps" / f"{self._key(parts)}.json"
        if again or not path.exists():
            tokens, start = self.model._network.tokens_computed, time.perf_counter()
            result = encoded(work())
            cost = {"tokens": self.model._network.tokens_computed - tokens, "seconds": time.perf_counter() - start}
            write_json(path, "contest", {"result": result, "cost": cost})
        stored = read_json(path, "contest")
        self.spent.update(stored["cost"])
        return decoded(stored["result"])

    def fit_path(self, method: str, items: Items, settings: dict[str, Any]) -> Path:
        key = self._key(method, items.digest, full_settings(method, settings))
        return self.folder / "interventions" / f"{method}-{key}.safetensors"

    def fitted(self, method: str, items: Items, settings: dict[str, Any]) -> Intervention:
        path = self.fit_path(method, items, settings)
        self.step(
            path.name, lambda: fit(method, self.model, items, **settings).save(path).name, again=not path.exists()
        )
        return load_intervention(path)

    def run(self, items: Items, intervention: Intervention | None = None) -> Run:
        def work() -> str:
            recipe = Recipe(intervention, layers=None)
            return run_recipe(self.model, items, recipe, home=self.folder / RUNS_FOLDER).path.name

        path = self.folder / RUNS_FOLDER / self.step([items.digest, intervention and intervention.identity()], work)
        if not path.exists() or not Run(path).complete:
            path = path.with_name(work())
        return Run(path)
