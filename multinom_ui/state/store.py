"""All that the server keeps between requests. It is in memory only, and of bounded size."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar

from cachetools import TTLCache

from multinom_core import InputError
from multinom_core.numerics.progress import Progress, unwatched

T = TypeVar("T")

HOURS_KEPT = 4
MOST_BYTES = 2**30
_LEAST_BYTES = 10_000  # what anything is taken to weigh, so that the number of things is bounded
_SHORTENED = "~kept-"

# When the room runs out, what was used longest ago goes first.
_kept: TTLCache[object, Any] = TTLCache(
    MOST_BYTES,
    3600 * HOURS_KEPT,
    getsizeof=lambda value: min(_LEAST_BYTES + _bytes(value), MOST_BYTES),
)
_lock = Lock()
_watcher: ContextVar[Progress] = ContextVar("watcher", default=unwatched)


def _bytes(value: Any) -> int:
    return 4 * len(value) if isinstance(value, str) else int(getattr(value, "size", 0))


def kept(key: object, make: Callable[[], T]) -> T:
    """The value under this key, made if need be. Its `size` in bytes is measured at each use."""
    with _lock:
        value: T = _kept[key] if key in _kept else make()
        _kept[key] = value
    return value


def shortened(text: str) -> str:
    """A short name for a value that is too long for an address. Only its holders can know it."""
    name = _SHORTENED + hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
    kept(name, lambda: text)
    return name


def is_shortened(text: str) -> bool:
    """Whether this is such a name."""
    return text.startswith(_SHORTENED) and len(text) == len(_SHORTENED) + 32


def in_full(text: str) -> str:
    """The value that such a name stands for, or any other text as it is."""

    def gone() -> str:
        raise InputError("It was too long for an address, and the app no longer has it.")

    return kept(text, gone) if is_shortened(text) else text


def remembered(work: T) -> T:
    """Mark slow work whose inputs come from a link, so that a class shares its last few results."""
    return lru_cache(maxsize=16)(work)  # type: ignore[arg-type, return-value]


def report(share: float) -> None:
    """The progress function for a view's slow work. It tells whoever is `watching`."""
    _watcher.get()(share)


@contextmanager
def watching(progress: Progress) -> Iterator[None]:
    """Pass on the reports of the work in this block."""
    token = _watcher.set(progress)
    try:
        yield
    finally:
        _watcher.reset(token)
