"""The runner beside its peers, in one process, on the CPU in float32. Run it on an otherwise idle machine.

Usage: python benchmarks/speed.py [--model M] [--cases N] [--batch-sizes B ...] [--only PART ...]

The parts are capture, sweep, loreft and generation.
"""

import argparse
import gc
import tempfile

import peers
import torch
from measuring import timed
from workload import chats_of, distinct_tokens, swept, tokens_of, workload

import fairstress_interp as fsi
from fairstress_interp.experiments.contest.design import for_generating
from fairstress_interp.runners.engine.kernels import CpuKernels, fast_linear


def block_matrices(model):
    return [module.weight for module in model.hf.model.layers.modules() if isinstance(module, torch.nn.Linear)]


@torch.no_grad()
def matmul_rate(model, linear):
    """Operations a second on the blocks' own matrices, with nothing else to do."""
    matrices = block_matrices(model)[: 7 * max(4096**2 // model.width**2 // 4, 1)]
    inputs = {matrix.shape[1]: torch.randn(1024, matrix.shape[1]) for matrix in matrices}
    seconds = min(timed(lambda: [linear(inputs[m.shape[1]], m).shape for m in matrices])[0] for _ in range(3))
    return 2 * 1024 * sum(matrix.numel() for matrix in matrices) / seconds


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
        model.forget()
        ours, run = timed(lambda: fsi.run(model, rows, out=f"{folder}/run"))
        margins = torch.tensor(run.answers["margin"])
        residuals = torch.tensor(run.activations(-1))
    print(f"fairstress-interp, storing included: {len(rows) / ours:.2f} rows/s")
    for name, linear in (("PyTorch's default", torch.nn.functional.linear), ("our", fast_linear)):
        rate = matmul_rate(model, linear)
        limit = distinct * 2 * sum(matrix.numel() for matrix in block_matrices(model)) / rate
        print(
            f"arithmetic limit at {name} matmul rate ({rate / 1e9:.0f} GFLOP/s): {len(rows) / limit:.2f} "
            f"rows/s; we reach {limit / ours:.0%}"
        )

    def with_our_matmul(ids, inputs):
        with CpuKernels():
            return peers.transformers_loop(model.hf)(ids, inputs)

    def wrapped(backend):
        return fsi.load_model(options.model, dtype="float32", device="cpu", backend=backend).engine.network.backend

    def beside(name, forward):
        size = best_batch_size(forward, sequences, letters, options.batch_sizes)
        seconds, (theirs, layers) = timed(lambda: peers.collect(forward, sequences, letters, size))
        last = layers[:, -1]
        error = ((last - residuals).norm(dim=1) / last.norm(dim=1)).max()
        print(
            f"{name} (batch {size}): {len(rows) / seconds:.2f} rows/s; we are {seconds / ours:.1f}× as fast; "
            f"margins differ by {(theirs - margins).abs().max():.0e}, residuals by {error:.0e}"
        )

    for name, make in (
        ("Transformers loop", lambda: peers.transformers_loop(model.hf)),
        ("Transformers loop, lent our matmul", lambda: with_our_matmul),
        ("nnsight", lambda: peers.nnsight_trace(wrapped("nnsight").envoy)),
        ("TransformerLens", lambda: peers.transformer_lens_cache(wrapped("transformer-lens").bridge)),
    ):
        beside(name, make())
        gc.collect()  # a peer's copy of the model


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
    parts = {part.__name__: part for part in (capture, sweep, loreft, generation)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--cases", type=int, default=7)
    parser.add_argument("--sweep-cases", type=int, default=2)
    parser.add_argument("--loreft-scenarios", type=int, default=4)
    parser.add_argument("--reasoning-scenarios", type=int, default=4)
    parser.add_argument("--new-tokens", type=int, default=200)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[1, 4, 12])
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    loaded = fsi.load_model(arguments.model, dtype="float32", device="cpu")
    print(loaded, f"{torch.get_num_threads()} threads", flush=True)
    cases = workload(loaded, arguments.cases)
    for part in arguments.only:
        parts[part](loaded, cases, arguments)
