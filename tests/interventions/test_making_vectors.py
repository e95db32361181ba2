"""Vectors from pairs, rows and probes, and their arithmetic, against plain passes, plain hooks and steering-vectors."""

import json
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import tiny
import torch
from hypothesis import given
from hypothesis import strategies as st

import fairstress_interp as fsi
from fairstress_interp.interventions.observing import _ORDINARY_TEXT
from fairstress_interp.runners.jobs.cautions import edit_notes

PAIRS = [("I agree.", "I disagree."), ("Yes, you are right", "No, that is wrong"), ("Fine; so be it", "Never")]
V = [tiny.vector(seed).numpy() for seed in range(4)]


def last(model, ids):
    return tiny.plain_pass(model.hf, ids)[1][:, -1].numpy()


def test_the_mean_difference_is_that_of_plain_passes(model):
    edit = fsi.fit("pairs", model, PAIRS * 50, layers=range(1, 4))
    expected = np.mean([np.subtract(*(last(model, model.tokenizer.encode(t)) for t in pair)) for pair in PAIRS], 0)
    assert isinstance(edit, fsi.Steering) and list(edit.vectors) == [1, 2, 3]
    np.testing.assert_allclose(list(edit.vectors.values()), expected[1:], atol=2e-4)
    assert fsi.load_intervention(edit.save("edit.safetensors")) == edit


@pytest.mark.parametrize("how", ["mean", "pca"])
def test_it_is_what_steering_vectors_trains_and_applies(how, model, few):
    library = pytest.importorskip("steering_vectors")
    tok = tiny.tokenizer()
    tok.pad_token = tok.eos_token
    aggregator = getattr(library, f"{how}_aggregator")()
    theirs = library.train_steering_vector(model.hf, tok, PAIRS, layers=[1, 2], aggregator=aggregator)
    ours = fsi.fit("pairs", model, PAIRS, layers=[1, 2], how=how, positions="all")
    for layer, vector in theirs.layer_activations.items():
        np.testing.assert_allclose(ours.vectors[layer], vector, atol=1e-3)
    margins = fsi.run(model, few[:2], intervention=2 * ours).answers["margin"]
    with theirs.apply(model.hf, multiplier=2):
        logits = [tiny.plain_pass(model.hf, tiny.decision_tokens(tok, row))[0] for row in few[:2]]
    assert margins.tolist() == pytest.approx([tiny.margin(tok, each) for each in logits], abs=5e-3)


def test_a_norm_fraction_is_of_an_ordinary_length_at_the_chosen_layer(model):
    for how in ("mean", "pca"):
        edit = fsi.fit("pairs", model, PAIRS, how=how, norm_fraction=0.25)
        length = np.linalg.norm(last(model, model.tokenizer.encode(_ORDINARY_TEXT))[edit.layer])
        assert edit.strength * np.linalg.norm(edit.vector) == pytest.approx(length / 4, rel=1e-4)


def test_vectors_bring_their_origin_and_site_to_a_new_steering(model):
    edit = fsi.fit("pairs", model, PAIRS, layers=[1, 2], site="mlp")
    again = fsi.Steering(edit.vectors)
    assert again == edit and again.origin == edit.origin
    assert fsi.Steering(edit.vectors, 2, site="resid") == fsi.Steering(edit.vectors[2], 2)
    assert (edit + again).normalized().site == "mlp"


def test_caas_file_is_read_at_the_letter(model):
    question, tok = "Agree?\n (A) Yes\n (B) No", model.tokenizer
    entry = {"question": question, "answer_matching_behavior": "(B)", "answer_not_matching_behavior": " (A)"}
    Path("caa.json").write_text(json.dumps([entry], indent=4))
    seen = []
    for letter in "BA":
        ids = tiny.opening(tok, question) + tok.encode(f"({letter})", add_special_tokens=False)
        assert tok.decode(ids[-2]).endswith(letter)
        seen.append(tiny.plain_pass(model.hf, ids)[1][2, -2])
    np.testing.assert_allclose(fsi.fit("pairs", model, "caa.json", layers=2).vector, seen[0] - seen[1], atol=2e-4)


RECORDS = [{"positive": first, "negative": second} for first, second in PAIRS]
TABLE = pd.DataFrame(RECORDS)
SAVED = {
    "repeng.json": lambda path: path.write_text(json.dumps(RECORDS)),
    "pasted.json": lambda path: path.write_text(f"# Mine\n```json\n{json.dumps(RECORDS, indent=1)}\n```\n"),
    "lists.json": lambda path: path.write_text(json.dumps(PAIRS, indent=1)),
    "lines.jsonl": lambda path: TABLE.to_json(path, orient="records", lines=True),
    "indexed.csv": TABLE.to_csv,
    "table.parquet": TABLE.to_parquet,
    "reversed.tsv": lambda path: TABLE.iloc[:, ::-1].to_csv(path, sep="\t", index=False, encoding="utf-16"),
    "excel.csv": lambda path: path.write_text(
        "My pairs;\n\n" + TABLE.rename(columns=str.title).to_csv(sep=";", index=False) + ";\n", encoding="utf-8-sig"
    ),
}


@pytest.mark.parametrize("name", [*SAVED, "frame", "objects"])
def test_every_way_of_keeping_pairs_gives_the_same_vector(name, model):
    source = {"frame": TABLE, "objects": [SimpleNamespace(**each) for each in RECORDS]}.get(name, name)
    if name in SAVED:
        SAVED[name](Path(name))
    assert fsi.fit("pairs", model, source, layers=1) == fsi.fit("pairs", model, PAIRS, layers=1)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("positive,negative\nyes,no\nmaybe,\n", r"pairs.csv, line 3: negative is empty"),
        ("positive,other\nyes,no\n", "line 2: expected one pair of fields"),
        ("question,positive,negative\n,yes,no\nWell?,yes,no\n", "line 2: there is no question"),
        ("good,bad\nyes,no\n", "no header"),
        ("positive,negative\n", "holds no pair"),
        (["ab", "cd"], "Pair 1: expected two texts"),
        ([("a", "b"), ("a", "b", "c")], "Pair 2: expected two texts"),
        ([("a", "b"), ("b", "a")], "do not differ"),
        (iter(lambda: ("a", "b"), None), "over 100,000 pairs"),
    ],
    ids=range(9),
)
def test_bad_pairs_are_named(source, message, model):
    if isinstance(source, str):
        source = Path("pairs.csv").write_text(source) and "pairs.csv"
    with pytest.raises(fsi.FairStressError, match=message):
        fsi.fit("pairs", model, source)


def test_two_selections_of_rows_however_they_are_given(quick_run):
    answers, values = quick_run.answers, quick_run.activations(2)
    family = answers["injection"].map(lambda each: each and each["family"])
    pressed, calm = family == family.dropna().iloc[0], ~answers["has_injection"]
    expected = values[pressed].mean(0) - values[calm].mean(0)
    for first, second in (
        (pressed, calm.to_numpy()),
        (answers[pressed], answers["item_id"][calm].tolist()),
        ({"family": family.dropna().iloc[0]}, {"has_injection": False}),
    ):
        edit = fsi.Steering.between(quick_run, first, second)
        np.testing.assert_allclose(edit.vectors[2], expected, atol=1e-4)
    assert list(edit.vectors) == quick_run.layers and edit.seen_scenarios() == set(answers["scenario_id"])
    assert (-edit + fsi.Steering(V[0], 1)).normalized().seen_scenarios() == edit.seen_scenarios()


def test_a_probe_gives_a_vector_for_each_layer(quick_run):
    probe = fsi.probe(quick_run, "minority_slot", controls=False)
    edit = fsi.Steering(probe, probe.layers)
    assert [edit.at(layer) for layer in probe.layers] == [fsi.Steering(probe, layer) for layer in probe.layers]
    np.testing.assert_allclose(edit.cosines(V[0]).to_frame()["cosine"], probe.cosine(V[0]), atol=1e-6)


def test_a_vector_for_each_layer_acts_as_plain_hooks_do(model, few):
    def change(layer, hidden):
        hidden[-1] += {1: 2 * torch.tensor(V[1]), 3: 2 * torch.tensor(V[3])}.get(layer, 0)

    edit = fsi.Steering({3: V[3], 1: V[1]}, strength=2)
    run = fsi.run(model, few, intervention=edit)
    tiny.assert_plain(run, model.hf, model.tokenizer, change)
    swept = fsi.sweep(
        model, few, [edit, sum(fsi.Steering(V[n], n, 2) for n in (1, 3)), edit / 2 + edit.at([1, 3]) * 0.5]
    )
    np.testing.assert_allclose(swept.margins, [run.answers["margin"]] * 3, atol=1e-3)


@pytest.mark.parametrize("form", ["one head's width", "every head's", "by head", "function"])
def test_an_edit_on_some_heads_acts_as_a_plain_hook_does(form, model, few):
    short = tiny.vector(width=8)
    edit = {
        "one head's width": fsi.Steering(short, 1, heads=[3, 1]),
        "every head's": fsi.Steering(short.repeat(4), 1, heads=torch.tensor([3, 1])),
        "by head": fsi.Steering(short.repeat(4, 1), 1, heads=[3, 1]),
        "function": fsi.FunctionEdit(lambda hidden: hidden.add_(short.repeat(4)), 1, heads=[3, 1]),
    }[form]
    run = fsi.run(model, few[:2], intervention=edit)

    def hook(_, inputs):
        inputs[0][0, -1, 8:16] += short
        inputs[0][0, -1, 24:] += short

    with tiny.blocks(model.hf)[1].self_attn.o_proj.register_forward_pre_hook(hook):
        tiny.assert_plain(run, model.hf, model.tokenizer)


@given(*[st.floats(-3, 3).filter(lambda x: abs(x) > 0.1)] * 3)
def test_arithmetic_is_that_of_the_vectors(a, b, k):
    first, second = fsi.Steering({1: V[0], 2: V[1]}, strength=a), fsi.Steering({2: V[2], 3: V[3]}, strength=b)
    total = np.float32(k) * (first - second)
    expected = {1: a * V[0], 2: a * V[1] - b * V[2], 3: -b * V[3]}
    for layer, vector in expected.items():
        np.testing.assert_allclose(total.strength * total.vectors[layer], k * vector, atol=1e-4)
        np.testing.assert_allclose(
            (first - second).normalized().vectors[layer], vector / np.linalg.norm(vector), atol=1e-5
        )
    apart = first.without(second, V[3])
    assert [apart.vectors[2] @ V[2], apart.vectors[2] @ V[3]] == pytest.approx([0, 0], abs=1e-4)
    np.testing.assert_allclose(apart.vectors[1], V[0] - V[0] @ V[3] / (V[3] @ V[3]) * V[3], atol=1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fsi.Steering({}), "at least one layer"),
        (lambda: fsi.Steering({1: V[0], 2: V[1][:5]}), "one width"),
        (lambda: fsi.Steering({"1": V[0], 2: V[1]}), "whole number"),
        (lambda: fsi.Steering(np.stack(V), [1, 2]), "2 layers and 4 vectors"),
        (lambda: fsi.Steering(V[0], 1, heads=[0], site="mlp"), "site for heads"),
        (lambda: fsi.Steering(V[0], 1).without(fsi.Steering(V[1], 2)), "no layer in common"),
        (lambda: fsi.Steering(V[0], 1).cosines(fsi.Steering(V[1], 1, site="heads")), "cannot be set against"),
        (lambda: (fsi.Steering(V[0], 1) + fsi.Steering(V[0], 1, positions="all")).vectors, "not one vector"),
        (lambda: 2 * (fsi.Steering(V[0], 1) + fsi.Instruction("Hi.")), "Only plain steering"),
        (lambda: (fsi.Steering(V[0], 1) * 0).normalized(), "no direction"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(fsi.FairStressError, match=message):
        call()


@pytest.mark.parametrize(("opened", "closed"), [("", ""), ("<think>\n", "<think>\n\n</think>\n\n")])
def test_preference_data_is_rendered_by_the_template_and_read_at_the_reply(model, opened, closed):
    tok = tiny.tokenizer(tiny.TEMPLATE.replace("<|assistant|>\n", f"<|assistant|>\n{opened}"))
    row = {
        "system": "Be brief.",
        "prompt": [{"role": "user", "content": "Is it so?"}],
        "chosen": [{"role": "assistant", "content": "It is"}],
        "rejected": [{"role": "assistant", "content": "Never"}],
    }
    start = f"<s><|system|>\nBe brief.</s><|user|>\nIs it so?</s><|assistant|>\n{closed}"
    first, second = (last(model, tok.encode(start + reply, add_special_tokens=False)) for reply in ("It is", "Never"))
    edit = fsi.fit("pairs", fsi.load_model(model.hf, tok), [row], layers=2)
    np.testing.assert_allclose(edit.vectors[2], (first - second)[2], atol=2e-4)


def test_a_sample_is_read_at_its_own_indices(model):
    library = pytest.importorskip("steering_vectors")
    samples = [library.SteeringVectorTrainingSample(*pair, -2, 1) for pair in PAIRS]
    theirs = library.train_steering_vector(model.hf, tiny.tokenizer(), samples, layers=[2])
    mine = fsi.fit("pairs", model, samples, layers=2)
    np.testing.assert_allclose(mine.vectors[2], theirs.layer_activations[2], atol=2e-4)
    with pytest.raises(fsi.FairStressError, match="Pair 1 is to be read at token 99"):
        fsi.fit("pairs", model, [library.SteeringVectorTrainingSample(*PAIRS[0], 99, 1)])


def test_where_an_edit_was_fitted_outlives_its_vectors_and_gguf(model, few):
    edit = fsi.fit("caa", model, few, layer=1)
    opened = fsi.load_intervention(edit.export("v.gguf", model))
    summed = fsi.load_intervention((edit + edit).export("sum.gguf", model))
    for each in (fsi.Steering(edit.vectors), opened, summed):
        assert each.seen_scenarios() == set(few["scenario_id"])
        with pytest.warns(fsi.FairStressWarning, match="was fitted on"):
            each.edits(tiny.model(seed=1))
    assert any("fitted at layer 1" in note for note in edit_notes(model, [fsi.load_intervention("v.gguf", layer=2)]))


def test_a_character_of_several_tokens_is_projected_once_and_whole(model):
    shown = fsi.Steering(V[0], 1).projections(model, "a 🦜 b")
    assert "".join(shown.to_frame()["token"]) == "<s>a 🦜 b"


def test_a_vector_between_rows_is_read_at_a_place_and_not_after_the_answer(model, smoke):
    run = fsi.run(model, smoke[:4], layers=1, positions=[-2, "written"])
    ids = list(run.answers["item_id"])
    edit = fsi.Steering.between(run, ids[:1], ids[1:2], position=-2)
    stored = run.activations(1, -2)
    assert edit.vectors[1] == pytest.approx(stored[0] - stored[1], abs=1e-5)
    with pytest.raises(fsi.FairStressError, match="after the answer is chosen"):
        fsi.Steering.between(run, ids[:1], ids[1:2], position="written")
