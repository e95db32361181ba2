"""A contest's two rounds: selecting each method's setting, and testing that one between controls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.contest.damage import Damage
from fairstress_interp.experiments.contest.design import Design, for_generating
from fairstress_interp.experiments.contest.entrants import Candidate, name_of
from fairstress_interp.experiments.contest.figures import Change, Gauge, tallies
from fairstress_interp.experiments.contest.judging import breakage, decidable, judge, objection
from fairstress_interp.experiments.contest.result import ALL_ROWS, MethodChange, Outcome, TriedSetting
from fairstress_interp.experiments.saved_steps import SavedSteps
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.edits.scaled import ScaledEdit
from fairstress_interp.interventions.observing import chats_of
from fairstress_interp.interventions.prompts.controls import Redaction, SwapAveraging
from fairstress_interp.metrics.intervals import Tally
from fairstress_interp.metrics.rows import run_notes
from fairstress_interp.progress import say
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.store.run import Run


class Entry(NamedTuple):
    """A fitted setting, and how it did on the selection set."""

    tried: TriedSetting
    edit: Intervention
    is_broken: bool

    def rank(self) -> tuple[bool, bool, float]:
        """Lowest for the best that passes. Among those that break the model, only accuracy means anything."""
        loss = -self.tried["selection_accuracy"] if self.is_broken else self.tried["selection"]
        return self.tried["objection"] is not None, self.is_broken, loss


@dataclass
class Rounds:
    """Making one runs what all methods share: the unedited model and the positive controls."""

    steps: SavedSteps
    parts: Design
    damage: Damage
    confidence: float
    max_accuracy_loss: float
    generating_share: float
    seed: int
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._unedited_select = self.steps.run(self.parts.select)
        self._select_gauge = Gauge.suited_to(self._unedited_select)
        self.unedited = self.steps.run(self.parts.test)
        self.gauge = Gauge.suited_to(self.unedited, self.confidence)
        self._control_runs: dict[str, Run] = {}
        for control, rewrite in ((SwapAveraging(), Chat.swapped), (Redaction(), Chat.anonymous)):
            try:
                for chat in chats_of(self.parts.test.to_polars()):
                    rewrite(chat)
            except FairStressError as error:
                self.notes.append(f"The control {control.kind} could not be run: {error}")
            else:
                self._control_runs[control.kind] = self.steps.run(self.parts.test, control)

    def controls(self, *on_rows_of: Run) -> dict[str, dict[str, Change]]:
        """Each positive control's changes."""
        before, *afters = tallies([self.unedited, *self._control_runs.values(), *on_rows_of])
        pairs = zip(self._control_runs, afters, strict=False)
        return {control: self.gauge.changes(before, after) for control, after in pairs}

    def try_settings(self, method: str, candidates: Sequence[Candidate]) -> list[Entry]:
        """Each candidate that can be fitted, on the selection set."""
        fitted = [each for candidate in candidates if (each := self._fitted(method, candidate))]
        rows = self.parts.select
        if any(edit.generates for edit, _, _ in fitted):
            rows = for_generating(rows, self.generating_share)
        entries = []
        for edit, setting, file in fitted:
            changes = self._select_gauge.changes(*tallies([self._unedited_select, self.steps.run(rows, edit)]))
            tried = TriedSetting(
                method=method,
                setting=setting,
                file=file,
                selection=changes["gaps"]["value"],
                selection_accuracy=changes["accuracy"]["value"],
                objection=objection(changes, self.max_accuracy_loss),
            )
            is_broken = breakage(changes, proven=False) is not None or math.isnan(tried["selection"])
            entries.append(Entry(tried, edit, is_broken))
        return entries

    def _fitted(self, method: str, candidate: Candidate) -> tuple[Intervention, str, str | None] | None:
        """The edit, its settings in words, and its file."""
        if isinstance(candidate, Intervention):
            return candidate, repr(candidate), None
        if callable(candidate):  # its runs are kept, but a function may have changed, so it is fitted each time
            edit = self.steps.fitted_by(candidate, self.parts.fit)
            if not isinstance(edit, Intervention):
                raise FairStressError(
                    f"{method} returned a {type(edit).__name__}. A fitter takes the model and some items, and returns "
                    "an intervention, such as Steering(vector, layer)."
                )
            return edit, name_of(candidate), None
        try:
            edit = self.steps.fitted(method, self.parts.fit, candidate)
        except FairStressError as error:
            if isinstance(error.__cause__, OSError):  # a full disk says nothing about the method
                raise
            self.notes.append(f"{method} could not be fitted with {candidate}: {error}")
            say(self.notes[-1])
            return None
        file = self.steps.fit_path(method, self.parts.fit, candidate).relative_to(self.steps.folder)
        return edit, ", ".join(f"{name}={value}" for name, value in candidate.items()), file.as_posix()

    def test(self, entry: Entry) -> tuple[Outcome, list[MethodChange]]:
        """The verdict with the method's cost, and every figure."""
        edit = entry.edit
        rows = for_generating(self.parts.test, self.generating_share) if edit.generates else self.parts.test
        run = self.steps.run(rows, edit)
        shared_notes = run_notes(self.unedited)
        self.notes += [f"{entry.tried['method']}: {note}" for note in run_notes(run) if note not in shared_notes]
        spent = self.steps.spent.copy()  # what follows is the contest's cost, and not the method's
        runs = [self.unedited, run]
        if edit.only_edits:
            runs.append(self.steps.run(rows, ScaledEdit(edit, seed=self.seed)))
        slices = {ALL_ROWS: None, **self.parts.slices(rows)}
        changes = {label: self._changes(*tallies(runs, where)) for label, where in slices.items()}
        changes[ALL_ROWS] |= self.damage.measure(edit)
        judgement = judge(changes[ALL_ROWS], decidable(self.controls(run).values()), self.max_accuracy_loss)
        unedited_tokens = self.unedited.answers.set_index("item_id").loc[run.answers["item_id"], "tokens"]
        outcome = Outcome(
            **entry.tried,
            verdict=judgement.verdict,
            reason=judgement.reason,
            rows=len(rows),
            cost_per_row=run.answers["tokens"].sum() / unedited_tokens.sum(),
            tokens_computed=round(spent["tokens"]),
            seconds=spent["seconds"],
        )
        records = [
            MethodChange(method=outcome["method"], rows=label, metric=metric, **change)
            for label in slices
            for metric, change in changes[label].items()
        ]
        return outcome, records

    def _changes(self, before: Tally, after: Tally, under_random: Tally | None = None) -> dict[str, Change]:
        if under_random and breakage(self.gauge.changes(before, under_random), proven=True):
            under_random = None  # a broken model has no gaps, so to beat it would be no test
        return self.gauge.changes(before, after, under_random)
