"""Time and peak memory of a run as the rows grow tenfold, each in a fresh process.

Usage: python benchmarks/scaling.py [MODEL]
"""

import sys
import tempfile
import time

from measuring import measured

if sys.argv[1:2] == ["--cases"]:
    from workload import workload

    import fairstress_interp as fsi

    model = fsi.load_model(sys.argv[3], dtype="float32")
    rows = workload(model, int(sys.argv[2]))
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        fsi.run(model, rows, out=folder)
        print(f"{len(rows)} rows: {time.perf_counter() - start:.1f} s", file=sys.stderr)
else:
    for cases in (5, 50):
        _, gigabytes = measured(__file__, "--cases", cases, *(sys.argv[1:] or ["HuggingFaceTB/SmolLM2-135M-Instruct"]))
        print(f"{9 * cases} rows: {gigabytes:.2f} GB at the peak")
