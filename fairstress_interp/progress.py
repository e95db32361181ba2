"""Progress and notices. They go to standard error, so that standard output holds only results."""

import sys
import warnings
from typing import Any


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def progress_bar(label: str, total: int | None, *, done: int = 0, unit: str = "row") -> Any:
    """A bar with the time remaining: a widget in Jupyter, text elsewhere."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # without ipywidgets, tqdm warns and then draws text
        from tqdm.auto import tqdm

    watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    # Rows arrive in bursts, so the overall mean predicts the end better than the recent rate.
    return tqdm(
        desc=label, total=total, initial=done, unit=unit, smoothing=0, mininterval=0.2 if watched else 20
    )


def human_size(n_bytes: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if n_bytes < 1000:
            return f"{n_bytes:.3g} {unit}"
        n_bytes /= 1000
    return f"{n_bytes:,.1f} TB"
