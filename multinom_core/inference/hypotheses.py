"""Hypotheses, typed or by name, lined up with the counts' categories."""

import math
import re
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.checks import check_labels, default_labels
from multinom_core.errors import InputError, counted, quote_all
from multinom_core.inference.benford import BENFORD_THETA, FIRST_DIGITS
from multinom_core.inference.columns import EXPECTED, is_total, read_cells
from multinom_core.inference.layout import counts_up, plain_text, split_pairs
from multinom_core.inference.reading import TextReading
from multinom_core.inference.typed_counts import Tally
from multinom_core.theta import ThetaSumError, parse_share, parse_theta, split_values

_GROUPED = re.compile(r"(?<![\d.,])([1-9]\d{0,2})((?:,\d{3})+)(?!\d|,\d)")
_HOMOZYGOTE = re.compile(r"(?i:\bhom)|(?<![^ (])([^ (]{1,9})[ /|]?\1(?![^ )])")


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """θ, with labels if it has any. If `is_ordered`, its own order is the natural one."""

    theta: Floats
    labels: tuple[str, ...] | None = None
    is_ordered: bool = False


BENFORD = Hypothesis(BENFORD_THETA, FIRST_DIGITS, is_ordered=True)


def heterozygote(tally: Tally, reading: TextReading) -> int:
    """Its position: by its label, or the middle one of bare or numbered counts."""
    if (size := len(tally.counts)) != 3:
        raise InputError(f"Hardy–Weinberg needs three counts, as of AA, Aa and aa, not {size:,}.")
    labels = tally.labels or default_labels(3)
    options = {f"heterozygote{j + 1}": label for j, label in enumerate(labels)}
    mixed = [key for key, label in options.items() if re.search(r"\bh[eé]t", label, re.I)]
    mixed = mixed or [key for key, label in options.items() if not _HOMOZYGOTE.search(label)]
    if not tally.labels or counts_up(sorted(labels)):
        mixed = [key for key, label in options.items() if label == sorted(labels)[1]]
    guess = mixed[0] if len(mixed) == 1 else None
    return list(options).index(reading.ask("Which is the heterozygote?", options, guess))


def pasted_hypothesis(tally: Tally, reading: TextReading) -> str:
    """The column beside the counts that holds θ, as a typed hypothesis, if any does."""
    if not (columns := tally.beside):
        return ""
    names = [name for name in columns if EXPECTED.fullmatch(name)]
    are_repeats = all(_are_shares_of(tally.counts, cells) for cells in columns.values())
    guess = "expected1" if names else "expected0" if are_repeats else None
    options = {f"expected{j + 1}": name for j, name in enumerate((names or [*columns])[:8])}
    question = "Which column holds the hypothesis?"
    answer = reading.ask(question, options | {"expected0": "None: equal shares"}, guess)
    return "; ".join(columns.pop(options[answer])) if answer in options else ""


def _are_shares_of(counts: Ints, cells: list[str]) -> bool:
    """Whether a column only repeats the counts, as rounded shares or percentages."""
    try:
        values = np.array([parse_share(cell, "θ") for cell in cells])
    except InputError:
        return False
    digits = max(len(re.sub(r"^\d*[.,]?|\D", "", cell)) + 2 * ("%" in cell) for cell in cells)
    scale = 100 if values.sum() > 2 else 1
    gap = np.abs(values - scale * counts / counts.sum()).max()
    return bool(gap <= 0.51 * min(0.1**digits, 0.01 * scale))


def read_hypothesis(text: str, n: int, categories: int, reading: TextReading) -> Hypothesis:
    """θ from ratios, probabilities, percentages or expected counts, with or without labels.

    >>> read_hypothesis("Heads: 60, Tails: 40", 25, 2, TextReading())
    Hypothesis(theta=array([0.6, 0.4]), labels=('Heads', 'Tails'), is_ordered=False)
    """
    plain = plain_text(text)
    if not split_pairs(plain) and not re.search(r"[^\W\deE]|[eE](?![-+]?\d)", plain):
        is_decimal = re.search(r"(?<!\d)0,\d", plain)
        if not is_decimal and len(split_values(_ungrouped(plain), "θ")) == categories:
            plain = _ungrouped(plain)
        if "\n" not in plain.strip() or len(split_values(plain, "θ")) == categories:
            return Hypothesis(_shares(plain, n, reading))
    cells = read_cells(plain, reading)
    size = len(cells.values) - is_total(cells.labels[-1])
    labels, values = cells.labels[:size], [value.replace(" ", "") for value in cells.values[:size]]
    if not any(value.startswith("0,") for value in values):
        values = list(map(_ungrouped, values))
    theta = _shares(";".join(values), n, reading)
    return Hypothesis(theta, check_labels(labels, len(theta)) if any(labels) else None)


def _ungrouped(text: str) -> str:
    return _GROUPED.sub(lambda match: match[0].replace(",", ""), text)


def _shares(text: str, n: int, reading: TextReading) -> Floats:
    """θ as usual, or from values that add up to 100, or to n as far as rounding allows."""
    try:
        return parse_theta(text)
    except ThetaSumError as error:
        words = split_values(text, "θ")
        total = math.fsum(parse_share(word, "θ") for word in words)
        is_expected = abs(total - n) <= min(0.05 * len(words), 0.005 * n)
        if "%" in text or not (is_expected or math.isclose(total, 100, rel_tol=1e-6)):
            question = f"θ adds up to {total:.8g}, which is not 1, 100% or n = {n:,}."
            reading.ask(question, {"scale": "Scale it to add up to 1"})
        return error.scaled


def line_up(tally: Tally, hypothesis: Hypothesis, reading: TextReading) -> tuple[Tally, Floats]:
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
                f"The hypothesis has no value for {quote_all(strays or own)}. It names "
                f"{quote_all(theirs)}. Spell the labels alike in both."
            )
        reading.notes.append(f"The labels differ from θ's, {quote_all(theirs)}: matched in order.")
    if len(theta) != len(tally.counts):
        raise InputError(
            f"The counts have {len(tally.counts):,} categories, but the hypothesis has "
            f"{counted(len(theta), 'value')}. Give one for each category."
        )
    if own and tally.is_raw and np.ptp(theta) and not all(map(str.isdecimal, own)):
        question = f"Observations have no order of their own. Does θ follow {quote_all(own)}?"
        reading.ask(f"{question} If not, label its values.", {"sorted": "Yes, in that order"})
    return Tally(tally.counts, own or theirs, tally.is_raw), theta
