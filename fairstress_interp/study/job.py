"""The study from start to finish, in a folder of its own."""

from collections.abc import Iterator
from pathlib import Path

from fairstress_interp.errors import FairStressError
from fairstress_interp.files import Record, slug, write_json
from fairstress_interp.progress import say
from fairstress_interp.store.cache import Cache
from fairstress_interp.store.keys import WorkKey
from fairstress_interp.study.design import SIZES
from fairstress_interp.study.findings import Findings
from fairstress_interp.study.memory import load_within_memory
from fairstress_interp.study.steps import measure

STUDIES_FOLDER = Path("studies")
PAGE = "report.html"
VERDICTS = "claims.json"
_RECORD = "study.json"


def run_study(name: str, size: str, out: Path | None, model_options: Record) -> Iterator[Findings]:
    """Measure what is not yet measured, and yield the findings after every step."""
    if out:
        _require_no_foreign_page(out)
    model = load_within_memory(name, model_options)
    say(repr(model).strip("<>"))
    key = WorkKey({"model": model, "size": size, "items": SIZES[size].stated()})
    usual = STUDIES_FOLDER / f"{slug(model.name.rpartition('/')[2])}-{size}"
    folder = out or Cache.near(usual, "study", key).folder
    if not (folder / _RECORD).exists():  # a folder that was asked for may hold the user's other files
        write_json(folder / _RECORD, "study", {"settings": key.settings})
    Cache(folder).claim("study", key)
    findings = Findings(folder, size)
    for _ in measure(model, findings):
        yield findings


def _require_no_foreign_page(folder: Path) -> None:
    for name in (PAGE, VERDICTS):
        if (folder / name).exists() and not (folder / _RECORD).exists():
            raise FairStressError(f"{folder / name} is not a study's, and would be replaced. Choose another --out.")
