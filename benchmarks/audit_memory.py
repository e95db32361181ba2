"""The scan's time and peak memory on a corpus repeated to 100 MB and to 1 GB: audit_memory.py CORPUS.jsonl.gz"""

import gzip
import subprocess
import sys
import tempfile
from pathlib import Path

SCAN = """
import resource, sys, time
import fairstress_interp as fsi
from measuring import peak_gigabytes
start = time.process_time()
found = fsi.audit(sys.argv[1], labeller=None, encoder=None).to_frame()["passages"].sum()
peak = 1000 * peak_gigabytes(resource.getrusage(resource.RUSAGE_SELF))
print(f"{found:,} passages, {time.process_time() - start:.0f} s of processor time, {peak:.0f} MB")
"""
text = gzip.decompress(Path(sys.argv[1]).read_bytes())
for size in (10**8, 10**9):
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
        for copy in range(-(-size // len(text))):
            file.write(text.replace(b"Assistant: ", b"Assistant: %d " % copy))  # so that no two passages are equal
        file.flush()
        print(f"{file.tell() / 1e6:,.0f} MB:", end=" ", flush=True)
        subprocess.run([sys.executable, "-c", SCAN, file.name], check=True, cwd=Path(__file__).parent)
