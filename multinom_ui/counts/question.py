"""What the page or the command is asked, and the test and power study that answer it."""

from dataclasses import dataclass

from multinom_core import InputError
from multinom_core.arrays import Floats
from multinom_core.inference.goodness import GoodnessOfFit, compare_statistics
from multinom_core.inference.hardy_weinberg import HardyWeinbergStudy, hardy_weinberg_test
from multinom_core.inference.homogeneity import homogeneity_test
from multinom_core.inference.power import Study
from multinom_core.tables.groups import GroupCounts
from multinom_core.tables.problem import Problem


@dataclass(frozen=True)
class CountsQuestion:
    """Counts and how to test them. `hypothesis` is the kind of θ, such as "benford".

    `fitted` plays no part for several groups or for Hardy–Weinberg, which know what they fit.
    """

    problem: Problem | GroupCounts
    hypothesis: str
    statistic: str
    alpha: float
    fitted: int
    seed: int

    @property
    def one_set(self) -> Problem:
        """The counts and θ, for what cannot be asked of several groups."""
        if isinstance(self.problem, GroupCounts):
            raise InputError("This is for one set of counts, and the table has several groups.")
        return self.problem

    def test(self) -> GoodnessOfFit:
        return self.tests(self.statistic)[self.statistic]

    def tests(self, *names: str) -> dict[str, GoodnessOfFit]:
        """The test by each of these statistics."""
        if isinstance(problem := self.problem, GroupCounts):
            return {name: homogeneity_test(problem.by_name(), name, self.seed) for name in names}
        counts, labels, mixed = problem.tally.counts, problem.tally.labels, problem.heterozygote
        if mixed is None:
            return compare_statistics(counts, problem.theta, names, self.fitted, labels, self.seed)
        return {name: hardy_weinberg_test(counts, mixed, name, labels) for name in names}

    def study(self, typed_truth: str) -> Study:
        """The test, when the true θ is this one. With no text, it is y/n."""
        problem = self.one_set
        truth: Floats = problem.alternative(typed_truth)[1]
        if problem.heterozygote is None:
            return Study(problem.theta, truth, self.alpha, self.statistic, self.fitted)
        return HardyWeinbergStudy(truth, problem.heterozygote, self.alpha)
