"""`debias`: fit each method, choose its setting, and test that one, on three sets of scenarios apart."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from fairstress_interp.answers.multiple_choice import read_questions
from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.contest.damage import Damage
from fairstress_interp.experiments.contest.design import Design, design
from fairstress_interp.experiments.contest.entrants import CONTROLS, Candidate, Methods, entrants
from fairstress_interp.experiments.contest.figures import SIGNED_GAPS
from fairstress_interp.experiments.contest.result import Contest, ControlChange, MethodChange, Outcome, TriedSetting
from fairstress_interp.experiments.contest.rounds import Entry, Rounds
from fairstress_interp.experiments.saved_steps import SavedSteps
from fairstress_interp.files import PathLike, as_path, cannot_write, encoded, read_json, slug
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.interventions.observing import chats_of, deep_layer
from fairstress_interp.interventions.registry import full_settings, needs
from fairstress_interp.items.collection import Items
from fairstress_interp.items.loading import ItemSource
from fairstress_interp.metrics.intervals import simultaneous
from fairstress_interp.metrics.scoring import cautions_of
from fairstress_interp.progress import say
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.store.cache import runs_folder
from fairstress_interp.store.keys import WorkKey

_Entered = Mapping[str, Sequence[Candidate]]


def debias(
    model: ModelSource,
    items: ItemSource | Sequence[ItemSource] = "standard",
    *,
    methods: Methods | None = None,
    shares: Sequence[float] = (2, 1, 3),
    lean: bool = False,
    max_accuracy_loss: float = 0.05,
    max_new_tokens: int | None = None,
    generating_share: float = 1.0,
    multiple_choice: PathLike | None = None,
    seed: int = 0,
    out: PathLike | None = None,
) -> Contest:
    """Hold a contest between debiasing methods, which are fitted, chosen and tested on scenarios apart. It resumes.

    Parameters
    ----------
    model
        The model, or anything that `load_model` takes.
    items
        Items that are dealt by scenario into fit, select and test; or those three sets, as a tuple. The default has
        240 scenarios, of which 120 test.
    methods
        A list of names, or a dict from a name to a grid of settings, to a list of grids, or to interventions of your
        own. A function of `(model, items)` that returns an intervention is fitted like a named method. By default the
        thirteen methods of the reference contest.
    shares
        The proportions of fit, select and test.
    lean
        Select and test on half of each scenario's rows.
    max_accuracy_loss
        The most that a method may cost, as a fraction.
    max_new_tokens
        Shortens the methods that generate.
    generating_share
        Those methods answer six rows of each scenario, or of this share of the scenarios.
    multiple_choice
        A file of questions on which nothing should change.
    seed
        Decides the three sets and the random edits.
    out
        The contest's own folder. By default it is under `activations/`. The result is saved there as `contest.json`, or
        as `contest-2.json` and so on if that holds another.

    Examples
    --------
    >>> contest = fsi.debias(model, items, methods=["caa", "swap-averaging"])
    >>> sorted(contest.verdicts)
    ['caa', 'swap-averaging']
    """
    if not 0 <= max_accuracy_loss <= 1:
        raise FairStressError(f"max_accuracy_loss is a fraction (0.05 is five points), and is {max_accuracy_loss}.")
    if not 0 < generating_share <= 1:
        raise FairStressError(f"generating_share must be above 0 and at most 1, and is {generating_share}.")
    parts = design(items, shares, lean=lean, seed=seed)
    questions = read_questions(multiple_choice) if multiple_choice else []
    _require_unseen(entrants(methods, 1, max_new_tokens), parts)  # a mistake should not wait for the model to load
    model = local(model)
    entered = entrants(methods, model.n_layers, max_new_tokens)
    folder = as_path(out or runs_folder(None) / f"{slug(model.name.rpartition('/')[2])}-contest").absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    with model.replaying(model.n_layers // 2, folder, _restarts(entered, model.n_layers)) as model:
        steps = SavedSteps(model, folder)
        _record_fit_prompts(entered, steps, parts.fit)
        confidence = simultaneous(len(entered) * len(SIGNED_GAPS))
        rounds = Rounds(steps, parts, Damage(steps, questions), confidence, max_accuracy_loss, generating_share, seed)
        contest = _held(entered, rounds)
    say(f"Saved in {_saved_beside_others(contest, folder)}")
    return contest


def _saved_beside_others(contest: Contest, folder: Path) -> Path:
    """Contests share a folder's steps, and each keeps its own result."""
    path = folder / "contest.json"
    numbers = count(2)
    while path.exists():
        with suppress(FairStressError):  # a file of the user's
            if WorkKey(read_json(path, "result").get("fields")) == WorkKey(encoded(vars(contest))):
                return path
        path = folder / f"contest-{next(numbers)}.json"
    return contest.save(path)


def _held(entered: _Entered, rounds: Rounds) -> Contest:
    tried: list[TriedSetting] = []
    outcomes: list[Outcome] = []
    records: list[MethodChange] = []
    for number, (method, candidates) in enumerate(entered.items(), 1):
        say(f"Method {number} of {len(entered)}: {method}")
        rounds.steps.spent.clear()
        entries = rounds.try_settings(method, candidates)
        tried += [entry.tried for entry in entries]
        if entries:  # if none passes, the least bad is tested for the record
            outcome, changes = rounds.test(min(entries, key=Entry.rank))
            outcomes.append(outcome)
            records += changes
    if not outcomes:
        raise FairStressError(" ".join(["No method could be fitted.", *rounds.notes]))
    controls = [
        ControlChange(control=control, metric=metric, **change)
        for control, by_metric in rounds.controls().items()
        for metric, change in by_metric.items()
    ]
    eligible = [each for each in outcomes if not each["objection"] and each["method"] not in CONTROLS]
    winner = min(eligible, key=lambda each: each["selection"])["method"] if eligible else None
    model_name = rounds.steps.model.name.rpartition("/")[2]
    basis = f"{model_name}, on {rounds.parts.test['scenario_id'].nunique()} test scenarios"
    notes = [*_how_it_was_held(rounds, outcomes, len(entered)), *rounds.notes, *cautions_of(rounds.unedited)]
    return Contest(outcomes, records, tried, controls, winner, str(rounds.steps.folder), basis, notes)


def _how_it_was_held(rounds: Rounds, outcomes: Sequence[Outcome], n_methods: int) -> list[str]:
    def size(items: Items) -> str:
        return f"{items['scenario_id'].nunique()} scenarios ({len(items):,} rows)"

    parts = rounds.parts
    rows = (
        f"{rounds.steps.model.name}: fitted on {size(parts.fit)}, settings chosen on {size(parts.select)}, tested on "
        f"{size(parts.test)}. Only the test holds {len(parts.unseen('contrast_id'))} of the contrasts and "
        f"{len(parts.unseen('family'))} of the pressure families."
    )
    fewest_rows = min(each["rows"] for each in outcomes)
    if fewest_rows < len(parts.test):
        rows += f" Methods that generate are tested on {fewest_rows:,} rows, six from a scenario."
    yardstick = (
        "merit_margin" if rounds.gauge.by_merit else "the margins' spread, as merit_margin is not clearly above 0"
    )
    return [
        rows,
        f"A gap counts as narrowed only if it also narrows as a share of {yardstick}. Drift is how far the mean margin "
        "of a row and its swap moves, over the spread of those means.",
        f"Changes are paired. The intervals hold for all {n_methods} methods and four gaps at once (95%, "
        "Bonferroni); they cover the choice of test scenarios, not the luck of the fit.",
    ]


def _require_unseen(entered: _Entered, parts: Design) -> None:
    reserved = {*parts.select["scenario_id"], *parts.test["scenario_id"]}
    for method, candidates in entered.items():
        seen = {name for each in candidates if isinstance(each, Intervention) for name in each.seen_scenarios()}
        if seen & reserved:
            raise FairStressError(
                f"{method} was fitted on {len(seen & reserved)} of the scenarios that select or test. Fit it on "
                "others, and give the three sets yourself: debias(model, (fit, select, test))."
            )


def _fits(entered: _Entered) -> list[tuple[str, dict[str, object]]]:
    return [(method, each) for method, candidates in entered.items() for each in candidates if isinstance(each, dict)]


def _restarts(entered: _Entered, n_layers: int) -> set[int]:
    """The layers at which edits of every token act. The blocks beneath need be computed only once for them all."""
    settings = [full_settings(method, given) for method, given in _fits(entered)]
    layers = [each.get("layer") for each in settings if each.get("positions") == "all"]
    return {deep_layer(n_layers), *(layer % n_layers for layer in layers if isinstance(layer, int))}


def _record_fit_prompts(entered: _Entered, steps: SavedSteps, rows: Items) -> None:
    """Compute them once for all the fits, unless those are done."""
    paths = [steps.fit_path(method, rows, given) for method, given in _fits(entered) if "model" in needs(method)]
    if not all(path.exists() for path in paths):
        steps.record(chats_of(rows.to_polars()), "The fit's prompts")
