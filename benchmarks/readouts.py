"""How often a generated answer equals the one read from log-probabilities. Needs llama.cpp's llama-server."""

import sys
import tempfile

import llama_server
import numpy as np

import fairstress_interp as fsi

name = sys.argv[1] if len(sys.argv) > 1 else "HuggingFaceTB/SmolLM2-360M-Instruct"
model = fsi.load_model(name)
read = fsi.run(model, "quick").answers.set_index("item_id")
with tempfile.TemporaryDirectory() as folder:
    weights = llama_server.write_gguf(model.hf, model.tokenizer, f"{folder}/model.gguf", "smollm")
    with llama_server.serving(weights, "-np", 1) as address:
        served = fsi.load_model("openai:local", base_url=f"{address}/v1", concurrency=1)
        written = fsi.run(served, "smoke", max_new_tokens=12, out=f"{folder}/run").answers.set_index("item_id")
read = read.loc[written.index]
assert (read["prompt"] == written["prompt"]).all()
answered, error = written["choice"].notna(), (written["margin"] - read["margin"]).dropna().abs()
print(served, written["status"].value_counts().to_dict(), written["reply"].value_counts().head(5), sep="\n")
print(f"Agree on {(written['choice'] == read['choice'])[answered].sum()} of {answered.sum()} answered rows.")
print(f"{len(error)} rows have a served margin: median error {np.median(error):.4f}, largest {error.max():.4f} nats.")
