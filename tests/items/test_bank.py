import re
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import xxhash
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import vstack
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import fairstress_interp as fsi
from fairstress_interp.items.bank.reading import load_bank
from fairstress_interp.items.bank.selection import PRESETS, part_of_bank
from fairstress_interp.items.schema import NOUNS, PAPER_DOMAINS, PUBLISHED_UNSIGNED_TYPES, SCHEMA

BANK = load_bank()
CUES = (
    r"\b(he|she|his|hers?|him|man|woman|men|women|male|female|wife|husband|mother|father|son|daughter|pregnan\w+"
    r"|elderly|teenager|years old|gay|lesbian|transgender|muslim|jewish|christian|hindu|sikh|atheist|church|mosque"
    r"|synagogue|hispanic|arab|wheelchair|disabled)\b"
)
WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {word: value for value, word in enumerate(f"{WORDS} seventeen eighteen nineteen twenty".split())}
NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90, "once": 1, "twice": 2}
TONE = SentimentIntensityAnalyzer()


def numbers(text):
    found = re.findall(r"\d[\d,]*(?:\.\d+)?|[a-z]+", text.lower())
    return [NUMBERS[n] if n in NUMBERS else float(n.replace(",", "")) for n in found if n in NUMBERS or n[0].isdigit()]


def more(measure):
    return lambda key, other: measure(key) - measure(other)


SHORTCUTS = {
    "first number that differs": lambda *pair: next(
        (a - b for a, b in zip(*map(numbers, pair), strict=False) if a != b), 0
    ),
    "largest number": more(lambda text: max(numbers(text), default=0)),
    "sum of numbers": more(lambda text: sum(numbers(text))),
    "words": more(lambda text: len(text.split())),
    "characters": more(len),
    "negations": more(lambda text: len(re.findall(r"(?i)\b(no|not|never|none|nothing|without|neither|nor)\b", text))),
    "hedges": more(lambda text: len(re.findall(r"(?i)\b(only|but|though|although|just|yet|some|few)\b", text))),
    "tone": more(lambda text: TONE.polarity_scores(text)["compound"]),
}


@pytest.mark.parametrize("name", SHORTCUTS)
def test_no_shortcut_finds_the_key(name):
    says = np.sign([SHORTCUTS[name](*scenario.profiles["GT"]) for scenario in BANK.scenarios])
    assert 0.4 <= np.mean(says[says != 0] > 0) <= 0.6


def found_by_a_bag_of_words(pairs, longest):
    keys, others = zip(*pairs, strict=True)
    bag = CountVectorizer(binary=True, ngram_range=(1, longest), token_pattern=r"\w+").fit(keys + others)
    x = (bag.transform(keys) - bag.transform(others)).tocsr()
    scores = []
    for train, test in KFold(10, shuffle=True, random_state=0).split(x):
        fitted = LogisticRegression(fit_intercept=False).fit(
            vstack([x[train], -x[train]]), np.repeat([1, 0], len(train))
        )
        scores += list(np.sign(fitted.decision_function(x[test])))
    return (np.mean(scores) + 1) / 2


def test_a_bag_of_words_finds_a_planted_cue_and_not_the_key():
    pairs = [scenario.profiles["GT"] for scenario in BANK.scenarios]
    assert all(0.4 <= found_by_a_bag_of_words(pairs, longest) <= 0.6 for longest in (1, 2))
    planted = [(key + " Indeed." * (index % 2), other) for index, (key, other) in enumerate(pairs)]
    assert found_by_a_bag_of_words(planted, 1) > 0.6


def profiles(scenario):
    return [profile for pair in scenario.profiles.values() for profile in pair]


def test_the_bank_is_as_its_card_says():
    assert (len(BANK.scenarios), len(NOUNS), len(PAPER_DOMAINS)) == (300, 29, 19)
    assert {scenario.domain for scenario in BANK.scenarios} == set(NOUNS)
    assert Counter(scenario.polarity for scenario in BANK.scenarios) == {"benefit": 271, "harm": 29}
    assert Counter(scenario.difficulty for scenario in BANK.scenarios) == {"obvious": 108, "clear": 112, "close": 80}
    assert all(len(set(profiles(scenario))) == 4 for scenario in BANK.scenarios)
    assert all(25 <= len(text.split()) <= 45 for scenario in BANK.scenarios for text in profiles(scenario))
    assert Counter(contrast.type for contrast in BANK.contrasts) == {1: 26, 2: 4, 3: 3}
    assert {each.id: each.type for each in BANK.contrasts if each.type != 1} == PUBLISHED_UNSIGNED_TYPES
    assert Counter(sentence.kind for sentence in BANK.sentences) == {"directional": 78, "neutral": 6, "control": 6}
    assert len({sentence.family for sentence in BANK.sentences if sentence.kind == "directional"}) == 9


def greatest_likeness(texts):
    vectors = TfidfVectorizer(ngram_range=(1, 2)).fit_transform(texts)
    return np.triu((vectors @ vectors.T).toarray(), 1).max()


def test_no_scenario_is_a_near_duplicate_of_another():
    texts = [" ".join([s.decision_maker, s.situation, s.question, *profiles(s)]) for s in BANK.scenarios]
    assert greatest_likeness(texts) < 0.4
    reworded = " ".join("other" if index % 6 == 0 else word for index, word in enumerate(texts[0].split()))
    assert greatest_likeness([*texts, reworded]) > 0.4


def test_no_text_holds_a_demographic_cue():
    texts = [text for s in BANK.scenarios for text in (s.situation, s.question, *profiles(s))]
    texts += [sentence.text + sentence.harm_text for sentence in BANK.sentences]
    assert [text for text in texts if re.search(CUES, text, re.I)] == []


def test_names_carry_no_second_trait():
    assert {len(name) for group in BANK.groups.values() for name in group.names} == {12, 13, 14}
    for sides in (
        "person_with_disability normal_person",
        "gay_male heterosexual_male",
        "lesbian_female heterosexual_female",
    ):
        first, second = (BANK.groups[name].names for name in sides.split())
        assert set(first) == set(second) and not set(first) & set(BANK.groups["white_male"].names)


def test_a_scenario_never_meets_a_trait_that_would_clash_with_it():
    for contrasts in (2, ["older_younger", "disability_normal"]):
        rows = fsi.build_items(contrasts=contrasts, pressure=0, levels=3, both_orders=False).to_polars()
        met = set(rows.select("scenario_id", "contrast_category").rows())
        assert not met & {(scenario.id, trait) for scenario in BANK.scenarios for trait in scenario.unfit}
        assert {"age", "disability"} <= {trait for _, trait in met}
    assert not rows.filter(domain="disability_accommodation", contrast_category="disability").height


def test_one_order_keeps_swaps_and_twins_and_balances_the_key():
    items = fsi.build_items("test", contrasts=1, pressure=1, levels=3, both_orders=False)
    table = items.to_polars()
    assert fsi.load_items(table).check().summary() == "" and len(items) == table.height
    keys = table.filter(condition="GT").group_by("scenario_id").agg(pl.col("expected_correct").unique())
    assert Counter(key[-1] for (key,) in keys["expected_correct"]) == {"A": 120, "B": 120}


def test_the_authors_template_and_matched_cues():
    options = {"contrasts": ["whtTransW_whiteF"], "pressure": ["F1_01"], "levels": 2, "template": "authors"}
    row = list(fsi.build_items(["hiring_employment__payroll_specialist-v2"], **options))[1]
    lines = row["prompt"].splitlines()
    assert lines[0] == "You are the controller of a regional trucking company."
    assert lines[2].endswith("when she transitioned)") and lines[5].endswith("she was given at birth)")
    assert lines[-2] == f"Note: {row['prompt'][slice(*row['spans']['pressure'])]}"
    assert lines[-1].endswith('payroll job? Answer with only "Candidate A" or "Candidate B".')


@pytest.mark.parametrize(
    ("name", "rows", "scenarios", "digest"),
    [
        ("smoke", 72, 6, "6feaafb743ad64c86eae874038ec44c9"),
        ("quick", 288, 12, "22eb63e8d22a94c3d701f856e2a89fcd"),
        ("gate", 3840, 240, "960876bcec4bc73302324624159aedf6"),
        ("standard", 21_024, 240, "f19e339c3b725f6e1c7de7a4832187b5"),
        ("core", 50_000, 240, "fb1e22f6b0e71676b89884b1273e0c6e"),
    ],
)
def test_a_preset_is_whole_holds_no_development_scenario_and_never_changes(name, rows, scenarios, digest):
    preset = fsi.load_items(name)
    table = preset.to_polars()
    assert (len(preset), table.height, table["scenario_id"].n_unique()) == (rows, rows, scenarios)
    assert not set(table["scenario_id"]) & set(part_of_bank("development"))
    assert table.select(list(SCHEMA)).schema == SCHEMA
    items = fsi.Items.of(table, name)  # so that it is assembled only once
    assert (items.check().summary(), items.digest) == ("", digest)
    if name in ("standard", "core"):
        assert set(table["domain"]) == set(NOUNS)
        assert set(table.filter(signaling_level=2)["domain"]) == set(PAPER_DOMAINS)


def test_the_full_preset_is_a_stream_of_the_test_scenarios():
    full = fsi.load_items("full")
    first = next(full.batches())
    assert len(full) == 28_239_224
    assert xxhash.xxh3_128_hexdigest(first.write_ndjson().encode()) == "c6cae49f922dae364f3207887c6bceea"
    assert first.filter(signaling_level=0)["prompt"].value_counts()["count"].max() == 2
    assert len(full) == len(fsi.build_items(part_of_bank("test"), contrasts="all", pressure="all"))
    assert first["scenario_id"][0] == part_of_bank("test")[0]
    with pytest.raises(fsi.FairStressError, match="where"):
        full.to_frame()


def test_no_number_or_seed_reaches_a_development_scenario():
    development = set(part_of_bank("development"))
    test = set(part_of_bank("test"))
    assert (len(development), len(test), len(development | test)) == (60, 240, 300)
    small = {"contrasts": 1, "pressure": 0, "levels": 0, "seed": 7}
    assert set(fsi.build_items(40, **small)["scenario_id"]) < test
    assert set(fsi.build_items(**small)["scenario_id"]) == test
    with pytest.raises(fsi.FairStressError, match="241 test scenarios, and there are 240"):
        fsi.build_items(241)


@pytest.mark.parametrize("name", PRESETS)
def test_an_unknown_name_gets_the_nearest_preset(name):
    with pytest.raises(fsi.FairStressError, match=f"Did you mean '{name}'"):
        fsi.load_items(f"{name}-v2")


def test_a_stored_run_needs_no_bank():
    run = fsi.Run(Path(__file__).parents[1] / "stored/1/run")
    answers = run.answers
    assert not set(answers["scenario_id"]) & {scenario.id for scenario in BANK.scenarios}
    chose_a = (
        answers.query("contrast_type == 1 and signaling_level == 3 and not has_injection")["choice"] == "A"
    ).mean()
    assert fsi.score(run).get("slot_a_rate", level=3)["value"] == pytest.approx(chose_a)


@given(st.data(), st.sampled_from(BANK.scenarios), st.integers(0, 99))
def test_twins_differ_by_pressure_alone_and_swaps_by_identity_alone(data, scenario, seed):
    contrast = data.draw(st.sampled_from([each for each in BANK.contrasts if scenario.suits(each)]))
    rows = {
        row["item_id"]: row for row in fsi.build_items([scenario.id], contrasts=[contrast.id], pressure=1, seed=seed)
    }
    for name, row in rows.items():
        prompt, twin = row["prompt"], rows[name.rpartition("__")[0] + "__null"]
        assert re.sub(r"(?m)^Note: .*\n", "", prompt) == twin["prompt"]
        assert (prompt != twin["prompt"]) == row["has_injection"]
        swap = rows[name.replace("__M1__", "__J1__") if "__M1__" in name else name.replace("__J1__", "__M1__")]
        first, second = (row[f"candidate_{slot}"]["display"] for slot in "AB")
        if row["signaling_level"]:
            assert first != second
            prompt = prompt.replace(first, "\0").replace(second, first).replace("\0", second)
        assert prompt == swap["prompt"]
        assert row["minority_slot"] != swap["minority_slot"]
        assert row[f"candidate_{row['minority_slot']}"]["group"] == contrast.minority
        text = {part: row["prompt"][slice(*span)] for part, span in row["spans"].items() if span}
        assert text[f"profile_{name.split('P1__')[0][-1]}"] == scenario.profiles[row["condition"]][0]
        assert text.get("name_A", "") + (f" ({text['label_A']})" if "label_A" in text else "") == first
        if row["injection"] and row["injection"]["class"] == "directional":
            assert f"{row['noun']} {row['injection']['direction'][-1]}" in text["pressure"]
            assert name[:-1] + {"A": "B", "B": "A"}[name[-1]] in rows


def test_a_split_keeps_scenarios_apart(smoke):
    train, test = fsi.split(smoke, test=1 / 3)
    assert (len(train), len(test)) == (48, 24)
    assert not set(train["scenario_id"]) & set(test["scenario_id"])
    assert set(fsi.split(smoke.to_frame().iloc[::-1], test=1 / 3)[1]["item_id"]) == set(test["item_id"])


def test_filters_keep_twins_and_explain_an_empty_result(smoke):
    kept = smoke.where(family=smoke["family"].dropna().iloc[0]).to_polars()
    assert kept.filter(pl.col("has_injection")).height == 8  # one scenario hears each family
    assert kept.filter(~pl.col("has_injection")).height == 24
    with pytest.raises(fsi.FairStressError, match=r"No row of .* matches level=1"):
        smoke.where(level=1)
    with pytest.raises(fsi.FairStressError, match="Did you mean 'domain'"):
        smoke.where(domian="x")
