"""Newton's method for a log-likelihood, made safe and cheap. It knows nothing of any one model.

The textbook's step is I⁻¹ times the gradient, where I is the information. Three things are added:

- A step that would go downhill is halved until it does not.
- A step may move a logit only so far. A leap can land where θ rounds to 0, and there I is lost.
- I costs far more than the gradient. But each step shows how the gradient changes along it, which
  is what I measures, so I⁻¹ can be corrected from that alone (BFGS). I is worked out afresh only
  when the steps stop shrinking fast.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.numerics.progress import Progress


class Curvature(Protocol):
    """What a model tells the climb, beside its value and gradient."""

    @property
    def cases(self) -> float:
        """The number of cases, which sets the scale of ℓ."""

    def information(self, beta: Floats) -> Floats:
        """Minus the second derivatives of ℓ, for the flattened β."""

    def largest_shift(self, step: Floats) -> float:
        """The furthest that this step in β moves any logit."""


class Foothold(NamedTuple):
    """An objective at one β. `penalty` is the part of its value that is Firth's."""

    beta: Floats
    value: float
    gradient: Floats
    curvature: Curvature
    penalty: float = 0.0


Objective = Callable[[Floats], Foothold]


def climb(
    objective: Objective,
    beta: Floats,
    progress: Progress,
    inverse: Floats | None = None,
    enough: float = 1e-15,
    has_top: bool = False,
) -> tuple[Foothold, bool]:
    """The highest point reached from β, and whether the steps settled there.

    They settle when the next promises a gain below `enough`. `inverse` is a guess at I⁻¹. Unless
    the objective is known to have a top, the climb gives up at the first sign that it has none.
    """
    point = objective(beta)
    if point.value == -np.inf:
        return point, False
    cases = point.curvature.cases
    gain, reach, steps_in_noise = np.inf, 8.0, 0
    for count in range(1_000 if has_top else 100):
        if not has_top and point.value > -0.3:
            break  # every case has θ over 0.74 for its own category: steeper would be better still
        # Firth's penalty has curvature that I lacks and BFGS learns, so it is trusted for longer.
        if inverse is None or (count % 20 == 0 if has_top else _gain(inverse, point) > gain / 10):
            inverse = inverse_information(point)
        step, gain = (inverse @ point.gradient.ravel()).reshape(beta.shape), _gain(inverse, point)
        # The gain falls from about `cases` to `enough`: its logarithm tells how far that has gone.
        progress(max(math.log(max(gain, enough) / cases) / math.log(enough / cases), 0.0))
        shift = point.curvature.largest_shift(step) if has_top or np.abs(step).max() > 1e-3 else 0
        if not has_top and gain < max(1e-12 * cases, enough) and shift > 0.3:
            break  # the logits still move while nothing is gained
        steps_in_noise += gain < 1e-5  # with huge counts, rounding keeps the gain above `enough`
        if gain < enough or steps_in_noise > 40:
            return point, True
        if shift > reach:
            step *= reach / shift
            reach *= 2
        higher = _uphill(objective, point, step)
        if higher is None:
            return point, has_top and gain < 1e-4
        # The gradient's rounding error grows with the cases. A step no larger teaches only noise,
        # which would stay in an I⁻¹ that is trusted for long.
        if not has_top or gain > min((3e-16 * cases) ** 2, 1e-5):
            inverse = _corrected(inverse, point, higher)
        point = higher
    return point, False


def inverse_information(point: Foothold) -> Floats:
    """I⁻¹. A ridge as small as rounding error keeps I from being singular."""
    information = point.curvature.information(point.beta)
    ridge = np.diag(1e-14 * information.diagonal() + 1e-100)
    return np.linalg.inv(information + ridge).astype(float, copy=False)


def _gain(inverse: Floats, point: Foothold) -> float:
    """Twice the rise that a full Newton step promises: its squared length in standard errors."""
    return float(point.gradient.ravel() @ inverse @ point.gradient.ravel())


def _uphill(objective: Objective, point: Foothold, step: Floats) -> Foothold | None:
    """Halve the step until it loses no height but rounding error, and keeps most of I."""
    noise = 1e-13 * (abs(point.value) + step.size)
    for halvings in range(40):
        new = objective(point.beta + step / 2**halvings)
        if new.value >= point.value - noise and new.penalty > point.penalty - 2 - step.size / 2:
            return new
    return None


def _corrected(inverse: Floats, old: Foothold, new: Foothold) -> Floats:
    """BFGS: the least change to I⁻¹ that makes it turn the gradient's drop into the step taken."""
    step, drop = (new.beta - old.beta).ravel(), (old.gradient - new.gradient).ravel()
    bend = step @ drop
    if bend <= 0:
        return inverse
    image = inverse @ drop
    half = step[:, None] * ((step * ((1 + drop @ image / bend) / 2) - image) / bend)
    return inverse + half + half.T
