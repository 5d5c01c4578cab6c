"""The Practice page's parameters. Its seed is its own, so no other page can change the set."""

from dataclasses import dataclass

from multinom_core.checks import MAX_SEED
from multinom_core.errors import counted
from multinom_core.exercises import Exercise, practice_set
from multinom_core.exercises.sets import MAX_SIZE
from multinom_ui.state.link import Link, choice, whole
from multinom_ui.state.store import remembered

TOPIC_NAMES = {
    "all": "One from each chapter",
    "trials": "Single trials",
    "pmf": "The pmf",
    "shape": "Marginals, conditionals, covariance",
    "simulation": "Simulation",
    "poisson": "Poisson counts",
    "groups": "Grouped data",
    "regression": "Regression",
    "testing": "Testing counts",
    "reading": "Reading a fitted regression",
}
SIZES = range(1, MAX_SIZE + 1)
_practice_set = remembered(practice_set)


@dataclass(frozen=True)
class PracticeLink(Link):
    """A set of exercises, and the one that is open."""

    seed: int = whole(0, MAX_SEED, 999)
    topic: str = choice(TOPIC_NAMES)
    size: int = choice(SIZES, 7)
    # Against the largest size, so that a smaller set opens on its last exercise without a warning.
    exercise: int = choice(SIZES)

    @property
    def exercises(self) -> list[Exercise]:
        """The set."""
        return _practice_set(self.seed, self.topic, self.size)

    @property
    def title(self) -> str:
        """What tells this set from others, on paper."""
        return f"{TOPIC_NAMES[self.topic]} · {counted(self.size, 'exercise')} · seed {self.seed}"
