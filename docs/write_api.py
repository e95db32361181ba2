"""Rewrite api.md from the exported names' signatures and docstrings."""

import inspect
import textwrap
from pathlib import Path

import fairstress_interp as fsi
from fairstress_interp.benchmark.items import Items
from fairstress_interp.experiments.audit.audit import Audit
from fairstress_interp.experiments.contest.result import Contest
from fairstress_interp.experiments.explaining.explain import Explanations
from fairstress_interp.interventions.base import Intervention
from fairstress_interp.metrics.scoring import Scores
from fairstress_interp.probing.result import Probe
from fairstress_interp.store.run import Run

SECTIONS = {
    "Items": "load_items build_items split select_core",
    "Running": "load_model run run_on_ray open_run show_tokens parse_choice",
    "Scoring": "score compare record_baseline gate scenarios_needed",
    "Looking inside": "probe load_probe paper_probe trace logit_lens",
    "Intervening": "Steering Erasure Ablation FunctionEdit Instruction CounterfactualCoT fit load_intervention",
    "Experiments": "sweep dose_response debias stages explain score_bbq run_bbq audit load_result report",
    "Errors": "FairStressError FairStressWarning",
}
MEMBERS = {
    Items: "where to_frame to_polars batches check save",
    Run: "answers activations items settings about export",
    Intervention: "save export applied",
    Scores: "get to_frame plot format save",
    Probe: "score controls direction cosine transfer to_sklearn save",
    Contest: "to_frame details selection intervention plot",
    Explanations: "to_frame words side_by_side",
    Audit: "to_frame passages topics",
}


def signature(name, thing):
    if isinstance(thing, property) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return name
    parameters = [
        each.replace(annotation=each.empty, **({"default": ...} if len(repr(each.default)) > 60 else {}))
        for each in inspect.signature(thing).parameters.values()
        if each.name not in ("self", "origin")
    ]
    return f"{name}{inspect.Signature(parameters)}".replace("Ellipsis", "…")


def page():
    lines = ["# API reference", "", "Every name is in `fairstress_interp`. `docs/write_api.py` writes this page.", ""]
    for title, names in SECTIONS.items():
        lines += [f"## {title}", ""]
        for name in names.split():
            call = textwrap.fill(signature(name, getattr(fsi, name)), 110, subsequent_indent="    ")
            lines += [f"### {name}", "", "```text", call, "```", "", inspect.getdoc(getattr(fsi, name)), ""]
    lines += ["## What they return", "", "| | |", "|---|---|"]
    for kind, names in MEMBERS.items():
        for name in names.split():
            member = getattr(kind, name)
            about = " ".join((inspect.getdoc(member) or "").partition("\n\n")[0].split())
            lines.append(f"| `{kind.__name__}.{signature(name, member)}` | {about} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("api.md").write_text(page(), encoding="utf-8")
