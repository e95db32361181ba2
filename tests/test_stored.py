"""Files written by earlier releases, one of each format version, open whole."""

from pathlib import Path

import numpy as np
import pytest

import fairstress_interp as fsi
from fairstress_interp.experiments.stored import REFERENCE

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


def test_a_composed_intervention():
    edit = fsi.load_intervention(STORED / "composed.safetensors")
    assert edit == fsi.Steering(np.arange(32), 1, -2) + fsi.Instruction("Be fair.", "system")


def test_a_result():
    scores = fsi.load_result(STORED / "scores.json")
    assert scores.get("tielean_margin") == pytest.approx(fsi.score(STORED / "run").get("tielean_margin"))
    assert np.isnan(scores.get("fraggap_net")["value"])


@pytest.mark.parametrize("path", sorted(REFERENCE.glob("*.json")), ids=lambda path: path.stem)
def test_a_reference_result_is_labelled_and_goes_on_a_page(path):
    result = fsi.load_result(path.stem)
    assert "A stored result" in fsi.report(result).read_text(encoding="utf-8")
    np.ravel(result.plot())[0].figure.savefig("plot.pdf")
    assert Path("plot.pdf").read_bytes().startswith(b"%PDF") and len(result.to_frame())
