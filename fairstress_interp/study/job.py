"""The study from start to finish."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from fairstress_interp.files import cannot_write
from fairstress_interp.progress import say
from fairstress_interp.study.record import finished, request_digest


def run_study(model: str, size: str, folder: Path, model_options: dict[str, Any], show: Callable[[str], None]) -> Path:
    """Measure what is not yet measured, and write the report. `show` gets each result as soon as it exists."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    arguments = {"model": model, "size": size, **model_options}
    record = finished(folder, request_digest(model, arguments))
    if record is None:
        # Imported late: a finished study is reported again without waiting for PyTorch.
        from fairstress_interp.runners.loading import load_model, local
        from fairstress_interp.study.measuring import measure

        loaded = local(load_model(model, **model_options))
        say(repr(loaded).strip("<>"))
        record = measure(loaded, size, folder, request_digest(model, arguments), show)
        record.write(folder)
    from fairstress_interp.study.report import write_report

    path, findings = write_report(record, folder)
    show("\n".join(f"{topic}: {sentences}" for topic, sentences in findings))
    return path
