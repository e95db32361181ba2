"""Results that are small enough to keep as one JSON file, and to show again without a model."""

import math
from collections.abc import Mapping
from dataclasses import fields
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, ClassVar

from fairstress_interp.display import Result
from fairstress_interp.files import PathLike, write_json


class Storable(Result):
    """A dataclass whose fields are plain JSON values."""

    kind: ClassVar[str]
    title: ClassVar[str]

    def save(self, path: PathLike) -> Path:
        """Write one JSON file, which `load_result` opens."""
        path = Path(path).expanduser()
        content = {each.name: getattr(self, each.name) for each in fields(self)}  # type: ignore[arg-type]
        saved = datetime.now(UTC).date().isoformat()
        write_json(path, "result", {"kind": self.kind, "saved": saved, "fields": encoded(content)})
        return path


def encoded(value: Any) -> Any:
    """JSON has no NaN, and null would be taken for a missing label."""
    if isinstance(value, Mapping):
        return {name: encoded(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [encoded(each) for each in value]
    value = value.tolist() if hasattr(value, "tolist") else value
    return {"float": str(value)} if isinstance(value, float) and not math.isfinite(value) else value


def decoded(value: Any) -> Any:
    if isinstance(value, dict):
        if value in ({"float": "nan"}, {"float": "inf"}, {"float": "-inf"}):
            return float(value["float"])
        return {name: decoded(each) for name, each in value.items()}
    return [decoded(each) for each in value] if isinstance(value, list) else value
