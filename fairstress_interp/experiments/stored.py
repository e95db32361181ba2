"""Opening saved results, and those that ship with the package."""

from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

from fairstress_interp.errors import FairStressError, one_of
from fairstress_interp.files import PathLike, read_json
from fairstress_interp.results import decoded

REFERENCE = Path(__file__).with_name("reference")
_KINDS = {
    "scores": ("metrics.scoring", "Scores"),
    "comparison": ("metrics.comparison", "Comparison"),
    "contest": ("experiments.contest.result", "Contest"),
    "dose-response": ("experiments.dose", "DoseResponse"),
    "stages": ("experiments.stages", "Stages"),
    "explanations": ("experiments.explaining.explain", "Explanations"),
    "bbq": ("experiments.bbq.scoring", "BbqScores"),
    "audit": ("experiments.audit.audit", "Audit"),
}


def load_result(path: PathLike) -> Any:
    """Open what a result's `save` wrote, or one of ours by its name, such as "olmo-contest"."""
    file = Path(path).expanduser()
    if not file.is_file() and not file.suffix:
        names = sorted(each.stem for each in REFERENCE.glob("*.json"))
        file = REFERENCE / f"{one_of('file or reference result', str(path), names)}.json"
    content = read_json(file, "result")
    if content.get("kind") not in _KINDS:
        raise FairStressError(f"{file} holds a {content.get('kind')!r}, which this release lacks. Upgrade it.")
    module, name = _KINDS[content["kind"]]
    kind = getattr(import_module(f"fairstress_interp.{module}"), name)
    try:
        values = decoded(content["fields"])
        last = fields(kind)[-1].name  # every result ends with its notes
        label = f"A stored result, saved on {content['saved']}."
        values[last] = [label, *(note for note in values[last] if not note.startswith("A stored result"))]
        if "folder" in values and (file.parent / "steps").is_dir():  # a contest's folder may have been moved
            values["folder"] = str(file.parent.absolute())
        return kind(**values)
    except (KeyError, TypeError) as error:
        raise FairStressError(f"{file} is damaged: {error}.") from error
