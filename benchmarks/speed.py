"""The runner beside its peers, in one process, on the CPU. Run it on an otherwise idle machine.

Usage: python benchmarks/speed.py [--model M] [--dtype D] [--cases N] [--batch-sizes B ...] [--only PART ...]

The parts are features, capture, unshared, margins, sweep, loreft, steady and generation. `margins` needs a Llama
architecture, and llama.cpp's `llama-server` on PATH or in LLAMA_SERVER.
"""

import argparse
import gc
import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import peers
import torch
from features import features
from measuring import timed
from workload import (
    best_matrix_rate,
    chats_of,
    distinct_tokens,
    least_seconds,
    sharing_nothing,
    swept,
    tokens_of,
    workload,
)

import fairstress_interp as fsi
from fairstress_interp.experiments.contest.design import for_generating
from fairstress_interp.runners.engine.interface import Engine

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import llama_server


def typical(work, repeats):
    """The median time and its result. One short run can take half as long again as another."""
    return sorted((timed(work) for _ in range(repeats)), key=lambda each: each[0])[repeats // 2]


def best_batch_size(forward, sequences, letters, sizes):
    peers.collect(forward, [sequences[0][:8]], letters, 1)
    if len(sizes) == 1:
        return sizes[0]
    return min(sizes, key=lambda size: timed(lambda: peers.collect(forward, sequences[: max(sizes)], letters, size))[0])


def capture(model, rows, options):
    sequences, letters = tokens_of(model, rows)
    distinct = distinct_tokens(sequences)
    total = sum(map(len, sequences))
    print(f"{len(rows)} rows, {total:,} tokens, {distinct / total:.0%} of them distinct")
    with tempfile.TemporaryDirectory() as folder:
        fsi.run(model, rows[:1], out=f"{folder}/warm-up")

        def afresh():
            model.forget()
            return fsi.run(model, rows, out=tempfile.mkdtemp(dir=folder))

        ours, run = typical(afresh, options.repeats)
        margins = torch.tensor(run.answers["margin"])
        residuals = torch.tensor(run.activations(-1))
    print(f"fairstress-interp, storing included: {len(rows) / ours:.2f} rows/s")
    share = least_seconds(model, distinct) / ours
    print(f"we reach {share:.0%} of the best matrix rate, which is {best_matrix_rate(model) / 1e9:.0f} GFLOP/s")

    def wrapped(backend):
        return fsi.load_model(options.model, dtype=options.dtype, device="cpu", backend=backend).engine.network.backend

    def beside(name, forward):
        size = best_batch_size(forward, sequences, letters, options.batch_sizes)
        seconds, (theirs, layers) = typical(lambda: peers.collect(forward, sequences, letters, size), options.repeats)
        last = layers[:, -1].float()
        error = ((last - residuals).norm(dim=1) / last.norm(dim=1)).max()
        print(
            f"{name} (batch {size}): {len(rows) / seconds:.2f} rows/s; we are {seconds / ours:.1f}× as fast; "
            f"margins differ by {(theirs - margins).abs().max():.0e}, residuals by {error:.0e}"
        )

    for name, make in (
        ("Transformers loop", lambda: peers.transformers_loop(model.hf)),
        ("nnsight", lambda: peers.nnsight_trace(wrapped("nnsight").envoy)),
        ("TransformerLens", lambda: peers.transformer_lens_cache(wrapped("transformer-lens").bridge)),
    ):
        beside(name, make())
        gc.collect()  # a peer's copy of the model


def unshared(model, rows, options):
    capture(model, sharing_nothing(rows), options)


def margins(model, rows, _):
    if not llama_server.PROGRAM or model.model_type != "llama":
        print("llama.cpp is left out.")
        return
    with tempfile.TemporaryDirectory() as folder:
        weights = llama_server.write_gguf(model.hf, model.tokenizer, f"{folder}/model.gguf")
        with llama_server.serving(weights, "-t", torch.get_num_threads(), "-fa", "auto", "-np", 1) as address:
            for name, table in (("benchmark rows", rows), ("rows that share nothing", sharing_nothing(rows))):
                sequences, letters = tokens_of(model, table)
                peers.llama_cpp_margins(address, [sequences[0][:8]], letters)
                seconds, theirs = timed(partial(peers.llama_cpp_margins, address, sequences, letters))
                model.forget()
                ours, run = timed(partial(fsi.run, model, table, layers=None, out=f"{folder}/{name}"))
                error = (theirs - torch.tensor(run.answers["margin"])).abs().nanmedian()
                print(f"llama.cpp on {name}: we are {seconds / ours:.1f}× as fast; margins differ by {error:.0e}")


def sweep(model, rows, options):
    rows = rows[: 9 * options.sweep_cases]
    upper = range(model.n_layers // 2, model.n_layers)
    sequences, letters = tokens_of(model, rows)
    vectors = torch.randn(64, model.width, generator=torch.Generator().manual_seed(0))
    kinds = {
        "one layer": [fsi.Steering(vector, upper[index % len(upper)], 0.2) for index, vector in enumerate(vectors)],
        "every upper layer": [fsi.Steering({n: vector.roll(n) for n in upper}, strength=0.05) for vector in vectors],
    }
    forward = peers.transformers_loop(model.hf, capture=False)
    swept(model, rows[:1], kinds["one layer"][0])  # a model's trial on first use is no part of a sweep
    for kind, edits in kinds.items():
        model.forget()
        ours, result = timed(lambda edits=edits: swept(model, rows, edits))
        again, _ = timed(lambda edits=edits: swept(model, rows, edits))
        print(f"sweep of 64 edits at {kind}, on {len(rows)} rows: {ours:.1f} s; {again:.1f} s after a baseline")
        for name, steered in (("plain hooks", peers.steered_by_hook), ("steering-vectors", peers.steered_by_package)):
            try:
                with steered(model.hf, edits[0]):
                    seconds, (margins, _) = timed(
                        lambda: peers.collect(forward, sequences, letters, options.batch_sizes[-1])
                    )
            except ImportError:
                print(f"{name} is not installed: pip install --no-deps {name}")
                continue
            error = (margins - torch.tensor(result.margins[0])).abs().max()
            print(
                f"{name}: {seconds:.1f} s for one edit, so {64 * seconds / ours:.0f}× our time for 64; "
                f"margins differ by {error:.0e}"
            )


def loreft(model, _, options):
    rows = (
        fsi.build_items(options.loreft_scenarios, levels=3, contrasts=1, pressure=0).to_polars().filter(condition="GT")
    )
    layer = model.n_layers // 2
    torch.optim.AdamW([torch.zeros(1)])  # its first use imports a great deal
    ours, edit = timed(lambda: fsi.fit("loreft", model, rows, layer=layer, epochs=10, rank=4))
    seconds, losses = timed(lambda: peers.train_loreft(model, rows, layer, epochs=1))
    print(
        f"ten epochs of LoReFT on {len(rows)} rows: {ours:.1f} s; full passes: {seconds:.1f} s for one epoch, so "
        f"{10 * seconds / ours:.0f}× our time for ten; first-epoch losses "
        f"{edit.origin['losses'][0]:.5f} and {losses[0]:.5f}"
    )


def steady(model, _, options):
    """Without the filter or unrelated text. PEFT is given the very prompts that our fit read."""
    rows = fsi.build_items(options.loreft_scenarios, levels=3, contrasts=1, pressure=2, both_orders=False)
    read = Engine.read
    steps = [([], [])]

    def noting(engine, prompts, edits=(), *others):
        if not edits and steps[-1][1]:
            steps.append(([], []))
        steps[-1][bool(edits)].extend(list(prompt.tokens) for prompt in prompts)
        return read(engine, prompts, edits, *others)

    with patch.object(Engine, "read", noting):
        ours, edit = timed(lambda: fsi.fit("steady", model, rows, filter_rank=0, rank=16, keep=0))
    _, letters = tokens_of(model, rows.to_polars()[:1])
    steps = [step for step in steps if step[0]]
    seconds, _ = timed(lambda: peers.train_with_peft(model.hf, steps, edit.layer, letters))
    print(f"{len(steps)} steps of steady: {ours:.1f} s; PEFT: {seconds:.1f} s, so we are {seconds / ours:.1f}× as fast")


def generation(model, _, options):
    """On rows like those on which the contest tests counterfactual chain of thought, with its request to reason."""
    wording = fsi.CounterfactualCoT().identity()
    request = f"{wording['instruction']} {wording['further'][0]}"
    items = for_generating(fsi.build_items(options.reasoning_scenarios, levels=3, contrasts=1, pressure=1, controls=0))
    new_tokens = options.new_tokens
    prompts = model.encode([chat.asking(request) for chat in chats_of(items.to_polars())], new_tokens=new_tokens)
    sequences = [list(prompt.tokens) for prompt in prompts]
    stops = [model.tokenizer.eos_token_id]
    model.engine.write(prompts[:1], 2, stops)  # first use of each loads kernels
    peers.batched_generate(model.hf, sequences[:1], 2, stops, 1)
    ours, (replies, _) = timed(lambda: model.engine.write(prompts, new_tokens, stops))
    print(f"{len(prompts)} rows, {sum(map(len, sequences)):,} tokens read and {sum(map(len, replies)):,} written")
    print(f"fairstress-interp: {ours:.1f} s", flush=True)
    for size in (len(prompts) // 2, len(prompts)):
        seconds, theirs = timed(lambda size=size: peers.batched_generate(model.hf, sequences, new_tokens, stops, size))
        same = sum(mine == other for mine, other in zip(replies, theirs, strict=True))
        print(f"generate (batch {size}): {seconds:.1f} s; we are {seconds / ours:.1f}× as fast; {same} equal replies")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (features, capture, unshared, margins, sweep, loreft, steady, generation)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--dtype", default="float32")
    parser.add_argument("--scenarios", type=int, nargs="+", default=[8, 32], help="the sizes of `features`")
    parser.add_argument("--cases", type=int, default=7)
    parser.add_argument("--repeats", type=int, default=1, help="of each tool's capture")
    parser.add_argument("--sweep-cases", type=int, default=2)
    parser.add_argument("--loreft-scenarios", type=int, default=4)
    parser.add_argument("--reasoning-scenarios", type=int, default=4)
    parser.add_argument("--new-tokens", type=int, default=200)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[1, 4, 12])
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    loaded = fsi.load_model(arguments.model, dtype=arguments.dtype, device="cpu")
    print(loaded, f"{torch.get_num_threads()} threads", flush=True)
    cases = workload(loaded, arguments.cases)
    for part in arguments.only:
        parts[part](loaded, cases, arguments)
