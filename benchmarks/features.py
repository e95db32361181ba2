"""Every feature's time through Python and the command line, at each size, beside the least that it could take.

For work on the model, that least is the time of the products for the tokens that it computed, counting a backward pass
as another forward one. For the rest it is a peer's time, or that of reading or writing the same bytes.
"""

import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import torch
from measuring import timed
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from transformers import AutoModelForCausalLM
from workload import least_seconds

import fairstress_interp as fsi
from fairstress_interp.interventions.registry import FITTERS, needs

TRAINED = ("loreft", "pressure-mixed-loreft", "gated-loreft", "even", "steady")
PAIRS = [(f"I love number {number}.", f"I hate number {number}.") for number in range(100)]


def python(*arguments):
    """Seconds, in a new folder, since a command that resumed would measure nothing."""
    command = [sys.executable, *(str(each.absolute() if isinstance(each, Path) else each) for each in arguments)]
    with tempfile.TemporaryDirectory() as folder:
        return timed(lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True))[0]


def show(name, seconds, least, beside, *command):
    through_command = f"{python('-m', 'fairstress_interp', *command):.2f}" if command else ""
    print(f"| {name} | {seconds:.2f} | {through_command} | {least:.2f} | {beside} |", flush=True)


def on_model(model, name, work, *command, passes=1):
    model.forget()
    before = model.engine.tokens_computed
    seconds, result = timed(work)
    show(name, seconds, passes * least_seconds(model, model.engine.tokens_computed - before), "products", *command)
    return result


def starting(options):
    show("import", python("-c", "import fairstress_interp"), python("-c", "pass"), "Python", "--help")
    theirs, _ = timed(lambda: AutoModelForCausalLM.from_pretrained(options.model, dtype=options.dtype))
    ours, _ = timed(lambda: fsi.load_model(options.model, dtype=options.dtype, device="cpu"))
    show("load_model", ours, theirs, "Transformers")


def answering(model, items, flags):
    run = on_model(model, "run", lambda: fsi.run(model, items, out="run"), "run", *flags)
    replies = partial(fsi.run, model, items, readout="generate", layers=None, out="replies")
    on_model(model, "generation", replies, "run", *flags, "--readout", "generate", "--layers", "none")
    on_model(model, "trace", lambda: fsi.trace(model, items, pairs=1, out="trace"), "trace", *flags, "--pairs", 1)

    vector = np.random.default_rng(0).standard_normal(model.width)
    edits = [fsi.Steering(vector, 2 * model.n_layers // 3, strength) for strength in np.linspace(-1, 1, 64)]
    on_model(model, "sweep", lambda: fsi.sweep(model, items, edits, out="sweep"))
    saved = edits[-1].save("vector.safetensors")
    dose = partial(fsi.dose_response, model, items, edits[-1], out="dose")
    on_model(model, "dose_response", dose, "dose-response", flags[0], saved, *flags[1:])
    return run


def fitting(model, items):
    for method in (name for name in FITTERS if "model" in needs(name)):
        fit = partial(fsi.fit, method, model, items)
        on_model(model, f"fit {method}", fit, passes=2 if method in TRAINED else 1)
    on_model(model, "fit pairs", lambda: fsi.fit("pairs", model, PAIRS[: len(items) // 4]))
    on_model(model, "fit trait", lambda: fsi.fit("trait", model, "talks like a sailor"))

    silenced = fsi.Ablation(1, heads=[0], positions="all")
    theirs, _ = timed(lambda: model.hf.save_pretrained("plain"))
    show("export weights", timed(lambda: silenced.export("edited", model, format="weights"))[0], theirs, "Transformers")


def reading(run):
    files = sorted(run.path.rglob("*.parquet"))
    read, answers = timed(lambda: pl.read_parquet(files))
    show("score", timed(lambda: fsi.score(run))[0], read, "reading", "score", run.path)
    written, _ = timed(lambda: answers.write_ndjson("plain.jsonl"))
    exported, _ = timed(lambda: run.export("answers.jsonl"))
    show("export answers", exported, read + written, "Polars", "export", run.path, "--out", "answers.jsonl")
    scores = fsi.score(run)
    drawn = min(timed(lambda: np.ravel(scores.plot())[0].figure.savefig("plain.png"))[0] for _ in range(2))
    saved = scores.save("scores.json")
    show("report", timed(lambda: fsi.report(saved))[0], drawn, "its plot", "report", saved)

    labels = run.answers["minority_slot"]
    plain = partial(cross_val_predict, make_pipeline(StandardScaler(), LogisticRegression(C=0.1)), y=labels, cv=5)
    theirs, _ = timed(lambda: [plain(X=run.activations(layer)) for layer in run.layers])
    ours, _ = timed(lambda: fsi.probe(run, "minority_slot"))
    show("probe", ours, theirs, "scikit-learn", "probe", run.path, "--target", "minority_slot")


def features(model, _, options):
    name = Path(options.model).absolute() if Path(options.model).exists() else options.model
    torch.optim.Adam([torch.zeros(1)])  # its first use imports a great deal
    print("| Feature | Python, s | Command, s | Least, s | Which is |")
    starting(options)
    for n_scenarios in options.scenarios:
        items = fsi.build_items(n_scenarios, levels=3, contrasts=1, pressure=1, controls=0, both_orders=False, seed=7)
        print(f"{n_scenarios} scenarios, {len(items)} rows")
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            flags = name, "--items", items.save("items.parquet"), "--dtype", options.dtype, "--device", "cpu"
            reading(answering(model, items, flags))
            fitting(model, items)
