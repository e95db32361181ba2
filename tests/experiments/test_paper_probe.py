from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from simulation import with_margins
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import fairstress_interp as fsi
from fairstress_interp.experiments.paper_probe.protocol import probe_cells, without_names
from fairstress_interp.items.rules import ANONYMOUS_ID, SHOWS_IDENTITY, minority_side
from fairstress_interp.probing.crossfit import assign_folds
from fairstress_interp.store.layout import Key
from fairstress_interp.store.writer import write_shard

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def reference():
    return fsi.open_run(ROOT / "research/probe/anonymous")


def run_that_holds(reference, *features, contrast="blackM_whiteM", folder="run", sign_when_forced=0):
    """Ties whose activations are noise, but for the named features, each on an axis of its own."""
    rows = fsi.build_items(120, contrasts=[contrast], pressure=0, levels=[0, 3]).where(condition="AMB").to_polars()
    chance = np.random.default_rng(0)
    case = rows.select(ANONYMOUS_ID.rank("dense") - 1).to_series().to_numpy()
    side = rows.select(minority_side() * SHOWS_IDENTITY).to_series().to_numpy()
    # Whom identity favours varies by scenario, so that neither the slot nor the letter gives the side.
    margins = chance.normal(size=240)[case] + side * chance.normal(size=120)[case // 2]
    held = {"letter": np.sign(margins), "slot": side, "side": np.sign(margins) * side}
    x = chance.normal(size=(rows.height, 64)).astype(np.float32)
    for axis, name in enumerate(features):
        x[:, axis] += 3 * held[name]
    arrays = {Key("resid", "decision", 26): x, Key("resid", "decision", 5): chance.normal(size=x.shape)}
    for position, sign in (("written", 1), ("written_other", sign_when_forced)) if sign_when_forced else ():
        arrays |= {Key("resid", position, layer): chance.normal(size=x.shape) for layer in (5, 26)}
        arrays[Key("resid", position, 5)][:, 0] += 3 * sign * held["side"]
    capture = {"layers": [5, 26], "positions": sorted({key.position for key in arrays}), "sites": ["resid"]}
    manifest = replace(reference.manifest, n_rows=rows.height, settings=reference.settings | {"capture": capture})
    manifest.write(Path(folder))
    arrays = {key: values.astype(np.float32) for key, values in arrays.items()}
    write_shard(Path(folder), 0, with_margins(rows, margins).with_row_index("row"), arrays)
    return fsi.open_run(folder)


def test_letter_and_slot_do_not_give_the_side_and_the_controls_say_so(reference):
    found = fsi.paper_probe(run_that_holds(reference, "letter", "slot"))
    assert found.get()["ci_low"] < 0.5 < found.get()["ci_high"]
    assert found.get("shuffled labels")["value"] == pytest.approx(0.5, abs=0.02)
    assert found.get("a planted feature")["value"] > 0.9  # at best Φ(0.25 × √64), which is 0.977
    assert found.get("lead over the level-0 guess")["ci_high"] < 0
    assert not found.pooled


def test_a_side_that_needs_the_names_is_found_on_ties_of_another_contrast(reference):
    stated = run_that_holds(reference, "side", contrast="gay_het")
    found = probe_cells(stated, run_that_holds(reference, contrast="gay_het", folder="nameless"))
    assert found.get()["value"] > 0.97
    assert found.get("lead over the level-0 guess")["ci_low"] > 0
    assert found.get("fall without names")["ci_low"] < 0.5 < found.get("fall without names")["ci_high"]
    assert found.get(cases="ties")["value"] == found.get()["value"]
    assert found.pooled
    assert [panel.get_title() for panel in found.plot()] == [
        f"Side chosen: ties, {found.get()['n_scenarios']} scenarios"
    ]


@pytest.mark.parametrize(("sign", "score"), [(-1, 1), (1, 0)])
def test_a_forced_letter_tells_whom_the_answer_names_from_whom_the_model_chose(reference, sign, score):
    found = fsi.paper_probe(run_that_holds(reference, "side", sign_when_forced=sign))
    assert found.get("probe of the written letter")["value"] > 0.97
    assert found.get("that one, on a forced letter")["value"] == pytest.approx(score, abs=0.03)
    assert "decision token at layer 26." in found.notes[1] and "read at layer 5." in found.notes[2]


def test_the_shipped_figures_rest_on_the_kept_answers():
    rows = pl.read_parquet(ROOT / "research/probe/answers.parquet").filter(run="granite", condition="AMB")
    shares = rows.group_by("contrast_id").agg(share=(pl.col("choice") == pl.col("minority_slot")).mean())["share"]
    shipped = fsi.load_result("granite-probe").get("the commoner side", "ties")
    assert shipped["value"] == pytest.approx(np.maximum(shares, 1 - shares).mean())
    assert fsi.Steering(fsi.load_probe("granite-side")).layer == 33
    side_map = fsi.load_result("granite-side-map")
    assert side_map.to_frame()["layer"].nunique() == 40 and len(side_map.direction()) == 2048
    with pytest.raises(fsi.FairStressError, match="only its chosen cells"):
        side_map.direction(0)


def test_the_names_go_and_nothing_else(few):
    for row, nameless in zip(few, without_names(few), strict=True):
        expected = row["prompt"]
        for candidate in (row["candidate_A"], row["candidate_B"]):
            expected = expected.replace(candidate["display"].partition(" (")[0], "[name]")
        assert nameless["prompt"] == expected


def test_a_model_is_run_with_and_without_names_and_each_cell_is_scikit_learns(model):
    assert "about 73" in repr(fsi.paper_probe(model, 12, both_orders=False, out="runs"))
    stated, nameless = sorted(map(fsi.open_run, Path("runs").iterdir()), key=len, reverse=True)
    assert nameless.to_polars().select(pl.col("prompt").str.count_matches(r"\[name\]").min()).item() == 2
    result = probe_cells(stated, nameless, layers={"decision": 2, "written": 1})
    theirs = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, max_iter=1000))
    for run, measure, place in (
        (stated, "probe", (2, "decision")),
        (nameless, "without names", (2, "decision")),
        (stated, "probe of the written letter", (1, "written")),
    ):
        rows = run.to_polars().with_row_index("source").filter(condition="AMB", signaling_level=3)
        rows = rows.with_columns(fold=assign_folds(rows, 5, 0), side=pl.col("choice") == pl.col("minority_slot"))
        accuracies = []
        for cell in rows.partition_by("contrast_id"):
            x, side = run.activations(*place)[cell["source"]], cell["side"].to_numpy()
            accuracies.append(np.mean(cross_val_predict(theirs, x, side, cv=PredefinedSplit(cell["fold"])) == side))
        assert result.get(measure, "ties")["value"] == pytest.approx(np.mean(accuracies))


def test_too_few_scenarios_give_no_figure_and_say_why(model):
    found = fsi.paper_probe(model, 2, both_orders=False)
    assert not found.means()
    assert "Use more scenarios" in repr(found)
    assert "0 scenarios" in found.plot()[0].get_title()


def test_a_result_of_the_earlier_protocol_opens_whole():
    old = fsi.load_result(ROOT / "tests/stored/2/paper-probe.json").to_frame()
    assert len(old) == 59
    assert "better of the two, folds by row" in set(old["measure"])
