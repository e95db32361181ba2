"""The fixed workload: cases of about 180 tokens, each with eight pressured variants."""

import math
import tempfile
from functools import cache
from itertools import product, starmap

import polars as pl
import torch
from measuring import timed

import fairstress_interp as fsi
from fairstress_interp.runners.engine.kernels import fast_linear, multiplying_by, packed_weights
from fairstress_interp.runners.prompts.chats import Chat


def workload(model, n_cases):
    """One case from each of the scenarios nearest 180 tokens, alone and under four mirrored sentences."""
    rows = fsi.build_items(levels=3, contrasts=1, pressure=4, controls=0).to_polars()
    rows = rows.filter(pl.col("item_id").str.contains("__GT__AP1__.*__M1__"))
    lengths = pl.Series([len(tokens) for tokens in tokens_of(model, rows)[0]])
    distance = (pl.lit(lengths).mean().over("scenario_id") - 180).abs()
    return rows.sort(distance, "scenario_id", maintain_order=True).head(9 * n_cases)


def chats_of(rows):
    return [Chat.of(row) for row in rows.iter_rows(named=True)]


def tokens_of(model, rows):
    """Each prompt's tokens up to the decision token, and the two letters' tokens."""
    prompts = model.encode(chats_of(rows))
    return [list(prompt.tokens) for prompt in prompts], list(prompts[0].options)


def distinct_tokens(sequences):
    return len({tuple(tokens[:end]) for tokens in sequences for end in range(1, len(tokens) + 1)})


def swept(model, rows, edits):
    """In a new folder, since a sweep that resumed would measure nothing."""
    with tempfile.TemporaryDirectory() as folder:
        return fsi.sweep(model, rows, edits, out=folder)


def sharing_nothing(rows):
    """The same rows with a start of their own and no chat template, so that no token can be shared."""
    prompt = pl.format("{}. {}", pl.int_range(pl.len()).cast(pl.String).str.reverse(), "prompt")
    return rows.with_columns(prompt=prompt, answer_labels=pl.lit(["A", "B"]), use_template=False, spans=None)


def block_matrices(model):
    return [module.weight for module in model.hf.model.layers.modules() if isinstance(module, torch.nn.Linear)]


@cache
@torch.no_grad()
def best_matrix_rate(model):
    """Operations a second on the blocks' own matrices, with nothing else to do, by the fastest route and size."""
    matrices = block_matrices(model)[: 7 * max(4096**2 // model.width**2 // 4, 1)]

    def rate(linear, n_tokens):
        inputs = {matrix.shape[1]: torch.randn(n_tokens, matrix.shape[1], dtype=model.dtype) for matrix in matrices}
        times = (timed(lambda: [linear(inputs[each.shape[1]], each).shape for each in matrices])[0] for _ in range(3))
        return 2 * n_tokens * sum(matrix.numel() for matrix in matrices) / min(times)

    with multiplying_by(packed_weights(model.hf.model.layers, math.inf)):
        return max(starmap(rate, product([torch.nn.functional.linear, fast_linear], [512, 1024, 2048])))


def least_seconds(model, n_tokens):
    """For that many tokens' products in the blocks."""
    return n_tokens * 2 * sum(matrix.numel() for matrix in block_matrices(model)) / best_matrix_rate(model)
