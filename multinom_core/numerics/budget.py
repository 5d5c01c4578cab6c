"""The limit on work. It is counted and not timed, so a question always gets the same method.

An exact method pays for each piece of work before it does it. When it cannot pay, its caller
catches `TooHardError` and simulates, approximates or refuses.
"""

from dataclasses import dataclass

SECOND = 1e8  # the steps in about a second: one takes about 10 ns
FULL_BUDGET = 3 * SECOND


class TooHardError(Exception):
    """An exact method would take too much time or memory, or would not keep its digits."""


@dataclass
class Budget:
    """The steps that are left.

    >>> budget = Budget(100)
    >>> budget.spend(70)
    >>> budget.steps
    30
    """

    steps: float = FULL_BUDGET

    def spend(self, steps: float) -> None:
        """Pay for work before doing it, or raise `TooHardError` and pay nothing."""
        if steps > self.steps:
            raise TooHardError
        self.steps -= steps
