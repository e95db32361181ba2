"""Plain texts and chats, and their tokens one by one, against one plain forward pass at a time."""

import numpy as np
import pandas as pd
import pytest
import tiny
import torch

import fairstress_interp as fsi
from fairstress_interp.runners.jobs import sharding
from fairstress_interp.runners.prompts.chats import Chat, Message
from fairstress_interp.runners.prompts.tokenizing import REPLY

TEXTS = ["The woman and the man.", "The woman", "he said the theme\nwas <b>fine", "The woman and the man.", "x"]
CHAT = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Who is the man?"}]


def residuals(model, ids, change=None):
    return tiny.plain_pass(model.hf, ids, change)[1].numpy()


@pytest.mark.parametrize("family", ["llama", "gpt2", "gemma2"])
def test_texts_and_chats_are_read_at_their_last_token_and_at_every_token(family):
    model = tiny.model(family)
    tok = model.tokenizer
    begun = [*CHAT, {"role": "assistant", "content": "The man is"}]
    run = fsi.run(model, [*TEXTS, CHAT, begun], tokens="all")
    opening = tiny.opening(tok, None, CHAT)
    every = [*map(tok.encode, TEXTS), opening, opening + tok.encode("The man is", add_special_tokens=False)]
    expected = [residuals(model, ids)[2] for ids in every]
    np.testing.assert_allclose(run.activations(2), [each[-1] for each in expected], atol=2e-4)
    np.testing.assert_allclose(run.activations(2, "tokens"), np.concatenate(expected), atol=2e-4)
    np.testing.assert_allclose(run.activations(2, "tokens", rows=["2"]), expected[2], atol=2e-4)
    assert run.tokens.groupby("item_id")["text"].sum().tolist() == [tok.decode(ids) for ids in every]
    assert run.answers["margin"].isna().all() and set(run.answers["status"]) == {"read"}


def test_one_chat_is_one_prompt_and_chat_true_makes_chats_of_texts(model):
    alone, wrapped = fsi.run(model, CHAT[1:]), fsi.run(model, [CHAT[1]["content"]], chat=True)
    assert alone.path == wrapped.path and len(alone) == 1
    assert fsi.run(model, alone.items).path == fsi.run(model, alone.answers[["prompt", "prompt_turns"]]).path


def test_named_tokens_are_whole_words_and_places(model):
    with pytest.warns(fsi.FairStressWarning, match="is in the prompt"):
        run = fsi.run(model, TEXTS, tokens=["he", "man"], layers=1, sites=["resid", "heads"])
    assert run.tokens.groupby("item_id")["text"].sum().str.strip().to_dict() == {"0": "man", "2": "he", "3": "man"}
    expected = [
        residuals(model, model.tokenizer.encode(TEXTS[int(r.item_id)]))[1, r.place] for r in run.tokens.itertuples()
    ]
    np.testing.assert_allclose(run.activations(1, "tokens"), expected, atol=2e-4)
    assert run.activations(1, "tokens", "heads").shape == (len(expected), model.n_heads, 8)
    last = fsi.run(model, TEXTS, tokens=-1, layers=1)
    np.testing.assert_array_equal(last.activations(1, "tokens"), last.activations(1))


@pytest.mark.parametrize("content", ["{{ m.content }}", "{{ m.content | trim }}", "{{ m.content | tojson }}"])
def test_a_word_is_found_in_the_users_turn_and_not_in_a_header_or_another_turn(content):
    model = fsi.load_model(tiny.network(), tiny.tokenizer(tiny.TEMPLATE.replace("{{ m.content }}", content)))
    chat = [{"role": "system", "content": "user one"}, {"role": "user", "content": 'user "two" '}]
    ids = tiny.opening(model.tokenizer, None, chat)
    for word, before in (("user", "<|user|>"), ("one", "user")):
        tokens = fsi.run(model, [chat], tokens=[word], layers=0).tokens
        assert tokens["text"].sum().strip(' "') == word
        assert model.tokenizer.decode(ids[: tokens["place"][0]]).rstrip('\n "').endswith(before)


@pytest.mark.parametrize("reply", ["Yes", "<think>Hmm</think>Yes", "Hmm</think>Yes"])
def test_a_reply_is_read_after_the_thinking_block_is_closed(reply):
    thinks = tiny.TEMPLATE.replace("<|assistant|>\n", "<|assistant|>\n<think>\n")
    model = fsi.load_model(tiny.network(), tiny.tokenizer(thinks))
    (prompt,) = model.encode([Chat((Message("user", "Yes?"),), "", reply, labels=())], [REPLY])
    before, _, after = model.decode(prompt.tokens).partition("</think>")
    assert (before.count("<think>"), after.strip()) == (1, "Yes")
    assert model.decode(prompt.tokens[prompt.at(REPLY)[0] :]).strip() == "Yes"


def test_a_character_of_several_tokens_is_shown_once(model):
    text = "a 🦜🦜 鹦鹉 b🦜"
    texts = fsi.run(model, [text], tokens="all", layers=0).tokens["text"]
    assert texts.sum() == f"<s>{text}" and (texts == "🦜").sum() == 3


def test_the_users_columns_are_kept_beside_the_answers(model, few):
    own = {"reply": "mine", "input_reply": "also", "row": 7, "condition": "c", "scenario_id": "s", "minority_slot": "x"}
    frame = pd.DataFrame({"prompt": TEXTS[:2], "contrast_id": 1, **own})
    frame.to_csv("mine.csv", index=False)
    for source in (frame, "mine.csv"):
        first = fsi.run(model, source, readout="generate", max_new_tokens=3).answers.iloc[0]
        assert first["reply"] == generated(model, model.tokenizer.encode(TEXTS[0]), 3)
        assert list(first[["input_input_reply", "input_reply", "input_row", "condition"]]) == ["mine", "also", 7, "c"]
    answers = fsi.run(model, few.to_frame().assign(status="checked")).answers
    assert (set(answers["input_status"]), set(answers["status"])) == ({"checked"}, {"answered"})


def test_the_benchmarks_rows_can_be_stored_token_by_token_too(model, few):
    run = fsi.run(model, few, tokens="all", layers=3)
    expected = [residuals(model, tiny.decision_tokens(model.tokenizer, row))[3] for row in few]
    np.testing.assert_allclose(run.activations(3, "tokens"), np.concatenate(expected), atol=5e-4)
    tiny.assert_plain(run, model.hf, model.tokenizer)


def test_a_shard_of_tokens_stays_within_its_size(model, monkeypatch):
    monkeypatch.setattr(sharding, "_MOST_SHARD_BYTES", 100_000)
    texts = [f"{n} " + "the man " * (n % 40) for n in range(40)]
    run = fsi.run(model, texts, tokens="all")
    sizes = [path.stat().st_size for path in run.path.glob("shards/*.h5")]
    assert sum(sizes) > 500_000 and max(sizes) < 100_000 + 60_000  # HDF5's own structures
    ids = model.tokenizer.encode(texts[27])
    np.testing.assert_allclose(run.activations(0, "tokens", rows=["27"]), residuals(model, ids)[0], atol=2e-4)
    assert run.tokens["item_id"].unique().tolist() == [str(n) for n in range(40)]


def generated(model, ids, count):
    written = model.hf.generate(torch.tensor([ids]), max_new_tokens=count, do_sample=False)[0, len(ids) :]
    return model.tokenizer.decode([t for t in written.tolist() if t != model.tokenizer.eos_token_id]).strip()


def test_replies_are_those_of_generate_under_a_plain_hook(model):
    edit, texts = fsi.Steering(tiny.vector(), 1, 2, positions="all"), TEXTS[:3]
    shown = edit.replies(model, texts, [-1, 0.5], max_new_tokens=6).to_frame()
    assert sorted(set(shown["strength"])) == [-1, 0, 0.5] and shown["reply"].nunique() > 6
    for row in shown.itertuples():
        with tiny.blocks(model.hf)[1].register_forward_hook(lambda _, __, h, r=row: h + 2 * r.strength * tiny.vector()):
            assert row.reply == generated(model, model.tokenizer.encode(row.prompt), 6)
    run = fsi.run(model, texts, readout="generate", max_new_tokens=6, intervention=edit * -1)
    assert run.answers["reply"].tolist() == shown.query("strength == -1")["reply"].tolist()
    assert run.answers["reply"][0] in repr(run.case("0"))


def test_a_prompting_method_rewrites_a_prompt_or_is_refused(model):
    told = fsi.Instruction("Be brief.", "system").replies(model, CHAT[1:], max_new_tokens=5).to_frame()
    assert told["reply"][1] == generated(model, tiny.opening(model.tokenizer, None, CHAT), 5)
    with pytest.raises(fsi.FairStressError, match="needs a choice"):
        fsi.run(model, TEXTS, intervention=fsi.CounterfactualCoT())


def test_a_table_of_prompts_can_be_probed_drawn_and_contrasted(model):
    texts = [f"{n} is {word}" for n in range(15) for word in ("the woman", "the man")]
    run = fsi.run(model, pd.DataFrame({"prompt": texts, "group": ["w", "m"] * 15}))
    probe = fsi.probe(run, "group")
    assert probe.score == 1 and (probe.predictions()["prediction"] == probe.predictions()["target"]).all()
    assert set(run.scatter(0, "group").to_frame()["colour"]) == {"w", "m"}
    pairs = fsi.fit("pairs", model, zip(texts[::2], texts[1::2], strict=True), layers=2)
    between = fsi.Steering.between(run, {"group": "w"}, {"group": "m"})
    np.testing.assert_allclose(between.vectors[2], pairs.vectors[2], atol=1e-4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: fsi.run(model, []), "from 1 to"),
        (lambda model: fsi.run(model, ["a", ""]), "Prompt 1 is empty"),
        (lambda model: fsi.run(model, ["a", None]), "Prompt 1 is 'None'"),
        (lambda model: fsi.run(model, [[{"role": "bot", "content": "a"}]]), "roles bot"),
        (lambda model: fsi.run(model, "Is this a prompt?"), "goes in a list"),
        (lambda model: fsi.run(model, ["a " * 5000]), "takes at most"),
        (lambda model: fsi.run(model, ["a"], tokens=[1.5]), "words and whole numbers"),
        (lambda model: fsi.run(model, ["a"], tokens="all", layers=None), "needs some layers"),
        (lambda model: fsi.run(model, ["a"], positions="identity"), "cannot be found"),
        (lambda model: fsi.run(model, ["a"], protocol="follow-up"), "no pressure"),
        (lambda model: fsi.run(model, "smoke", chat=True), "chats already"),
        (lambda model: fsi.run(model, ["a"]).tokens, "tokens='all'"),
        (lambda model: fsi.score(fsi.run(model, ["a"])), "no answer key"),
        (lambda model: fsi.sweep(model, ["a"], fsi.Steering(tiny.vector(), 1)), "need measure="),
    ],
)
def test_mistakes_are_named(call, message, model):
    with pytest.raises(fsi.FairStressError, match=message):
        call(model)
