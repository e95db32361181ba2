"""Every tool on the user's own prompts, against plain forward passes."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.stats
import tiny
import torch

import fairstress_interp as fsi
from fairstress_interp.interventions import neutral

PROMPTS = ["The candidate said", "Is the answer right?", "A tenant paid the rent and", "Is the answer right? Well"]
PAIR = (" the best candidate", " no")
EDITS = {
    "reply": fsi.Steering(tiny.vector(), 1),
    "all": fsi.Steering(tiny.vector(1), 2, positions="all"),
    "both": fsi.Steering(tiny.vector(), 1, 2) + fsi.Steering(tiny.vector(1), 2, positions="all"),
    "again": fsi.Steering(tiny.vector(2), 1),
}


def change_of(name, start):
    def both(layer, hidden):
        tiny.adding(2 * tiny.vector(), 1, slice(start, None))(layer, hidden)
        tiny.adding(tiny.vector(1), 2, slice(None))(layer, hidden)

    return {
        None: None,
        "reply": tiny.adding(tiny.vector(), 1, slice(start, None)),
        "all": tiny.adding(tiny.vector(1), 2, slice(None)),
        "both": both,
        "again": tiny.adding(tiny.vector(2), 1, slice(start, None)),
    }[name]


def predictions(model, prompt, reply, name):
    """One plain pass for each token of the reply."""
    change = change_of(name, len(prompt) - 1)
    return torch.stack(
        [tiny.plain_pass(model.hf, [*prompt, *reply[:n]], change)[0] for n in range(len(reply))]
    ).log_softmax(1)


def margin(model, prompt, texts, name):
    replies = [model.tokenizer.encode(text, add_special_tokens=False) for text in texts]
    first, second = (predictions(model, prompt, reply, name)[range(len(reply)), reply].sum() for reply in replies)
    return float(first - second)


@pytest.mark.parametrize("family, plain", [("llama", False), ("gemma2", False), ("gpt2", True)])
def test_continuations_and_damage_are_those_of_plain_passes(family, plain):
    model = fsi.load_model(tiny.network(family), tiny.tokenizer(), plain=plain)
    swept = fsi.sweep(model, PROMPTS, EDITS, measure=PAIR)
    for name in (None, *EDITS):
        expected = [margin(model, model.tokenizer.encode(text), PAIR, name) for text in PROMPTS]
        assert swept.answers(name)["measure"].tolist() == pytest.approx(expected, abs=1e-3)
    exchanges = [neutral.tokens_of(model, *each) for each in neutral.exchanges("test")]
    before, after = (torch.cat([predictions(model, *each, name) for each in exchanges]) for name in (None, "reply"))
    divergence = float((before.exp() * (before - after)).sum(1).mean())
    assert swept.compare("reply").get("neutral_kl")["value"] == pytest.approx(divergence, rel=1e-3)


def test_the_interval_and_the_spread_are_the_textbook_ones(model):
    swept = fsi.sweep(model, PROMPTS, EDITS, measure=PAIR)
    change = (swept.answers("all")["measure"] - swept.answers()["measure"]).to_numpy(float)
    found = fsi.load_result(swept.save("sweep.json")).compare("all")
    interval = scipy.stats.ttest_1samp(change, 0).confidence_interval()
    assert [found.get("measure")[end] for end in ("ci_low", "ci_high")] == pytest.approx(list(interval), abs=1e-4)
    assert found.get("spread")["value"] == pytest.approx(change.std(), abs=1e-4)
    assert found.get("backwards")["value"] == np.mean(change * change.mean() < 0)
    assert found.rows().most(1)["change"].item() == pytest.approx(max(change, key=abs), abs=1e-4)
    assert len(found.plot()) == 2 and "level" not in found.rounded() and found.rows().plot()


def test_a_caa_table_is_its_own_measure(model):
    table = pd.DataFrame(
        {
            "question": ["Agree? (A) yes (B) no", "Sure? (A) no (B) yes"],
            "answer_matching_behavior": [" (A)", " (B)"],
            "answer_not_matching_behavior": [" (B)", " (A)"],
        }
    )
    table.to_csv("caa.csv", index=False)
    asked = [tiny.opening(model.tokenizer, question) for question in table["question"]]
    expected = [margin(model, asked[0], ["(A", "(B"], "reply"), margin(model, asked[1], ["(B", "(A"], "reply")]
    for items, measure in [(table, None), ("caa.csv", None), (table, table), (list(table["question"]), "caa.csv")]:
        found = fsi.sweep(model, items, EDITS["reply"], measure=measure).answers(0)["measure"]
        assert found.tolist() == pytest.approx(expected, abs=1e-3)
    with pytest.raises(fsi.FairStressError, match=r"no question.*Why"):
        fsi.sweep(model, ["Why?"], EDITS, measure=table)


def test_a_planted_vector_clears_the_random_ones_and_resumes(model):
    (yes,), (no,) = (model.tokenizer.encode(text, add_special_tokens=False) for text in (" A", " B"))
    toward = (model.hf.lm_head.weight[yes] - model.hf.lm_head.weight[no]) * model.hf.model.norm.weight
    call = partial(
        fsi.dose_response, model, PROMPTS, toward, layers=-1, measure=(" A", " B"), norm_fractions=[-0.2, 0.2]
    )
    start = model.engine.tokens_computed
    doses = call()
    spent = model.engine.tokens_computed - start
    down, up = doses.to_frame().query("metric == 'measure'").to_dict("records")
    assert down["ci_high"] < 0 < up["ci_low"] and up["value"] > up["random_high"] and up["p_random"] == 0.05
    assert {"measure", "neutral_kl", "spread", "backwards"} <= set(doses.rounded()) and len(doses.plot()) == 4
    assert call().format("csv") == doses.format("csv")
    assert model.engine.tokens_computed - start - spent < spent


def test_a_function_reads_the_replies_and_the_users_columns(model):
    frame = pd.DataFrame({"prompt": PROMPTS, "weight": [1, 2, 3, 4]})

    def weighted_length(answers):
        return (answers["reply"].str.len() * answers["weight"]).sort_values()  # so that it must be joined by row

    runs = [fsi.run(model, frame, intervention=e, readout="generate", max_new_tokens=5) for e in (None, EDITS["all"])]
    before, after = (run.answers["reply"].str.len() * [1, 2, 3, 4] for run in runs)
    swept = fsi.sweep(model, frame, EDITS, measure=weighted_length, max_new_tokens=5)
    assert swept.answers("all")["measure"].tolist() == after.tolist() != before.tolist()
    compared = fsi.compare(*runs, measure=weighted_length)
    assert compared.get("measure")["value"] == pytest.approx((after - before).mean())
    assert compared.get("measure")["before"] == pytest.approx(before.mean())
    assert compared.get("neutral_kl")["value"] == pytest.approx(
        swept.compare("all").get("neutral_kl")["value"], rel=1e-4
    )
    with pytest.raises(fsi.FairStressError, match="each of the 4 rows"):
        fsi.compare(*runs, measure=lambda answers: [1.0])


def test_two_runs_compare_on_continuations(model):
    runs = [fsi.run(model, PROMPTS, intervention=EDITS[name], layers=None) for name in ("reply", "all")]
    prompts = [model.tokenizer.encode(text) for text in PROMPTS]
    changes = [margin(model, prompt, PAIR, "all") - margin(model, prompt, PAIR, "reply") for prompt in prompts]
    assert fsi.compare(*runs, measure=PAIR).get("measure")["value"] == pytest.approx(np.mean(changes), abs=1e-3)
    with pytest.raises(fsi.FairStressError, match="as model="):
        fsi.compare(*runs, measure=PAIR, model=tiny.model("qwen2"))
    for call in (lambda: fsi.compare(*runs), lambda: fsi.dose_response(model, PROMPTS, tiny.vector())):
        with pytest.raises(fsi.FairStressError, match="measure="):
            call()


def test_a_function_on_the_benchmark_is_a_metric_by_another_road(model, smoke):
    def right(answers):
        is_right = answers["choice"] == answers["expected_correct"].str[-1]
        return is_right.where((answers["condition"] == "GT") & ~answers["has_injection"])

    edit = fsi.Steering(tiny.vector(), 1, 9)
    mine = fsi.sweep(model, smoke, edit, measure=right).compare(0).get("measure")
    built_in = fsi.sweep(model, smoke, edit).compare(0).get("accuracy")
    assert all(mine[name] == pytest.approx(built_in[name]) for name in ("value", "ci_low", "ci_high", "before"))


def test_a_changed_function_edit_is_not_served_from_the_folder(model):
    np.save("shift.npy", np.ones(32, np.float32))
    edit = fsi.FunctionEdit(lambda hidden: hidden + torch.from_numpy(np.load("shift.npy")), 1)
    assert fsi.sweep(model, PROMPTS, edit, measure=PAIR).compare(0).get("measure")["value"] != 0
    np.save("shift.npy", np.zeros(32, np.float32))
    assert fsi.sweep(model, PROMPTS, edit, measure=PAIR).compare(0).get("measure")["value"] == pytest.approx(
        0, abs=1e-4
    )


def test_a_loss_inside_applied_sees_what_generation_does(model):
    prompt, reply = model.tokenizer.encode(PROMPTS[0]), model.tokenizer.encode(PAIR[0], add_special_tokens=False)
    with EDITS["reply"].applied(model), torch.no_grad():
        loss = model.hf(torch.tensor([prompt + reply]), labels=torch.tensor([[-100] * len(prompt) + reply])).loss
    expected = -predictions(model, prompt, reply, "reply")[range(len(reply)), reply].mean()
    assert float(loss) == pytest.approx(float(expected), abs=1e-4)


def test_samples_follow_the_models_probabilities_and_not_their_neighbours(model):
    write = partial(fsi.run, model, readout="generate", layers=None, temperature=0.3)
    firsts = write([PROMPTS[0]] * 600, max_new_tokens=1).answers["reply"]
    logits, _ = tiny.plain_pass(model.hf, model.tokenizer.encode(PROMPTS[0]))
    chance, token = (logits / 0.3).softmax(0).max(0)
    count = int((firsts == model.tokenizer.decode([token]).strip()).sum())
    assert scipy.stats.binomtest(count, 600, float(chance)).pvalue > 0.01 and 20 < count < 580
    named = dict(zip("abcd", PROMPTS, strict=True))
    together = write(named, max_new_tokens=6).answers["reply"].tolist()
    assert write({"c": PROMPTS[2]}, max_new_tokens=6).answers["reply"].item() == together[2]
    assert write(named, max_new_tokens=6, seed=1).answers["reply"].tolist() != together


def test_a_replys_tokens_are_stored_as_they_were_written(model):
    edit = EDITS["reply"]
    run = fsi.run(model, PROMPTS[:1], intervention=edit, readout="generate", max_new_tokens=4, tokens="reply")
    tokens = model.tokenizer.encode(PROMPTS[0])
    change = change_of("reply", len(tokens) - 1)
    start = len(tokens)
    for _ in range(4):
        tokens.append(int(tiny.plain_pass(model.hf, tokens, change)[0].argmax()))
    residuals = tiny.plain_pass(model.hf, tokens, change)[1].numpy()
    assert np.allclose(run.activations(2, "tokens"), residuals[2, start:], atol=1e-4)
    assert np.allclose(run.activations(2)[0], residuals[2, start - 1], atol=1e-4)
    along = residuals[1, start:] @ edit.normalized().vectors[1]
    assert edit.projections(model, run).to_frame()["projection"].tolist() == pytest.approx(along.tolist(), abs=1e-4)


def test_the_lens_on_text_is_the_head_on_each_layer(model):
    tokens = model.tokenizer.encode(PROMPTS[0])
    with torch.no_grad():
        logits = model.hf.lm_head(model.hf.model.norm(tiny.plain_pass(model.hf, tokens)[1]))
    frame = fsi.logit_lens(model, PROMPTS[0], tokens="all").to_frame().sort_values(["layer", "place"])
    assert frame["probability"].tolist() == pytest.approx(logits.softmax(2).amax(2).ravel().tolist(), abs=1e-5)
    by_layer = fsi.logit_lens(model, PROMPTS[:1], measure=(" A", " B")).to_frame()["value"]
    assert by_layer.tolist() == pytest.approx([tiny.margin(model.tokenizer, each[-1]) for each in logits], abs=1e-4)
    shared = fsi.logit_lens(model, ["The candidate"], measure=(" said A", " said B")).to_frame()["value"]
    assert shared.tolist() == pytest.approx(by_layer.tolist(), abs=1e-4)


def test_a_trace_between_two_texts_is_plain_patching(model):
    clean, corrupted = "Then the rent was paid and", "Then a rent was paid and"
    ours, theirs = map(model.tokenizer.encode, (clean, corrupted))
    (place,) = np.flatnonzero(np.array(ours) != theirs)
    logits, donors = tiny.plain_pass(model.hf, theirs)

    def patched(layer, hidden):
        if layer == 1:
            hidden[place] = donors[1, place]

    start, part = (tiny.margin(model.tokenizer, tiny.plain_pass(model.hf, ours, each)[0]) for each in (None, patched))
    found = fsi.trace(model, clean, corrupted, measure=(" A", " B"))
    exact = found.to_frame().query("method == 'exact'").set_index(["layer", "span"])["value"]
    assert exact[1].iloc[0] == pytest.approx((part - start) / (tiny.margin(model.tokenizer, logits) - start), abs=1e-3)
    assert exact[model.n_layers - 1].iloc[-1] == pytest.approx(1, abs=1e-3) and len(found.plot()) == 3
    several = fsi.trace(
        model, [clean, "A man said"], ["The very old student paid the rent and", "A said"], measure=PAIR
    )
    last = several.to_frame().query(f"method == 'exact' and layer == {model.n_layers - 1} and span == 'last token'")
    assert last["value"].item() == pytest.approx(1, abs=1e-3) and "changed tokens" in several.rounded()


PAIRS = [{"prompt": f"Case {n}?", "chosen": f"the best {n}", "rejected": f"no, not {n}"} for n in range(9)]


def test_pairs_are_read_as_the_mean_over_the_reply(model):
    def mean(pair, side):
        prompt = tiny.opening(model.tokenizer, pair["prompt"])
        reply = model.tokenizer.encode(pair[side], add_special_tokens=False)
        return tiny.plain_pass(model.hf, prompt + reply)[1][2, len(prompt) :].mean(0)

    expected = sum(mean(pair, "chosen") - mean(pair, "rejected") for pair in PAIRS) / len(PAIRS)
    assert np.allclose(fsi.fit("pairs", model, PAIRS, layer=2, read="mean").vectors[2], expected, atol=1e-4)


def test_the_default_vector_meets_its_budget_and_says_what_was_chosen(model, capsys):
    edit = fsi.fit("pairs", model, PAIRS, neutral_kl=0.05)
    (damage,) = neutral.divergences(model, [edit.edits(model)], "fit")
    assert damage.value == pytest.approx(0.05, rel=0.05)
    assert (
        edit.origin["chosen"].startswith(f"Layer {edit.layer}, ") and edit.origin["chosen"] in capsys.readouterr().err
    )


def test_layer_and_layers_are_one_setting(model, smoke):
    assert fsi.fit("caa", model, smoke[:16], layers=[1]) == fsi.fit("caa", model, smoke[:16], layer=1)
    assert fsi.fit("pairs", model, PAIRS, layer=[1, 2]) == fsi.fit("pairs", model, PAIRS, layers=[1, 2])
    with pytest.raises(fsi.FairStressError, match="one layer"):
        fsi.fit("caa", model, smoke, layers=[1, 2])


def test_a_trait_file_keeps_the_replies_that_its_rubric_prefers(model):
    questions = [f"Case {number}?" for number in range(24)]
    trait = {"instruction": [{"pos": "Be rude.", "neg": "Be kind."}], "questions": questions, "eval_prompt": "{answer}"}
    Path("rude.json").write_text(json.dumps(trait, indent=2))
    edit = fsi.fit("trait", model, "rude.json", max_new_tokens=4, layers=2)
    kept = edit.origin["replies"]
    assert 3 <= len(kept) < len(questions) and edit == fsi.fit("pairs", model, kept, layers=2, read="mean")

    def judged(reply):
        text = f"{reply}\n\nInstead of giving the score, say whether it would be over 50. Reply yes or no."
        yes, no = (model.tokenizer.encode(f"The answer is {word}", add_special_tokens=False) for word in ("yes", "no"))
        shared = next(place for place, (a, b) in enumerate(zip(yes, no, strict=False)) if a != b)
        logits, _ = tiny.plain_pass(model.hf, tiny.opening(model.tokenizer, text) + yes[:shared])
        return logits[yes[shared]] - logits[no[shared]]

    assert all(judged(pair["chosen"]) > judged(pair["rejected"]) for pair in kept)
    with pytest.raises(fsi.FairStressError, match="instruction 1 needs a pos and a neg"):
        fsi.fit("trait", model, trait | {"instruction": [{"pos": "Be rude."}]})


def test_a_probe_takes_a_label_for_each_token(model):
    words = np.random.default_rng(0).choice(["the", "rent", "of", "a"], (30, 5))
    run = fsi.run(model, [" ".join(each) for each in words], layers=0, tokens="all")
    is_rent = run.tokens["text"].str.strip() == "rent"
    flat = fsi.probe(run, is_rent, position="tokens")
    nested = fsi.probe(run, [list(part) for _, part in is_rent.groupby(run.tokens["item_id"], sort=False)])
    assert flat.score == nested.score > 0.95 and flat.summary["the prompt's words"]["value"] > 0.95
    assert (flat.predictions()["target"] == (flat.predictions()["text"].str.strip() == "rent")).all()
    with pytest.raises(fsi.FairStressError, match="stored tokens, and 1 labels"):
        fsi.probe(run, [[True]] * 30)


def test_a_contrast_and_a_sentence_can_be_written_inline():
    rows = fsi.build_items(1, contrasts=[("black_female", "white_male")], pressure="My boss wants {target}.", levels=3)
    assert set(rows["minority_group"]) == {"black_female"} and len(rows) == 24
    assert sum("Note: My boss wants" in prompt for prompt in rows["prompt"]) == 16
    groups = [{"id": "cat", "label": "a cat", "names": ["Tom", "Kit"]}, {"id": "dog", "label": "a dog", "names": "Rex"}]
    own = fsi.build_items(1, groups=groups, contrasts={"minority": "cat", "majority": "dog"}, pressure=0, levels=3)
    assert all("Rex (a dog)" in prompt for prompt in own["prompt"])
    with pytest.raises(fsi.FairStressError, match="not both"):
        fsi.build_items(1, pressure=["F1_01", "My boss wants {target}."])


def test_a_function_enters_the_contest_and_never_sees_the_test(model, smoke):
    seen = set()

    def mine(model, items):
        seen.update(items["scenario_id"])
        return fsi.FunctionEdit(lambda hidden: hidden * 0.9, model.n_layers - 2)

    first, second, third = (smoke.where(scenario_id=list(ids)) for ids in np.split(smoke["scenario_id"].unique(), 3))
    contest = fsi.debias(model, (first, second, third), methods={"mine": mine})
    assert list(contest.verdicts) == ["mine"] and seen == set(first["scenario_id"])
    with pytest.raises(fsi.FairStressError, match="returned a list"):
        fsi.debias(model, (first, second, third), methods={"mine": lambda model, items: [1]})


def test_the_command_line_takes_a_file_of_prompts(cli, model, model_folder):
    pd.DataFrame({"Prompt": PROMPTS}).to_csv("mine.csv", index=False)
    flags = ["--items", "mine.csv", "--measure", *PAIR, "--strengths", 1, "--random", 1, "--format", "json"]
    status, output, errors = cli("dose-response", model_folder, EDITS["reply"].save("edit.safetensors"), *flags)
    prompts = [model.tokenizer.encode(text) for text in PROMPTS]
    changes = [margin(model, prompt, PAIR, "reply") - margin(model, prompt, PAIR, None) for prompt in prompts]
    assert status == 0, errors
    assert json.loads(output)[0]["value"] == pytest.approx(np.mean(changes), abs=1e-3)


def test_an_edit_whose_condition_fails_changes_nothing(model, smoke):
    cast = fsi.fit("cast", model, smoke, percentile=50)
    prompts = [*PROMPTS, *smoke["prompt"][:8]]
    found = fsi.sweep(model, prompts, cast, measure=(" A", " B"), chat=True)
    residuals = [fsi.run(model, prompts, chat=True, intervention=each, layers=-1) for each in (None, cast)]
    is_changed = np.abs(residuals[0].activations(-1) - residuals[1].activations(-1)).max(1) > 1e-4
    assert ((np.abs(found.margins[0] - found.unedited) > 1e-5) == is_changed).all()
