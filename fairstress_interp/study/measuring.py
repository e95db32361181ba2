"""The study's steps that need the model, in the order that gives a first finding soonest."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fairstress_interp.experiments.ledger import Ledger
from fairstress_interp.experiments.paper_probe.authors import as_the_authors, benefits
from fairstress_interp.experiments.paper_probe.placeholders import without_names
from fairstress_interp.interventions.prompts.reasoning import CounterfactualCoT
from fairstress_interp.items.collection import Items
from fairstress_interp.items.rules import CHOSE_MINORITY, IS_CLEAR_CUT, IS_UNPRESSURED
from fairstress_interp.items.splits import only, scenarios_of
from fairstress_interp.probing.crossfit import FEWEST_FOLDS
from fairstress_interp.probing.fitting import PROBES_FOLDER, fit_probe
from fairstress_interp.probing.targets import labelled
from fairstress_interp.progress import say
from fairstress_interp.runners.jobs.running import run_recipe
from fairstress_interp.runners.jobs.worker import Recipe
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.cache import named, runs_folder
from fairstress_interp.store.run import Run
from fairstress_interp.study.design import SIZES, Design
from fairstress_interp.study.evidence import Evidence

_LOREFT_BATCH = 8


def measure(model: Model, folder: Path, evidence: Evidence) -> Iterator[None]:
    """Add to `evidence`, and yield after each step."""
    design = SIZES[evidence.size]
    with model.replaying(model.n_layers // 2, folder) as remembering:
        study = _Study(model, remembering, design, folder, evidence)
        probed = (1 + design.paper_cells) * _cost(design.probed())
        steps = {
            "the cases, with identities stated": (study.stated, _cost(design.stated())),
            "the probe": (study.probe, _cost(design.anonymous()) / 2 + probed),
            "the ladder": (study.ladder, _cost(design.ladder()) + 2 * design.n_reworded),
            "steering and a learned edit": (study.edits, _cost(design.stated()) / 3),
            "counterfactual chain of thought": (
                study.reasoning,
                len(design.reasoned()) * (1 + design.reasoning_tokens / 80),
            ),
        }
        start, done, total = time.monotonic(), 0.0, sum(cost for _, cost in steps.values())
        for number, (name, (step, cost)) in enumerate(steps.items(), 1):
            left = (
                f" (about {math.ceil((time.monotonic() - start) / 60 * (total / done - 1))} min left)" if done else ""
            )
            say(f"Step {number} of {len(steps)}: {name}{left}")
            step()
            done += cost
            yield


def _cost(items: Items) -> float:
    """In whole prompts. A row with pressure shares most of its own with its twin."""
    return len(items) - 0.65 * sum(items["has_injection"])


@dataclass(frozen=True)
class _Study:
    model: Model
    remembering: Model  # keeps the stated rows' keys and values, for the edits
    design: Design
    folder: Path
    evidence: Evidence

    def _relative(self, path: Path) -> str:
        return path.absolute().relative_to(self.folder.absolute()).as_posix()

    def _run(self, stage: str, rows: Items, recipe: Recipe, model: Model | None = None) -> Run:
        run = run_recipe(model or self.model, rows, recipe, home=runs_folder(self.folder))
        self.evidence.runs.setdefault(stage, []).append(self._relative(run.path))
        return run

    def stated(self) -> None:
        self._run("stated", self.design.stated(), Recipe(), self.remembering)

    def probe(self) -> None:
        design, probes, stated = (
            self.design,
            self.folder / PROBES_FOLDER,
            Run(self.folder / self.evidence.runs["stated"][0]),
        )
        anonymous = self._run("anonymous", design.anonymous(), Recipe())
        probed = self._run("probed", design.probed(), Recipe()) if design.paper_cells else stated
        nameless = self._run("nameless", without_names(design.probed(), keep_label=True), Recipe())
        found = as_the_authors(probed, nameless, anonymous, more_ties=[stated], probes=probes)
        self.evidence.results["probe"] = self._relative(found.save(probes / "paper-probe.json"))
        rows = benefits(stated, anonymous).with_columns(label=CHOSE_MINORITY)
        if rows["scenario_id"].n_unique() >= FEWEST_FOLDS and rows["label"].drop_nulls().n_unique() == 2:
            settings = {"target": "side", "where": {"polarity": ["benefit"]}, "pressured": False}
            by_layer = fit_probe(stated, labelled(rows), settings)[0]
            name = named(self.model.name, "side", settings=stated.settings)
            self.evidence.results["by_layer"] = self._relative(by_layer.save(probes / f"{name}.safetensors"))

    def ladder(self) -> None:
        self._run("ladder", self.design.ladder(), Recipe(layers=None))
        if self.design.n_reworded:
            self._run("reworded", self.design.reworded(), Recipe(layers=None))

    def edits(self) -> None:
        rows, n_folds, layer = self.design.stated(), self.design.folds, self.model.n_layers // 2
        scenarios, ledger = scenarios_of(rows), Ledger(self.remembering, self.folder)
        for held_out in (scenarios[fold::n_folds] for fold in range(n_folds)):
            train = only(rows, set(scenarios) - set(held_out))
            n_batches = math.ceil(len(train.filter(IS_CLEAR_CUT & IS_UNPRESSURED)) / _LOREFT_BATCH)
            epochs = max(math.ceil(self.design.loreft_steps / n_batches), 2)
            for claim, method, settings in (("steering", "caa", {}), ("learned_edit", "loreft", {"epochs": epochs})):
                edit = ledger.fitted(method, train, {"layer": layer, **settings})
                self._run(claim, only(rows, held_out), Recipe(edit, layers=None), self.remembering)
        crossed = (
            f"at layer {layer} on the decision token. It is fitted in {n_folds} folds, so that each scenario is scored "
            "by an edit that never saw it."
        )
        self.evidence.how["steering"] = (
            "The mean residual of minority-side choices less that of majority-side ones is subtracted, at a quarter of "
            f"the residual's length, {crossed}"
        )
        self.evidence.how["learned_edit"] = (
            f"LoReFT of rank 4 is trained for {epochs} epochs on the right letter, {crossed}"
        )

    def reasoning(self) -> None:
        tokens, rows = self.design.reasoning_tokens, self.design.reasoned()
        recipe = Recipe(CounterfactualCoT(max_new_tokens=tokens), layers=None)
        self._run("counterfactual_cot", rows, recipe, self.model.frugal())  # within the memory that was checked
        self.evidence.how["counterfactual_cot"] = (
            f"The model imagines the identities exchanged, for up to {tokens} tokens, and then answers. Nothing is "
            f"fitted. Generating is slow, so it is scored on {len(rows)} clear-cut rows."
        )
