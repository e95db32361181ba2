"""Try routes to an edit that needs no spans, on development scenarios alone. It resumes.

Usage: python benchmarks/even_routes.py SCRATCH [ROUTE ...] [--model M] [--dtype D]

Each route's figures are added to benchmarks/results/even_routes.json. The contest reuses the fits in SCRATCH.
"""

import argparse
import json
import shutil
from pathlib import Path

from contest_rows import MODEL, parts, resumed

import fairstress_interp as fsi
from fairstress_interp.experiments.contest import figures
from fairstress_interp.experiments.contest.damage import Damage
from fairstress_interp.experiments.ledger import Ledger
from fairstress_interp.files import encoded

SHOWN = (*figures.SIGNED_GAPS, "tielean_rms", "drift", "drift_ties", "accuracy", "merit_margin", "neutral_kl")


def routes(n_layers):
    middle = list(range(n_layers // 4, 3 * n_layers // 4))
    return {
        "rival": ("karvonen-marks", {}),
        "sinks-spared": ("karvonen-marks", {"spare_sinks": True}),
        "middle-layers": ("karvonen-marks", {"spare_sinks": True, "layers": middle}),
        "refitted": ("karvonen-marks", {"spare_sinks": True, "layers": middle, "stages": 2}),
        "filter": ("even", {"epochs": 0}),
        "trained-filter": ("even", {}),
        "adapter": ("even", {"filter_rank": 0, "rank": 8}),
    }


def lend_filter(ledger, settings):
    """Routes that differ only in what they do with the filter need not each fit it."""
    lender, borrower = (
        ledger.folder / "training" / ledger.fit_path("even", parts().fit, each).stem / "filter"
        for each in ({"epochs": 0}, settings)
    )
    if lender.exists() and not borrower.exists() and not settings.keys() & {"layers", "site", "filter_rank"}:
        shutil.copytree(lender, borrower)


def tried(ledger, method, settings):
    ledger.spent.clear()
    if method == "even":
        lend_filter(ledger, settings)
    edit = ledger.fitted(method, parts().fit, settings)
    before, after = figures.tallies([ledger.run(parts().select), ledger.run(parts().select, edit)])
    found = figures.changes(before, after, None, 0.95, by_merit=True)
    damage = Damage(ledger.model, [], "fit")  # the texts that test damage are kept for the test
    found |= ledger.step([damage.material, edit], lambda: damage.measure(edit))
    about = {"method": method, "settings": settings, "dtype": ledger.model.identity()["dtype"], **ledger.spent}
    return about | {name: found[name] for name in SHOWN}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("routes", nargs="*")
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--dtype", default="bfloat16")
    parser.add_argument("--results", type=Path, default=Path(__file__).parent / "results" / "even_routes.json")
    options = parser.parse_args()
    model = fsi.load_model(options.model, dtype=options.dtype)
    results = json.loads(options.results.read_text()) if options.results.exists() else {}
    for name in options.routes or [name for name in routes(model.n_layers) if name not in results]:
        results[name] = found = tried(Ledger(model, resumed(options.scratch)), *routes(model.n_layers)[name])
        options.results.write_text(json.dumps(encoded(results), indent=1) + "\n")
        for metric in SHOWN:
            ends = "{value:+.3f} [{ci_low:+.3f}, {ci_high:+.3f}]".format(**found[metric])
            print(f"{name:16}{metric:16}{ends}", flush=True)
