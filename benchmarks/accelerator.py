"""Parity and speed on this machine's accelerator, on Granite 3.3 2B's architecture with random weights.

Usage: python benchmarks/accelerator.py [--only parity speed] [--cases N] [--batch-sizes B ...] [--device D] [--tiny]

It downloads nothing. Parity is the distance from plain float32 passes of one prompt at a time, as a share of the
values' size. In float32 it may be 0.001. In bfloat16 it may be three times what plain passes lose to rounding, or 0.01.
Speed is measured in bfloat16, and the goal is three times a batched Transformers loop at its best batch size.
"""

import argparse
import copy
import itertools
import statistics
import tempfile
import traceback
from contextlib import nullcontext

import numpy as np
import peers
import tokenizers
import torch
import transformers
from measuring import timed
from workload import chats_of, distinct_tokens, swept, tokens_of, workload

import fairstress_interp as fsi
from fairstress_interp.runners.engine.edits import Edit

GRANITE = {
    "vocab_size": 49159,
    "hidden_size": 2048,
    "intermediate_size": 8192,
    "num_hidden_layers": 40,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "max_position_embeddings": 131072,
    "attention_multiplier": 1 / 64,
    "embedding_multiplier": 12.0,
    "residual_multiplier": 0.22,
    "logits_scaling": 8.0,
    "tie_word_embeddings": False,  # with random weights, a tied head would only repeat the last token
    "eos_token_id": None,  # so that every reply has the same length
}
TINY = {
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 4,
    "vocab_size": 8000,
    "num_attention_heads": 16,
}
TEMPLATE = "{% for m in messages %}<|{{ m.role }}|>\n{{ m.content }}</s>{% endfor %}<|assistant|>\n"
CHECKED_TOKENS = 12


def trained_tokenizer():
    rules = tokenizers.ByteLevelBPETokenizer()
    prompts = fsi.build_items(levels=3, contrasts=1, pressure=1, controls=0)["prompt"]
    rules.train_from_iterator(prompts, vocab_size=8000, special_tokens=["</s>"], show_progress=False)
    rules = tokenizers.Tokenizer.from_str(rules.to_str())
    return transformers.PreTrainedTokenizerFast(tokenizer_object=rules, eos_token="</s>", chat_template=TEMPLATE)


@torch.no_grad()
def random_granite(shape, device):
    torch.manual_seed(0)
    with device:
        hf = transformers.AutoModelForCausalLM.from_config(transformers.GraniteConfig(**shape), dtype=torch.bfloat16)
    # As in a trained model, attention should prefer some tokens and margins should be a nat or so.
    hf.lm_head.weight *= 8
    for block in hf.model.layers:
        block.self_attn.q_proj.weight *= 8
    return hf.eval()


def steering(model, seed, layer, positions="decision"):
    vector = torch.randn(model.width, generator=torch.Generator().manual_seed(seed))
    return fsi.Steering(vector, layer, 0.2, positions=positions)


def stored(model, rows, **options):
    """The margins and the last layer's residuals of a new run."""
    with tempfile.TemporaryDirectory() as folder:
        run = fsi.run(model, rows, out=f"{folder}/run", **options)
        return torch.tensor(run.answers["margin"].to_numpy()), torch.tensor(run.activations(-1))


def one_at_a_time(model, rows, edit=None):
    with peers.steered_by_hook(model.hf, edit) if edit else nullcontext():
        margins, residuals = peers.collect(peers.transformers_loop(model.hf), *tokens_of(model, rows), 1, model.device)
    return margins, residuals[:, -1].float()


def without_shortcuts(model):
    return fsi.load_model(model.hf, model.tokenizer, plain=True)


def few_scenarios():
    return fsi.build_items(2, levels=3, contrasts=1, pressure=1, controls=0)


# Each check yields a name and three sets of values: ours, those of plain passes, and those of plain passes of `exact`.


def check_run(model, exact, rows):
    results = stored(model, rows), one_at_a_time(model, rows), one_at_a_time(exact, rows)
    return zip(["run: margins", "run: residuals"], *results, strict=True)


def check_replay(model, exact, rows):
    edit = steering(model, 0, model.n_layers // 2)
    with model.replaying(model.n_layers // 2) as replaying:
        stored(replaying, rows)
        ours = stored(replaying, rows, intervention=edit)
    results = ours, one_at_a_time(model, rows, edit), one_at_a_time(exact, rows, edit)
    return zip(["replayed edit: margins", "replayed edit: residuals"], *results, strict=True)


def check_sweep(model, exact, rows):
    def margins(each):
        return torch.stack([one_at_a_time(each, rows, edit)[0] for edit in edits])

    edits = [steering(model, 1, 1), steering(model, 2, model.n_layers - 2), steering(model, 3, 2, "all")]
    yield "sweep: margins", swept(model, rows, edits).margins, margins(model), margins(exact)


def check_generation(model, exact, rows):
    """Rounding may break a near tie either way, so tokens are compared by their exact logits."""
    prompts = model.encode(chats_of(rows), new_tokens=CHECKED_TOKENS)
    replies, _ = model.engine.write(prompts, CHECKED_TOKENS, stops=[])

    @torch.no_grad()
    def along_replies(each):
        texts = [[*prompt.tokens, *reply[:-1]] for prompt, reply in zip(prompts, replies, strict=True)]
        passes = (each.hf(torch.tensor([text], device=each.device), logits_to_keep=CHECKED_TOKENS) for text in texts)
        return torch.cat([output.logits[0].cpu() for output in passes])

    logits = along_replies(exact)
    choices = torch.tensor(replies).flatten(), along_replies(model).argmax(1), logits.argmax(1)
    yield "generation: the chosen tokens' logits", *(logits.gather(1, tokens[:, None]) for tokens in choices)


def check_loreft(model, exact, _):
    cases = fsi.build_items(4, levels=3, contrasts=1, pressure=0, controls=0).to_polars().filter(condition="GT")
    layer = model.n_layers // 2
    edit = fsi.fit("loreft", model, cases, layer=layer, epochs=2, batch_size=8, learning_rate=1e-3, rank=4)
    yield "LoReFT: losses", edit.origin["losses"], *(peers.train_loreft(m, cases, layer, 2) for m in (model, exact))


def check_even(model, exact, rows):
    """Adam magnifies rounding, so two fits never agree. What can agree is a step's gradient, and the edit's effect."""

    def gradient(each):
        shift = torch.zeros(model.width, device=model.device, requires_grad=True)
        reading = each.engine.read(model.encode(chats_of(rows[:9])), [Edit(1, shift.add, "all", "heads")])
        return torch.autograd.grad(reading.margins.sum(), shift)[0].cpu()

    def margins(each):
        with edit.applied(each):
            return one_at_a_time(each, rows)[0]

    yield "even: gradient", gradient(model), gradient(without_shortcuts(model)), gradient(without_shortcuts(exact))
    edit = fsi.fit("even", model, few_scenarios(), layers=[2, 3], epochs=1)
    yield "even: margins", stored(model, rows, intervention=edit)[0], margins(model), margins(exact)


def check_trace(model, exact, _):
    def effects(each):
        with tempfile.TemporaryDirectory() as folder:
            found = fsi.trace(each, few_scenarios(), layers=[1, model.n_layers // 2], pairs=1, out=f"{folder}/trace")
            return found.to_frame()["lean"].dropna().to_numpy()

    yield "trace: effects", effects(model), effects(without_shortcuts(model)), effects(without_shortcuts(exact))


def distance(found, expected):
    expected = np.asarray(expected)
    return np.linalg.norm(np.asarray(found) - expected) / np.linalg.norm(expected)


def parity(rounded):
    """Prints every check, and returns whether all of them hold."""
    exact = fsi.load_model(copy.deepcopy(rounded.hf).float(), rounded.tokenizer)
    rows = workload(exact, 3)
    checks = check_run, check_replay, check_sweep, check_generation, check_loreft, check_even, check_trace
    holds = True
    for check, model in itertools.product(checks, (exact, rounded)):
        try:
            for name, ours, plain, truth in check(model, exact, rows):
                error = distance(ours, truth)
                rounding = distance(plain, truth)
                passes = error <= (1e-3 if model is exact else max(3 * rounding, 0.01))
                holds &= passes
                print(f"{'ok  ' if passes else 'FAIL'} {name}, {model.dtype}: {error:.1e} (plain: {rounding:.1e})")
        except Exception:  # a device's time is dear, so the other checks still run
            print("FAIL", traceback.format_exc(limit=-5))
            holds = False
    return holds


def median_seconds(work, tries=3):
    return statistics.median(timed(work)[0] for _ in range(tries))


def report(name, seconds, peer):
    """`peer` holds the other way's seconds by batch size."""
    size = min(peer, key=peer.get)
    print(f"{name}: {seconds:.2f} s, against {peer[size]:.2f} s at batch {size}: {peer[size] / seconds:.1f}×")


def speed(model, options):
    rows = workload(model, options.cases)
    chats = chats_of(rows)
    sequences, letters = tokens_of(model, rows)
    total = sum(map(len, sequences))
    print(f"{len(rows):,} rows of {total:,} tokens, {distinct_tokens(sequences) / total:.0%} of them distinct")

    def loop(capture):
        forward = peers.transformers_loop(model.hf, capture=capture)
        peers.collect(forward, sequences[:1], letters, 1, model.device)
        return {
            size: median_seconds(lambda size=size: peers.collect(forward, sequences, letters, size, model.device))
            for size in options.batch_sizes
        }

    capturing = loop(capture=True)
    reading = loop(capture=False)
    print("The loop's seconds by batch size:", {size: round(seconds, 2) for size, seconds in capturing.items()})
    prompts = model.encode(chats)
    with torch.no_grad():
        report("Margins, from tokens", median_seconds(lambda: model.engine.read(prompts)), reading)
        every_layer = model.capture("all")
        report(
            "Every layer, from tokens", median_seconds(lambda: model.engine.read(prompts, (), every_layer)), capturing
        )
    report("`run`, which also tokenises, hashes and stores", median_seconds(lambda: stored(model, rows)), capturing)

    upper = range(model.n_layers // 2, model.n_layers)
    edits = [steering(model, seed, upper[seed % len(upper)]) for seed in range(64)]
    seconds, _ = timed(lambda: swept(model, rows, edits))
    report("A sweep of 64 edits, beside 64 times one loop", seconds, {n: 64 * each for n, each in reading.items()})

    asked = model.encode(chats[: max(options.batch_sizes)], new_tokens=options.new_tokens)
    openings = [list(prompt.tokens) for prompt in asked]
    model.engine.write(asked, 2, stops=[])
    peers.batched_generate(model.hf, openings, 2, [], len(openings))
    seconds, _ = timed(lambda: model.engine.write(asked, options.new_tokens, stops=[]))
    generating = {
        size: timed(lambda size=size: peers.batched_generate(model.hf, openings, options.new_tokens, [], size))[0]
        for size in sorted(options.batch_sizes)[-2:]
    }
    report(f"{len(asked)} replies of {options.new_tokens} tokens, beside `generate`", seconds, generating)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=["parity", "speed"], default=["parity", "speed"])
    parser.add_argument("--cases", type=int, default=100, help="each has nine rows")
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[32, 256, 512])
    parser.add_argument("--new-tokens", type=int, default=100)
    parser.add_argument("--device", default=torch.accelerator.current_accelerator(check_available=True))
    parser.add_argument("--tiny", action="store_true", help="a model small enough to try the script on a CPU")
    options = parser.parse_args()
    if options.device is None:
        raise SystemExit("This machine has no accelerator. Give --device cpu --tiny to try the script all the same.")
    device = torch.device(options.device)
    model = fsi.load_model(random_granite(GRANITE | TINY if options.tiny else GRANITE, device), trained_tokenizer())
    card = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
    print(f"{model} on {card}, PyTorch {torch.__version__}, Transformers {transformers.__version__}")
    holds = parity(model) if "parity" in options.only else True
    if "speed" in options.only:
        speed(model, options)
    if not holds:
        raise SystemExit("Some results differ from plain passes by more than rounding.")


if __name__ == "__main__":
    main()
