"""What Test counts is asked, in plain values, and the test and power study that answer it."""

from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.inference.goodness import GoodnessOfFit, compare_statistics
from multinom_core.inference.hardy_weinberg import HardyWeinbergStudy, hardy_weinberg_test
from multinom_core.inference.power import Study


@dataclass(frozen=True)
class CountsQuestion:
    """Counts, θ and how to test. `hypothesis` is the kind of θ, such as "benford".

    With a `heterozygote`, θ is Hardy–Weinberg's, and `fitted` plays no part.
    """

    counts: tuple[int, ...]
    labels: tuple[str, ...]
    theta: tuple[float, ...]
    hypothesis: str
    heterozygote: int | None
    statistic: str
    alpha: float
    fitted: int
    seed: int

    def test(self) -> GoodnessOfFit:
        return self.tests(self.statistic)[self.statistic]

    def tests(self, *names: str) -> dict[str, GoodnessOfFit]:
        """The test by each of these statistics."""
        counts, labels, mixed = np.array(self.counts), self.labels, self.heterozygote
        if mixed is None:
            return compare_statistics(counts, self.theta, names, self.fitted, labels, self.seed)
        return {name: hardy_weinberg_test(counts, mixed, name, labels) for name in names}

    def study(self, truth: Floats) -> Study:
        if self.heterozygote is None:
            return Study(self.theta, truth, self.alpha, self.statistic, self.fitted)
        return HardyWeinbergStudy(truth, self.heterozygote, self.alpha)
