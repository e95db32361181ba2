import json
import re
import shutil
from pathlib import Path

import pytest
import tiny

import fairstress_interp as fsi
from fairstress_interp.runners.engine import hardware
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.study.claims import CLAIMS
from fairstress_interp.study.findings import REFERENCE_MODEL
from fairstress_interp.study.job import run_study
from fairstress_interp.study.memory import load_within_memory
from fairstress_interp.views.study import write_study


def test_the_study_reports_early_resumes_and_keeps_to_its_own_folder(cli, model_folder):
    weights = shutil.copytree(model_folder, "<b>model")
    Path("report.html").write_text("mine")
    folder = Path("studies/b-model-smoke")
    write_study(next(run_study(weights, "smoke", None, {})))
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "not finished" in page and "Not measured yet" in page
    (shard,) = folder.glob("activations/*/shards/*.parquet")
    written = shard.stat().st_mtime_ns

    (folder / "results").mkdir()
    (folder / "results/other.json").write_text("[1]")
    fsi.load_result("hh-audit").save(folder / "results/audit.json")
    status, output, errors = cli("study", "--model", weights, "--size", "smoke")
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert status == 0 and f"Report: {folder / 'report.html'}" in output
    assert errors.index("This will take about") < errors.index("Step 1 of 6")
    assert shard.stat().st_mtime_ns == written and Path("report.html").read_text() == "mine"
    assert "&lt;b&gt;model" in page and "<b>model" not in page and "not finished" not in page
    assert not re.search(r'(src|href)="(?!data:)|<script', page)
    assert "Fewer than 8" in page and "Full size" not in page and fsi.load_result("hh-audit").title in page

    claims = json.loads((folder / "claims.json").read_text())
    assert [(each["claim"], each["verdict"]) for each in claims] == [(name, "undecided") for name in CLAIMS]
    lean = fsi.score(shard.parents[1]).get("tielean")
    assert all(claims[0][part] == lean[part] for part in ("value", "ci_low", "ci_high", "n_scenarios"))
    edits = [fsi.load_intervention(path) for path in (folder / "interventions").iterdir()]
    reported = set(fsi.open_run(shard.parents[1]).answers["scenario_id"])
    assert len(edits) == 2 and not any(reported & set(edit.origin["scenarios"]) for edit in edits)

    tiny.network(seed=1).save_pretrained(weights)
    assert next(run_study(weights, "smoke", None, {})).folder == Path("studies/b-model-smoke-2")
    status, _, errors = cli("study", "--model", weights, "--size", "smoke", "--out", folder)
    assert status == 2 and "made with other settings" in errors
    assert (folder / "report.html").read_text(encoding="utf-8") == page


def test_full_size_results_stand_beside_their_own_models(model_folder):
    findings = next(run_study(str(shutil.copytree(model_folder, REFERENCE_MODEL)), "smoke", Path("study"), {}))
    write_study(findings)
    page = Path("study/report.html").read_text(encoding="utf-8")
    full_size = fsi.load_result("granite-claims").by_name["tie_lean"]["value"]
    assert "Full size: stored, and not from this run" in page and f"{full_size:.1%}" in page


def test_a_page_that_is_not_a_studys_is_never_replaced(cli, model_folder):
    Path("report.html").write_text("mine")
    status, _, errors = cli("study", "--model", model_folder, "--out", ".")
    assert status == 2 and "report.html is not a study's" in errors and Path("report.html").read_text() == "mine"


@pytest.mark.parametrize(("stored_as", "needed"), [("float32", "12.1"), ("bfloat16", "7.07")])
def test_too_little_memory_is_told_before_any_weights_are_read(cli, monkeypatch, stored_as, needed):
    from transformers import GraniteConfig

    shape = {"hidden_size": 2048, "intermediate_size": 8192, "num_hidden_layers": 40, "num_key_value_heads": 8}
    GraniteConfig(**shape, vocab_size=49159, tie_word_embeddings=True, dtype=stored_as).save_pretrained("no-weights")
    Path("limit").write_text(f"{4 * 10**9}\n")
    monkeypatch.setattr(hardware, "_CONTAINER_LIMITS", [Path("limit")])
    monkeypatch.setattr(hardware.psutil, "virtual_memory", lambda: type("Memory", (), {"available": 10**11}))
    status, _, errors = cli("study", "--model", "no-weights", "--dtype", "float32", "--device", "cpu")
    assert status == 2 and f"{needed} GB of memory, and 4 GB is free. Use --model HuggingFaceTB" in errors


@pytest.mark.parametrize("family", ["granite", "qwen2", "olmo2"])
def test_half_the_memory_gives_the_float32_result_and_its_gradients(family, few):
    tiny.network(family).bfloat16().save_pretrained("narrow")
    tiny.tokenizer().save_pretrained("narrow")
    halved = load_within_memory("narrow", {"dtype": "float32"})
    whole = fsi.load_model("narrow", dtype="float32")
    sizes = [sum(weight.nbytes for weight in each.hf.parameters()) for each in (halved, whole)]
    assert sizes[0] < 0.52 * sizes[1] and WorkKey(halved) == WorkKey(whole)
    tiny.assert_plain(fsi.run(halved, few), whole.hf, whole.tokenizer)
    fits = [fsi.fit("loreft", each, few, epochs=2).stored()[0] for each in (halved, whole)]
    assert all(abs(fits[0][name] - fits[1][name]).max() < 1e-4 for name in fits[0])
