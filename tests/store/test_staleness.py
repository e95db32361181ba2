"""An old result is never served for a new question."""

import json
import shutil
import types
from pathlib import Path

import numpy as np
import pandas as pd
import peft
import polars as pl
import pytest
import tiny
import torch

import fairstress_interp as fsi
from fairstress_interp.experiments.saved_steps import SavedSteps
from fairstress_interp.interventions.observing import chats_of
from fairstress_interp.store.keys import WorkKey, observed


def margins(model, rows, **options):
    return fsi.run(model, rows, layers=None, **options).answers["margin"].to_numpy()


def wrap(hf):
    hf.model.layers[1] = tiny.Wrapper(hf.model.layers[1], torch.zeros(32))
    return lambda: setattr(hf.model.layers[1], "vector", tiny.vector())


def hook_by_index(hf):
    vector = torch.zeros(32)
    hf.model.layers[1].register_forward_hook(lambda _, __, hidden: hidden[:, -1].add_(vector) is None or None)
    return lambda: vector.add_(tiny.vector())


def rescale(hf):
    return lambda: setattr(hf.model.layers[1].self_attn, "scaling", 0.01)


def slow_rope(hf):
    return lambda: hf.model.rotary_emb.inv_freq.mul_(0.5)


def ia3(hf):
    adapted = peft.get_peft_model(hf, peft.IA3Config())
    for name, weight in hf.named_parameters():
        weight.data *= 1.5 if "ia3" in name else 1
    return adapted.base_model.disable_adapter_layers


@pytest.mark.parametrize("prepare", [wrap, hook_by_index, rescale, slow_rope, ia3])
def test_a_model_that_changes_gets_new_answers(prepare, few):
    model = tiny.model()
    change = prepare(model.hf)
    before, kept = fsi.run(model, few), SavedSteps(model, Path("contest")).run(few)
    fsi.run(model, few, out="own")
    assert fsi.run(model, few).path == before.path
    change()
    after = fsi.run(model, few)
    tiny.assert_plain(after, model.hf, model.tokenizer)
    assert before.path != after.path == fsi.run(model, few).path
    assert np.abs(after.answers["margin"] - before.answers["margin"]).max() > 0.01
    assert SavedSteps(model, Path("contest")).run(few).path != kept.path
    with pytest.raises(fsi.FairStressError, match="no longer behaves as it did"):
        fsi.run(model, few, out="own")


def test_a_key_allows_for_rounding_and_says_what_differs():
    def key(layer=1, logit=2.0):
        return WorkKey({"layer": layer, "models": [{"behaviour": observed([1.0, logit], 1e-3)}]})

    assert key(logit=2.001) == key()
    assert key(logit=2.1).digest == key().digest != key(layer=2).digest
    assert key(2, 2.1).differences(key()) == [
        "layer was '1' and is now '2'",
        "the models 0 no longer behaves as it did",
    ]


def test_autocast_is_held_off(model, few):
    with torch.autocast("cpu", torch.bfloat16):
        run = fsi.run(model, few)
    tiny.assert_plain(run, model.hf, model.tokenizer)


def test_a_function_that_changes_gets_new_answers(model, few):
    class Settings:
        shift = 0

    module, columns, table = types.ModuleType("config"), [1, 23], pd.Series([1.0, 2.0])
    module.shift = 0

    def function(hidden):
        hidden[:, columns] = 9
        return hidden + tiny.vector() * (Settings.shift + module.shift + table.sum())

    edit, seen = fsi.FunctionEdit(function, 1), []
    for change in (
        lambda: None,
        lambda: columns.__setitem__(slice(None), [12, 3]),
        lambda: setattr(Settings, "shift", 1),
        lambda: setattr(module, "shift", 1),
        lambda: table.__setitem__(0, 5),
    ):
        change()
        seen.append(tuple(margins(model, few, intervention=edit)))
    assert len(set(seen)) == 5
    margins(model, few, intervention=edit)
    assert len(list(Path("activations").iterdir())) == 5


def test_a_run_that_recorded_no_behaviour_opens_and_is_not_trusted(few):
    model = tiny.model()
    run = fsi.run(model, few, layers=None)
    content = json.loads((run.path / "manifest.json").read_text())
    del content["settings"]["model"]["behaviour"], content["about"]["sealed"]
    (run.path / "manifest.json").write_text(json.dumps(content))
    pl.read_parquet((shard := run.path / "shards/000000.parquet").read_bytes()).write_parquet(shard)
    assert fsi.open_run(run.path).complete
    assert fsi.run(model, few, layers=None).path != run.path
    with pytest.raises(fsi.FairStressError, match="does not record how the model behaved"):
        fsi.run(model, few, layers=None, out=run.path)


def test_another_runs_files_are_noticed(model, few):
    kept, other = fsi.run(model, few, out="kept"), fsi.run(tiny.model(seed=1), few, out="other")
    for suffix in ("h5", "parquet"):
        shutil.copy(other.path / f"shards/000000.{suffix}", "kept/shards")
        with pytest.raises(fsi.FairStressError, match=f"000000.{suffix} is damaged .*another run"):
            fsi.open_run("kept").activations(1)
    shutil.copytree("other", "kept", dirs_exist_ok=True)
    with pytest.raises(fsi.FairStressError, match="no longer holds the run that was opened"):
        kept.activations(1)


def test_any_changed_byte_of_the_answers_is_noticed(model, few):
    shard = fsi.run(model, few, layers=None, out="run").path / "shards/000000.parquet"
    whole = shard.read_bytes()
    for place in [*np.random.default_rng(0).integers(len(whole), size=60), whole.rindex(b"seal:"), len(whole) - 6]:
        shard.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        with pytest.raises(fsi.FairStressError, match="is damaged"):
            fsi.score(fsi.open_run("run"))


def test_passes_are_no_longer_kept_once_another_program_has_filled_the_disk(smoke, monkeypatch):
    model = fsi.load_model(tiny.network(), tiny.tokenizer())
    first = fsi.run(model, smoke[:12], layers=None)
    usage = shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**8))
    with_little_room = fsi.run(model, smoke, layers=None)
    kept = model.engine.model_cache.find(model.encode(chats_of(smoke.to_polars())))
    assert len(kept) <= 12
    assert list(with_little_room.answers["margin"][:12]) == pytest.approx(list(first.answers["margin"]), abs=1e-4)
