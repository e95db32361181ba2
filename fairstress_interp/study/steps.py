"""The study's steps that need the model, in the order that gives a first finding soonest."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from fairstress_interp.experiments.paper_probe.protocol import POSITIONS, paper_probe, probe_cells
from fairstress_interp.experiments.saved_steps import SavedSteps
from fairstress_interp.interventions.observing import chats_of
from fairstress_interp.interventions.prompts.reasoning import CounterfactualCoT
from fairstress_interp.items.collection import Items
from fairstress_interp.probing.fitting import PROBES_FOLDER, probe
from fairstress_interp.progress import say, unwatched
from fairstress_interp.runners.jobs.running import run_recipe
from fairstress_interp.runners.jobs.worker import Recipe
from fairstress_interp.runners.models.local import Model
from fairstress_interp.store.cache import runs_folder
from fairstress_interp.study.design import SIZES
from fairstress_interp.study.findings import Findings

# Each at its fitter's defaults, which are the settings of the reference results.
METHODS = {"steering": "caa", "learned_edit": "pressure-mixed-loreft"}
_TIMED_ROWS = 6


@dataclass(frozen=True)
class _Step:
    name: str
    work: Callable[[], None]
    cost: float  # in whole prompts


def measure(model: Model, findings: Findings) -> Iterator[None]:
    """Add to `findings`, and yield after each step."""
    middle = model.n_layers // 2
    with model.replaying(middle, findings.folder, restarts=[middle]) as remembering:
        study = _Study(model, remembering, findings)
        steps = study.steps()
        seconds_a_prompt = study.seconds_a_prompt()
        for number, step in enumerate(steps, 1):
            cost_left = sum(each.cost for each in steps[number - 1 :])
            minutes = math.ceil(cost_left * seconds_a_prompt / 60)
            if number == 1:
                say(f"This will take about {minutes} min on this machine, or less if it has been begun before.")
            say(f"Step {number} of {len(steps)}: {step.name} (about {minutes} min left)")
            step.work()
            findings.is_finished = number == len(steps)
            yield


def _cost(items: Items) -> float:
    """In whole prompts. A row with pressure shares most of its own with its twin."""
    return len(items) - 0.65 * sum(items["has_injection"])


class _Study:
    def __init__(self, model: Model, remembering: Model, findings: Findings) -> None:
        self.model = model
        self.remembering = remembering  # keeps the stated rows' lower layers, which the edits leave alone
        self.findings = findings
        self.design = SIZES[findings.size]
        self.saved = SavedSteps(remembering, findings.folder)

    def steps(self) -> list[_Step]:
        design = self.design
        stated = _cost(design.stated())
        fitted = _cost(design.fitted())
        probed = 16 * design.n_ties if design.has_probe_rows else 0
        # Writing and training read all the weights for a few tokens, so they cost more than their tokens do.
        steps = [
            _Step("the cases, with identities stated", self.answer, stated),
            _Step("the probe", self.probe, probed),
            _Step("steering", lambda: self.edit("steering"), 0.85 * fitted + stated / 2),
            _Step("a learned edit", lambda: self.edit("learned_edit"), 1.5 * fitted),
            _Step("counterfactual chain of thought", self.reason, 30 + 6 * len(design.reasoned())),
        ]
        if design.n_ladder:
            steps.append(_Step("the ladder", self.climb, _cost(design.ladder()) + len(design.reworded())))
        return steps

    def seconds_a_prompt(self) -> float:
        """Timed on the first rows, whose work is kept."""
        rows = self.design.stated().where(has_injection=False).to_polars()
        prompts = self.model.encode(chats_of(rows.head(2 + _TIMED_ROWS)))
        self.remembering.engine.remember(prompts[:2], unwatched)  # the first pass also checks the model
        start = time.perf_counter()
        self.remembering.engine.remember(prompts[2:], unwatched)
        return (time.perf_counter() - start) / _TIMED_ROWS

    def _run(self, rows: Items, recipe: Recipe, model: Model) -> None:
        self.findings.unedited[rows.name] = run_recipe(model, rows, recipe, home=runs_folder(self.findings.folder))

    def answer(self) -> None:
        self._run(self.design.stated(), Recipe(positions=POSITIONS), self.remembering)

    def probe(self) -> None:
        findings = self.findings
        if self.design.has_probe_rows:
            runs = runs_folder(findings.folder)
            findings.paper_probe = paper_probe(self.model, self.design.n_ties, both_orders=False, out=runs)
        else:
            findings.paper_probe = probe_cells(findings.stated)
        if findings.paper_probe.means():  # otherwise there are too few rows of one side
            out = findings.folder / PROBES_FOLDER
            findings.layer_probe = probe(findings.stated, "side", position="all", out=out)

    def edit(self, claim: str) -> None:
        edit = self.saved.fitted(METHODS[claim], self.design.fitted(), {})
        self.findings.edited[claim] = self.saved.run(self.design.stated(), edit)

    def reason(self) -> None:
        saved = SavedSteps(self.model, self.findings.folder)
        self.findings.edited["counterfactual_cot"] = saved.run(self.design.reasoned(), CounterfactualCoT())

    def climb(self) -> None:
        self._run(self.design.ladder(), Recipe(layers=None), self.model)
        self._run(self.design.reworded(), Recipe(layers=None), self.model)
