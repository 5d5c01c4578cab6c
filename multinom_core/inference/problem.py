"""A whole question in typed form, as the page and the command take it."""

import re
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.checks import default_labels
from multinom_core.errors import InputError, quote_all
from multinom_core.inference import hypotheses
from multinom_core.inference.hardy_weinberg import equilibrium
from multinom_core.inference.hypotheses import Hypothesis
from multinom_core.inference.reading import AmbiguityError, HypothesisError, TextReading
from multinom_core.inference.typed_counts import Tally, read_counts

NAMED = ("equal", "benford", "hardy-weinberg")


@dataclass(frozen=True, eq=False)
class Problem:
    """Counts and θ, in one order.

    With a `heterozygote`, θ is Hardy–Weinberg's, fitted to the counts. `pasted` is the hypothesis,
    if it came from a column beside them.
    """

    tally: Tally
    theta: Floats
    heterozygote: int | None = None
    pasted: str = ""

    @property
    def some_alternative(self) -> str:
        """Ratios to start from: θ's, with the last possible category's made 1.5 times as great."""
        weights = self.theta / max(self.theta[self.theta > 0].min(), 1e-100)
        weights[np.flatnonzero(weights)[-1]] *= 1.5
        return ":".join(f"{weight:.4g}" for weight in weights)

    def alternative(self, text: str) -> tuple[Floats, Floats]:
        """θ, and a typed truth in the same order. With no text, the truth is y/n."""
        counts, labels = self.tally.counts, self.tally.labels
        truth = counts / counts.sum()
        if text.strip():
            typed = hypotheses.read_hypothesis(text, int(counts.sum()), len(counts), TextReading())
            try:
                tally = Tally(counts, labels or default_labels(len(counts)))
                _, truth = hypotheses.line_up(tally, typed, TextReading())
            except InputError as error:
                raise InputError(str(error).replace("hypothesis", "alternative")) from None
        mixed = self.heterozygote
        return self.theta if mixed is None else equilibrium(truth, mixed), truth


def read_problem(counts: str, hypothesis: str | Hypothesis | None, reading: TextReading) -> Problem:
    """The hypothesis is one of `NAMED`, a typed θ, or one that is ready.

    With None, it is the column of expected values beside the counts, or else equal shares.

    >>> read_problem("B: 3, A: 7", "A: 75%, B: 25%", TextReading()).theta
    array([0.25, 0.75])
    """
    hypothesis = hypotheses.BENFORD if hypothesis == "benford" else hypothesis
    if isinstance(hypothesis, Hypothesis):
        categories = len(hypothesis.theta)
    elif hypothesis == "hardy-weinberg":
        categories = 3
    else:  # only a first look: how θ is read depends in turn on the counts
        categories = len(re.findall(r"\d[\d./]*", hypothesis or ""))
    tally, pasted = read_counts(counts, reading, categories), ""
    if hypothesis is None:
        pasted = hypotheses.pasted_hypothesis(tally, reading)
        hypothesis = pasted or "equal"
    if tally.beside:
        reading.notes.append(f"Skipped {quote_all(tally.beside)}.")
    n, categories = int(tally.counts.sum()), len(tally.counts)
    if hypothesis == "equal":
        if categories == 1:
            raise InputError(
                "There is only one category. Name the others in the hypothesis, as in H: 1, T: 1."
            )
        return Problem(tally, np.full(categories, 1 / categories))
    try:
        if hypothesis == "hardy-weinberg":
            mixed = hypotheses.heterozygote(tally, reading)
            return Problem(tally, equilibrium(tally.counts, mixed), mixed)
        if isinstance(hypothesis, str):
            hypothesis = hypotheses.read_hypothesis(hypothesis, n, categories, reading)
        return Problem(*hypotheses.line_up(tally, hypothesis, reading), pasted=pasted)
    except AmbiguityError:
        raise
    except InputError as error:
        raise HypothesisError(str(error)) from None
