"""Typed counts with their hypothesis, lined up category by category."""

import math
import re
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.checks import check_labels, default_labels
from multinom_core.errors import InputError, counted, quote_all
from multinom_core.inference.benford import BENFORD_THETA, FIRST_DIGITS
from multinom_core.inference.hardy_weinberg import equilibrium
from multinom_core.number_syntax import is_share, share_of, split_list
from multinom_core.tables.counts import Tally, read_counts
from multinom_core.tables.labels import TOTAL
from multinom_core.tables.lists import list_items, parse_share, parse_theta
from multinom_core.tables.questions import QuestionError, Reading
from multinom_core.tables.typed import EXPECTED, counts_up, plain_text, read_cells
from multinom_core.theta import ThetaSumError

NAMED = ("equal", "benford", "hardy-weinberg")

_HOMOZYGOTE = re.compile(r"(?i:\bhom)|(?<![^ (])([^ (]{1,9})[ /|]?\1(?![^ )])")
# Pairs whose labels are numbers, as against ratios: 1: 5, 2: 8.
_NUMBERED = re.compile(r":[^:]*?((?<!\b0),(?!\d{3}\b)|[;\n])[^:]*:")
_THETA_WORDS = re.compile(r"(?i)\b(rest|equal(ly likely| shares)?)\b|(?<=[\d%]) ?[x*×] ?(?=[\d.])")


class HypothesisError(InputError):
    """The counts can be read, but the hypothesis cannot, or does not fit them."""


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """θ, with labels if it has any. If `is_ordered`, its own order is the natural one."""

    theta: Floats
    labels: tuple[str, ...] | None = None
    is_ordered: bool = False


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
            typed = _typed_hypothesis(text, counts, Reading())
            tally = Tally(counts, labels or default_labels(len(counts)))
            _, truth = _line_up(tally, typed, Reading(), "alternative")
        mixed = self.heterozygote
        return self.theta if mixed is None else equilibrium(truth, mixed), truth


def read_problem(counts: str, hypothesis: str | Hypothesis | None, reading: Reading) -> Problem:
    """The hypothesis is one of `NAMED`, a typed θ, or one that is ready.

    With None, it is the column of expected values beside the counts, or else equal shares.

    >>> read_problem("B: 3, A: 7", "A: 75%, B: 25%", Reading()).theta
    array([0.25, 0.75])
    """
    if hypothesis == "benford":
        hypothesis = Hypothesis(BENFORD_THETA, FIRST_DIGITS, is_ordered=True)
    tally, pasted = read_counts(counts, reading, _size_of(hypothesis)), ""
    if hypothesis is None:
        pasted = _pasted_hypothesis(tally, reading)
        hypothesis = pasted or "equal"
    if tally.beside:
        reading.notes.append(f"Skipped {quote_all(tally.beside)}.")
    if hypothesis == "equal":
        if (categories := len(tally.counts)) == 1:
            raise InputError(
                "There is only one category. Name the others in the hypothesis, as in H: 1, T: 1."
            )
        return Problem(tally, np.full(categories, 1 / categories))
    try:
        if hypothesis == "hardy-weinberg":
            tally, mixed = _genotypes(tally, reading)
            return Problem(tally, equilibrium(tally.counts, mixed), mixed)
        if isinstance(hypothesis, str):
            hypothesis = _typed_hypothesis(hypothesis, tally.counts, reading)
        return Problem(*_line_up(tally, hypothesis, reading), pasted=pasted)
    except InputError as error:
        is_asked = isinstance(error, QuestionError) and error.question in reading.questions
        raise (error if is_asked else HypothesisError(str(error))) from None


def _size_of(hypothesis: str | Hypothesis | None) -> int:
    """Only a first look, since how θ is read depends in turn on the counts. 0 if it is unknown."""
    if isinstance(hypothesis, Hypothesis):
        return len(hypothesis.theta)
    try:
        return len(_typed_hypothesis(hypothesis or "", np.array([]), Reading(["scale"])).theta)
    except InputError:
        return 3 if hypothesis == "hardy-weinberg" else 0


def _genotypes(tally: Tally, reading: Reading) -> tuple[Tally, int]:
    """Three counts, and the heterozygote's place: by its label, or the middle of bare counts."""
    seen = dict(zip(tally.labels or (), tally.counts.tolist(), strict=False))
    alleles = sorted(set("".join(seen)))
    are_pairs = len(alleles) == 2 and all(len(label) == 2 for label in seen)
    if are_pairs and (tally.is_raw or len(seen) > 3):
        # Aa and aA are one genotype, and one that was never observed has the count 0.
        first, second = alleles
        names = first * 2, first + second, second * 2
        counts = [sum(y for g, y in seen.items() if set(g) == set(name)) for name in names]
        tally = Tally(np.array(counts), names, is_raw=True)
    if (size := len(tally.counts)) != 3:
        raise InputError(f"Hardy–Weinberg needs three counts, as of AA, Aa and aa, not {size:,}.")
    labels = tally.labels or default_labels(3)
    options = {f"heterozygote{j + 1}": label for j, label in enumerate(labels)}
    mixed = [key for key, label in options.items() if re.search(r"\bh[eé]t", label, re.I)]
    mixed = mixed or [key for key, label in options.items() if not _HOMOZYGOTE.search(label)]
    if not tally.labels or counts_up(sorted(labels)):
        mixed = [key for key, label in options.items() if label == sorted(labels)[1]]
    usual = mixed[0] if len(mixed) == 1 else None
    return tally, list(options).index(reading.require("Which is the heterozygote?", options, usual))


def _pasted_hypothesis(tally: Tally, reading: Reading) -> str:
    """The column beside the counts that holds θ, as a typed hypothesis, if any does."""
    if not (columns := tally.beside):
        return ""
    names = [name for name in columns if EXPECTED.fullmatch(name)]
    are_repeats = all(_are_shares_of(tally.counts, cells) for cells in columns.values())
    usual = "expected1" if names else "expected0" if are_repeats else None
    options = {f"expected{j + 1}": name for j, name in enumerate((names or [*columns])[:8])}
    question = "Which column holds the hypothesis?"
    answer = reading.require(question, options | {"expected0": "None: equal shares"}, usual)
    return "; ".join(columns.pop(options[answer])) if answer in options else ""


def _are_shares_of(counts: Ints, cells: list[str]) -> bool:
    """Whether a column only repeats the counts, as rounded shares or percentages."""
    values = np.array([share_of(cell, ".") or share_of(cell, ",") for cell in cells], dtype=float)
    digits = max(len(re.sub(r"^\d*[.,]?|\D", "", cell)) + 2 * ("%" in cell) for cell in cells)
    scale = 100 if values.sum() > 2 else 1
    gap = np.abs(values - scale * counts / counts.sum()).max()
    return bool(gap <= 0.51 * min(0.1**digits, 0.01 * scale))


def _typed_hypothesis(text: str, counts: Ints, reading: Reading) -> Hypothesis:
    """θ from ratios, probabilities, percentages or expected counts, with or without labels."""
    plain, labels = plain_text(text), []
    items = split_list(_THETA_WORDS.sub(" 1 ", plain))
    is_table = "\n" in plain and len(items) not in (len(counts), len(plain.splitlines()))
    if is_table or _NUMBERED.search(plain) or not all(map(is_share, filter(None, items))):
        cells = read_cells(plain, reading)
        size = len(cells.values) - bool(TOTAL.fullmatch(cells.labels[-1]))
        labels, plain = cells.labels[:size], ";".join(cells.values[:size])
    if not re.search(r"(?<!\d)0,\d", plain) and any("," in item for item in split_list(plain)):
        # Expected counts are written as the counts are, where 1,400 is over a thousand.
        whole = (re.sub(r",(?=\d{3}\b)", "", item) for item in split_list(plain))
        plain = (":" if ":" in plain else ";").join(whole)
    theta = _scaled(plain, int(counts.sum()), reading)
    return Hypothesis(theta, check_labels(labels, len(theta)) if any(labels) else None)


def _scaled(text: str, n: int, reading: Reading) -> Floats:
    """θ as usual, or from values that add up to 100, or to n as far as rounding allows."""
    try:
        return parse_theta(text)
    except ThetaSumError as error:
        total = math.fsum(parse_share(item, "θ") for item in list_items(text, "θ"))
        is_expected = abs(total - n) <= min(0.05 * len(error.scaled), 0.005 * n)
        if "%" in text or not (is_expected or math.isclose(total, 100, rel_tol=1e-6)):
            question = f"θ adds up to {total:.8g}, which is not 1, 100% or n = {n:,}."
            reading.require(question, {"scale": "Scale it to add up to 1"})
        return error.scaled


def _line_up(
    tally: Tally, hypothesis: Hypothesis, reading: Reading, role: str = "hypothesis"
) -> tuple[Tally, Floats]:
    """The counts and θ in one order: matched by label where both have labels."""
    theta, own, theirs = hypothesis.theta, tally.labels, hypothesis.labels
    if own and theirs:
        exact, folded = {name: j for j, name in enumerate(theirs)}, {}
        for j, name in enumerate(theirs):
            folded[name.casefold()] = None if name.casefold() in folded else j
        places = [exact.get(name, folded.get(name.casefold())) for name in own]
        found = [j for j in places if j is not None]
        if len(set(found)) == len(own):
            unseen = sorted(set(range(len(theta))).difference(found))
            if unseen:
                reading.notes.append(f"Counted {quote_all(theirs[j] for j in unseen)} as 0.")
            labels = np.array([*own, *(theirs[j] for j in unseen)], dtype=object)
            counts, order = np.append(tally.counts, [0] * len(unseen)), np.array(found + unseen)
            shown = order.argsort() if tally.is_raw else np.arange(len(order))
            lined_up = Tally(counts[shown].astype(np.int64), tuple(labels[shown]), tally.is_raw)
            return lined_up, theta[order[shown]]
        if found or not hypothesis.is_ordered or len(own) != len(theta):
            strays = [name for name, j in zip(own, places, strict=True) if j is None]
            raise InputError(
                f"The {role} has no value for {quote_all(strays or own)}. It names "
                f"{quote_all(theirs)}. Spell the labels alike in both."
            )
        reading.notes.append(f"The labels differ from θ's, {quote_all(theirs)}: matched in order.")
    if len(theta) != len(tally.counts):
        raise InputError(
            f"The counts have {len(tally.counts):,} categories, but the {role} has "
            f"{counted(len(theta), 'value')}. Give one for each category."
        )
    if own and tally.is_raw and np.ptp(theta) and not all(map(str.isdecimal, own)):
        question = f"Observations have no order of their own. Does θ follow {quote_all(own)}?"
        reading.require(f"{question} If not, label its values.", {"sorted": "Yes, in that order"})
    return Tally(tally.counts, own or theirs, tally.is_raw, are_lent=not own), theta
