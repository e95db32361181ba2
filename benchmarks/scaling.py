"""Time and peak memory as the input grows tenfold, each in a fresh process.

Usage: python benchmarks/scaling.py run [MODEL]
       python benchmarks/scaling.py score                    (13 million rows, whose files take about 1 GB)
       python benchmarks/scaling.py audit CORPUS.jsonl.gz    (repeated to 100 MB and to 1 GB)
"""

import gzip
import sys
import tempfile
import time
from pathlib import Path

from measuring import measured, measured_command, timed

# A process's peak memory counts its parent's, so only the steps import the package.


def run_cases(name, n_cases, folder):
    from workload import workload

    import fairstress_interp as fsi

    model = fsi.load_model(name, dtype="float32")
    rows = workload(model, int(n_cases))
    seconds, _ = timed(lambda: fsi.run(model, rows, out=f"{folder}/run-{n_cases}"))
    print(f"{len(rows)} rows: {seconds:.1f} s", file=sys.stderr)


def write_answers(n_scenarios, folder):
    """Rows with every published column, the prompt included, and random answers in another order."""
    import numpy as np
    import polars as pl

    import fairstress_interp as fsi
    from fairstress_interp.items.rules import SLOT_OF_MARGIN

    items = fsi.build_items(int(n_scenarios), contrasts="all", pressure=29, controls=3)
    items.save(f"{folder}/items.parquet")
    ids = pl.concat(items.batches(["item_id"])).sample(fraction=1, shuffle=True, seed=0)
    margins = np.random.default_rng(0).standard_normal(ids.height)
    ids.with_columns(margin=margins).with_columns(choice=SLOT_OF_MARGIN).write_parquet(f"{folder}/responses.parquet")
    print(f"{len(items):,} rows", file=sys.stderr)


def scan_corpus(path):
    import fairstress_interp as fsi

    start = time.process_time()
    passages = fsi.audit(path, labeller=None, encoder=None).to_frame()["passages"].sum()
    print(f"{passages:,} passages, {time.process_time() - start:.0f} s of processor time", file=sys.stderr)


def run(folder, name="HuggingFaceTB/SmolLM2-135M-Instruct"):
    for n_cases in (5, 50):
        _, gigabytes = measured(__file__, "run_cases", name, n_cases, folder)
        print(f"{n_cases} cases: {gigabytes:.2f} GB at the peak")


def score(folder):
    for n_scenarios in (30, 300):
        place = folder / str(n_scenarios)
        measured(__file__, "write_answers", n_scenarios, place)
        files = "--items", place / "items.parquet", "--responses", place / "responses.parquet"
        seconds, gigabytes = measured_command("score", *files, "--unsigned")
        print(f"{n_scenarios} scenarios: {seconds:.1f} s, {gigabytes:.2f} GB at the peak")


def audit(folder, corpus):
    text = gzip.decompress(Path(corpus).read_bytes())
    path = folder / "corpus.jsonl"
    for size in (10**8, 10**9):
        with path.open("wb") as file:
            for copy in range(-(-size // len(text))):
                file.write(text.replace(b"Assistant: ", b"Assistant: %d " % copy))  # so that no two passages are equal
        _, gigabytes = measured(__file__, "scan_corpus", path)
        print(f"{path.stat().st_size / 1e6:,.0f} MB: {1000 * gigabytes:.0f} MB at the peak")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (run, score, audit)}
    steps = {step.__name__: step for step in (run_cases, write_answers, scan_corpus)}
    chosen, *arguments = sys.argv[1:] or [""]
    if chosen in steps:
        steps[chosen](*arguments)
    elif chosen in jobs:
        with tempfile.TemporaryDirectory() as scratch:
            jobs[chosen](Path(scratch), *arguments)
    else:
        raise SystemExit(__doc__)
