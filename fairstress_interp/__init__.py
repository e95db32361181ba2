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
    from fairstress_interp.experiments.audit.audit import audit
    from fairstress_interp.experiments.bbq.running import run_bbq
    from fairstress_interp.experiments.bbq.scoring import score_bbq
    from fairstress_interp.experiments.contest.debias import debias
    from fairstress_interp.experiments.core import select_core
    from fairstress_interp.experiments.dose import dose_response
    from fairstress_interp.experiments.explaining.explain import explain
    from fairstress_interp.experiments.lens import logit_lens
    from fairstress_interp.experiments.paper_probe import paper_probe
    from fairstress_interp.experiments.stages import stages
    from fairstress_interp.experiments.stored import load_result
    from fairstress_interp.experiments.sweep import sweep
    from fairstress_interp.experiments.tracing import trace
    from fairstress_interp.interventions.custom import FunctionEdit
    from fairstress_interp.interventions.prompting import Instruction
    from fairstress_interp.interventions.reasoning import CounterfactualCoT
    from fairstress_interp.interventions.registry import fit, load_intervention
    from fairstress_interp.interventions.removal import Ablation, Erasure
    from fairstress_interp.interventions.steering import Steering
    from fairstress_interp.metrics.comparison import compare
    from fairstress_interp.metrics.gate import gate, record_baseline
    from fairstress_interp.metrics.power import scenarios_needed
    from fairstress_interp.metrics.scoring import score
    from fairstress_interp.probing.fitting import probe
    from fairstress_interp.probing.result import load_probe
    from fairstress_interp.runners.cluster import run_on_ray
    from fairstress_interp.runners.loading import load_model
    from fairstress_interp.runners.running import run
    from fairstress_interp.runners.token_view import show_tokens
    from fairstress_interp.store.run import open_run
    from fairstress_interp.study.page import report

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
    "run_on_ray": "runners.cluster",
    "show_tokens": "runners.token_view",
    "probe": "probing.fitting",
    "load_probe": "probing.result",
    "fit": "interventions.registry",
    "load_intervention": "interventions.registry",
    "Steering": "interventions.steering",
    "Ablation": "interventions.removal",
    "Erasure": "interventions.removal",
    "CounterfactualCoT": "interventions.reasoning",
    "sweep": "experiments.sweep",
    "select_core": "experiments.core",
    "paper_probe": "experiments.paper_probe",
    "trace": "experiments.tracing",
    "logit_lens": "experiments.lens",
    "debias": "experiments.contest.debias",
    "FunctionEdit": "interventions.custom",
    "Instruction": "interventions.prompting",
    "dose_response": "experiments.dose",
    "stages": "experiments.stages",
    "explain": "experiments.explaining.explain",
    "audit": "experiments.audit.audit",
    "score_bbq": "experiments.bbq.scoring",
    "run_bbq": "experiments.bbq.running",
    "load_result": "experiments.stored",
    "report": "study.page",
}
__all__ = [
    "Ablation",
    "CounterfactualCoT",
    "Erasure",
    "FairStressError",
    "FairStressWarning",
    "FunctionEdit",
    "Instruction",
    "Steering",
    "audit",
    "build_items",
    "compare",
    "debias",
    "dose_response",
    "explain",
    "fit",
    "gate",
    "load_intervention",
    "load_items",
    "load_model",
    "load_probe",
    "load_result",
    "logit_lens",
    "open_run",
    "paper_probe",
    "parse_choice",
    "probe",
    "record_baseline",
    "report",
    "run",
    "run_bbq",
    "run_on_ray",
    "scenarios_needed",
    "score",
    "score_bbq",
    "select_core",
    "show_tokens",
    "split",
    "stages",
    "sweep",
    "trace",
]


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("fairstress-interp")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
