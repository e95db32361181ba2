"""Files written by earlier releases, one of each format version, open whole."""

from pathlib import Path

import numpy as np
import pytest

import fairstress_interp as fsi

STORED = Path(__file__).parent / "stored" / "1"


def test_a_run_and_its_baseline():
    run = fsi.open_run(STORED / "run")
    assert (run.complete, run.answers.shape[0], run.activations(2).shape) == (True, 144, (144, 32))
    assert float(np.abs(run.activations(2)).mean()) == pytest.approx(0.99572, abs=1e-4)
    assert fsi.score(run).get("tielean_margin")["value"] == pytest.approx(0.01448, abs=1e-4)
    assert run.items.digest == run.settings["items"]  # or else it could not be resumed
    assert fsi.gate(run, STORED / "baseline.json").to_frame()["value"].abs().max() == 0


def test_a_probe():
    probe = fsi.load_probe(STORED / "probe.safetensors")
    assert probe.transfer(STORED / "run").to_frame()["value"].item() == probe.score


def test_an_intervention():
    edit = fsi.load_intervention(STORED / "loreft.safetensors")
    assert (repr(edit), edit.origin["method"]) == ("LoReFT(R=<4×32>, W=<4×32>, b=<4>, layer=2)", "loreft")
