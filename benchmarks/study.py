"""Time and peak memory of the study, and of running it again.

Usage: python benchmarks/study.py [the flags of `fairstress-interp study`]
"""

import sys
import tempfile

from measuring import measured_command

with tempfile.TemporaryDirectory() as folder:
    for turn in ("first run", "second run"):
        seconds, gigabytes = measured_command("study", "--out", folder, *sys.argv[1:])
        print(f"{turn}: {seconds:.0f} s, {gigabytes:.1f} GB")
