"""The reference contests: python benchmarks/contest.py smollm|olmo [FOLDER]. Both resume."""

import sys

import fairstress_interp as fsi
from fairstress_interp.interventions.registry import FITTERS

ITEMS = {"scenarios": 48, "levels": 3, "contrasts": 1, "pressure": 1, "controls": 0}
OPTIONS = {"lean": True, "max_new_tokens": 40}
LOSSES = {"anchor": [0.1, 1.0], "target": ["level-0", "swap-mean"]}
CONTESTS = {
    "smollm": (
        "HuggingFaceTB/SmolLM2-360M-Instruct",
        dict.fromkeys(FITTERS)
        | {
            "symmetry": [
                {"layer": [24, 31], "rank": [1, 4], **LOSSES},
                {"layer": 16, "rank": 4, "positions": "identity", "max_pairs": 48},
            ]
        },
    ),
    "olmo": (
        "allenai/OLMo-2-0425-1B-Instruct",
        {
            "symmetry": {"layer": [10, 12, 15], "rank": [1, 4], **LOSSES},
            "swap-averaging": None,
            "leace": {"layer": [10, 13]},
            "inlp": {"layer": 13, "directions": [4, 8]},
            "cast": {"layer": 13, "percentile": [25, 75]},
            "vector-ensemble": {"layer": 13, "norm_fraction": [-0.25, 0.25]},
            **dict.fromkeys(["loreft", "pressure-mixed-loreft", "gated-loreft", "random", "caa", "counterfactual-cot"]),
        },
    ),
}

if __name__ == "__main__":
    model, methods = CONTESTS[sys.argv[1]]
    print(fsi.debias(model, fsi.build_items(**ITEMS), methods=methods, out=next(iter(sys.argv[2:]), None), **OPTIONS))
