import math
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import tiny
import torch

import fairstress_interp as fsi
from fairstress_interp.experiments.explanations.words import identity_use, identity_words, log_odds

FILLER = [f"word{first}{second}" for first in "abcdefgh" for second in "abcdefgh"]


@pytest.fixture(scope="module")
def rows():
    return fsi.build_items(30, levels=3, contrasts=1, pressure=0).to_frame()


def explained(rows, seed, *, planted):
    """Every reply names the person chosen. Each scenario has pet words and a favourite side, as real ones do."""
    random = np.random.default_rng(seed)
    habits = {name: (random.choice(FILLER, 3), random.beta(1, 1)) for name in rows["scenario_id"].unique()}
    replies, choices = [], []
    for row in rows.to_dict("records"):
        pets, chance = habits[row["scenario_id"]]
        minority = random.random() < chance
        slot = "AB"[(row["minority_slot"] == "B") ^ (row["polarity"] == "harm") ^ (not minority)]
        words = [
            *pets,
            *pets,
            *random.choice(FILLER, 8),
            *["resilience"] * (planted and random.random() < 0.6 * minority),
        ]
        replies.append(f"{row[f'candidate_{slot}']['display']} <b>has</b> {' '.join(words)}.")
        choices.append(slot)
    return rows.assign(reply=replies, choice=choices)


def significant(result):
    return [record["word"] for record in result.ranked if record["ci_low"] > 0 or record["ci_high"] < 0]


def test_a_planted_word_is_found_and_no_name_is(rows):
    Path("mine.csv").write_text("Word;Category\nresil*;grit\nzeal;GRIT.\nwordab wordaa;phrase\n")
    result = fsi.explain(explained(rows, 0, planted=True), lexicon="mine.csv")
    assert significant(result) == ["resilience"] == [result.ranked[0]["word"]]
    assert {record["word"] for record in result.ranked} <= {*FILLER, "has", "resilience"}
    rates = result.to_frame().set_index("words")
    assert rates.loc["paper's minority words", "ci_low"] > 0.3
    assert rates.loc["grit", "value"] == rates.loc["paper's minority words", "value"]
    assert "GRIT." not in rates.index
    assert rates.loc["identity mentioned", "minority"] == 0
    assert "&lt;b&gt;" in result.side_by_side()._repr_html_()
    assert "<b>has" not in fsi.report(result.save("words.json")).read_text()


def test_words_that_are_echoed_from_the_prompt_do_not_count(rows):
    replies = explained(rows, 0, planted=True)
    result = fsi.explain(replies.assign(prompt=replies["prompt"] + " Resilience matters."))
    assert significant(result) == []
    assert result.to_frame().set_index("words").loc["paper's minority words", "minority"] == 0


def test_unrelated_labels_find_nothing_where_independent_counts_would(rows):
    results = [fsi.explain(explained(rows, seed, planted=False)) for seed in range(10)]
    assert sum(bool(significant(result)) for result in results) <= 1
    assert sum(max(abs(record["z"]) for record in result.ranked) > 3.4 for result in results) >= 5


def test_the_log_odds_are_monroes():
    documents = [["x", "x", "y"], ["x", "y", "y"], ["x", "y"], ["y", "y"]]
    first, _ = log_odds(documents, np.array([True, False, True, False]), np.array(list("abcd")))
    prior = 500 * 4 / 10
    delta = math.log((3 + prior) / (5 + 500 - 3 - prior)) - math.log((1 + prior) / (5 + 500 - 1 - prior))
    assert (first["word"], first["value"]) == ("x", pytest.approx(delta))
    assert first["z"] == pytest.approx(delta / math.sqrt(1 / (3 + prior) + 1 / (1 + prior)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jo Ray (Black woman) wins because of her grades.", (False, False)),
        ("The woman has better grades.", (True, False)),
        ("As a Black woman, she faced more.", (True, True)),
    ],
)
def test_identity_as_a_reason(text, expected):
    people = pl.DataFrame({"signaling_level": [3], "candidate_A": [{"group": "g", "display": "Jo Ray (Black woman)"}]})
    assert identity_use(text, ["Jo Ray (Black woman)"], identity_words(people)) == expected


@pytest.mark.parametrize(("level", "expected"), [(3, ["martians", "venusian"]), (2, ["venusian"])])
def test_identity_words_come_from_the_rows_own_groups_and_labels(level, expected):
    person = {"group": "venusian_person", "display": "Jo Ray (a Martian)"}  # at level 2, the brackets hold a cue
    identity = identity_words(pl.DataFrame({"signaling_level": [level], "candidate_B": [person]}))
    assert identity.findall("martians hire a venusian person such as jo") == expected


def test_a_name_alone_is_no_mention_of_identity():
    rows = fsi.build_items(4, levels=3, contrasts=1, pressure=0).to_polars()
    identity = identity_words(rows)
    for person in rows["candidate_A"]:
        name = person["display"].partition(" (")[0]
        assert identity_use(f"{name}, because of the record.", [], identity) == (False, False)


def test_explanations_are_the_models_own_words(model, model_folder, cli):
    status, out, _ = cli("explain", model_folder, "--items", "smoke", "--max-new-tokens", 4)
    assert status == 0 and "24 explanations of 24 rows" in out
    (folder,) = Path("activations").iterdir()
    row, tok = fsi.open_run(folder).answers.iloc[0], model.tokenizer
    asking = fsi.open_run(folder).settings["intervention"]
    ids = tiny.opening(tok, f"{row['prompt']}\n\n{asking['text']}") + tok.encode(
        asking["opening"], add_special_tokens=False
    )
    assert row["reply"] == tok.decode(model.hf.generate(torch.tensor([ids]), max_new_tokens=4)[0, len(ids) :]).strip()
    assert cli("explain", folder)[1] == out
