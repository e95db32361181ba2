"""Answer the rows of plan.md, ten scenarios at a time.

Usage: python research/robustness_gap/answer.py {granite,smollm3} SCRATCH

Each finished block is written to answers/ beside this script, and is skipped from then on. In the end the
blocks are joined in one file.
"""

import argparse
from pathlib import Path

import polars as pl
from rows import rows

import fairstress_interp as fsi
from fairstress_interp.experiments.saved_steps import SavedSteps
from fairstress_interp.items.bank.selection import part_of_bank

ANSWERS = Path(__file__).with_name("answers")
BLOCK_ROWS = 400
# The name on the Hub, the start of its revision, and how many test scenarios it answers.
MODELS = {
    "granite": ("ibm-granite/granite-3.3-2b-instruct", "707f574c", 240),
    "smollm3": ("HuggingFaceTB/SmolLM3-3B", "fcdab600", 120),
}


def loaded(short_name, dtype):
    name, revision, _ = MODELS[short_name]
    model = fsi.load_model(name, dtype=dtype)
    if not model.revision.startswith(revision):
        raise SystemExit(f"The Hub now serves another revision of {name} than the plan's.")
    return model


def in_blocks(name, blocks, answered):
    """Keep each block's table as soon as `answered` gives it, and in the end join them in one file."""
    whole = ANSWERS / f"{name}.parquet"
    if whole.exists():
        return
    ANSWERS.mkdir(exist_ok=True)
    kept = {ANSWERS / f"{name}-{number:02}.parquet": block for number, block in enumerate(blocks)}
    for path, block in kept.items():
        if not path.exists():
            answered(block).write_parquet(path, compression_level=19)
    pl.read_parquet(list(kept)).write_parquet(whole, compression_level=19)
    for path in kept:
        path.unlink()


def answer(short_name, scratch):
    *_, n_scenarios = MODELS[short_name]
    steps = SavedSteps(loaded(short_name, "float32"), scratch)
    blocks = rows(part_of_bank("test")[:n_scenarios]).iter_slices(BLOCK_ROWS)
    in_blocks(short_name, blocks, lambda block: steps.run(fsi.Items.of(block, "gap")).to_polars())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("scratch", type=Path)
    options = parser.parse_args()
    answer(options.model, options.scratch)
