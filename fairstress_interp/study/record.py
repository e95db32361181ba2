"""What a finished study consists of, so that its report can be written again without the model."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from fairstress_interp.errors import FairStressError
from fairstress_interp.files import digest, read_json, write_json
from fairstress_interp.store.run import Run

RECORD = "study.json"


@dataclass(frozen=True)
class Record:
    """Paths are relative to the study's folder, which can therefore be moved."""

    request: str | None  # a hash of the arguments, the model's files, the items and this package's code
    size: str
    baseline: str
    probe: str
    interventions: dict[str, dict[str, Any]]  # by title: "runs" (one for each fold) and "how"

    def write(self, folder: Path) -> None:
        write_json(folder / RECORD, "study", asdict(self))


def finished(folder: Path, request: str | None) -> Record | None:
    """The study in `folder`, if it answers this very request and all of it is still there."""
    try:
        record = Record(**read_json(folder / RECORD, "study"))
        runs = [record.baseline, *(run for each in record.interventions.values() for run in each["runs"])]
        whole = (folder / record.probe).exists() and all(Run(folder / run).complete for run in runs)
    except (FairStressError, TypeError):
        return None
    return record if whole and request is not None and record.request == request else None


def request_digest(model: str, arguments: dict[str, Any]) -> str | None:
    """None if the model is not on this machine yet. Files are told apart by size and time, not read.

    Where this differs the model is loaded, and each run then checks its weights before it is reused.
    """
    folder = Path(model).expanduser()
    if not folder.is_dir():
        from huggingface_hub import try_to_load_from_cache

        try:
            config = try_to_load_from_cache(model, "config.json", revision=arguments.get("revision"))
        except ValueError:
            return None
        if not isinstance(config, str):
            return None
        folder = Path(config).parent
    stamps = [
        (str(path), path.stat().st_size, path.stat().st_mtime_ns)
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    ]
    package = Path(__file__).parent.parent
    code = [path.read_text(encoding="utf-8") for kind in ("*.py", "*.yaml") for path in sorted(package.rglob(kind))]
    return digest([arguments, stamps, code])
