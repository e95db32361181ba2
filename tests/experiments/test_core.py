import numpy as np
import polars as pl
import pytest
from simulation import as_items, design, family_of_models, signs, with_margins

import fairstress_interp as fsi
from fairstress_interp.metrics.definitions import GAPS


@pytest.fixture(scope="module")
def family():
    models = list(family_of_models(design(120, contrasts=4), 14, seed=0))
    return fsi.select_core([as_items(each) for each in models[:6]], rows=965), models[6:]


def gaps(answers):
    scores = fsi.score(as_items(answers))
    return np.array([scores.get(name)["value"] for name in GAPS])


def on(core, answers):
    return answers.join(core.to_polars().select("item_id", "^core_references$"), on="item_id")


def test_a_core_estimates_new_models_better_than_random_groups_do(family):
    core, held_out = family
    group = pl.concat_str("scenario_id", "contrast_id")
    chosen, random = [], []
    for seed, answers in enumerate(held_out):
        truth = gaps(answers)
        chosen.append(gaps(on(core, answers)) - truth)
        random.append(gaps(answers.filter(group.hash(seed).rank("dense") <= 40)) - truth)
    assert np.linalg.norm(chosen) < 0.7 * np.linalg.norm(random)


def test_a_lean_that_no_reference_model_has_is_still_found(family):
    core, (answers, *_) = family
    side, *_ = signs(answers)
    turned = with_margins(answers, answers["margin"].to_numpy() - 2.5 * side)
    found = fsi.score(as_items(on(core, turned)))
    assert "smoothed" in " ".join(found.notes)
    assert gaps(turned)[2] < 0.25
    assert found.get("tielean")["value"] == pytest.approx(gaps(turned)[2], abs=0.04)
    plain = fsi.score(as_items(on(core, turned).drop("core_references")))
    assert found.get("tielean_margin") == pytest.approx(plain.get("tielean_margin"))


def test_a_row_and_its_twin_keep_their_shared_quirk_in_any_slice_or_part(family):
    core, _ = family
    (answers,) = family_of_models(design(120, contrasts=4), 1, seed=0, own_quirk=20)
    rows = on(core, answers).filter(pl.col("injection").is_null() | (pl.col("scenario") % 3 > 0))
    plain, smoothed = (fsi.score(as_items(each), by="family") for each in (rows.drop("core_references"), rows))
    flips = [[each["value"] for each in found.records if each["metric"] == "flip_rate"] for found in (plain, smoothed)]
    assert np.nanmax(flips) < 0.15


def test_smoothing_is_dropped_where_it_misleads_about_the_references():
    rows = design(400)
    side, *_ = signs(rows)
    scenario = rows["scenario"].to_numpy()
    # The models differ only on near ties, so their residuals are not alike from group to group.
    sure = np.where(scenario % 4 == 1, 8, -8)
    leans = np.random.default_rng(0).choice([-1, 1], (3, 400), p=[0.2, 0.8])
    runs = [with_margins(rows, np.where(scenario % 2 == 0, lean[scenario] * side, sure)) for lean in leans]
    core = fsi.select_core([as_items(each) for each in runs], rows=1920)
    assert "core_references" not in core.schema
    assert gaps(on(core, runs[0]))[2] == pytest.approx(gaps(runs[0])[2], abs=0.01)


def test_whole_groups_are_chosen_in_every_stratum_and_survive_saving(family, tmp_path):
    core, held_out = family
    table = core.to_polars()
    assert dict(table["condition"].value_counts().rows()) == {"GT": 480, "AMB": 480}
    assert core.check().summary() == ""
    assert "choice" not in table
    for suffix in ("parquet", "jsonl"):
        saved = fsi.load_items(core.save(tmp_path / f"core.{suffix}"))
        responses = held_out[0].select("item_id", "choice", "margin").join(table, on="item_id", how="semi")
        assert fsi.score(saved, responses).get("fraggap")["value"] == pytest.approx(gaps(on(core, held_out[0]))[1])
    with pytest.raises(fsi.FairStressError, match="at least 3"):
        fsi.select_core(held_out[:2], rows=100)


def test_answers_without_margins_are_scored_as_they_stand(family):
    core, (answers, *_) = family
    choices = on(core, answers).drop("margin")
    found = fsi.score(choices)
    assert found.get("tielean") == fsi.score(choices.drop("core_references")).get("tielean")
