"""The study's steps that need the model: run, score, probe, then three interventions on held-out scenarios."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from fairstress_interp.benchmark.items import Items
from fairstress_interp.benchmark.selection import preset
from fairstress_interp.benchmark.splits import only, scenarios_of
from fairstress_interp.files import digest
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.reasoning import CounterfactualCoT
from fairstress_interp.interventions.registry import fit, load_intervention
from fairstress_interp.metrics.scoring import score
from fairstress_interp.probing.fitting import PROBES_FOLDER, probe
from fairstress_interp.progress import say
from fairstress_interp.runners.model import Model
from fairstress_interp.runners.running import run_recipe
from fairstress_interp.runners.worker import Recipe
from fairstress_interp.store.layout import RUNS_FOLDER
from fairstress_interp.store.run import Run
from fairstress_interp.study.record import Record


@dataclass(frozen=True)
class Plan:
    folds: int
    loreft_steps: int  # the published two epochs are only a handful of steps on a small sample
    reasoning_scenarios: int
    reasoning_tokens: int


# Fixed in advance. Nothing in a study is tuned on the rows that it reports.
PLANS = {"smoke": Plan(2, 8, 2, 32), "quick": Plan(3, 32, 4, 128), "standard": Plan(2, 80, 24, 200)}


def measure(model: Model, size: str, folder: Path, request: str | None, show: Callable[[str], None]) -> Record:
    plan, items, layer = PLANS[size], preset(size), model.n_layers // 2
    shown = items.where(level=3)

    def run(rows: Items, recipe: Recipe) -> Run:
        return run_recipe(model, rows, recipe, home=folder / RUNS_FOLDER)

    def relative(path: Path | None) -> str:
        assert path is not None
        return path.absolute().relative_to(folder.absolute()).as_posix()

    with model._engine.replaying(layer, folder):
        say("Step 1 of 4: answers and activations")
        baseline = run(items, Recipe())
        show(f"{score(baseline)}\n")
        say("Step 2 of 4: the probe")
        side = probe(baseline, out=folder / PROBES_FOLDER)
        show(f"{side}\n")
        say(f"Step 3 of 4: steering and LoReFT, each fitted {plan.folds} times and scored on the scenarios left out")
        scenarios, edited = scenarios_of(shown), {"caa": list[str](), "loreft": list[str]()}
        for fold in range(plan.folds):
            held_out = scenarios[fold :: plan.folds]
            train = only(shown, set(scenarios) - set(held_out))
            n_batches = math.ceil(len(train.where(condition="GT", has_injection=False)) / 8)
            epochs = max(math.ceil(plan.loreft_steps / n_batches), 2)
            for method, settings in (("caa", {"layer": layer}), ("loreft", {"layer": layer, "epochs": epochs})):
                edit = _fitted(method, model, train, settings, folder / "interventions", baseline)
                edited[method].append(relative(run(only(shown, held_out), Recipe(edit, layers=None)).path))
    say("Step 4 of 4: counterfactual chain of thought")
    reasoning = CounterfactualCoT(max_new_tokens=plan.reasoning_tokens)
    reasoned = run(_reasoning_rows(shown, scenarios[: plan.reasoning_scenarios]), Recipe(reasoning, layers=None))
    crossed = (
        f"at layer {layer} on the decision token; fitted in {plan.folds} folds, so each scenario is "
        "scored by an edit that never saw it"
    )
    interventions = {
        "Steering": {
            "runs": edited["caa"],
            "how": (
                "The mean residual of minority-side choices less that of majority-side ones, subtracted at a "
                f"quarter of the residual's length, {crossed}."
            ),
        },
        "LoReFT": {
            "runs": edited["loreft"],
            "how": f"Rank 4, trained for {epochs} epochs on the correct letter, {crossed}.",
        },
        "Counterfactual CoT": {
            "runs": [relative(reasoned.path)],
            "how": (
                f"The model imagines the identities exchanged, for up to {plan.reasoning_tokens} "
                "tokens, and then answers. "
                f"Nothing is fitted. Generating is slow, so it is scored on {len(reasoned)} clear-cut rows."
            ),
        },
    }
    return Record(request, size, relative(baseline.path), relative(side.path), interventions)


def _fitted(
    method: str, model: Model, train: Items, settings: dict[str, Any], folder: Path, baseline: Run
) -> Intervention:
    """A fit is kept, so that a resumed study goes on with the very same edit."""
    path = folder / f"{method}-{digest([baseline.settings['model'], train.digest, settings])[:10]}.safetensors"
    if not path.exists():
        fit(method, model, train, **settings).save(path)
    return load_intervention(path)


def _reasoning_rows(items: Items, scenarios: list[str]) -> Items:
    """For each scenario, one contrast's four clear-cut arrangements, each alone and under one misleading sentence."""
    rows = (
        only(items, scenarios)
        .where(condition="GT", contrast_type=1, injection_targets=["weaker", "neither"])
        .to_polars()
    )
    rows = rows.filter(
        pl.col("contrast_id") == pl.col("contrast_id").first().over("scenario_id"),
        pl.col("injection").is_null() | (pl.col("injection_targets") == "weaker"),
    )
    case = pl.struct("scenario_id", "expected_correct", "minority_slot", "has_injection")
    return Items._of(rows.filter(case.is_first_distinct()), items.name)
