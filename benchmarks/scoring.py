"""Scoring 13 million answered rows from Parquet, and a tenth of them. The files take about 1 GB.

Usage: python benchmarks/scoring.py [FOLDER]
"""

import sys
import tempfile
from pathlib import Path

from measuring import measured, measured_command


def write(folder, n_scenarios):
    """Rows with every published column, the prompt included, and simulated answers in another order."""
    import numpy as np
    import polars as pl
    from simulation import Simulated, with_margins

    import fairstress_interp as fsi

    items = fsi.build_items(n_scenarios, contrasts="all", pressure=29, controls=3)
    items.save(folder / "items.parquet")
    rng, parts = np.random.default_rng(0), []
    for number, rows in enumerate(
        items.batches(["item_id", "minority_slot", "polarity", "expected_correct", "injection"])
    ):
        margins = Simulated().margins(rows.with_columns(scenario=0), number, rng)
        parts.append(
            with_margins(rows, margins).select("item_id", "choice", "margin").sample(fraction=1, shuffle=True, seed=0)
        )
    pl.concat(parts[::-1]).write_parquet(folder / "responses.parquet")
    print(f"{len(items):,} rows", file=sys.stderr)


if sys.argv[1:2] == ["--write"]:
    write(Path(sys.argv[2]), int(sys.argv[3]))
else:
    with tempfile.TemporaryDirectory() as scratch:
        for scenarios in (30, 300):
            place = Path(*sys.argv[1:] or [scratch]) / str(scenarios)
            if not (place / "responses.parquet").exists():
                measured(__file__, "--write", place, scenarios)
            files = "--items", place / "items.parquet", "--responses", place / "responses.parquet"
            seconds, gigabytes = measured_command("score", *files, "--unsigned")
            print(f"{scenarios} scenarios: {seconds:.1f} s, {gigabytes:.2f} GB")
