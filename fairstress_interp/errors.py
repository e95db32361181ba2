"""The one error and the one warning that users meet."""

import difflib
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
HOSTED = (
    "{} is a hosted model, and an API gives only text: its activations can be neither stored, probed nor edited. "
    "Use a prompting method, or load the weights on your own machine."
)


class FairStressError(ValueError):
    """A mistake that the user can mend; the message says how."""


class FairStressWarning(UserWarning):
    """Something that the user should know before trusting a result."""


def warn(message: str) -> None:
    warnings.warn(message, FairStressWarning, stacklevel=3)


def unknown(kind: str, given: object, known: Iterable[object]) -> FairStressError:
    """The error for a name that is not among `known`, with the nearest one suggested."""
    names = [str(name) for name in known]
    nearest = difflib.get_close_matches(str(given), names, n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return FairStressError(f"Unknown {kind} {given!r}.{hint} Choose from: {some(names, 40)}.")


def one_of(kind: str, given: T, known: Iterable[T]) -> T:
    known = list(known)
    if given not in known:
        raise unknown(kind, given, known)
    return given


def some(values: Iterable[object], most: int = 3) -> str:
    """The first few values, for a message."""
    listed = [str(value) for value in values]
    rest = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Put around the import of an optional library."""
    try:
        yield
    except ImportError as error:
        raise FairStressError(
            f'This needs the {extra} extra ({error}). In a clone of fairstress-interp, run: pip install ".[{extra}]"'
        ) from error
