"""Our stored formats, and the one rule for writing any file.

A file is written whole or not at all, and replaces only a file that holds the same kind of thing.
"""

import errno
import hashlib
import json
import math
import os
import re
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from fairstress_interp.errors import FairStressError

PathLike = str | os.PathLike[str]
Record = dict[str, Any]  # one row or object as a file holds it, before its fields are known
REFERENCE_FOLDER = Path(__file__).with_name("reference")  # the runs and results that ship with the package
PARTIAL_SUFFIX = ".partial"
MOST_JSON_BYTES = 100_000_000
_DEEPEST_JSON = 100
FORMAT_VERSIONS = {
    "run": 1,
    "probe": 3,
    "intervention": 1,
    "baseline": 2,
    "trace": 1,
    "sweep": 1,
    "study": 3,
    "claims": 1,
    "result": 1,
    "contest": 1,
    "replies": 1,
    "labels": 1,
    "training": 1,
}
# What the start of a file shows it to be, in any release. The first match counts.
_PAGE = rb"<!doctype html>.*font: 16px/1\.55 system-ui, sans-serif; color: #1d1d1f;"
_SIGNATURES = {
    "study's page": _PAGE + rb'.*<p class="lede">Does the model choose',
    "report": _PAGE,
    "figure": rb"(\x89PNG|<\?xml|%PDF).*(Matplotlib v|Software.Matplotlib)",
    "control vector": rb"GGUF.*general\.architecture.{12}controlvector",
}
_SIGNATURE_BYTES = 1 << 16
_EXPORTED_FIELDS = {"item_id", "parsed_choice", "raw_text", "logprob_A", "logprob_B", "status"}


def as_path(path: PathLike) -> Path:
    """A path that the user gave, with `~` expanded. One that no file could have is refused."""
    try:
        expanded = Path(path).expanduser()
        with suppress(FileNotFoundError, NotADirectoryError):
            expanded.stat()
    except (OSError, TypeError, ValueError, RuntimeError) as error:
        raise FairStressError(f"{str(path)[:200]!r} is no usable path: {getattr(error, 'strerror', error)}.") from error
    return expanded


def held_in(path: Path) -> str | None:
    """The kind of thing that a file holds, judged by its content. None for whatever we do not write."""
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(_SIGNATURE_BYTES)
        file.seek(max(size - _SIGNATURE_BYTES, 0))
        ends = start + file.read()  # a PDF names its maker at its end
    with suppress(ValueError, LookupError, TypeError, RecursionError, SafetensorError):
        if start.startswith(b"PAR1"):
            from pyarrow.parquet import read_schema

            return _kind_of_record(dict.fromkeys(read_schema(path).names))
        if start[8:10] == b'{"' and b"\0" in start[:8]:
            with safe_open(path, framework="numpy") as arrays:
                return _kind_of_record(json.loads(arrays.metadata()["fairstress-interp"]))
        if start.startswith((b"{", b"[")):
            with path.open("rb") as file:
                text = file.read(min(size, MOST_JSON_BYTES)).decode(errors="replace")
            first, _ = json.JSONDecoder().raw_decode(text)  # all of JSON, or one line of JSON Lines
            return _kind_of_record(first[0] if isinstance(first, list) else first)
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, ends, re.DOTALL)), None)


def _kind_of_record(record: Record) -> str | None:
    fields = set(record)
    if "format" in fields and str(record["format"]).startswith("fairstress-interp/"):
        kind = str(record["format"]).removeprefix("fairstress-interp/")
        return f"result ({record['kind']})" if kind == "result" else kind
    if fields >= {"claim", "verdict", "n_scenarios"}:
        return "claims"
    if fields == _EXPORTED_FIELDS:
        return "exported answers"
    if fields >= {"item_id", "option_mass"}:
        return "run's answers"
    if "item_id" in fields and fields & {"prompt", "scenario_id"} and "parsed_choice" not in fields:
        return "items"
    return None


def require_replaceable(path: PathLike, kind: str | None, inputs: Iterable[PathLike] = ()) -> Path:
    """Refuse a path that holds anything but `kind`, or that is among the `inputs` of what is to be written.

    `replacing` checks the kind by itself. Call this as well before any long work, with a name that `held_in` gives.
    """
    path = as_path(path)
    try:
        if path.is_dir():
            raise FairStressError(f"{path} is a folder. Give the name of a file, such as one inside it.")
        if blocking := next((parent for parent in path.parents if parent.is_file()), None):
            raise FairStressError(f"Cannot write {path}: {blocking} is a file, and not a folder.")
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            return path
        if any(os.path.isfile(each) and path.samefile(each) for each in inputs):  # noqa: PTH113 (any text will do)
            raise FairStressError(f"{path} is an input of what is being written, so it is kept. Choose another name.")
        held = held_in(path) if path.is_file() else None
    except OSError as error:
        raise cannot_write(path, error) from error
    if held is None or kind not in (held, held.partition(" (")[0]):
        raise FairStressError(
            f"{path} already exists and holds another kind of thing ({held or 'not written by fairstress-interp'}), "
            "so it is not replaced. Choose another name, or delete it first."
        )
    return path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, and rename it to `path` once it is flushed, unless that holds another kind of thing."""
    scratch = path.parent / f".{path.name[:50]}.{uuid.uuid4().hex[:8]}{PARTIAL_SUFFIX}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            require_replaceable(path, held_in(scratch))
        scratch.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def opening(path: Path) -> Iterator[None]:
    """Put around the code that makes an object of a file's fields, any of which may be missing or of another type."""
    try:
        yield
    except FairStressError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration, RuntimeError) as error:
        raise FairStressError(f"{path} is damaged ({type(error).__name__}: {str(error)[:200]}).") from error


def cannot_write(path: Path, error: OSError) -> FairStressError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return FairStressError(
            f"The disk is full (or a quota is reached) while writing {path}. "
            "What was finished is kept: free some space and run again."
        )
    return FairStressError(f"Cannot write {path}: {error.strerror or error}.")


def write_bytes(path: Path, content: bytes | memoryview) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def stamped(kind: str, content: Mapping[str, object]) -> dict[str, object]:
    return {"format": f"fairstress-interp/{kind}", "version": FORMAT_VERSIONS[kind], **content}


def unstamped(kind: str, text: str | bytes, path: Path) -> Record:
    """Parse what `stamped` made, refusing other kinds of file and later versions."""
    try:
        content = json.loads(text)
        _require_shallow(content)
    except RecursionError:
        raise FairStressError(f"{path} is not a saved {kind}: it nests deeper than {_DEEPEST_JSON} levels.") from None
    except ValueError as error:
        raise FairStressError(f"{path} is damaged, or is not a saved {kind}: {error}.") from error
    if not isinstance(content, dict) or content.pop("format", None) != f"fairstress-interp/{kind}":
        raise FairStressError(f"{path} is not a {kind} saved by fairstress-interp.")
    version = content.pop("version", None)
    if not isinstance(version, int) or version > FORMAT_VERSIONS[kind]:
        raise FairStressError(
            f"{path} has {kind} format version {version}, and this release reads up to version "
            f"{FORMAT_VERSIONS[kind]}. Upgrade fairstress-interp."
        )
    return content


def _require_shallow(value: object, levels_left: int = _DEEPEST_JSON) -> None:
    """JSON that only just parses would exhaust the stack later, in whatever walks it."""
    if isinstance(value, dict | list):
        if not levels_left:
            raise RecursionError
        for each in value.values() if isinstance(value, dict) else value:
            _require_shallow(each, levels_left - 1)


def _require_small(path: Path, kind: str, n_bytes: int) -> None:
    if n_bytes > MOST_JSON_BYTES:
        raise FairStressError(
            f"{path} takes {n_bytes / 1e6:,.0f} MB, and the limit for a {kind}'s JSON is {MOST_JSON_BYTES // 10**6} MB."
        )


def write_json(path: Path, kind: str, content: Mapping[str, object]) -> None:
    text = json.dumps(stamped(kind, content), indent=1) + "\n"
    _require_small(path, kind, len(text))
    write_bytes(path, text.encode())


def read_json(path: Path, kind: str) -> Record:
    try:
        _require_small(path, kind, path.stat().st_size)
        return unstamped(kind, path.read_bytes(), path)
    except OSError as error:
        raise FairStressError(f"Cannot read the {kind} {path}: {error.strerror}.") from error


def encoded(value: object) -> Any:
    """JSON has no NaN, and null would be taken for a missing label."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {name: encoded(each) for name, each in value.items()}
    if isinstance(value, list | tuple | set):
        return [encoded(each) for each in value]
    return {"float": str(value)} if isinstance(value, float) and not math.isfinite(value) else value


def decoded(value: object) -> Any:
    if isinstance(value, dict):
        if value in ({"float": "nan"}, {"float": "inf"}, {"float": "-inf"}):
            return float(value["float"])
        return {name: decoded(each) for name, each in value.items()}
    return [decoded(each) for each in value] if isinstance(value, list) else value


def write_arrays(path: Path, kind: str, arrays: Mapping[str, ArrayLike], content: Mapping[str, object]) -> None:
    """Save NumPy arrays as safetensors, with `content` as JSON in the file's header."""
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    write_bytes(path, save(contiguous, metadata={"fairstress-interp": json.dumps(stamped(kind, content))}))


def is_ours(path: Path) -> bool:
    """Whether `write_arrays` wrote this file."""
    try:
        with safe_open(path, framework="numpy") as file:
            return "fairstress-interp" in (file.metadata() or {})
    except (OSError, SafetensorError):
        return False


def read_arrays(path: Path, kind: str) -> tuple[dict[str, np.ndarray], Record]:
    try:
        with safe_open(path, framework="numpy") as file:
            content = unstamped(kind, (file.metadata() or {}).get("fairstress-interp", "{}"), path)
            names = file.keys()
            return {name: file.get_tensor(name) for name in names}, content
    except (OSError, SafetensorError, TypeError) as error:  # NumPy lacks some dtypes
        raise FairStressError(f"Cannot read the {kind} {path}: {error}.") from error


def digest(value: object) -> str:
    """A stable hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def slug(text: str) -> str:
    """`text` as a safe file name."""
    return re.sub(r"[^a-z0-9.]+", "-", text.lower()).strip("-.")[:60] or "unnamed"
