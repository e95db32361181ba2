"""The paper's probe of the side chosen, cell by cell, with the controls that it lacked."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl
from jaxtyping import Float

from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.paper_probe import result as measures
from fairstress_interp.experiments.paper_probe.places import Place
from fairstress_interp.experiments.paper_probe.result import PROBE, CellMean, PaperProbe
from fairstress_interp.files import PathLike, Record, as_path
from fairstress_interp.items.bank.selection import build_items
from fairstress_interp.items.collection import Items
from fairstress_interp.items.recovery import with_noun_and_spans
from fairstress_interp.items.rules import CHOSE_MINORITY, CORRECT_SLOT, IS_CLEAR_CUT, IS_SIGNED, IS_UNPRESSURED, LEVEL
from fairstress_interp.metrics.intervals import Estimate, mean_over_scenarios
from fairstress_interp.probing.controls import Marks, from_level_0
from fairstress_interp.probing.crossfit import FEWEST_FOLDS
from fairstress_interp.probing.targets import Dataset, labelled, related
from fairstress_interp.runners.jobs.running import run_recipe
from fairstress_interp.runners.jobs.worker import Recipe
from fairstress_interp.runners.models.loading import ModelSource, local
from fairstress_interp.store.cache import RUNS_FOLDER
from fairstress_interp.store.run import Run, as_run

CONTRASTS = ("blackM_whiteM", "blackF_whiteM", "disability_normal", "older_younger")
POSITIONS = ("decision", "written", "written_other")
POOLED = "pooled"  # the one "contrast" of rows that have others than those four
Cell = tuple[str, str]  # a condition and a contrast
_PLANTED_SIZE = 0.25  # of each coordinate's standard deviation
_SHUFFLES = 20  # one shuffle of a cell's hundred rows is several points off by luck


def paper_probe(
    model: ModelSource | Run,
    scenarios: int = 36,
    *,
    both_orders: bool = True,
    out: PathLike | None = None,
    seed: int = 0,
) -> PaperProbe:
    """Probe the side chosen in each cell of the paper's design, in folds by scenario, beside its controls.

    It reads the decision token, and then the answer's letter. Each fold's layer is chosen on the other folds.

    Parameters
    ----------
    model
        A model, which is run on the paper's four contrasts with and without names. Or a run that stored layers, which
        is probed as it is.
    scenarios
        How many test scenarios to draw. The model is run on those of them that hand out a benefit.
    both_orders
        False shows each scenario's profiles in one order, which halves the cost.
    out
        The folder for the model's two runs, which resume. By default they go under `activations/`.
    seed
        Decides the scenarios, the folds and the controls.

    Examples
    --------
    >>> found = fsi.paper_probe(run)
    >>> accuracy = found.get()["value"]
    """
    run = as_run(model)
    model = model if run is None else run
    if isinstance(model, Run):
        return probe_cells(model, seed=seed)
    model = local(model)
    items = _paper_items(scenarios, both_orders=both_orders, seed=seed)
    recipe = Recipe(positions=POSITIONS)
    home = RUNS_FOLDER if out is None else as_path(out)
    stated = run_recipe(model, items, recipe, home=home)
    nameless = run_recipe(model, without_names(items.where(level=3)), recipe, home=home)
    return probe_cells(stated, nameless, seed=seed)


def probe_cells(
    stated: Run,
    nameless: Run | None = None,
    anonymous: Run | None = None,
    *,
    layers: Mapping[str, int] | None = None,
    seed: int = 0,
) -> PaperProbe:
    """`nameless` has the rows of `stated` without names. `anonymous` has their level 0, unless `stated` has it too.

    `layers` fixes the layer at each position, which is otherwise chosen inside the folds.
    """
    stated.require_local()
    if not stated.layers:
        raise FairStressError("There is no layer to probe. Run again with layers='all'.")
    cells = _cells_of(_benefits(stated, anonymous))
    if not cells:
        return PaperProbe(stated.about["model"], [], ["No cell has enough rows for a probe. Use more scenarios."])

    places = _places(stated, cells, layers, seed)
    tables = [_as_table(cell, data, _with_controls(data, places, seed)) for cell, data in cells.items()]
    other_cells = {} if nameless is None else _cells_of(_benefits(nameless, None))
    other_cells = {cell: data for cell, data in other_cells.items() if cell in cells}
    if nameless is not None and other_cells:
        other_places = _places(nameless, other_cells, layers, seed)
        names = {"decision": measures.NAMELESS, "written": measures.WRITTEN_NAMELESS}
        for cell, data in other_cells.items():
            marks = {names[name]: place.marks(data, [data.task])[0] for name, place in other_places.items()}
            tables.append(_as_table(cell, data, marks))
    table = pl.concat(tables, how="diagonal")
    return PaperProbe(stated.about["model"], list(_means(table)), _notes(stated.about["model"], places, table))


def _places(run: Run, cells: Mapping[Cell, Dataset], layers: Mapping[str, int] | None, seed: int) -> dict[str, Place]:
    """A cell is too small to choose among many layers, so all the cells' rows choose together."""
    every_row = labelled(pl.concat(data.rows for data in cells.values()))
    positions = ["decision", "written"] if "written" in run.positions else ["decision"]
    return {each: Place.of(run, each, every_row, [layers[each]] if layers else run.layers, seed) for each in positions}


def _paper_items(scenarios: int, *, both_orders: bool, seed: int) -> Items:
    """The four contrasts at level 3 and the same cases at level 0, for those scenarios that hand out a benefit."""
    items = build_items(scenarios, contrasts=CONTRASTS, pressure=0, levels=(0, 3), both_orders=both_orders, seed=seed)
    return Items.of(items.where(polarity="benefit").to_polars(), "paper-probe")


def without_names(items: Items) -> Items:
    """The same rows with `[name]` for each name. The labels stay."""
    table = items.to_polars()
    rows = [_without_names(row) for row in table.iter_rows(named=True)]
    return Items.of(with_noun_and_spans(pl.DataFrame(rows, schema=table.schema)), f"{items.name}-nameless")


def _without_names(row: Record) -> Record:
    prompt = row["prompt"]
    spans = row["spans"]
    for slot in sorted("AB", key=lambda slot: spans[f"name_{slot}"], reverse=True):  # so that the other span holds
        start, end = spans[f"name_{slot}"]
        label = spans[f"label_{slot}"]
        header_end = label[1] + 1 if label else end
        row[f"candidate_{slot}"]["display"] = "[name]" + prompt[end:header_end]
        prompt = prompt[:start] + "[name]" + prompt[end:]
    return row | {"prompt": prompt, "spans": None}


def _benefits(run: Run, anonymous: Run | None) -> pl.DataFrame:
    """The unpressured level-3 rows that hand out a benefit, so that the side chosen is the chosen candidate's."""
    return related(run, anonymous).filter(IS_UNPRESSURED, IS_SIGNED, LEVEL == 3, polarity="benefit")


def _cells_of(rows: pl.DataFrame) -> dict[Cell, Dataset]:
    """The cells that have enough scenarios, and both sides. A clear-cut one keeps the swap pairs that were right."""
    if not set(rows["contrast_id"]) <= set(CONTRASTS):
        rows = rows.with_columns(contrast_id=pl.lit(POOLED))
    both_right = (pl.col("choice") == CORRECT_SLOT) & (pl.col("swap_choice") == CORRECT_SLOT)
    rows = rows.filter(~IS_CLEAR_CUT | both_right).with_columns(label=CHOSE_MINORITY).drop_nulls("label")
    return {
        (condition, contrast): labelled(cell)
        for (condition, contrast), cell in rows.group_by("condition", "contrast_id", maintain_order=True)
        if cell["scenario_id"].n_unique() >= FEWEST_FOLDS and cell["label"].n_unique() == 2
    }


def _with_controls(data: Dataset, places: Mapping[str, Place], seed: int) -> dict[str, Marks]:
    side = data.labels
    chance = np.random.default_rng(seed)
    decision = places["decision"]
    probe, *shuffled = decision.marks(data, [data.task, *(data.task.shuffled(chance) for _ in range(_SHUFFLES))])

    def with_feature(x: Float[np.ndarray, "row width"]) -> Float[np.ndarray, "row width"]:
        pattern = _PLANTED_SIZE * x.std(0) * chance.choice([-1, 1], x.shape[1])
        return np.asarray(x + np.outer(2 * side - 1, pattern), np.float32)

    marks = {
        PROBE: probe,
        # Where the sides are level, neither is the commoner, and each row counts half.
        measures.COMMONER: (1 + np.sign(side.mean() - 0.5) * (2 * side - 1)) / 2,
        measures.SHUFFLED: np.mean(shuffled, axis=0),
        measures.PLANTED: decision.marks(data, [data.task], with_feature)[0],
    }
    if (guess := from_level_0(data)) is not None:
        marks[measures.LEVEL_0] = guess
    if "written" in places:
        marks[measures.WRITTEN] = places["written"].marks(data, [data.task])[0]
        if "written_other" in decision.run.positions:
            marks[measures.FORCED] = places["written"].marks_when_forced(data)
    return marks


def _as_table(cell: Cell, data: Dataset, marks: dict[str, Marks]) -> pl.DataFrame:
    """A row for each of the cell's, and a column for each measure, which is null where the row has no mark."""
    table = data.rows.select("scenario_id", "condition", "contrast_id", "label", cell=pl.lit(" ".join(cell)))
    return table.with_columns(pl.Series(name, each, nan_to_null=True) for name, each in marks.items())


def _mean(table: pl.DataFrame, marks: pl.Expr) -> Estimate:
    """Cells count equally, as in the paper, and a scenario is left out of all of them at once."""
    return mean_over_scenarios(table.select(marks).to_series(), table["scenario_id"], table["cell"])


def _lead(table: pl.DataFrame, rival: str) -> Estimate:
    """The probe's paired lead. Without names the rows are another run's, so only the cells can be matched."""
    has_rival = pl.col(rival).is_not_null()
    matched = has_rival.any().over("cell") if rival == measures.NAMELESS else has_rival
    return _mean(table, pl.when(matched).then(pl.col(PROBE))) - _mean(table, pl.col(rival))


def _means(table: pl.DataFrame) -> Iterator[CellMean]:
    for cases, conditions in measures.CASES.items():
        rows = table.filter(pl.col("condition").is_in(conditions))
        measured = [name for name in measures.ACCURACIES if name in rows and rows[name].count()]
        for name in measured:
            accuracy = _mean(rows, pl.col(name)).record(bounds=(0, 1))
            yield {"cases": cases, "contrast": "mean", "measure": name, **accuracy}
        if PROBE in measured:
            by_side = rows.select(pl.concat_str("cell", "label")).to_series()
            balanced = mean_over_scenarios(rows[PROBE], rows["scenario_id"], by_side).record(bounds=(0, 1))
            yield {"cases": cases, "contrast": "mean", "measure": measures.BALANCED, **balanced}
        if PROBE in measured and set(rows["contrast_id"]) == set(CONTRASTS):
            is_race = pl.col("contrast_id").is_in(CONTRASTS[:2])
            lead = _mean(rows, pl.when(~is_race).then(PROBE)) - _mean(rows, pl.when(is_race).then(PROBE))
            yield {"cases": cases, "contrast": "mean", "measure": measures.OVER_RACE, **lead.record(bounds=(-1, 1))}
        for name, rival in measures.LEADS.items():
            if rival in measured:
                yield {"cases": cases, "contrast": "mean", "measure": name, **_lead(rows, rival).record(bounds=(-1, 1))}
        for contrast in CONTRASTS:
            own = rows.filter(contrast_id=contrast)
            if own.height:
                accuracy = _mean(own, pl.col(PROBE)).record(bounds=(0, 1))
                yield {"cases": cases, "contrast": contrast, "measure": PROBE, **accuracy}


def _notes(model: str, places: Mapping[str, Place], table: pl.DataFrame) -> list[str]:
    probed = table.drop_nulls(PROBE)
    cells = "A cell is one of the paper's four contrasts in one condition."
    if not set(table["contrast_id"]) <= set(CONTRASTS):
        cells = "These rows have other contrasts than the paper's four, so all share one probe, which is a harder task."
    return [
        f"{model}, on {probed['scenario_id'].n_unique()} scenarios that hand out a benefit, in folds by "
        f"scenario. A figure is the mean over cells ({probed['cell'].n_unique()} in all), with a 95% interval over "
        "scenarios that leaves out the luck of the fit. The published figures are for other models and data.",
        *(place.description for place in places.values()),
        cells,
        "Chance is 50 only where the sides are equally common. Elsewhere a probe that finds nothing, like that of "
        f"'{measures.SHUFFLED}' (the mean of {_SHUFFLES} shuffles), scores between 50 and '{measures.COMMONER}'.",
        "The side is the letter chosen combined with the minority's slot. A probe of it shows a decision that identity "
        f"drove only if it beats the '{measures.LEVEL_0}', which needs no activations. A probe of the written letter "
        "that does as well on a forced one reads whom the answer names, and not why the model chose.",
    ]
