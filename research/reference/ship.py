"""Write the run `granite-reference`: the first study's answers, with the robustness gap's for clear-cut level 3.

Usage: python research/reference/ship.py
"""

import shutil
from dataclasses import replace
from pathlib import Path

import polars as pl

import fairstress_interp as fsi
from fairstress_interp.items.bank.selection import part_of_bank
from fairstress_interp.items.rules import IS_CLEAR_CUT, LEVEL
from fairstress_interp.store.layout import SHARDS
from fairstress_interp.store.run import RESULT_COLUMNS
from fairstress_interp.store.writer import write_shard

HERE = Path(__file__).parent
SHARD_ROWS = 4096

first = pl.read_parquet(HERE / "answers.parquet").filter(~(IS_CLEAR_CUT & (LEVEL == 3)))
gap = pl.read_parquet(HERE.parent / "robustness_gap/answers/granite.parquet")
answers = pl.concat([first, gap], how="diagonal_relaxed")
answers = answers.sort(pl.col("scenario_id").cast(pl.Enum(part_of_bank("test"))), maintain_order=True)

run = fsi.open_run("granite-reference")
digest = fsi.Items.of(answers.drop(RESULT_COLUMNS), "granite-reference").digest
manifest = replace(
    run.manifest, settings=run.settings | {"items": digest}, n_rows=answers.height, shard_rows=SHARD_ROWS
)
manifest.about["sealed"] = True
manifest.write(run.path)
shutil.rmtree(run.path / SHARDS)
for number, shard in enumerate(answers.with_columns(row=pl.int_range(pl.len())).iter_slices(SHARD_ROWS)):
    write_shard(run.path, number, shard, {})
