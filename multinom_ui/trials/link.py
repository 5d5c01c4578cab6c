"""The Trials page's parameters."""

from dataclasses import dataclass
from functools import cached_property

from multinom_core import Multinomial
from multinom_core.arrays import Ints
from multinom_core.errors import whole_number
from multinom_core.ranking import most_likely
from multinom_core.trials import MAX_SEQUENCE
from multinom_ui.state.link import ModelLink, choice, free_text, parameter, whole, write_position
from multinom_ui.state.model import Model

SIZES = range(2, 7)
SMOOTHINGS = 0, 0.1, 1
_FIRST = (
    "The rain fell on the river and the river rose. The river ran to the sea, and the sea gave "
    "the rain back to the sky. Then the rain fell on the hills, and the hills fed the river."
)


def _read_rank(text: str, link: "TrialsLink") -> int:
    return whole_number(text, "It", 1, len(link.few_outcomes)) - 1


def _follow_drawn(drawn: int, old: Model, new: Model) -> int | None:
    return drawn if old.distribution.n == new.distribution.n else None


@dataclass(frozen=True)
class TrialsLink(ModelLink):
    """`falling` is how many trials a press has just added. It is not kept in the address."""

    drawn: int | None = whole(0, MAX_SEQUENCE, follow=_follow_drawn)
    size: int = choice(SIZES, 4)
    rank: int = parameter(_read_rank, 0, write_position)
    text: str = free_text(_FIRST)
    score: str = free_text("The rain ran to the sea, and the boat rose.")
    smoothing: float = choice(SMOOTHINGS)
    falling: int = 0

    @property
    def length(self) -> int:
        """The number of trials on show."""
        return min(self.model.distribution.n, MAX_SEQUENCE) if self.drawn is None else self.drawn

    @property
    def few(self) -> Multinomial:
        """The model with so few trials that their orderings can be listed."""
        return self.model.with_n(self.size).distribution

    @cached_property
    def few_outcomes(self) -> Ints:
        """Its likeliest outcomes, from which `rank` picks."""
        return most_likely(self.few, 30)
