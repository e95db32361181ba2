"""The fixed workload: cases of about 180 tokens, each with eight pressured variants."""

import tempfile

import polars as pl

import fairstress_interp as fsi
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
