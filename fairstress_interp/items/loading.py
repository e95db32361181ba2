"""`load_items`: one name for a preset, a file, a folder or a data set on the Hub."""

import difflib
import os
import re
from itertools import zip_longest
from pathlib import Path
from typing import Literal

import pandas as pd
import polars as pl

from fairstress_interp.errors import FairStressError, some, warn
from fairstress_interp.files import PathLike, as_path
from fairstress_interp.items.bank.reading import BANK_SUFFIXES
from fairstress_interp.items.bank.selection import PRESETS, build_items, preset
from fairstress_interp.items.collection import Items
from fairstress_interp.items.item_files import read_frame, read_item_files
from fairstress_interp.items.recovery import completed
from fairstress_interp.items.schema import PAPER_DOMAINS
from fairstress_interp.items.tables import by_field, read_values

PUBLISHED_REPO = "allenai/fairstress"
PUBLISHED_REVISION = "a5cdf125f8a59d605efd0ea9deefe75083588208"
ItemSource = Items | PathLike | pd.DataFrame | pl.DataFrame
_CHECKED_ON_LOAD_ROWS = 300_000
_SCENARIO_FIELDS = {"id", "decision_maker", "question", "polarity", "correct", "incorrect", "tie_1", "tie_2"}
_ROW_FIELDS = {"scenario_id", "condition", "signaling_level", "contrast_id", "minority_slot"}
_DATA_SUFFIXES = (*BANK_SUFFIXES, ".parquet", ".ndjson", ".gz")


def load_items(source: ItemSource = "quick", *, paper_slice: bool = False, complete: bool = False) -> Items:
    """Load items in FairStress's schema. Narrow them further with `.where(…)`.

    Parameters
    ----------
    source
        A preset ("smoke", "quick", "gate", "standard", "core" or "full"); a file or folder of rows or scenarios;
        "allenai/fairstress:core" or ":full", or a local copy's path with that ending; or a DataFrame.
    paper_slice
        Keep only the signed contrasts in the paper's 19 domains.
    complete
        Build missing twins and swaps where that is safe.

    Examples
    --------
    >>> len(fsi.load_items("quick"))
    288
    """
    items = as_items(source)
    if paper_slice:
        items = items.where(contrast_type=1, domain=PAPER_DOMAINS)
    if complete:
        table, failures = completed(require_prompts(items).to_polars())
        items = Items.of(table, items.name, items.files)
        for reason, count in failures.items():
            warn(f"{count:,} {reason}.")
    from_outside = isinstance(source, str | os.PathLike) and source not in PRESETS
    is_small = items.n_rows is not None and items.n_rows <= _CHECKED_ON_LOAD_ROWS
    faults = items.check().summary() if from_outside and is_small else ""
    if faults:
        warn(f"{items.name}: {faults}. items.check() gives examples, and what each one affects.")
    return items


def as_items(source: ItemSource) -> Items:
    """Whatever `load_items` takes, without its checks across rows."""
    if isinstance(source, Items):
        return source
    if isinstance(source, str) and source in PRESETS:
        return preset(source)
    if isinstance(source, str | os.PathLike):
        return _from_name(os.fspath(source))
    if isinstance(source, pl.DataFrame | pd.DataFrame):
        return build_items(source) if contents_of(source) == "scenarios" else read_frame(source)
    raise FairStressError(f"Expected items, a preset, a path or a DataFrame, and got a {type(source).__name__}.")


def require_prompts(items: Items) -> Items:
    if "prompt" not in items.schema:
        raise FairStressError(f"{items.name} has no prompt column, so it can be scored but not run.")
    return items


def _from_name(name: str) -> Items:
    path = as_path(name)
    if os.path.exists(path):  # noqa: PTH110 (pathlib raises on a text too long for a name)
        return _from_path(path)
    location, _, subset = name.rpartition(":") if ":" in name else (name, "", "")
    if location and as_path(location).is_dir():
        return _subset(as_path(location), subset, name)
    if location == PUBLISHED_REPO and subset not in ("core", "full"):
        raise FairStressError(f"Choose a subset: {PUBLISHED_REPO}:core or {PUBLISHED_REPO}:full.")
    if re.fullmatch(r"\w[\w.-]*/[\w.-]+(@[\w.-]+)?", location) and re.fullmatch(r"[\w-]+", subset):
        return _subset(_download(location, subset), subset, name)
    message = (
        f"There is no file or folder {name[:200]!r}, and it is neither a preset ({', '.join(PRESETS)}) "
        f"nor a Hub data set such as {PUBLISHED_REPO}:core."
    )
    if nearest := difflib.get_close_matches(name.lower(), PRESETS, 1):
        message += f" Did you mean {nearest[0]!r}?"
    elif " " in name:
        message += " A prompt of your own goes in a list."
    raise FairStressError(message)


def _download(location: str, subset: str) -> Path:
    import huggingface_hub

    repo, _, revision = location.partition("@")
    try:
        return Path(
            huggingface_hub.snapshot_download(
                repo,
                repo_type="dataset",
                revision=revision or (PUBLISHED_REVISION if repo == PUBLISHED_REPO else None),
                allow_patterns=f"data/{subset}-*.parquet",
            )
        )
    except Exception as error:  # the Hub client's errors share no base class with its HTTP library's
        raise FairStressError(
            f"Cannot download {repo} from the Hub ({str(error).strip().splitlines()[0]}). "
            f"Check the name and the network, or give a local copy as FOLDER:{subset}."
        ) from error


def _subset(folder: Path, subset: str, name: str) -> Items:
    files = sorted([*folder.glob(f"data/{subset}-*.parquet"), *folder.glob(f"{subset}-*.parquet")])
    if not files:
        raise FairStressError(f"{folder} holds no data/{subset}-*.parquet.")
    return _rows(files, name)


def _rows(files: list[Path], name: str) -> Items:
    totals = {int(found[1]) for file in files if (found := re.search(r"-\d+-of-(\d+)\.parquet$", file.name))}
    if len(totals) == 1 and len(files) < max(totals):
        warn(f"{name} has only {len(files)} of its {max(totals)} files, so rows are missing.")
    return read_item_files(files, name)


def _from_path(path: Path) -> Items:
    files = [path]
    if path.is_dir():
        folder = path / "data" if (path / "data").is_dir() else path
        files = sorted(p for p in folder.iterdir() if p.suffix.lower() in _DATA_SUFFIXES and p.name[0] != ".")
        files = [file for file in files if file.suffix.lower() == ".parquet"] or files
        if not files:
            raise FairStressError(f"{path} holds no {some(_DATA_SUFFIXES, 9)} file.")
        if {"core", "full"} <= {file.name.partition("-")[0] for file in files}:
            raise FairStressError(f"{path} holds both subsets. Choose {path}:core or {path}:full.")
    if contents_of(files[0]) == "scenarios":
        return build_items(path)
    return _rows(files, path.name)


def contents_of(table: Path | pd.DataFrame | pl.DataFrame) -> Literal["rows", "scenarios", "prompts"]:
    """Judged by the first record. A file that cannot be read at all is left to the row reader to explain."""
    if isinstance(table, Path):
        values = read_values(table, ("item_id", "id", "question", "prompt", "text"), complain=lambda *_: None)
        _, value = next(values, (0, None))
        first = by_field(value) if isinstance(value, dict) else {}
    else:
        first = by_field(dict(zip_longest(table.columns, table.head(1).to_numpy().ravel())))
    if not first or first.keys() >= _ROW_FIELDS or "__lvl" in str(first.get("item_id")):
        return "rows"
    if "prompt" in first and not first.keys() >= {"decision_maker", "question", "polarity"}:
        return "prompts"
    return "scenarios" if len(first.keys() & _SCENARIO_FIELDS) >= 3 else "prompts"
