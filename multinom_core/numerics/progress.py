"""How long work tells a progress bar where it has got to."""

from collections.abc import Callable

# Is told, now and then, about what share of the work is done.
Progress = Callable[[float], object]


def unwatched(share: float) -> None:
    """Progress that nobody is told of."""


def part_of(progress: Progress, done: int, parts: int) -> Progress:
    """The progress of one part of a job, after `done` others."""
    return lambda share: progress((done + share) / parts)
