"""The Simulation page's parameters."""

from dataclasses import dataclass
from typing import Self

from multinom_ui.state.link import ModelLink, choice

DRAWS = [10**power for power in range(2, 8)]
RUNS = 1, 5, 20
ACCURACIES = 1, 5, 10, 20
_DRAWS_WHILE_DRAGGING = 100_000


@dataclass(frozen=True)
class SimulationLink(ModelLink):
    """`within` is an accuracy in percent."""

    draws: int = choice(DRAWS, 10_000)
    runs: int = choice(RUNS)
    within: int = choice(ACCURACIES, 5)

    def while_dragging(self) -> Self:
        """Only the first draws, so that the picture keeps up with the hand."""
        return self.changed(draws=min(self.draws, _DRAWS_WHILE_DRAGGING))
