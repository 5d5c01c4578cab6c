"""Random stories and numbers. Links depend on every list here, and on its order."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations, count
from typing import TypeVar

import numpy as np

from multinom_core.arrays import Ints
from multinom_core.distribution import Multinomial
from multinom_core.errors import counted
from multinom_core.exercises.exercise import listed

T = TypeVar("T")


@dataclass(frozen=True)
class Story:
    """Trials that arrive one by one, each in one of three categories. `x` is a predictor."""

    trial: str
    where: str
    names: tuple[str, str, str]
    x: str

    @property
    def opening(self) -> str:
        """The story's first words."""
        kinds = listed((f"a {name}" for name in self.names), "or")
        return f"Each {self.trial} {self.where} is {kinds}"

    @property
    def labels(self) -> list[str]:
        """The categories, as a page names them."""
        return [name.capitalize() for name in self.names]

    def told(self, model: Multinomial) -> str:
        """The story with its probabilities."""
        return f"{self.opening}, independently, with probabilities {listed(model.theta)}."

    def counted(self, counts: Sequence[int]) -> str:
        """An outcome in words."""
        return listed(map(counted, counts, self.names))


STORIES = (
    Story("order", "at a station kiosk", ("tea", "coffee", "juice"), "hours since noon"),
    Story("vehicle", "that crosses a bridge", ("car", "van", "truck"), "hours since sunrise"),
    Story("bird", "that visits a feeder", ("robin", "sparrow", "wren"), "weeks into the winter"),
    Story("call", "to a help desk", ("question", "complaint", "request"), "days since an update"),
    Story("loan", "from a library", ("novel", "comic", "cookbook"), "weeks into the holidays"),
    Story("animal", "on a trail camera", ("badger", "hare", "marten"), "hours since dusk"),
    Story("sale", "at a garden stall", ("rose", "tulip", "fern"), "weeks into the spring"),
    Story("boat", "that enters a harbour", ("yacht", "trawler", "barge"), "hours since high tide"),
)


class Dice:
    """Random choices from SHA-256, which no release of Python or NumPy can change."""

    def __init__(self, seed: int, name: str) -> None:
        self._keys = (f"{seed} {name} {roll}".encode() for roll in count())

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[int.from_bytes(sha256(next(self._keys)).digest()) % len(options)]

    def split(self, total: int) -> list[int]:
        """Three positive whole numbers that add up to the total."""
        return self.pick([[a, b - a, total - b] for a, b in combinations(range(1, total), 2)])

    def model(self, trials: Sequence[int]) -> tuple[Story, Multinomial]:
        """A story, and a model for it with one of these n and a θ in tenths."""
        story, theta = self.pick(STORIES), [tenths / 10 for tenths in self.split(10)]
        return story, Multinomial(self.pick(trials), theta, story.labels)

    def counts(self, model: Multinomial) -> Ints:
        """An outcome of such a model, in which no count is 0."""
        urn = np.repeat(range(3), np.rint(model.theta * 10).astype(int)).tolist()
        return 1 + np.bincount([self.pick(urn) for _ in range(model.n - 3)], minlength=3)
