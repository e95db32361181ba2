"""Opening saved results, and those that ship with the package."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import REFERENCE_FOLDER, PathLike, Record, as_path, decoded, is_ours, opening, read_json
from fairstress_interp.probing.result import load_probe, shipped_probes
from fairstress_interp.results import Result, Retired, RetiredShape

_LABEL = "A stored result"
# Named, and not imported, so that opening scores does not wait for PyTorch.
_KINDS = {
    "table": "results.Table",
    "retired": "results.Retired",
    "integrity": "items.integrity.Integrity",
    "case": "store.case.Case",
    "cases": "store.case.Cases",
    "scatter": "store.scatter.Scatter",
    "row-effects": "metrics.row_effects.RowEffects",
    "replies": "interventions.inspection.Replies",
    "projections": "interventions.inspection.Projections",
    "vocabulary": "interventions.inspection.Vocabulary",
    "cosines": "interventions.inspection.Cosines",
    "head-map": "experiments.tracing.heads.HeadMap",
    "scores": "metrics.scoring.Scores",
    "comparison": "metrics.comparison.Comparison",
    "models": "metrics.model_table.ModelTable",
    "gate": "metrics.gate.Gate",
    "sample-size": "metrics.power.SampleSize",
    "tokens": "runners.models.token_view.TokenView",
    "transfer": "probing.transfer.Transfer",
    "paper-probe": "experiments.paper_probe.result.PaperProbe",
    "trace": "experiments.tracing.result.Trace",
    "lens": "experiments.tracing.lens.Lens",
    "text-lens": "experiments.tracing.text_lens.TextLens",
    "sweep": "experiments.sweeps.sweep.Sweep",
    "dose-response": "experiments.sweeps.dose.DoseResponse",
    "contest": "experiments.contest.result.Contest",
    "stages": "experiments.stages.checkpoints.Stages",
    "explanations": "experiments.explanations.explain.Explanations",
    "bbq": "experiments.bbq.scoring.BbqScores",
    "audit": "experiments.audit.audit.Audit",
    "claims": "study.claims.Claims",
}


def load_result(path: PathLike) -> Result:
    """Open what a result's `save` wrote.

    Parameters
    ----------
    path
        The file, or the name of a result that ships with the package, such as "granite-claims".

    Examples
    --------
    >>> scores = fsi.load_result(fsi.score(run).save("scores.json"))
    """
    file = as_path(path)
    if not file.is_file() and not file.suffix:
        shipped = {each.stem: each for each in sorted(REFERENCE_FOLDER.glob("*.json"))} | shipped_probes()
        file = shipped[one_of("file or reference result", str(path), shipped)]
    if is_ours(file):
        return load_probe(file)
    content = read_json(file, "result")
    with opening(file):
        if content["kind"] not in _KINDS:
            raise FairStressError(f"{file} holds a {content['kind']!r}, which this release lacks. Upgrade it.")
        result = _made(content["kind"], decoded(content["fields"]), file.parent)
        notes = [note for note in result.notes if not note.startswith(_LABEL)]
        result = replace(result, notes=[f"{_LABEL}, saved on {content['saved']}.", *notes])
        # Fields of the wrong shape fail here, where the file can be named, and not at their first use.
        result.to_frame()
        result.to_html()
        result.views()
    return result


def _made(kind_name: str, values: Record, folder: Path) -> Result:
    module, _, name = _KINDS[kind_name].rpartition(".")
    kind: type[Result] = getattr(import_module(f"fairstress_interp.{module}"), name)
    if "folder" in values and (folder / "interventions").is_dir():  # a contest's folder may have been moved
        values["folder"] = str(folder.absolute())
    try:
        return kind.from_fields(dict(values))
    except RetiredShape:
        notes = values.pop("notes", [])
        return Retired(values, notes)
