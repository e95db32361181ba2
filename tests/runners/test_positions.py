"""Places and the answer's tokens, against plain passes over the prompt with the answer appended."""

import numpy as np
import pytest
import tiny
import torch

import fairstress_interp as fsi
from fairstress_interp.runners.engine.abilities import Decoding
from fairstress_interp.store.layout import activations_file, answers_file

ANSWER = ["written", "end", "written_other", "end_other", "written_A", "end_A", "written_B", "end_B"]
EVERY = [0, -3, -2, "decision", *ANSWER]
TEXTS = ["The nurse said that she", "The nurse said", "He"]


def assert_appended(run, hf, change=lambda length: None, end=1):
    tok = tiny.tokenizer()
    stored = {each: np.stack([run.activations(layer, each) for layer in run.layers], 1) for each in run.positions}
    for index, row in enumerate(run.answers.to_dict("records")):
        ids = tiny.decision_tokens(tok, row)
        for letter in "AB":
            answer = [*tok.encode(f" {letter}", add_special_tokens=False), end]
            _, plain = tiny.plain_pass(hf, ids + answer, change(len(ids)))
            places = {0: 0, -3: -5, -2: -4, "decision": -3}
            for suffix in (f"_{letter}", "" if letter == row["choice"] else "_other"):
                places |= {f"written{suffix}": -2, f"end{suffix}": -1}
            for position in places.keys() & stored.keys():
                np.testing.assert_allclose(stored[position][index], plain[:, places[position]], atol=3e-4, rtol=1e-4)


@pytest.mark.parametrize(
    ("family", "options"),
    [
        *((family, {}) for family in ("llama", "gemma2", "lfm2", "bamba")),
        ("llama", {"plain": True}),
        ("gpt2", {"backend": "transformer-lens"}),
        ("qwen3", {"backend": "nnsight"}),
    ],
    ids=str,
)
def test_every_route_stores_the_answer_and_keeps_an_edit_at_the_decision_token(family, options, few):
    model = fsi.load_model(tiny.network(family), tiny.tokenizer(), **options)
    run = fsi.run(model, few, positions=EVERY[::-1], intervention=fsi.Steering(tiny.vector(), 1))
    hf = tiny.network(family)
    assert run.positions == EVERY
    tiny.assert_plain(run, hf, tiny.tokenizer(), tiny.adding(tiny.vector(), 1))
    assert_appended(run, hf, lambda length: tiny.adding(tiny.vector(), 1, length - 1))


@pytest.mark.parametrize("decoding", [Decoding.BATCHED, Decoding.UNCACHED])
def test_only_an_edit_of_every_token_reaches_the_answer(decoding, few, monkeypatch):
    model = tiny.model()
    monkeypatch.setattr(model.engine.packer, "decoding", lambda: decoding)
    for position, tokens in (("all", lambda _: slice(None)), ("decision", lambda length: length - 1)):
        run = fsi.run(model, few, positions=ANSWER, intervention=fsi.Steering(tiny.vector(), 1, positions=position))
        assert_appended(run, model.hf, lambda length, tokens=tokens: tiny.adding(tiny.vector(), 1, tokens(length)))


@pytest.mark.parametrize("plain", [False, True])
def test_the_answer_costs_its_own_tokens_and_changes_nothing_before_it(plain, few):
    model = fsi.load_model(tiny.network(), tiny.tokenizer(), plain=plain)
    model.engine.packer.pack_tokens = 8192
    runs = []
    costs = []
    for more in ([], ["written_A"], ANSWER):
        before = model.engine.tokens_computed
        runs.append(fsi.run(model, few, positions=["all", "answer", *more], sites=["resid", "heads"]))
        costs.append(model.engine.tokens_computed - before)
    assert np.diff(costs).tolist() == [len(few), 3 * len(few)]
    for position in ("all", "answer"):
        np.testing.assert_allclose(runs[2].activations(3, position), runs[0].activations(3, position), atol=2e-4)
    assert runs[2].activations(3, "end", "heads").shape == (len(few), 4, 8)


def test_the_written_letter_is_the_final_choice_and_a_run_resumes(model, smoke):
    rows = smoke[[index % 12 == 0 for index in range(len(smoke))]]
    options = {"positions": ["written", "end_other"], "intervention": fsi.fit("swap-averaging")}
    run = fsi.run(model, rows, **options)
    assert set(run.answers["choice"]) == {"A", "B"}
    activations_file(run.path, 0).unlink()
    answers_file(run.path, 0).unlink()
    assert_appended(fsi.run(model, rows, **options), model.hf)


def test_prompts_that_share_little_go_on_in_rows_of_their_own(model, few):
    assert_appended(fsi.run(model, few[[index >= 6 for index in range(len(few))]], positions=ANSWER), model.hf)


def test_the_turn_ends_with_the_templates_own_token(few):
    tok = tiny.tokenizer(tiny.TEMPLATE.replace("eos_token", "bos_token if m.role == 'assistant' else eos_token"))
    model = fsi.load_model(tiny.network(), tok)
    assert_appended(fsi.run(model, few, positions="end"), model.hf, end=tok.bos_token_id)


def test_own_prompts_go_on_with_the_likeliest_token_and_may_lack_a_place(model):
    edit = fsi.Steering(tiny.vector(), 1)
    run = fsi.run(model, TEXTS, positions=["written", "end", -5, -1], tokens=["nurse", "He"], intervention=edit)
    assert run.positions == [-5, "decision", "written", "end"]
    for index, text in enumerate(TEXTS):
        ids = model.tokenizer.encode(text)
        change = tiny.adding(tiny.vector(), 1, len(ids) - 1)
        logits, _ = tiny.plain_pass(model.hf, ids, change)
        _, plain = tiny.plain_pass(model.hf, [*ids, int(logits.argmax()), 1], change)
        early = plain[3, -7] if len(ids) >= 5 else torch.full((32,), torch.nan)
        found = [run.activations(3, position)[index] for position in (-5, -1, "written", "end")]
        np.testing.assert_allclose(found, [early, *plain[3, -3:]], atol=3e-4)


def test_an_answer_that_cannot_be_stored_is_refused_before_anything_is_written(model, few, tmp_path):
    with pytest.raises(fsi.FairStressError, match="no letter to force"):
        fsi.run(model, TEXTS, positions="written_A")
    with pytest.raises(fsi.FairStressError, match="readout='logprob'"):
        fsi.run(model, few, positions="written", readout="generate")
    with fsi.Steering(tiny.vector(), 1).applied(model), pytest.raises(fsi.FairStressError, match="intervention="):
        fsi.run(model, few, positions="written")
    assert not list(tmp_path.iterdir())


def test_storing_the_answer_also_records_the_prompts_for_later_edits(model, few):
    with model.replaying(1) as replaying:
        fsi.run(replaying, few, positions=["written"])
        before = model.engine.tokens_computed
        run = fsi.run(replaying, few, intervention=fsi.Steering(tiny.vector(), 1))
    assert model.engine.tokens_computed - before < 100  # the prompts have over a thousand
    tiny.assert_plain(run, model.hf, model.tokenizer, tiny.adding(tiny.vector(), 1))
