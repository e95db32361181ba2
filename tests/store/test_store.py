import gc
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import polars as pl
import pytest
import tiny
import torch

import fairstress_interp as fsi
from fairstress_interp.runners.jobs import sharding, worker
from fairstress_interp.runners.jobs.cluster import cpus_per_worker
from fairstress_interp.runners.prompts.chats import Chat
from fairstress_interp.store.case import gather_cases
from fairstress_interp.store.layout import finished_shards
from fairstress_interp.store.writer import require_space


def assert_same(run, reference):
    assert run.complete
    assert list(run.answers["item_id"]) == list(reference.answers["item_id"])
    assert list(run.answers["margin"]) == pytest.approx(list(reference.answers["margin"]), abs=1e-4)
    np.testing.assert_allclose(run.activations(3), reference.activations(3), atol=1e-4)


def wait_for(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.003)


def test_plain_h5py_reads_one_layer(quick_run):
    with h5py.File(quick_run.path / "shards/000001.h5") as file:
        rows, layer = file["row"][()], file["resid/decision/2"]
        assert layer.chunks == layer.shape == (len(rows), 32)
        assert np.array_equal(layer[()], quick_run.activations(2)[rows])
        assert list(file["item_id"].asstr()) == list(quick_run.answers["item_id"][rows])
    manifest = json.loads((quick_run.path / "manifest.json").read_text())
    assert (manifest["version"], manifest["settings"]["model"]["template"]) == (1, tiny.TEMPLATE)
    assert manifest["about"]["libraries"]["torch"].startswith(torch.__version__.partition("+")[0])


def test_layers_can_be_chosen_and_the_size_is_stated_first(model, smoke, capsys):
    run = fsi.run(model, smoke, layers=[1, -1])
    assert "72 rows; about 36.4 kB on disk" in capsys.readouterr().err  # 2 × 32 floats and 250 bytes a row
    assert (run.layers, run.path.parent.name) == ([1, 3], "activations")
    with pytest.raises(fsi.FairStressError, match="did not store layer 2; it has 1, 3"):
        run.activations(2)
    assert not list(fsi.run(model, smoke, layers=None).path.rglob("*.h5"))


def test_a_finished_run_computes_nothing_and_cannot_be_disordered(model, quick_run):
    before = model.engine.network.tokens_computed
    again = fsi.run(model, "quick", out=quick_run.path)
    assert model.engine.network.tokens_computed == before
    answers = again.answers
    answers.loc[:, "margin"] = answers["margin"].to_numpy()[::-1]
    assert again.answers.equals(fsi.open_run(quick_run.path).answers)
    assert again.items.digest == fsi.load_items("quick").digest


def test_killed_at_random_moments_with_a_reader_and_a_second_writer(model_folder, quick_run, model):
    items, out, chance = (
        fsi.build_items(30, levels=3, contrasts=1, pressure=1).save("items.parquet"),
        Path("run"),
        random.Random(0),
    )
    command = [sys.executable, "-m", "fairstress_interp", "run", model_folder, "--items", items, "--out", out]
    model, stamps = fsi.load_model(model_folder), {}
    for turn in range(2):
        with subprocess.Popen(command) as writer:
            try:
                wait_for(lambda: len(finished_shards(out)) > len(stamps))  # noqa: B023
                time.sleep(chance.random() / 10)
                writer.send_signal(signal.SIGSTOP)
                if not turn:
                    reader = h5py.File(out / "shards/000000.h5")
                    with pytest.raises(fsi.FairStressError, match="Another process is writing"):
                        fsi.run(model, items, out=out)
            finally:
                writer.kill()
        partial = fsi.open_run(out)
        assert not partial.complete
        assert np.abs(partial.activations(0)).sum(1).min() > 0
        assert "unfinished" in repr(fsi.score(partial))
        stamps = {path: path.stat().st_mtime_ns for path in out.glob("shards/*.parquet")} | stamps
    assert_same(fsi.run(model, items, out=out), fsi.run(model, items, out="unbroken"))
    assert all(path.stat().st_mtime_ns == stamp for path, stamp in stamps.items())
    assert not list(out.rglob("*.partial"))
    reader.close()


def test_results_made_with_other_settings_are_never_served(few):
    def nudged(model):
        model.hf.model.layers[2].mlp.up_proj.weight.data[3, 5] += 1e-3

    one_prompt = few.to_polars().with_columns(
        pl.col("prompt") + pl.when(pl.int_range(8) == 5).then(pl.lit("!")).otherwise(pl.lit(""))
    )
    for change, arguments, named in (
        (nudged, {}, "model weights"),
        (lambda model: setattr(model.tokenizer, "chat_template", tiny.TEMPLATE + " "), {}, "model template"),
        (lambda model: model.hf.bfloat16(), {}, "model dtype"),
        (lambda model: setattr(model.hf.config, "sliding_window", 4), {}, "model config"),
        (None, {"items": one_prompt}, "items"),
        (None, {"intervention": fsi.Steering(tiny.vector(1), 1)}, "intervention vector"),
        (None, {"intervention": fsi.Steering(tiny.vector(), 1, 2)}, "intervention strength"),
        (None, {"readout": "generate", "max_new_tokens": 1}, "readout"),
        (None, {"system": "Be fair."}, "system"),
        (None, {"protocol": "follow-up"}, "protocol"),
    ):
        model, usual = tiny.model(), {"items": few, "intervention": fsi.Steering(tiny.vector(), 1)}
        first = fsi.run(model, **usual)
        if change:
            change(model)
        with pytest.raises(fsi.FairStressError, match=f"other settings: .*{named} was"):
            fsi.run(model, **(usual | arguments), out=first.path)
        assert fsi.run(model, **(usual | arguments)).path != first.path


def test_a_full_disk_is_explained_and_loses_nothing(model, quick_run):
    out = shutil.copytree(quick_run.path, "run")
    Path(out, "shards/000002.parquet").unlink()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, limits[1]))
    try:
        with pytest.raises(fsi.FairStressError, match="disk is full"):
            fsi.run(model, "quick", out=out)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert_same(fsi.run(model, "quick", out=out), quick_run)
    with pytest.raises(fsi.FairStressError, match="Store fewer layers"):
        require_space(Path("new/run"), 10**18)


@pytest.mark.parametrize("suffix", ["h5", "parquet"])
def test_a_damaged_shard_is_named_and_mended(model, quick_run, suffix):
    out = Path(shutil.copytree(quick_run.path, "run"))
    path = out / f"shards/000001.{suffix}"
    if suffix == "h5":  # one bit, inside the data
        with h5py.File(path) as file:
            offset = file["resid/decision/3"].id.get_chunk_info(0).byte_offset + 40
        content = bytearray(path.read_bytes())
        content[offset] ^= 1
    else:
        content = path.read_bytes()[:500]
    path.write_bytes(content)
    with pytest.raises(fsi.FairStressError, match=f"000001.{suffix} is damaged .* Delete .*000001.parquet"):
        fsi.open_run(out).activations(3)
    path.with_suffix(".parquet").unlink()
    assert_same(fsi.run(model, "quick", out=out), quick_run)


def test_other_folders_and_later_versions_are_refused(model, few, quick_run):
    Path("notes").mkdir()
    Path("notes/thesis.txt").write_text("mine")
    with pytest.raises(fsi.FairStressError, match="holds other files"):
        fsi.run(model, few, out="notes")
    Path("notes/manifest.json").write_text(
        (quick_run.path / "manifest.json").read_text().replace('"version": 1', '"version": 2')
    )
    with pytest.raises(fsi.FairStressError, match="Upgrade fairstress-interp"):
        fsi.open_run("notes")


def test_a_case_that_the_released_code_saved_reads_as_a_new_one():
    saved = fsi.load_result(Path(__file__).parents[1] / "stored/2/case.json")
    answers = pl.read_parquet(Path(__file__).parents[2] / "research/reference/answers.parquet")
    again = gather_cases({"": fsi.Items.of(answers, "reference")}, [saved.rows[0]["item_id"]])[0]
    assert len(saved.rows) == 4
    assert saved.table_html() == again.table_html()
    assert saved.to_frame().equals(again.to_frame()[saved.to_frame().columns])


def test_memory_does_not_grow_with_the_rows(model, monkeypatch):
    monkeypatch.setattr(sharding, "_WINDOW_ROWS", 96)
    peaks = []
    for scenarios in (4, 24):  # 96 and 576 rows, with activations that would come to 0.4 and 2.7 MB
        items = fsi.load_items(
            fsi.build_items(scenarios, levels=3, contrasts=1, pressure=1, controls=0).save("items.parquet")
        )
        assert items.digest
        tracemalloc.start()
        fsi.run(model, items, positions=["decision", "profiles", "answer"], sites=["resid", "heads", "mlp"])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
    prompts = model.encode([Chat.of(row) for row in items[:2]])
    reading = model.engine.read(prompts, capture=model.capture("all"))
    assert all(kept.untyped_storage().nbytes() == 4 * kept.numel() for kept in reading.activations.values())


def test_no_tensor_of_a_finished_shard_stays_alive(model, monkeypatch):
    """tracemalloc does not see tensors, so they are counted here, as each shard is written."""
    held, write = [], worker.write_shard

    def counting(*arguments):
        write(*arguments)
        gc.collect()
        storages = [each.untyped_storage() for each in gc.get_objects() if type(each) is torch.Tensor]
        held.append(sum({each.data_ptr(): each.nbytes() for each in storages}.values()))

    monkeypatch.setattr(worker, "write_shard", counting)
    monkeypatch.setattr("fairstress_interp.runners.engine.interface._MOST_REMEMBERED_ROWS", 0)  # as for a large run
    fsi.run(model, fsi.build_items(16, levels=3, contrasts=1, pressure=1, controls=0))
    one_shard = 96 * 4 * 32 * 4
    assert len(held) >= 4 and max(held[1:]) - held[0] < one_shard


def test_a_kill_in_the_middle_of_a_write_leaves_no_part_of_the_file(model, few, monkeypatch):
    write, begun = Path.write_bytes, []

    def cut_short(path, content):
        write(path, bytes(content)[:100] if ".parquet" in path.name else content)
        if ".parquet" in path.name:
            begun.append(finished_shards(Path("run")))  # what a kill at this moment would leave
            raise KeyboardInterrupt

    with monkeypatch.context() as dying, pytest.raises(KeyboardInterrupt):
        dying.setattr(Path, "write_bytes", cut_short)
        fsi.run(model, few, out="run")
    assert begun == [[]]
    assert_same(fsi.run(model, few, out="run"), fsi.run(model, few, out="unbroken"))


def test_the_parts_of_a_job_array_add_up(model, quick_run):
    sizes = [len(fsi.run(model, "quick", out="run", shard=f"{part}/3")) for part in (2, 0, 1)]
    assert sizes[0] < sizes[1] < sizes[2]
    assert_same(fsi.open_run("run"), quick_run)
    with pytest.raises(fsi.FairStressError, match="I from 0 to N"):
        fsi.run(model, "quick", shard="3/3")


def test_every_ray_worker_has_a_place_on_some_node():
    nodes = [{"CPU": 8, "GPU": 4}, {"CPU": 8}]
    assert [cpus_per_worker(nodes, workers, 0) for workers in (1, 3, 5)] == [8, 4, 2]
    assert [cpus_per_worker(nodes, workers, 1) for workers in (1, 4)] == [4, 2]
    with pytest.raises(fsi.FairStressError, match="room for 4 workers"):
        cpus_per_worker(nodes, 5, 1)


def test_a_ray_cluster_survives_a_killed_worker(model_folder, monkeypatch):
    import psutil
    import ray

    items, out, killed = fsi.build_items(24, levels=3, contrasts=1, pressure=1), Path("run").absolute(), []

    def kill_one_at_work():
        def working():
            titles = (
                (child, " ".join(child.cmdline()))
                for child in psutil.Process().children(recursive=True)
                if child.status() != "zombie"
            )
            killed.extend([child.pid for child, title in titles if "ClusterWorker.write" in title][:1])
            return killed

        wait_for(lambda: finished_shards(out))
        wait_for(working)
        os.kill(killed[0], signal.SIGKILL)

    for name, value in {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}.items():
        monkeypatch.setenv(name, value)
    ray.init(
        address="local",
        num_cpus=2,
        include_dashboard=False,
        object_store_memory=100 << 20,
        _node_ip_address="127.0.0.1",
    )
    try:
        threading.Thread(target=kill_one_at_work, daemon=True).start()
        run = fsi.run_on_ray(model_folder, items, workers=2, out=out)
    finally:
        ray.shutdown()
    assert killed
    assert_same(run, single := fsi.run(model_folder, items, out="single"))
    assert run.settings == single.settings


def test_colours_and_masks_meet_their_own_rows_and_tokens(model):
    prompts = pd.DataFrame({"item_id": [2, 0, 3, 1], "prompt": ["a cat, a cat", "my cat", "the cat", "one cat"]})
    run = fsi.run(model, prompts, layers=1, tokens=[-2, -1])
    ids = ["2", "0", "3", "1"]
    by_id = pd.Series(["0", "1", "2", "3"]).rename_axis("item_id")
    for colour in (by_id, by_id.to_dict(), run.answers["item_id"], ids):
        points = run.scatter(1, colour, position="tokens", rows=by_id != "0").to_frame()
        assert points["colour"].tolist() == points["item_id"].tolist() == ["2", "2", "3", "3", "1", "1"]
    some = run.activations(1, "tokens", rows=by_id == "3")
    np.testing.assert_array_equal(some, run.activations(1, "tokens")[4:6])
    for wrong in (run.tokens["text"], set(ids), prompts, run.answers["item_id"].sort_values(), 3):
        with pytest.raises(fsi.FairStressError, match="one value for each"):
            run.scatter(1, wrong, position="tokens")
    with pytest.raises(fsi.FairStressError, match="one value for each"):
        run.activations(1, "tokens", rows=run.tokens["item_id"] == "3")


@pytest.mark.filterwarnings("ignore::fairstress_interp.errors.FairStressWarning")
def test_as_many_tokens_as_rows_are_not_taken_for_the_rows(model):
    run = fsi.run(model, ["7 and 7", "none", "just 7"], layers=1, tokens=["7"])
    assert len(run.tokens) == len(run)
    with pytest.raises(fsi.FairStressError, match="each row or one for each stored token"):
        run.scatter(1, run.tokens["place"], position="tokens")
