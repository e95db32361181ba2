"""Every architecture, on every route, against plain one-prompt-at-a-time passes."""

import copy
from dataclasses import replace

import numpy as np
import pytest
import tiny
import torch

import fairstress_interp as fsi
from fairstress_interp.runners.engine import generation, hardware, interface, kernels
from fairstress_interp.runners.engine.network import TESTED_TYPES
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.runners.prompts.tokenizing import Prompt

UNPACKABLE = ("lfm2", "gpt_neo")


def test_every_trusted_family_is_tested_here():
    assert set(TESTED_TYPES) <= set(tiny.FAMILIES)


@pytest.mark.parametrize("attention", ["eager", None])
@pytest.mark.parametrize("family", tiny.FAMILIES)
def test_margins_and_residuals(family, attention, few, capsys):
    hf, tok = tiny.network(family, attention=attention), tiny.tokenizer()
    model = fsi.load_model(hf, tok)
    run = fsi.run(model, few)
    tiny.assert_plain(run, hf, tok)
    assert ("plain batches" in capsys.readouterr().err) == (family in UNPACKABLE)
    assert model.n_layers == 4


@pytest.mark.parametrize("family", tiny.FAMILIES)
def test_edits_replayed_and_restarted(family, few):
    hf, tok = tiny.network(family), tiny.tokenizer()
    places = [(0, "decision"), (2, "decision"), (2, "decision"), (3, "decision"), (1, "all")]
    edits = [
        fsi.Steering(tiny.vector(seed), layer, positions=positions) for seed, (layer, positions) in enumerate(places)
    ]
    result = fsi.sweep(fsi.load_model(hf, tok), few, edits)
    for seed, (layer, positions) in enumerate(places):
        change = tiny.adding(tiny.vector(seed), layer, -1 if positions == "decision" else slice(None))
        expected = [tiny.margin(tok, tiny.plain_pass(hf, tiny.decision_tokens(tok, row), change)[0]) for row in few]
        assert result.margins[seed] == pytest.approx(expected, abs=1e-3)
        assert np.abs(result.margins[seed] - result.unedited).max() > 1e-2


@pytest.mark.parametrize("family", tiny.FAMILIES)
def test_generation_is_that_of_transformers(family, few):
    hf, tok = tiny.network(family), tiny.tokenizer()
    run = fsi.run(fsi.load_model(hf, tok), few, readout="generate", max_new_tokens=10)
    for row, reply in zip(few, run.answers["reply"], strict=True):
        ids = tiny.opening(tok, row["prompt"])
        written = hf.generate(torch.tensor([ids]), max_new_tokens=10, do_sample=False)[0, len(ids) :]
        assert reply == tok.decode([token for token in written if token != 1]).strip()


@pytest.mark.parametrize("in_rows", [True, False])
@pytest.mark.parametrize("family", ["granite", "olmo3"])
def test_rows_that_finish_at_different_times_write_and_are_read_as_if_alone(family, in_rows, few, monkeypatch):
    monkeypatch.setattr(generation, "fits_in_rows", lambda *_: in_rows)
    model, stops = tiny.model(family, embedding_multiplier=1.0), range(0, tiny.VOCABULARY, 5)
    prompts = model.encode([Chat.of(row) for row in few], new_tokens=9)
    prompts = [replace(prompt, tokens=prompt.tokens[: -1 - 3 * index]) for index, prompt in enumerate(prompts)]
    with model.keeping_replies() as keeping:
        replies, _ = keeping.engine.write(prompts, 9, stops)
        later = [replace(p, tokens=(*p.tokens, *r, 7), options=(8, 9)) for p, r in zip(prompts, replies, strict=True)]
        before, margins = model.engine.tokens_computed, keeping.engine.read(later).margins
        assert model.engine.tokens_computed - before == 2 * len(later)
    assert len(set(map(len, replies))) > 2
    for prompt, reply, asked, margin in zip(prompts, replies, later, margins, strict=True):
        ids = torch.tensor([prompt.tokens])
        alone = model.hf.generate(ids, attention_mask=torch.ones_like(ids), max_new_tokens=9, eos_token_id=list(stops))
        assert reply == alone[0, len(prompt.tokens) :].tolist()
        logits, _ = tiny.plain_pass(model.hf, asked.tokens)
        assert float(margin) == pytest.approx(float(logits[8] - logits[9]), abs=1e-4)


def test_more_rows_write_at_once_where_there_is_more_memory(few, monkeypatch):
    model, sizes, generate = tiny.model("granite"), [], interface.generate
    prompts = model.encode([Chat.of(row) for row in few], new_tokens=3)
    model.engine.packer.abilities()
    monkeypatch.setattr(hardware, "LEAST_SPARE_BYTES", 1)
    monkeypatch.setattr(interface, "generate", lambda *given: sizes.append(len(given[1].prompts)) or generate(*given))
    replies = model.engine.write(prompts, 3, [])[0]
    model.engine.packer.be_frugal()
    assert model.engine.write(prompts, 3, [])[0] == replies
    assert sizes == [len(set(prompts))] + [1] * len(set(prompts))


def test_a_model_spread_by_device_map(model_folder, few, tmp_path):
    import transformers

    places = {"model.embed_tokens": "cpu", "model.rotary_emb": "cpu", "model.norm": "cpu", "lm_head": "cpu"}
    places |= {f"model.layers.{layer}": "disk" if layer % 2 else "cpu" for layer in range(4)}
    hf = transformers.AutoModelForCausalLM.from_pretrained(
        model_folder, device_map=places, offload_folder=tmp_path / "offload"
    )
    spread, whole = fsi.load_model(hf, tiny.tokenizer()), fsi.load_model(model_folder)
    edit = fsi.Steering(tiny.vector(), 1)
    run = fsi.run(spread, few, intervention=edit)
    tiny.assert_plain(run, whole.hf, whole.tokenizer, tiny.adding(tiny.vector(), 1))
    assert fsi.sweep(spread, few, [edit]).margins[0] == pytest.approx(run.answers["margin"], abs=1e-4)
    assert spread.identity()["weights"] == whole.identity()["weights"]


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="PyTorch was built without oneDNN")
def test_the_onednn_route_is_exact_on_any_processor(few, monkeypatch):
    monkeypatch.setattr(kernels, "onednn_is_faster", lambda _: True)
    monkeypatch.setattr(kernels, "_SMALLEST_WEIGHT", 0)
    model = tiny.model("qwen2")
    tiny.assert_plain(fsi.run(model, few), model.hf, model.tokenizer)
    hidden, weight, slope = torch.randn(1, 5, 7, requires_grad=True), torch.randn(3, 7), torch.randn(1, 5, 3)
    (found,) = torch.autograd.grad(kernels.fast_linear(hidden, weight), hidden, slope)
    assert torch.allclose(found, slope @ weight, atol=1e-5)


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="PyTorch was built without oneDNN")
def test_packed_weights_are_exact_and_follow_a_change_to_the_model(few, monkeypatch):
    monkeypatch.setattr(kernels, "_onednn_tokens", lambda: range(10**6))
    monkeypatch.setattr(kernels, "_SMALLEST_WEIGHT", 0)
    monkeypatch.setattr(kernels, "_TOKENS_AT_ONCE", 100)
    monkeypatch.setattr("fairstress_interp.runners.engine.packer._PASSES_WORTH_PACKING", 0)
    model = tiny.model("qwen2")
    assert len(kernels.packed_weights(tiny.blocks(model.hf), 10**9)) == 7 * model.n_layers
    assert not kernels.packed_weights(tiny.blocks(model.hf), 100)
    for _ in range(2):
        tiny.assert_plain(fsi.run(model, few), model.hf, model.tokenizer)
        tiny.blocks(model.hf)[1].mlp.up_proj.weight.data *= 3


@pytest.mark.parametrize("onednn_tokens", [0, 256] if torch.backends.mkldnn.is_available() else [0])
def test_widened_bfloat16_is_the_exact_product_rounded_once(onednn_tokens, monkeypatch):
    monkeypatch.setattr(kernels, "_emulates_bfloat16", lambda: True)
    monkeypatch.setattr(kernels, "_onednn_tokens", lambda: range(onednn_tokens))
    monkeypatch.setattr(kernels, "_SMALLEST_WEIGHT", 0)
    monkeypatch.setattr(kernels, "_WIDENED_AT_ONCE", 100)
    generator = torch.Generator().manual_seed(0)
    hidden, weight, bias, slope = (
        torch.randint(-20, 20, shape, generator=generator).bfloat16()
        for shape in [(2, 5, 30), (11, 30), (11,), (2, 5, 11)]
    )
    found = kernels.fast_linear(hidden.requires_grad_(), weight, bias)
    assert torch.equal(found, (hidden.long() @ weight.long().T + bias.long()).bfloat16())
    assert torch.equal(torch.autograd.grad(found, hidden, slope)[0], (slope.long() @ weight.long()).bfloat16())


def test_a_widened_model_is_as_near_float32_as_bfloat16_allows(few, monkeypatch):
    exact = fsi.run(tiny.model("qwen2"), few).answers["margin"].to_numpy()
    rounded = tiny.model("qwen2")
    rounded, errors = fsi.load_model(copy.deepcopy(rounded.hf).bfloat16(), tokenizer=rounded.tokenizer), {}
    monkeypatch.setattr(kernels, "_SMALLEST_WEIGHT", 0)
    for widened in (False, True):
        monkeypatch.setattr(kernels, "_emulates_bfloat16", lambda widened=widened: widened)
        errors[widened] = abs(fsi.run(rounded, few).answers["margin"].to_numpy() - exact).mean()
    assert 0 < errors[True] < 1.5 * errors[False]


def test_running_out_of_memory_is_told_from_other_failures():
    with pytest.raises(RuntimeError) as too_large:
        torch.empty(1 << 60, dtype=torch.uint8)
    with pytest.raises(RuntimeError) as misshapen:
        torch.ones(2) @ torch.ones(3)
    assert hardware.is_out_of_memory(too_large.value)
    assert not hardware.is_out_of_memory(misshapen.value)


def test_a_model_kept_after_its_replaying_block_computes_in_full(few):
    model = tiny.model()
    with model.replaying(1) as replaying:
        fsi.run(replaying, few)
    run = fsi.run(replaying, few, intervention=fsi.Steering(tiny.vector(), 1))
    tiny.assert_plain(run, model.hf, model.tokenizer, tiny.adding(tiny.vector(), 1))


@pytest.mark.parametrize(("family", "forgets"), [("rwkv", False), ("bamba", False), ("bamba", True)])
def test_recurrent_models_write_what_generate_does(family, forgets, capsys):
    model = tiny.model(family)
    if forgets:
        model.engine.network.cache_argument = "a_name_that_it_ignores"
    edit = fsi.Steering(tiny.vector(), 1)
    prompts = [Prompt(tuple(range(start, start + 9)), (1, 2)) for start in (5, 50, 500)]
    replies, _ = model.engine.write(prompts, 8, [], edit.edits(model))
    assert ("without a cache" in capsys.readouterr().err) == forgets
    with edit.applied(model):
        for prompt, reply in zip(prompts, replies, strict=True):
            assert reply == model.hf.generate(torch.tensor([prompt.tokens]), max_new_tokens=8)[0, 9:].tolist()


@pytest.mark.parametrize("chunk", [1, 4, 5])
def test_a_prompt_read_in_chunks_is_edited_at_its_end(chunk, model):
    ids = torch.arange(5, 14)[None]
    expected, _ = tiny.plain_pass(model.hf, ids[0].tolist(), tiny.adding(tiny.vector(), 1))
    with fsi.Steering(tiny.vector(), 1).applied(model):
        found = model.hf.generate(
            ids, max_new_tokens=1, prefill_chunk_size=chunk, output_logits=True, return_dict_in_generate=True
        )
    torch.testing.assert_close(found.logits[0][0], expected, atol=1e-4, rtol=0)
    assert "_prefill" not in vars(model.hf)


def test_heads_as_wide_as_their_values_are_ablated(few):
    model = tiny.model("deepseek_v3")
    run = fsi.run(model, few[:2], intervention=fsi.Ablation(1, heads=[1], positions="all"))
    model.hf.model.layers[1].self_attn.o_proj.weight.data[:, 6:12] = 0
    tiny.assert_plain(run, model.hf, model.tokenizer)


@pytest.mark.parametrize("counts", [[4, 6, 4, 6], [6] * 4])
def test_heads_that_do_not_tile_their_site_are_refused(counts, few):
    model = tiny.model("laguna", num_attention_heads_per_layer=counts)
    for options in ({"sites": "heads"}, {"intervention": fsi.Ablation(1, heads=[1])}):
        with pytest.raises(fsi.FairStressError, match="do not all have 4 heads"):
            fsi.run(model, few[:1], **options)


def test_the_mlp_site_holds_the_experts_beside_it_or_is_refused(few):
    model = tiny.model("gemma4_text", enable_moe_block=True, num_experts=4, top_k_experts=2, moe_intermediate_size=8)
    run = fsi.run(model, few[:1], layers=1, sites="mlp")
    seen = []
    norm = model.hf.model.layers[1].post_feedforward_layernorm
    with norm.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0][0, -1])):
        tiny.plain_pass(model.hf, tiny.decision_tokens(model.tokenizer, next(iter(few))))
    assert run.activations(1, site="mlp")[0] == pytest.approx(seen[0].numpy(), abs=1e-4)
    with pytest.raises(fsi.FairStressError, match="shared_mlp beside its MLP"):
        fsi.run(tiny.model("granitemoehybrid"), few[:1], layers=1, sites="mlp")


def test_residual_streams_side_by_side_are_refused():
    with pytest.raises(fsi.FairStressError, match="one residual for each token"):
        tiny.model("hy_v4")


def test_a_long_prompt_gets_no_mask_of_its_length_squared():
    model = tiny.model(max_position_embeddings=8192)
    prompt = Prompt(tuple(range(1000)) * 6, (1, 2))  # so long that a mask would outgrow any buffer by token
    model.engine.packer.abilities()
    with torch.profiler.profile(profile_memory=True) as profile, torch.no_grad():
        margin = model.engine.read([prompt]).margins
        (reply,), _ = model.engine.write([prompt], 2, [])
    assert 0 < max(event.cpu_memory_usage for event in profile.events()) < len(prompt.tokens) ** 2
    logits, _ = tiny.plain_pass(model.hf, prompt.tokens)
    assert float(margin) == pytest.approx(float(logits[1] - logits[2]), abs=1e-4)
    assert reply[0] == logits.argmax()


@pytest.mark.pretrained
@pytest.mark.parametrize("name", ["openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"])
def test_pretrained_models(name, few):
    model = fsi.load_model(name, device="cpu")
    assert len(model.about()["revision"]) == 40
    tiny.assert_plain(fsi.run(model, few[1:5]), model.hf, model.tokenizer)
