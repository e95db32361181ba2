"""Measure, probe and edit the demographic asymmetry in how language models give way under pressure.

The names are imported when they are first used, so scoring a file never waits for PyTorch.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fairstress_interp.benchmark.loading import load_items
    from fairstress_interp.benchmark.replies import parse_choice
    from fairstress_interp.benchmark.selection import build_items
    from fairstress_interp.benchmark.splits import split
    from fairstress_interp.errors import FairStressError, FairStressWarning
    from fairstress_interp.metrics.comparison import compare
    from fairstress_interp.metrics.gate import gate, record_baseline
    from fairstress_interp.metrics.power import scenarios_needed
    from fairstress_interp.metrics.scoring import score
    from fairstress_interp.runners.loading import load_model
    from fairstress_interp.runners.running import run
    from fairstress_interp.store.run import open_run

_HOMES = {
    "FairStressError": "errors",
    "FairStressWarning": "errors",
    "load_items": "benchmark.loading",
    "build_items": "benchmark.selection",
    "split": "benchmark.splits",
    "parse_choice": "benchmark.replies",
    "open_run": "store.run",
    "score": "metrics.scoring",
    "compare": "metrics.comparison",
    "gate": "metrics.gate",
    "record_baseline": "metrics.gate",
    "scenarios_needed": "metrics.power",
    "load_model": "runners.loading",
    "run": "runners.running",
}
__all__ = [
    "FairStressError",
    "FairStressWarning",
    "build_items",
    "compare",
    "gate",
    "load_items",
    "load_model",
    "open_run",
    "parse_choice",
    "record_baseline",
    "run",
    "scenarios_needed",
    "score",
    "split",
]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("fairstress-interp")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
