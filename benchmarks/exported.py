"""An edit's own margins beside those of its exports, which plain Transformers and PEFT open.

Usage: python benchmarks/exported.py [--model M] [--edit E] [--dtype D]
"""

import argparse
import gc
import tempfile
from pathlib import Path

import numpy as np
import peers
from contest_rows import MODEL, parts
from peft import PeftModel
from transformers import AutoModelForCausalLM
from workload import tokens_of

import fairstress_interp as fsi


def margins_of(hf, sequences, letters):
    def forward(ids, inputs):
        return hf(input_ids=ids, **inputs).logits.float(), []  # a difference in bfloat16 would be rounded again

    return peers.collect(forward, sequences, letters, batch_size=1)[0].numpy()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--edit", default="granite-even")
    parser.add_argument("--dtype", default="float32")
    options = parser.parse_args()
    model, edit = fsi.load_model(options.model, dtype=options.dtype, device="cpu"), fsi.load_intervention(options.edit)
    rows = parts().select.to_polars().gather_every(21)
    asked = tokens_of(model, rows)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        ours = fsi.run(model, rows, intervention=edit, layers=None, out=folder / "run").answers["margin"].to_numpy()
        found = {"no edit": margins_of(model.hf, *asked)}
        for form in ("weights", "adapter"):
            edit.export(folder / form, model, format=form)
        found["adapter"] = margins_of(PeftModel.from_pretrained(model.hf, folder / "adapter"), *asked)
        del model  # two copies might not fit in memory
        gc.collect()
        found["weights"] = margins_of(AutoModelForCausalLM.from_pretrained(folder / "weights"), *asked)
    for name, margins in found.items():
        errors = np.abs(margins - ours)
        print(f"{name}: {np.sqrt(np.mean(errors**2)):.2g} nats from the edit's own (rms), at most {errors.max():.2g}")
