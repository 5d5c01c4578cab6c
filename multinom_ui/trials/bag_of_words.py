"""A text as a bag of words: each word is a trial, and the vocabulary holds the categories."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Ints
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError, quote
from multinom_core.theta import MAX_CATEGORIES

MAX_TEXT_LENGTH = 500_000

# Chinese characters stand without spaces, so each counts as a word.
_WORD = re.compile(r"[\u3400-\u9fff]|[^\s'\u3400-\u9fff]+(?:'[^\s'\u3400-\u9fff]+)*")


@dataclass(frozen=True)
class WordScore:
    """A second text's `counts` under `distribution`, whose θ comes from the first text."""

    distribution: Multinomial
    counts: Ints
    unseen: tuple[str, ...]
    log_probability: float


def count_words(text: str) -> dict[str, int]:
    """Each word's count, commonest first, without regard to letter case or punctuation.

    >>> count_words("It's a cat, a CAT!")
    {'a': 2, 'cat': 2, "it's": 1}
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(
            f"The text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}."
        )
    plain = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    breaks = {ord(c): " " for c in set(plain) - {"'"} if unicodedata.category(c)[0] not in "LMN"}
    return dict(Counter(_WORD.findall(plain.translate(breaks))).most_common())


def word_distribution(text: str) -> Multinomial:
    """A bag as long as the text, with the text's word frequencies as θ."""
    counts = count_words(text)
    return _from_counts(sum(counts.values()), counts, 0)


def score_words(text: str, second: str, smoothing: float = 0.0) -> WordScore:
    """How likely the second text's word counts are, with θ from the first text.

    The vocabulary is that of both texts, and `smoothing` is added to each word's count in the
    first. Without it, one unseen word has θ = 0 and makes the whole second text impossible.
    """
    if not 0 <= smoothing <= 1e6:
        raise InputError(f"Smoothing must be from 0 to 1,000,000, not {quote(smoothing)}.")
    known, scored = count_words(text), count_words(second)
    if not scored:
        raise InputError("The second text has no words. Type some to score them.")
    unseen = tuple(word for word in scored if word not in known)
    model = _from_counts(sum(scored.values()), known | dict.fromkeys(unseen, 0), smoothing)
    counts = np.array([scored.get(word, 0) for word in model.labels])
    return WordScore(model, counts, unseen, model.logpmf(counts))


def _from_counts(n: int, counts: dict[str, int], smoothing: float) -> Multinomial:
    if not any(counts.values()):
        raise InputError("The text has no words. Type or paste some.")
    if len(counts) > MAX_CATEGORIES:
        raise InputError(
            f"There are {len(counts):,} different words; the limit is {MAX_CATEGORIES:,}. "
            "Use a shorter text."
        )
    weights = np.array(list(counts.values())) + smoothing
    return Multinomial(n, weights / weights.sum(), counts)
