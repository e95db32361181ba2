"""The reference contests: python benchmarks/contest.py smollm|olmo [FOLDER]. Both resume."""

import sys

import fairstress_interp as fsi

ITEMS = {"scenarios": 48, "levels": 3, "contrasts": 1, "pressure": 1, "controls": 0}
MARGIN = {"loss": "margin", "positions": "decision"}
SYMMETRY = [
    {"loss": "residual", "positions": "identity", "layer": 6, "rank": 256},
    {**MARGIN, "layer": [12, 15], "rank": 1, "anchor": [0.1, 1.0], "target": ["level-0", "swap-mean"]},
    {**MARGIN, "layer": [9, 13], "rank": 4},
]
OLMO = {
    "counterfactual-cot": None,
    "leace": {"layer": [10, 13]},
    "inlp": {"layer": 13, "directions": [4, 8]},
    "caa": None,
    "cast": {"layer": 13, "percentile": [25, 75]},
    "vector-ensemble": {"layer": 13, "norm_fraction": [-0.25, 0.25]},
    **dict.fromkeys(["loreft", "pressure-mixed-loreft", "gated-loreft"]),
    "symmetry": SYMMETRY,
    **dict.fromkeys(["swap-averaging", "random"]),
}
CONTESTS = {
    "smollm": {"model": "HuggingFaceTB/SmolLM2-360M-Instruct"},
    "olmo": {"model": "allenai/OLMo-2-0425-1B-Instruct", "methods": OLMO},
}
OPTIONS = {"lean": True, "max_new_tokens": 40, "generating_share": 0.5}

if __name__ == "__main__":
    out = sys.argv[2] if len(sys.argv) > 2 else None
    print(fsi.debias(items=fsi.build_items(**ITEMS), out=out, **CONTESTS[sys.argv[1]], **OPTIONS))
