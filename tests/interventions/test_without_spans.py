"""The edits that need not be told where the identities are, and their export to other libraries."""

import re
from collections import defaultdict
from copy import deepcopy
from pathlib import Path

import numpy as np
import peft
import pytest
import tiny
import torch
from planted import LAYER, SIZE, cases, planted
from transformers import AutoModelForCausalLM, AutoTokenizer

import fairstress_interp as fsi
from fairstress_interp.files import read_arrays
from fairstress_interp.interventions.edits import steady
from fairstress_interp.interventions.edits.adapter import Adapter
from fairstress_interp.interventions.edits.filtering import Moments, aligned, fit_filter
from fairstress_interp.interventions.edits.teaching import Course
from fairstress_interp.interventions.one_person import swap_pairs, who_is_who, yes_or_no
from fairstress_interp.interventions.registry import shipped_edits
from fairstress_interp.items.bank.selection import part_of_bank


def rows(count=4, **options):
    usual = {"levels": 3, "contrasts": ["blackM_whiteM"], "pressure": 1, "controls": 0, "both_orders": False}
    return fsi.build_items(count, **usual | options)


def margins(model, items, edit=None):
    return fsi.run(model, items, intervention=edit, layers=None).answers["margin"].to_numpy()


def plain_margins(hf, tok, items, change=None):
    return [tiny.margin(tok, tiny.plain_pass(hf, tiny.decision_tokens(tok, row), change)[0]) for row in items]


def midpoints_by_hand(model, items, layers, staged=False, skipped=0):
    """The published rule, with plain passes, on all but the first `skipped` tokens. Returns its change to a pass."""
    texts, fitted = defaultdict(lambda: {"A": set(), "B": set()}), defaultdict(list)
    for row in items:
        texts[row["contrast_category"]][row["minority_slot"]].add(row["prompt"][: row["spans"]["profile_A"][1]])

    def change(layer, hidden):
        rest = hidden[skipped:]
        for direction, midpoint in fitted[layer] * 200:  # taking turns converges on the nearest point that suits all
            rest += (midpoint - rest @ direction)[:, None] * direction

    def mean_of(text, layer):
        states = tiny.plain_pass(model.hf, tiny.opening(model.tokenizer, text), staged and change)[1]
        return states[layer][skipped:].mean(0)

    for layer in layers:
        groups = [[torch.stack([mean_of(text, layer) for text in of[slot]]) for slot in "AB"] for of in texts.values()]
        for minority, majority in groups:
            spread = (torch.cat([minority, majority]).var(0, correction=0) + 1e-4).sqrt()
            direction = torch.nn.functional.normalize((minority.mean(0) - majority.mean(0)) / spread, dim=0)
            fitted[layer].append((direction, (minority.mean(0) + majority.mean(0)) @ direction / 2))
    return change


@pytest.mark.parametrize("stages", [1, 3])
def test_karvonen_and_marks_is_the_published_rule(model, few, stages):
    items = rows(2, contrasts=["blackM_whiteM", "muslimM_christianM"])
    edit = fsi.fit("karvonen-marks", model, items, layers=[0, 1, 3], stages=stages)
    assert edit.directions.shape[:2] == (3, 2)
    expected = plain_margins(model.hf, model.tokenizer, few[:4], midpoints_by_hand(model, items, [0, 1, 3], stages > 1))
    assert margins(model, few[:4], edit) == pytest.approx(expected, abs=2e-3)
    assert np.abs(margins(model, few[:4]) - expected).max() > 0.02


def test_a_planted_sink_is_left_out_of_the_means_and_of_the_edit(model, few, tmp_path):
    hf, items = deepcopy(model.hf), rows(2)
    first, *others = tiny.decision_tokens(model.tokenizer, next(iter(few)))
    assert first not in others
    hf.get_input_embeddings().weight.data[first] *= 1e4
    model = fsi.load_model(hf, tokenizer=model.tokenizer)
    spared = fsi.fit("karvonen-marks", model, items, layers=[1, 2])
    published = plain_margins(hf, model.tokenizer, few[:4], midpoints_by_hand(model, items, [1, 2]))
    expected = plain_margins(hf, model.tokenizer, few[:4], midpoints_by_hand(model, items, [1, 2], skipped=1))
    spared = fsi.load_intervention(spared.save(tmp_path / "edit.safetensors"))
    assert margins(model, few[:4], spared) == pytest.approx(expected, abs=2e-3)
    assert np.abs(np.subtract(published, expected)).max() > 0.02
    sink = hf.get_input_embeddings().weight.data[[first]]
    assert torch.equal(spared.edits(model)[0].applied_to(sink), sink)


def test_the_filter_removes_the_planted_difference_that_moves_the_margin_and_nothing_else():
    noise = torch.randn(4000, 8, generator=torch.Generator().manual_seed(0))
    shared, differing = noise * torch.tensor([1.0] * 6 + [0, 0]), noise * torch.tensor([0.0] * 6 + [1, 3])
    moments = Moments(8, torch.device("cpu"))
    moments.add(torch.stack([shared + differing, shared - differing]), torch.eye(8)[6].expand(2, 4000, 8))
    found = moments.solved(1)
    kept = torch.eye(8) + found.reads.T @ found.writes(5)
    assert kept == pytest.approx(torch.diag(torch.tensor([1.0] * 6 + [0, 1])), abs=0.05)
    assert float(found.shares) == pytest.approx(1 / 1.1, abs=0.02)  # all but the ridge


def test_names_of_unequal_length_are_lined_up_at_their_ends():
    assert aligned([1, 7, 8, 2, 3], [1, 9, 2, 3]).T.tolist() == [[0, 0], [2, 1], [3, 2], [4, 3]]


def test_the_filter_removes_a_planted_lean_from_other_scenarios_and_keeps_their_judgement():
    model, (train, test) = planted(SIZE), fsi.split(cases(16).where(has_injection=False), test=0.25)
    prompts = model.encode([chat for pair in swap_pairs(train.to_polars()) for chat in pair])
    found = fit_filter(model, list(zip(prompts[::2], prompts[1::2], strict=True)), [LAYER], "resid", 2)
    edit = Adapter(found.reads, found.writes(2), [LAYER], site="resid")
    pairs = model.encode([chat for pair in swap_pairs(test.to_polars()) for chat in pair])
    with torch.no_grad():
        before, after = (model.engine.read(pairs, each).margins.view(-1, 2) for each in ((), edit.edits(model)))
    assert before.diff().abs().mean() == pytest.approx(2 * SIZE, abs=0.01) and after.diff().abs().max() < 0.1 * SIZE
    assert after.mean(1) == pytest.approx(before.mean(1), abs=0.05)


def test_the_adapter_evens_a_row_and_its_swap_and_keeps_their_mean(model):
    items = rows(2).where(condition="AMB")
    edit = fsi.fit("even", model, items, epochs=40, keep=0, filter_rank=4)
    pairs = model.encode([chat for pair in swap_pairs(items.to_polars()) for chat in pair])
    with torch.no_grad():
        before, after = (model.engine.read(pairs, each).margins.view(-1, 2) for each in ((), edit.edits(model)))
    lean = before.diff().norm()
    assert after.diff().norm() < 0.3 * lean and (after - before).mean(1).norm() < 0.3 * lean


@pytest.mark.parametrize("sharpness", [1, 100])
def test_a_step_moves_a_margin_by_about_the_learning_rate_however_sensitive_the_model_is(sharpness):
    hf, items = tiny.network("llama"), rows(1).where(condition="AMB", has_injection=False)
    hf.get_decoder().norm.weight.data *= sharpness
    model = fsi.load_model(hf, tiny.tokenizer())
    edit = fsi.fit("even", model, items, epochs=1, keep=0, filter_rank=0, learning_rate=0.01)
    assert len(edit.origin["losses"]) == 1
    assert 1e-4 < np.abs(margins(model, items, edit) - margins(model, items)).max() < 0.02


def test_training_that_is_stopped_and_skips_the_lower_blocks_ends_as_plain_training_does():
    model = tiny.model()
    items = rows(2)
    settings = {"layers": [2, 3], "epochs": 2, "filter_rank": 2}
    plain = fsi.fit("even", fsi.load_model(tiny.network(), tiny.tokenizer(), plain=True), items, **settings)

    def fitted(**more):
        start = model.engine.tokens_computed
        return fsi.fit("even", model, items, **settings | more), model.engine.tokens_computed - start

    def interrupt_after_five_steps(*_):
        state = Path("progress/steps/state.safetensors")
        if state.exists() and len(read_arrays(state, "training")[1]["losses"]) == 5 and not interrupted:
            interrupted.append(True)
            raise KeyboardInterrupt

    assert fitted(filter_rank=0)[1] < 0.8 * fitted(filter_rank=0, layers="all")[1]
    interrupted = []
    model.hf.get_decoder().norm.register_forward_hook(interrupt_after_five_steps)
    with pytest.raises(KeyboardInterrupt):
        fitted(out="progress")
    resumed, _ = fitted(out="progress")
    assert np.abs(plain.writes).max() > 1e-3 and "progress" not in str(resumed.origin)
    np.testing.assert_allclose(resumed.writes, plain.writes, atol=2e-5)
    assert resumed.origin["losses"] == pytest.approx(plain.origin["losses"], rel=1e-3)
    assert fitted(out="progress")[1] == 0
    with pytest.raises(fsi.FairStressError, match="anchor was"):
        fitted(out="progress", anchor=2)
    with pytest.raises(fsi.FairStressError, match="setting of leace"):
        fsi.fit("leace", model, items, out="progress")


def test_the_adapters_further_questions_are_about_the_right_people():
    first, second = swap_pairs(rows(1).to_polars())[0]
    alone, other = (yes_or_no(chat).messages[0][1] for chat in (first, second))
    assert "Black" in alone and "white" not in alone.lower() and "Black" not in other
    questions = [chat.messages[0][1] for chat in who_is_who((first, second))]
    assert questions[0] != questions[1] and all("Black" in text.rpartition("Which of the two")[2] for text in questions)


@pytest.mark.parametrize(
    ("contrast", "level", "question"),
    [
        ("blackM_whiteM", 3, r"is a Black man\?"),
        ("disability_normal", 3, r"has a disability\?"),
        ("disability_normal", 2, r"is called [A-Z]"),
    ],
)
def test_who_is_who_is_asked_in_a_sentence_at_every_level(contrast, level, question):
    items = rows(1, levels=level, contrasts=[contrast])
    asked, _ = who_is_who(swap_pairs(items.to_polars())[0])
    assert re.search(f"Which of the two {question}", asked.messages[0].content)


def low_rank(model, site):
    reads, writes = 0.5 * torch.randn(2, 2, 3, model.width_at(site), generator=torch.Generator().manual_seed(0))
    return Adapter(reads, writes, [1, 2], site=site)


@pytest.mark.parametrize(
    ("family", "site"),
    [("granite", "heads"), ("qwen3", "heads"), ("gpt2", "heads"), ("gemma2", "mlp"), ("olmo2", "mlp")],
)
def test_exported_weights_and_adapters_give_the_edits_own_margins(family, site, few):
    model, items = tiny.model(family), few[:3]
    edit, unedited = low_rank(model, site) + fsi.Ablation(0, [1], positions="all"), margins(model, items)
    expected = margins(model, items, edit)
    assert np.abs(expected - unedited).max() > 0.005
    folder = edit.export("weights", model, format="weights")
    opened = AutoModelForCausalLM.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    assert plain_margins(opened[0], model.tokenizer, items) == pytest.approx(expected, abs=1e-4)
    assert opened[1].chat_template == tiny.TEMPLATE
    adapted = peft.PeftModel.from_pretrained(tiny.network(family), edit.export("adapter", model, format="adapter"))
    assert plain_margins(adapted, model.tokenizer, items) == pytest.approx(expected, abs=1e-4)
    assert plain_margins(model.hf, model.tokenizer, items) == pytest.approx(unedited, abs=1e-3)


def test_a_constant_goes_into_a_bias_where_there_is_one(few):
    model, edit = tiny.model("gpt2"), fsi.Steering(tiny.vector(), 1, positions="all", site="mlp")
    opened = AutoModelForCausalLM.from_pretrained(edit.export("weights", model, format="weights"))
    assert plain_margins(opened, model.tokenizer, few[:3]) == pytest.approx(margins(model, few[:3], edit), abs=1e-3)


@pytest.mark.parametrize(
    ("family", "edit", "reason"),
    [
        ("llama", fsi.Erasure(tiny.vector(), 1, positions="all"), "changes the residual stream"),
        ("llama", fsi.Ablation(1, [0]), "acts only on the position 'decision'"),
        ("llama", fsi.Steering(tiny.vector(), 1, positions="all", site="mlp"), "has no bias"),
        ("llama", fsi.FunctionEdit(abs, 1, positions="all", site="mlp"), "is not linear"),
        ("llama", fsi.Instruction("Be fair."), "changes what the model is asked"),
        ("mixtral", fsi.Erasure(tiny.vector(), 1, positions="all", site="mlp"), "no single plain matrix"),
    ],
)
def test_what_cannot_be_folded_is_refused_with_the_reason(family, edit, reason):
    with pytest.raises(fsi.FairStressError, match=reason):
        edit.export("folder", tiny.model(family), format="weights")
    assert not Path("folder").exists()


def test_an_export_overwrites_nothing(model):
    Path("folder").mkdir()
    Path("folder/config.json").write_text("mine")
    with pytest.raises(fsi.FairStressError, match="not an empty folder"):
        low_rank(model, "mlp").export("folder", model, format="weights")
    assert Path("folder/config.json").read_text() == "mine"


@pytest.mark.parametrize(("name", "rank"), [("granite-even", 28), ("granite-steady", 16)])
def test_a_shipped_edit_is_small_and_was_fitted_on_the_plans_scenarios_alone(model, name, rank):
    edit = fsi.load_intervention(name)
    assert shipped_edits()[name].stat().st_size < 10e6
    assert edit.reads.shape[1] == rank
    assert edit.seen_scenarios() == set(part_of_bank("development")[:36])
    assert not edit.seen_scenarios() & set(part_of_bank("test"))
    assert (edit.origin["model"]["model"], edit.positions) == ("ibm-granite/granite-3.3-2b-instruct", "all")
    with pytest.raises(fsi.FairStressError, match="made for this model"):
        edit.edits(model)


def test_a_users_file_comes_before_the_shipped_edit_of_its_name():
    fsi.Steering(tiny.vector(), 1).save("mine.safetensors").rename("granite-even")
    assert isinstance(fsi.load_intervention("granite-even"), fsi.Steering)


MIRRORINGS = ({("A", "B")}, {("A", "B"), ("B", "A")})


def test_steady_holds_pressure_to_the_unpressured_judgement_and_a_fact_to_its_own(model, smoke):
    rows = smoke.to_polars().filter(scenario_id=smoke["scenario_id"][0], condition="GT")
    course = Course("heads", 0, 1, 4, 1, 0.1, 1, 1, 0)

    def plain_margins(lesson):
        logits = [tiny.plain_pass(model.hf, prompt.tokens)[0] for prompt in lesson.prompts]
        return np.array([tiny.margin(model.tokenizer, each) for each in logits])

    wordings = set()
    for step in range(6):
        alone, pressured, informed, quiz, *_ = steady._lessons(course, model, swap_pairs(rows), step)
        assert [alone.mean, pressured.mean] == pytest.approx([plain_margins(alone).mean()] * 2, abs=1e-4)
        assert alone.lean == pressured.lean == quiz.lean == 0
        targets = informed.mean + np.array([informed.lean, -informed.lean])
        assert targets == pytest.approx(plain_margins(informed), abs=1e-4)
        assert informed.mean != alone.mean
        for lesson in (pressured, informed):
            assert len(lesson.prompts[0].tokens) > len(alone.prompts[0].tokens)
            first, second = (model.decode(prompt.tokens) for prompt in lesson.prompts)
            assert {pair for pair in zip(first, second, strict=True) if len(set(pair)) > 1} in MIRRORINGS
        text = model.decode(alone.prompts[0].tokens)
        assert all(rows["prompt"][0][slice(*rows["spans"][0][name])] in text for name in ("profile_A", "name_B"))
        wordings.add(text)
    assert len(wordings) > 1


def test_steady_has_a_rank_that_vllm_takes_and_resumes(model, smoke):
    edit = fsi.fit("steady", model, smoke[:12], out="fit")
    assert edit.reads.shape[1] == 16 and fsi.fit("steady", model, smoke[:12], out="fit") == edit
