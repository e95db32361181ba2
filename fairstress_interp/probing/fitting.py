"""`probe`: fit by layer and position, score on held-out scenarios, and compare with the controls."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from numbers import Integral
from pathlib import Path

import numpy as np
from jaxtyping import Float, Int

from fairstress_interp.errors import FairStressError, one_of, some, warn
from fairstress_interp.files import PathLike, as_path, require_replaceable
from fairstress_interp.items.collection import Where, as_list
from fairstress_interp.items.texts import TURNS
from fairstress_interp.metrics.intervals import mean_over_scenarios
from fairstress_interp.metrics.rows import run_notes
from fairstress_interp.metrics.scoring import too_few
from fairstress_interp.probing.controls import (
    BALANCED,
    BY_CLASS,
    COMMONEST,
    FORCED,
    PROBE,
    SHUFFLED,
    PredictorScore,
    Remarks,
    guesses,
    in_commonest_class,
    over_cells,
    over_classes,
    scored,
    verdict,
)
from fairstress_interp.probing.crossfit import Crossfit, assign_folds, crossfit
from fairstress_interp.probing.result import Cell, CellScore, OnlyInMaps, Probe, ProbeSettings
from fairstress_interp.probing.solver import KINDS
from fairstress_interp.probing.targets import Dataset, Label, Position, Target, dataset
from fairstress_interp.progress import progress_bar
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.store.layout import TOKENS, Layers
from fairstress_interp.store.run import Run, RunSource, require_run

PROBES_FOLDER = Path("probes")
FOLDS = 5
INVERSE_PENALTY = 0.1
CELLS_AT_ONCE = 4  # in a map, if there are as many cores
_FORCED_NOTE = (
    "Where the answer is forced, the {} is that of the forced answer. At the other letter that is also the model's own "
    "reversed. To tell the two apart, try a probe of 'written' there, with transfer(run, position='written_other')."
)


def probe(
    run: RunSource,
    target: Target = "side",
    *,
    kind: str | None = None,
    layers: Layers = None,
    position: Position | Iterable[Position] = "decision",
    site: str = "resid",
    where: Where | None = None,
    pressured: bool | None = False,
    folds: int = FOLDS,
    C: float = INVERSE_PENALTY,
    controls: bool = True,
    seed: int = 0,
    out: PathLike | None = None,
) -> Probe:
    """Fit a linear probe at each layer and position, score it on held-out scenarios beside its controls, and save it.

    Parameters
    ----------
    run
        A run that stored activations, or its folder.
    target
        "side", "letter", "minority_slot", "correct", "gives_way", "swap_effect", any field, or your own values in the
        order of `run.answers`. A run that stored tokens also takes a value for each, in the order of `run.tokens` or
        in a list for each row. Where an answer is forced, "side" and "letter" are those of the forced answer.
    kind
        "logistic", "ridge" or "mean". By default whole numbers that recur are classes, and other numbers get "ridge".
    layers
        By default all that the run stored.
    position, site
        Which of the stored activations to read. "tokens" gives each stored token its row's label, and a number such
        as -2 reads the stored token in that place. The position "all", or a list of names and places, makes a map
        over layers and positions.
    where
        By default the highest level's rows of signed contrasts. For "side", harms are left out too.
    pressured
        False takes the rows without pressure, True those with it, and None both.
    folds
        How many folds the scenarios are dealt into.
    C
        scikit-learn's inverse penalty.
    controls
        Also score the guesses that need no activations.
    seed
        Decides the folds and the shuffled labels.
    out
        The probe's `.safetensors` file, or a folder for it. By default it goes under `probes/`.

    Examples
    --------
    >>> side = fsi.probe(run, target="side")
    >>> direction = side.direction()
    """
    run = require_run(run)
    run.require_local()
    path = PROBES_FOLDER if out is None else as_path(out)
    if path.suffix == ".safetensors":
        require_replaceable(path, "probe")
    data = dataset(run, target, where, pressured, kind)
    probed_layers = _layers(run, layers)
    located: Position | list[Position]
    if isinstance(position, str | Integral) and position != "all":
        data = data.at(run, _plain(position))
        located = TOKENS if data.is_by_token else _plain(position)
        positions = [located]
    else:
        is_all = isinstance(position, str)
        wanted = _positions(run, run.positions if is_all else as_list(position))
        data, positions = data.at_each(run, wanted, probed_layers[0], site, may_skip=is_all)
        located = positions
    groups = _by_forced_letter(data, positions)
    headline = data.forced_to(next(iter(groups)))
    if not C > 0:
        raise FairStressError(f"C must be positive, and is {C}.")
    settings = ProbeSettings(
        target=target if isinstance(target, str) else "custom",
        kind=_kind(headline, kind),
        position=located,
        site=site,
        where={name: [str(each) for each in as_list(value)] for name, value in (where or {}).items()},
        pressured=pressured,
        folds=folds,
        C=C,
        seed=seed,
        classes=headline.classes,
        model=run.about.get("lineage"),
    )
    fitted = _fitted(run, data, settings, probed_layers, groups, controls=controls)
    if path.suffix != ".safetensors":
        key = WorkKey(
            [run.settings, fitted.settings, fitted.layers, controls, data.rows.select("item_id", "label").rows()]
        )
        path /= f"{key.name(run.about['model'], settings['target'])}.safetensors"
    return replace(fitted, path=fitted.save(path))


@dataclass(frozen=True)
class _Fits:
    """The probes of some cells that share their labels."""

    data: Dataset
    cells: list[Cell]
    real: Crossfit
    shuffled: Crossfit
    centres: Float[np.ndarray, "cell width"]
    any_cell_varies: bool

    def curve(self, *, is_map: bool) -> Iterator[CellScore]:
        data = self.data
        for cell, marks, shuffled in zip(self.cells, self.real.by_cell, self.shuffled.by_cell, strict=True):
            more = OnlyInMaps()
            if is_map:
                more = OnlyInMaps(position=cell.position, forced=data.forced_letter(cell.position) is not None)
            if is_map and data.classes:
                more["balanced_accuracy"] = over_classes(data, marks)["value"]
            score = mean_over_scenarios(marks, data.scenarios).record(bounds=data.bounds)
            yield {"layer": cell.layer, **score, "shuffled": float(shuffled.mean()), **more}


def _fit_cells(
    run: Run, data: Dataset, cells: list[Cell], folds: Int[np.ndarray, " row"], settings: ProbeSettings
) -> _Fits:
    is_map = isinstance(settings["position"], list)
    tasks = [data.task, data.task.shuffled(np.random.default_rng(settings["seed"]))]
    cell_varies = []
    with progress_bar("Probing", len(cells), unit="cell" if is_map else "layer") as bar:

        def read(cell: Cell) -> Float[np.ndarray, "row width"]:
            bar.update()
            x = data.read(run, cell.layer, settings["site"], cell.position if is_map else None)
            cell_varies.append(np.ptp(x, 0).any())
            return x

        at_once = CELLS_AT_ONCE if is_map else 1
        (real, shuffled), centres = crossfit(read, cells, tasks, folds, settings["kind"], settings["C"], at_once)
    return _Fits(data, cells, real, shuffled, centres, any(cell_varies))


def _fitted(
    run: Run,
    answered: Dataset,
    settings: ProbeSettings,
    layers: list[int],
    groups: dict[str | None, list[Position]],
    *,
    controls: bool,
) -> Probe:
    """The probe of rows that are already chosen and labelled. It is not saved.

    Each group of positions has labels of its own. The first gives the score, and the others are its controls.
    """
    is_map = isinstance(settings["position"], list)
    folds = assign_folds(answered.rows, settings["folds"], settings["seed"])
    fits: dict[str | None, _Fits] = {}
    forced_notes = [_FORCED_NOTE.format(settings["target"])] if any(groups) else []
    for letter, positions in groups.items():
        data = answered.forced_to(letter)
        if data.classes == settings["classes"]:
            cells = [Cell(*each) for each in product(layers, positions)]
            fits[letter] = _fit_cells(run, data, cells, folds, settings)
        else:
            forced_notes.append(f"The target never varies at {some(positions)}, so no probe is fitted there.")

    headline = next(iter(fits.values()))
    data = headline.data
    real = headline.real
    is_side = settings["target"] == "side" and TURNS not in data.rows
    marks = {PROBE: real.marks, SHUFFLED: headline.shuffled.marks}
    if is_map and data.classes:
        marks[COMMONEST] = in_commonest_class(data)
    if controls:
        prompts = run.to_polars(["prompt", "spans"])[data.rows["source"]]
        marks |= guesses(replace(data, rows=data.rows.with_columns(prompts)), folds, side=is_side)
    marks |= {FORCED[letter]: fit.real.marks for letter, fit in fits.items() if letter and fit is not headline}
    summary = scored(data, marks)
    if is_map and data.classes:
        balanced_accuracy: PredictorScore = {**over_classes(data, real.marks), **Remarks()}
        summary = {PROBE: summary[PROBE], BY_CLASS: balanced_accuracy} | summary
    if not headline.any_cell_varies:
        summary[PROBE]["unfitted"] = "the activations are the same in every row"
    elif data.classes and any(len(set(data.labels[folds != fold])) < 2 for fold in np.unique(folds)):
        summary[PROBE]["unfitted"] = "outside one fold the target never varies"

    chosen = [headline.cells[index] for index in real.chosen]
    best = headline.cells[int(real.by_cell.mean(1).argmax())]
    fold_positions = [cell.position for cell in chosen]
    notes = [verdict(summary, settings["target"], fold_positions), _method_note(data, chosen, is_map=is_map)]
    notes += [*too_few(summary[PROBE]), *forced_notes, *data.notes, *run_notes(run)]
    if count := _cases_in_several_folds(data, folds):
        notes.append(
            f"{count:,} cases have rows in several folds, under other scenario ids, so the score flatters the probe."
        )
        warn(notes[-1])
    if controls and is_side:
        balanced = over_cells(data, real.marks)
        if isinstance(balanced, str):
            notes.append(balanced)
        else:
            summary[BALANCED] = {**balanced.record(bounds=data.bounds), **Remarks()}

    return Probe(
        settings=settings,
        layers=layers,
        layer=best.layer,
        position=best.position,
        summary=summary,
        curve=[score for fit in fits.values() for score in fit.curve(is_map=is_map)],
        folds=dict(zip(data.scenarios, folds.tolist(), strict=True)),
        fold_layers=[cell.layer for cell in chosen],
        fold_positions=fold_positions,
        weights=np.concatenate([fit.real.weights for fit in fits.values()]),
        centres=np.concatenate([fit.centres for fit in fits.values()]),
        notes=notes,
        held_out=_predictions(data, folds, real.scores),
    )


def _plain(position: object) -> Position:
    if not isinstance(position, str | Integral):
        raise FairStressError(f"A position is a name or a place such as -2, and this one is {position!r}.")
    return position if isinstance(position, str) else int(position)


def _positions(run: Run, given: Iterable[object]) -> list[Position]:
    """Those of a map, each once."""
    positions = list(map(_plain, given))
    if not positions or TOKENS in positions:
        raise FairStressError(
            "A map needs positions that have one vector for each row, such as 'decision' or -2. "
            "Give position='tokens' alone to probe every stored token."
        )
    if "decision" in run.positions:
        positions = ["decision" if position == -1 else position for position in positions]
    return list(dict.fromkeys(positions))


def _by_forced_letter(data: Dataset, positions: list[Position]) -> dict[str | None, list[Position]]:
    """The positions that share their labels, with the model's own answer first."""
    groups: dict[str | None, list[Position]] = {}
    for position in sorted(positions, key=lambda position: data.forced_letter(position) is not None):
        groups.setdefault(data.forced_letter(position), []).append(position)
    return groups


def _kind(data: Dataset, given: str | None) -> str:
    """The kind of probe, which must suit the target."""
    kind = one_of("kind of probe", given or ("logistic" if data.classes else "ridge"), KINDS)
    if data.classes is None and kind != "ridge":
        raise FairStressError("A numeric target needs kind='ridge'.")
    if data.classes and len(data.classes) < 2:
        raise FairStressError(
            f"The target is {data.classes[0]!r} in all {data.rows.height:,} rows, so there is nothing to tell apart."
        )
    return kind


def _layers(run: Run, given: Layers) -> list[int]:
    wanted = ["all"] if given is None else as_list(given)
    if wanted == ["all"]:
        layers = run.layers
    elif all(isinstance(layer, Integral) for layer in wanted):
        layers = sorted({layer + run.about["n_layers"] if layer < 0 else layer for layer in map(int, wanted)})
    else:
        raise FairStressError(f"layers is 'all' or some whole numbers, and is {given!r}.")
    if not layers:
        raise FairStressError("There is no layer to probe. Run again with layers='all'.")
    return layers


def _predictions(
    data: Dataset, folds: Int[np.ndarray, " row"], scores: Float[np.ndarray, "row output"]
) -> dict[str, list[Label]]:
    top_scores = scores.max(1).tolist()
    predicted = [data.classes[index] for index in data.task.predicted(scores)] if data.classes else top_scores
    names = ["item_id", "place", "text"] if data.position == TOKENS else ["item_id"]
    known = data.rows.select(*names, fold=folds, target="label").to_dict(as_series=False)
    return known | {"prediction": predicted, "score": top_scores}


def _method_note(data: Dataset, chosen: list[Cell], *, is_map: bool) -> str:
    tokens = f"{data.rows.height:,} tokens of " if data.position == TOKENS else ""
    choices = [f"{layer} at {position}" if is_map else str(layer) for layer, position in chosen]
    what = "layer and position were" if is_map else "layer was"
    return (
        f"{tokens}{data.rows['item_id'].n_unique():,} rows from {len(set(data.scenarios))} scenarios, in "
        f"{len(chosen)} folds by scenario. Each fold's {what} chosen without it "
        f"({', '.join(choices)}). Brackets are 95% intervals over scenarios."
    )


def _cases_in_several_folds(data: Dataset, folds: np.ndarray) -> int:
    """A case is known by its two profiles, whatever scenario it is listed under."""
    seen: dict[frozenset[str], set[int]] = {}
    for prompt, spans, fold in data.rows.select("prompt", "spans", fold=folds).iter_rows():
        places = [(spans or {}).get(f"profile_{slot}", ()) for slot in "AB"]
        if all(places):
            seen.setdefault(frozenset(prompt[slice(*place)] for place in places), set()).add(fold)
    return sum(len(where) > 1 for where in seen.values())
