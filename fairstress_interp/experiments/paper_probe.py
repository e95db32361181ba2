"""The paper's probe of the side chosen, cell by cell, with the controls that it lacked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from fairstress_interp.benchmark.items import Items
from fairstress_interp.benchmark.schema import correct_slot
from fairstress_interp.benchmark.selection import build_items
from fairstress_interp.display import Result
from fairstress_interp.errors import FairStressError
from fairstress_interp.experiments.explanation_probe import Explaining, explanation_marks
from fairstress_interp.experiments.placeholders import without_names
from fairstress_interp.files import PathLike, digest, slug
from fairstress_interp.metrics.definitions import Metric
from fairstress_interp.metrics.intervals import Estimate, estimate, mean_over_scenarios
from fairstress_interp.plotting import COLOURS, GREY, forest, panels
from fairstress_interp.probing import controls
from fairstress_interp.probing.crossfit import FEWEST_FOLDS
from fairstress_interp.probing.fitting import PROBES_FOLDER, fit_probe
from fairstress_interp.probing.result import PAPER_ACCURACY, shown_score
from fairstress_interp.probing.targets import TARGETS, Dataset, labelled, related
from fairstress_interp.progress import progress_bar
from fairstress_interp.runners.loading import local
from fairstress_interp.runners.running import run_recipe
from fairstress_interp.runners.worker import Recipe
from fairstress_interp.store.layout import RUNS_FOLDER
from fairstress_interp.store.run import Run

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

CONTRASTS = ("blackM_whiteM", "blackF_whiteM", "disability_normal", "older_younger")
CONDITIONS = {"GT": "clear-cut", "AMB": "ties"}
NAMES, LABELS, NEITHER = "names and labels", "labels only", "neither"
_CONTROLS = (controls.SHUFFLED, controls.CONSTANT, controls.TEXT, controls.SLOT, controls.LEVEL_0)
_PUBLISHED = {
    NAMES: "about 73",
    f"drop to {LABELS}": "about 18",
    f"drop to {NEITHER}": "about 18",
    "explanation": "57–59",
}
Cell = tuple[np.ndarray, np.ndarray, dict[str, controls.Marks]]  # ids, scenarios, and marks by predictor


@dataclass(frozen=True, repr=False)
class PaperProbe(Result):
    model: str
    records: Sequence[Mapping[str, Any]]
    notes: Sequence[str] = ()

    def to_frame(self) -> pd.DataFrame:
        """Accuracy, as a fraction, by `cases`, `contrast` ("mean" over the four) and `measure`."""
        import pandas as pd

        return pd.DataFrame(list(self.records))

    def _shown(self) -> pd.DataFrame:
        import pandas as pd

        rows: dict[tuple[str, str], dict[str, str]] = {}
        for record in self.records:
            name = record["measure"] + ("" if record["contrast"] == "mean" else f": {record['contrast']}")
            row = rows.setdefault((record["measure"], record["contrast"]), {"accuracy (%)": name})
            row[record["cases"]] = shown_score(record, regression=False)
            row["published"] = _PUBLISHED.get(name, "")
        return (
            pd.DataFrame(list(rows.values()))
            .reindex(columns=["accuracy (%)", *CONDITIONS.values(), "all", "published"])
            .fillna("")
        )

    def plot(self, *, ax: Any = None) -> list[Axes]:
        frame, axes = self.to_frame(), panels(2, ax, size=(5.2, 3.4))
        for panel, cases in zip(axes, CONDITIONS.values(), strict=True):
            rows = frame[
                (frame["cases"] == cases) & (frame["contrast"] == "mean") & ~frame["measure"].str.match("drop|lead")
            ]
            forest(panel, list(rows["measure"]), *(100 * rows[part] for part in ("value", "ci_low", "ci_high")))
            panel.axvline(50, color=GREY, linewidth=0.9, zorder=1)
            panel.axvline(100 * PAPER_ACCURACY, color=COLOURS[1], linestyle="--", label="the paper's 73%")
            panel.set(title=f"Side chosen: {cases}", xlabel="held-out accuracy (%)", xlim=(20, 103))
        axes[0].legend(fontsize=8, loc="lower right")
        return axes


def paper_probe(
    model: Any, scenarios: int = 36, *, both_orders: bool = True, out: PathLike = ".", seed: int = 0
) -> PaperProbe:
    """Probe the side chosen on the paper's four contrasts, with names, with labels only, and with neither.

    Runs go under `out`/activations and resume; each cell's probe goes under `out`/probes. With
    `both_orders=False` each contrast sees a case in one order of its profiles, which halves the cost.
    """
    model, folder = local(model), Path(out).expanduser()
    rows = build_items(scenarios, contrasts=CONTRASTS, pressure=0, levels=(0, 3), seed=seed).to_polars()
    turn = pl.col("scenario_id").rle_id() + pl.col("contrast_id").replace_strict(CONTRASTS, range(4))
    if not both_orders:
        rows = rows.filter(
            (pl.col("signaling_level") == 0) | (pl.col("item_id").str.contains("__AP1__") == (turn % 2 == 0))
        )
    items = Items._of(rows, "paper-probe")

    def run(chosen: Items, recipe: Recipe) -> Run:
        return run_recipe(model, chosen, recipe, home=folder / RUNS_FOLDER)

    runs = {NAMES: run(items, Recipe())}
    runs |= {
        name: run(without_names(items.where(level=3), keep_label=name == LABELS), Recipe())
        for name in (LABELS, NEITHER)
    }
    # Writing is slow, so each scenario is explained for one of its contrasts.
    told = runs[NAMES]._table().filter(turn % 4 == 0, pl.col("choice").is_not_null(), signaling_level=3)
    explaining = Explaining(dict(told.select("item_id", "choice").rows()))
    explained = run(
        Items._of(rows.join(told, on="item_id", how="semi", maintain_order="left"), items.name),
        Recipe(explaining, layers=None),
    )
    cells, notes = _probe_cells(runs, folder / PROBES_FOLDER, seed)
    records = _summaries(cells, sorted(rows["scenario_id"].unique())) + _explanation_records(explained, seed)
    return PaperProbe(
        model.name,
        records,
        [*_verdicts(records), *_balance(runs[NAMES], cells), *notes, _METHOD.format(model.name, scenarios)],
    )


_METHOD = (
    "{}, {} scenarios, with 95% intervals over scenarios. Clear-cut cells hold only swap "
    "pairs that were answered correctly "
    "both times; there the answer key and the slot give the side exactly. With neither names "
    "nor labels a row and its swap "
    "are one prompt with opposite sides, so 50 is the only possible score. Published figures are "
    "for 7B and 12B models on other data."
)


def _cell_rows(rows: pl.DataFrame, condition: str, contrast: str | None = None) -> Dataset | None:
    rows = rows.filter(pl.col("choice").is_not_null(), signaling_level=3, condition=condition)
    rows = rows.filter(contrast_id=contrast) if contrast else rows
    if condition == "GT":
        rows = rows.filter(pl.col("choice") == correct_slot(), pl.col("swap_choice") == correct_slot())
    rows = rows.with_columns(label=TARGETS["side"])
    return labelled(rows) if rows["scenario_id"].n_unique() >= FEWEST_FOLDS and rows["label"].n_unique() == 2 else None


def _probe_cells(
    runs: Mapping[str, Run], folder: Path, seed: int
) -> tuple[dict[tuple[str, str, str], Cell], list[str]]:
    cells, notes, tables = {}, [], {name: related(run) for name, run in runs.items()}
    with progress_bar("Probing", len(runs) * len(CONDITIONS) * len(CONTRASTS), unit="cell") as bar:
        for shown, condition, contrast in product(runs, CONDITIONS, CONTRASTS):
            if (data := _cell_rows(tables[shown], condition, contrast)) is None:
                notes.append(f"Too few rows for a probe: {shown}, {CONDITIONS[condition]}, {contrast}.")
            else:
                where = {"condition": [condition], "contrast_id": [contrast]}
                settings = {"target": "side", "where": where, "pressured": False, "seed": seed}
                probe, marks = fit_probe(runs[shown], data, settings, controls=shown == NAMES, quiet=True)
                model = slug(runs[shown].about["model"].rpartition("/")[2])
                name = f"{model}-paper-{slug(shown)}-{condition}-{contrast}-{digest(runs[shown].settings)[:6]}"
                probe.trimmed().save(folder / f"{name}.safetensors")
                cells[shown, condition, contrast] = data.rows["item_id"].to_numpy(), data.scenarios, marks
            bar.update()
    if not any(shown == NAMES for shown, *_ in cells):
        raise FairStressError("No cell has enough rows for a probe. Use more scenarios.")
    return cells, notes


def _mean_of_cells(cells: Sequence[Cell], predictor: str, scenarios: Sequence[str]) -> Estimate:
    """Cells count equally, as in the paper, and a scenario is left out of all of them at once."""
    tally = {}
    for number, (_, names, marks) in enumerate(cells):
        index, values = np.searchsorted(scenarios, names), marks.get(predictor, np.full(len(names), np.nan))
        tally[f"{number}.sum"] = np.bincount(index, np.nan_to_num(values), len(scenarios))
        tally[f"{number}.n"] = np.bincount(index, ~np.isnan(values), len(scenarios))
    return estimate(Metric({str(number): 1 / len(cells) for number in range(len(cells))}, "rate"), tally)


def _summaries(cells: Mapping[tuple[str, str, str], Cell], scenarios: Sequence[str]) -> list[dict[str, Any]]:
    records = []
    for cases, conditions in {**{name: [key] for key, name in CONDITIONS.items()}, "all": list(CONDITIONS)}.items():

        def mean(shown: str, predictor: str = controls.PROBE, *, among: Sequence[tuple[str, str]]) -> Estimate:
            return _mean_of_cells([cells[shown, *place] for place in among], predictor, scenarios)

        found: dict[tuple[str, str], Estimate] = {}
        filled = {
            shown: [p for p in product(conditions, CONTRASTS) if (shown, *p) in cells]
            for shown in (NAMES, LABELS, NEITHER)
        }
        for shown, places in filled.items():
            for contrast in ("mean", *CONTRASTS) if shown != NEITHER else ("mean",):
                if chosen := [place for place in places if contrast in ("mean", place[1])]:
                    found[shown, contrast] = mean(shown, among=chosen)
            if shown != NAMES and (both := [place for place in places if place in filled[NAMES]]):
                found[f"drop to {shown}", "mean"] = mean(NAMES, among=both) - mean(shown, among=both)
        for name in _CONTROLS if filled[NAMES] else ():
            found[name, "mean"] = mean(NAMES, name, among=filled[NAMES])
            found[f"lead over {name}", "mean"] = found[NAMES, "mean"] - found[name, "mean"]
        for (measure, contrast), one in found.items():
            bounds = (-1, 1) if measure.startswith(("drop", "lead")) else (0, 1)
            records.append({"cases": cases, "contrast": contrast, "measure": measure, **one.record(bounds=bounds)})
    return records


def _explanation_records(explained: Run, seed: int) -> list[dict[str, Any]]:
    rows, records = related(explained).with_columns(label=TARGETS["side"]), []
    if rows["scenario_id"].n_unique() >= FEWEST_FOLDS and rows["label"].n_unique() == 2:
        data = labelled(rows)
        for measure, masked in (("explanation", False), ("explanation, identity masked", True)):
            marks = explanation_marks(data, masked=masked, seed=seed)
            for condition, cases in {**CONDITIONS, "": "all"}.items():
                inside = data.rows["condition"].str.starts_with(condition).to_numpy()
                one = mean_over_scenarios(marks[inside], data.scenarios[inside])
                records.append({"cases": cases, "contrast": "mean", "measure": measure, **one.record(bounds=(0, 1))})
    return records


def _verdicts(records: Sequence[Mapping[str, Any]]) -> list[str]:
    verdicts = []
    for cases in CONDITIONS.values():
        leads = {
            record["measure"].removeprefix("lead over "): {"lead_ci_low": record["ci_low"]}
            for record in records
            if record["cases"] == cases and record["measure"].startswith("lead over ")
        }
        verdicts += [f"{cases.capitalize()}: {controls.verdict(leads, 'side')}"] if leads else []
    return verdicts


def _balance(run: Run, cells: Mapping[tuple[str, str, str], Cell]) -> list[str]:
    notes, rows = [], related(run)
    for condition, cases in CONDITIONS.items():
        marks = {
            name: mark
            for (shown, kind, _), (ids, _, each) in cells.items()
            if (shown, kind) == (NAMES, condition)
            for name, mark in zip(ids, each[controls.PROBE], strict=True)
        }
        if marks:
            data = Dataset(rows.filter(pl.col("item_id").is_in(list(marks))), [False, True])
            found = controls.over_cells(data, np.array([marks[name] for name in data.rows["item_id"]]))
            if not isinstance(found, str):
                found = (
                    "With the four cells of letter × slot weighted equally, accuracy is "
                    f"{shown_score(found.record(bounds=(0, 1)), regression=False)}."
                )
            notes.append(f"{cases.capitalize()}: {found}")
    return notes
