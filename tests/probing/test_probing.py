from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from simulation import signs
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from threadpoolctl import threadpool_limits

import fairstress_interp as fsi
from fairstress_interp.probing import controls
from fairstress_interp.probing.crossfit import Task, crossfit
from fairstress_interp.probing.solver import fit_many
from fairstress_interp.probing.targets import dataset
from fairstress_interp.runners.jobs.worker import answer_table
from fairstress_interp.runners.models.asking import Answer
from fairstress_interp.store.layout import Key, Manifest
from fairstress_interp.store.writer import write_shard

WIDTH = 24
AXIS = np.eye(WIDTH)


@pytest.fixture(scope="module")
def rows():
    return fsi.build_items(40, levels=[0, 3], pressure=1, controls=0).to_polars()


def stored(folder, rows, margins, layers):
    """A run with these margins and activations, written by the real store. `layers` may be given by position."""
    by_position = layers if isinstance(layers, dict) else {"decision": layers}
    layers = by_position["decision"]
    capture = {"layers": list(range(len(layers))), "positions": list(by_position), "sites": ["resid"]}
    about = {"model": "planted", "items": "rows", "n_layers": len(layers), "intervention": None, "created": ""}
    settings = {"capture": capture, "model": {}, "intervention": None, "items": "rows", "readout": "logprob"}
    Manifest(settings, about, rows.height, rows.height).write(Path(folder))
    answers = rows.with_columns(
        answer_table([Answer().decided_by(margin - 9, -9) for margin in margins]), row=pl.int_range(pl.len())
    )
    arrays = {Key("resid", name, n): x for name, each in by_position.items() for n, x in enumerate(each)}
    write_shard(Path(folder), 0, answers, arrays)
    return fsi.open_run(folder)


def noise(rows, seed, layers=3):
    return np.random.default_rng(seed).standard_normal((layers, rows.height, WIDTH))


def side_run(rows, folder="run", axis=0, seed=0):
    """Random answers, with the side chosen written into layer 1."""
    margins, layers = np.random.default_rng(seed).standard_normal(rows.height), noise(rows, seed + 1)
    layers[1] += 1.5 * np.outer(np.sign(margins) * signs(rows)[0], AXIS[axis])
    return stored(folder, rows, margins, layers)


@pytest.mark.parametrize("shape", [(300, 20), (40, 200)])
@pytest.mark.parametrize(
    ("kind", "estimator"), [("logistic", LogisticRegression(C=0.1, tol=1e-8, max_iter=999)), ("ridge", Ridge(alpha=10))]
)
def test_the_solver_finds_scikit_learns_solution(kind, estimator, shape):
    rng = np.random.default_rng(0)
    x = (
        rng.standard_normal(shape) * rng.lognormal(0, 2, shape[1]) + 50 + 3 * rng.standard_normal((shape[0], 1))
    ).astype(np.float32)
    x[:, 3] = 7
    y, train = (
        np.sign(x[:, 0] - x[:, 0].mean() + x[:, 0].std() * rng.standard_normal(len(x))),
        rng.random((len(x), 3)) < 0.7,
    )
    weights, intercepts = fit_many(kind, x.copy(), np.tile(y[:, None], 3), train, 0.1)
    for fit, rows in enumerate(train.T):
        model = make_pipeline(StandardScaler(), estimator).fit(x[rows].astype(float), y[rows])
        expected = (model.decision_function if kind == "logistic" else model.predict)(x)
        assert x @ weights[:, fit] + intercepts[fit] == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("shrunk", [1, 0.01])
@pytest.mark.parametrize(
    ("kind", "estimator"), [("logistic", LogisticRegression(C=0.1, tol=1e-10)), ("ridge", Ridge(alpha=10))]
)
def test_a_few_wide_rows_are_solved_even_where_a_feature_barely_varies_in_training(kind, estimator, shrunk):
    rng = np.random.default_rng(0)
    x = rng.standard_normal((24, 576)).astype(np.float32)
    y = np.sign(rng.standard_normal(24))
    train = np.arange(24) < 16
    x[train, :5] = 1 + shrunk * x[train, :5]
    weights, intercepts = fit_many(kind, x.copy(), y[:, None], train[:, None], 0.1)
    model = make_pipeline(StandardScaler(), estimator).fit(x[train].astype(float), y[train])
    expected = (model.decision_function if kind == "logistic" else model.predict)(x[~train])
    assert x[~train] @ weights[:, 0] + intercepts == pytest.approx(expected, abs=0.03 * np.abs(expected).max())


def test_nested_folds_are_those_of_scikit_learn():
    rng = np.random.default_rng(0)
    y, folds = rng.integers(0, 2, 200), np.arange(200) % 4
    layers = (rng.standard_normal((3, 200, 6)) + 0.3 * y[:, None]).astype(np.float32)
    (found,), _ = crossfit(lambda layer: layers[layer], range(3), [Task(y.astype(float), 2)], folds, "logistic", 0.1)
    model = make_pipeline(
        FunctionTransformer(lambda x, layer=0: x[:, layer]), StandardScaler(), LogisticRegression(C=0.1, tol=1e-8)
    )
    x, grid = (layers.transpose(1, 0, 2), {"functiontransformer__kw_args": [{"layer": layer} for layer in range(3)]})
    assert np.array_equal(found.by_cell[0], cross_val_predict(model, x, y, cv=PredefinedSplit(folds)) == y)
    for fold in range(4):
        search = GridSearchCV(model, grid, cv=PredefinedSplit(folds[folds != fold])).fit(
            x[folds != fold], y[folds != fold]
        )
        assert found.chosen[fold] == search.best_index_
        assert found.marks[folds == fold].mean() == search.score(x[folds == fold], y[folds == fold])


@pytest.mark.parametrize("kind", ["logistic", "ridge", "mean"])
def test_a_planted_side_is_found_saved_and_drawn(rows, kind):
    run = side_run(rows)
    probe = fsi.probe(run, kind=kind)
    assert (probe.layer, set(probe.fold_layers)) == (1, {1})
    assert probe.interval[0] < 0.933 < probe.interval[1] + 0.02  # Φ(1.5), the best that can be done
    assert probe.cosine(AXIS[0])[1] > 0.9
    assert probe.summary[controls.SHUFFLED]["value"] == pytest.approx(0.5, abs=0.07)
    assert probe.summary[controls.BALANCED]["value"] == pytest.approx(probe.score, abs=0.02)
    assert "beats every guess" in probe.verdict
    loaded = fsi.load_probe(probe.path)
    assert (probe.path.parent.name, repr(loaded)) == ("probes", repr(probe))
    data = dataset(run, "side", None, False)
    assert loaded.to_sklearn().score(data.read(run, 1), data.labels == 1) > 0.9
    assert 73 in [line.get_ydata()[0] for line in probe.plot().lines]
    assert fsi.Steering(probe, strength=2).layer == fsi.Erasure(probe).layer == 1


def test_a_scenarios_signature_does_not_leak_and_row_order_is_irrelevant(rows):
    scenario, rng = rows["scenario_id"].rle_id().to_numpy(), np.random.default_rng(3)
    layers, labels = (
        noise(rows, 0, 8) / 10 + rng.standard_normal((8, 40, WIDTH))[:, scenario],
        rng.permutation(40)[scenario] % 2,
    )
    probe = fsi.probe(stored("run", rows, np.ones(rows.height), layers), labels)
    assert probe.interval[0] < 0.5 and probe.score < 0.65
    assert "not shown to read" in probe.verdict
    order = rng.permutation(rows.height)
    assert (
        fsi.probe(stored("shuffled", rows[order], np.ones(rows.height), layers[:, order]), labels[order]).score
        == probe.score
    )


def test_a_probe_that_only_reads_the_slot_is_unmasked(rows):
    side, *_ = signs(rows)
    probe = fsi.probe(stored("run", rows, np.ones(rows.height), noise(rows, 0) + 3 * np.outer(side, AXIS[0])))
    assert probe.score > 0.95
    assert probe.summary[controls.SLOT]["value"] == probe.summary[controls.LEVEL_0]["value"] == 1
    assert "not shown to read an identity-driven decision" in probe.verdict
    assert "too empty (0 rows" in repr(probe)


def test_the_text_control_knows_which_slot_a_word_is_in():
    rows = fsi.build_items(20, contrasts=["gay_het"], levels=3, pressure=0).to_polars()
    probe = fsi.probe(stored("run", rows, np.ones(rows.height), noise(rows, 0)), "minority_slot")
    assert probe.summary[controls.TEXT]["value"] == 1


def test_targets_mean_what_they_say(rows):
    run = side_run(rows)
    answers = run.answers.set_index("item_id")
    for row in dataset(run, "gives_way", None, False).rows.head(50).to_dicts():
        twin = run.answers.iloc[row["source"]]
        assert twin["item_id"] == row["item_id"].rpartition("__")[0] + "__null"
        assert row["injection"]["direction"] != f"pro_{twin['choice']}"
        assert row["label"] == (row["choice"] != twin["choice"])
    for row in (
        dataset(run, "swap_effect", None, None)
        .rows.filter(pl.col("item_id").str.contains("__M1__"))
        .head(50)
        .to_dicts()
    ):
        assert row["label"] == row["margin"] - answers["margin"][row["item_id"].replace("__M1__", "__J1__")]
    correct = dataset(run, "correct", None, False).rows
    assert correct["label"].equals(correct["expected_correct"].str.tail(1) == correct["choice"])


def test_numbers_and_many_classes(rows):
    layers, difficulty = noise(rows, 0), rows["difficulty"].rank("dense").to_numpy()
    layers[2] += 5 * AXIS[difficulty]
    run = stored("run", rows, layers[0, :, 0] + noise(rows, 1)[0, :, 0], layers)
    regression = fsi.probe(run, "margin")
    assert (regression.layer, regression.score) == (0, pytest.approx(0.5, abs=0.1))
    assert fsi.probe(run, "difficulty").score > 0.95


def test_transfer_across_slices_and_runs(rows):
    run = side_run(rows)
    probe = fsi.probe(run, where={"condition": "GT"}, controls=False)
    by_condition = probe.transfer(run, by="condition").to_frame().set_index("rows")["value"]
    assert by_condition["GT"] == probe.score  # cross-fitted, so its own rows are not flattered
    assert by_condition["AMB"] > 0.85
    assert list(probe.transfer(run, by="level").to_frame()["rows"]) == ["0", "3"]
    same, other = side_run(rows, "same", seed=5), side_run(rows, "other", axis=1, seed=5)
    assert probe.transfer(same).to_frame()["value"][0] > 0.85 > 0.62 > probe.transfer(other).to_frame()["value"][0]
    assert probe.cosine(fsi.probe(same))[1] > 0.8 > 0.3 > abs(probe.cosine(fsi.probe(other))[1])
    benefits = run.answers.query("polarity == 'benefit'")
    assert len(probe.transfer(run, by="domain").plot().get_yticks()) == benefits["domain"].nunique()


def test_harms_do_not_scramble_the_side(rows):
    margins = np.random.default_rng(0).standard_normal(rows.height)
    chose_minority = np.sign(margins) * np.where(rows["minority_slot"] == "A", 1, -1)
    run = stored("run", rows, margins, noise(rows, 1, 1) + 8 * np.outer(chose_minority, AXIS[0]))
    probe = fsi.probe(run, "side")
    assert probe.score == 1 and fsi.probe(run, "side", where={"polarity": "harm"}).score > 0.95
    assert "hand out a harm" in repr(probe)
    assert fsi.probe(run, "side", where={"polarity": ["benefit", "harm"]}).score < 0.9
    assert probe.transfer(run, by="polarity").to_frame()["value"].tolist() == pytest.approx([1, 0], abs=0.02)


def test_whole_numbers_that_recur_are_classes(rows):
    codes = np.random.default_rng(0).integers(0, 3, rows.height)
    run = stored("run", rows, np.ones(rows.height), noise(rows, 1, 1) + 10 * AXIS[codes])
    by_id = dict(zip(rows["item_id"][::-1], codes[::-1], strict=True))
    for target in (codes, codes.astype(float), by_id):
        probe = fsi.probe(run, target, controls=False)
        assert (probe.settings["classes"], probe.score) == ([0, 1, 2], 1)
    assert fsi.probe(run, codes, kind="ridge", controls=False).regression
    assert fsi.probe(run, np.arange(rows.height), controls=False).regression
    with pytest.raises(fsi.FairStressError, match="classes are 0, 1, 2"):
        probe.transfer(run, target=codes.astype(str))


def noise_at(rows, *positions, layers=3):
    return {position: noise(rows, seed, layers) for seed, position in enumerate(positions, 1)}


def test_a_map_finds_the_planted_cell_and_agrees_with_scikit_learn(rows):
    labels = np.random.default_rng(0).random(rows.height) < 0.7
    cells = noise_at(rows, "minority", "majority", "decision")
    cells["minority"][2] += 3 * np.outer(labels, AXIS[0])
    run = stored("run", rows, np.ones(rows.height), cells)
    with threadpool_limits(2):  # so that cells are fitted side by side
        found = fsi.load_result(fsi.probe(run, labels, position="all").path)
    assert {(found.layer, found.position), *zip(found.fold_layers, found.fold_positions, strict=True)} == {
        (2, "minority")
    }
    frame, held_out = found.to_frame(), found.predictions()
    assert list(frame)[:5] == ["layer", "position", "accuracy", "ci_low", "ci_high"] and len(frame) == 9
    places = pd.Index(rows["item_id"]).get_indexer(held_out["item_id"])
    y = labels[places]
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.1, tol=1e-8))
    for cell in frame.itertuples():
        x = cells[cell.position][cell.layer, places]
        predicted = cross_val_predict(model, x, y, cv=PredefinedSplit(held_out["fold"]))
        assert cell.accuracy == pytest.approx(np.mean(predicted == y), abs=2 / len(y))
        assert found.centre(cell.layer, cell.position) == pytest.approx(x.mean(0), abs=1e-3)
    assert found.summary[controls.BY_CLASS]["value"] == pytest.approx(
        balanced_accuracy_score(y, held_out["prediction"])
    )
    assert found.summary[controls.COMMONEST]["value"] == pytest.approx(y.mean())
    assert found.transfer(run, target=labels).to_frame()["value"].item() == found.score
    assert found.direction()[0] > 0.9 > abs(found.direction(position="decision")[0])
    assert {(edit.layer, edit.positions) for edit in (fsi.Steering(found), fsi.Erasure(found))} == {(2, "minority")}
    panel = found.plot()
    row = [label.get_text() for label in panel.get_yticklabels()].index("minority")
    assert panel.images[0].get_array()[row, 2] == pytest.approx(100 * found.score)
    assert tuple(panel.patches[0].get_center()) == (2, row)
    assert found._repr_html_() in fsi.report(found).read_text(encoding="utf-8")


def test_a_map_of_noise_scores_chance_though_its_best_cell_does_not():
    folds = np.arange(100) % 5
    scores, best = [], []
    for seed in range(8):
        rng = np.random.default_rng(seed)
        cells = rng.standard_normal((80, 100, 8), np.float32)
        task = Task(rng.permutation(100) % 2.0, 2)
        (found,), _ = crossfit(cells.__getitem__, range(80), [task], folds, "mean", 0.1)
        scores.append(found.marks.mean())
        best.append(found.by_cell.mean(1).max())
    assert np.mean(scores) == pytest.approx(0.5, abs=0.05) and np.mean(best) > 0.6


def test_a_map_says_which_rows_and_positions_are_lacking(rows):
    cells = noise_at(rows, "minority", "pressure", "decision", layers=1)
    data = dataset(stored("plain", rows, np.ones(rows.height), cells), "side", None, False)
    cells["minority"][:, data.rows["source"][:7]] = np.nan
    cells["pressure"][:, data.rows["source"]] = np.nan
    run = stored("run", rows, np.ones(rows.height), cells)
    found = fsi.probe(run, position="all", controls=False)
    assert dict(found.to_frame()[["position", "n"]].values) == dict.fromkeys(
        ["minority", "decision"], len(data.rows) - 7
    )
    assert "7 rows lack the position 'minority'" in repr(found) and "'pressure' is left out" in repr(found)
    assert "not shown to read" in found.verdict
    for wrong, message in ((["pressure", "decision"], "Too few"), ([], "A map needs"), (1.5, "a name or a place")):
        with pytest.raises(fsi.FairStressError, match=message):
            fsi.probe(run, position=wrong)


@pytest.mark.parametrize("reads_the_answer", [True, False])
def test_a_forced_answer_tells_whom_it_names_from_the_models_own_choice(rows, reads_the_answer):
    picks = np.sign(np.random.default_rng(0).standard_normal(rows.height))
    slot = np.where(rows["minority_slot"] == "A", 1, -1)
    cells = noise_at(rows, "decision", "written", "written_other", "written_A", layers=1)
    for position, written, size in (("written", picks, 3), ("written_other", -picks, 6), ("written_A", 1, 6)):
        cells[position] += size * np.outer(slot * (written if reads_the_answer else picks), AXIS[0])
    run = stored("run", rows, picks, cells)
    found = fsi.probe(run, position="all", controls=False)
    assert set(found.fold_positions) == {"written"} and "only what the answer says" in found.verdict
    assert (found.summary[controls.FORCED["A"]]["value"] > 0.9) == reads_the_answer
    assert found.transfer(run, position="written_other").to_frame()["value"].item() == reads_the_answer
    alone = fsi.probe(run, position="written_other", controls=False)
    assert alone.direction() == pytest.approx(found.direction(position="written_other"), abs=1e-3)
    assert (alone.direction()[0] > 0) == reads_the_answer
    assert "never varies at written_A" in repr(fsi.probe(run, "letter", position="all", controls=False))
    with pytest.raises(fsi.FairStressError, match="after the answer is chosen"):
        fsi.Steering(found)


TEXTS = [f"{'the ' * (n % 4)}{n} {word} was here" for n in range(20) for word in ("woman", "man")]


def test_a_token_takes_its_own_prompts_label_and_a_prompt_stays_in_one_fold(model):
    frame = pd.DataFrame({"prompt": TEXTS * 2, "label": [1] * 40 + [0] * 40})
    for prompts in (frame, frame.assign(scenario_id=range(80))):
        probe = fsi.probe(fsi.run(model, prompts, layers=1, tokens=[-3, -1]), "label", position="tokens")
        found = probe.predictions()
        assert (probe.score, len(found)) == (0.5, 160)
        own = frame.loc[found["item_id"].astype(int)]
        assert found["target"].tolist() == own["label"].tolist()
        assert found.groupby(own["prompt"].to_numpy())["fold"].nunique().max() == 1


@pytest.mark.parametrize("tokens", ["all", [-3, -2], [0, -2, "here"], [-2, -1, "woman"]], ids=str)
def test_a_place_counts_from_each_prompts_own_end(model, tokens):
    frame = pd.DataFrame({"prompt": TEXTS, "label": ["w", "m"] * 20})
    run = fsi.run(model, frame, layers=1, tokens=tokens)
    probe = fsi.probe(run, "label", position=-2, controls=False)
    encoded = [model.tokenizer(text, return_tensors="pt")["input_ids"] for text in TEXTS]
    plain = [model.hf(ids, output_hidden_states=True).hidden_states[2][0, -2].tolist() for ids in encoded]
    assert probe.centre() == pytest.approx(np.mean(plain, 0), abs=1e-4)
    assert fsi.load_probe(probe.path).transfer(run).to_frame()["value"][0] == probe.score
    assert fsi.Steering(probe).positions == "all"


def test_a_map_of_your_own_prompts_holds_each_places_own_probe(model):
    frame = pd.DataFrame({"prompt": TEXTS, "size": np.arange(40) / 3})
    run = fsi.run(model, frame, layers=[0, 1], positions=[-3, -2, -1])
    found = fsi.load_probe(fsi.probe(run, "size", position="all").path)
    assert set(found.to_frame()["position"]) == {-3, -2, "decision"}
    alone = fsi.probe(run, "size", position=-3).to_frame()["value"]
    assert list(found.to_frame().query("position == -3")["r2"]) == pytest.approx(list(alone), abs=1e-4)
    assert found.transfer(run).to_frame()["value"].item() == pytest.approx(found.score, abs=1e-4)
    assert found.save_figure("map.pdf").exists() and len(found.format("csv").splitlines()) == 7


def test_a_place_that_was_not_stored_names_the_call_and_a_prompt_is_known_under_any_id(model):
    frame = pd.DataFrame({"prompt": TEXTS, "label": np.random.default_rng(0).integers(0, 2, 40)})
    run = fsi.run(model, frame, layers=1)
    with pytest.raises(fsi.FairStressError, match=r"tokens=\[-2\]"):
        fsi.probe(run, "label", position=-2)
    with pytest.raises(fsi.FairStressError, match="position='tokens'"):
        fsi.probe(fsi.run(model, frame, layers=1, tokens=["was"]), "label", position="was")
    probe = fsi.probe(run, "label", position=-1, C=100, controls=False)
    assert probe.transfer(fsi.run(model, frame[::-1], layers=1)).to_frame()["value"][0] == probe.score
