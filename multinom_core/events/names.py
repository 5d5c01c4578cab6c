"""What a word can mean, and how to write a name so that it has one meaning only."""

import difflib
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from multinom_core.errors import InputError, quote, quote_all
from multinom_core.events import algebra
from multinom_core.events.tree import DISTINCT, EACH, HIGHEST, LOWEST, MAX, MIN, ONE, SUM, Sum

Labels = tuple[str, ...]

BUILT_IN = {"max": (MAX, 0), "min": (MIN, 0), "distinct": (DISTINCT, 0), "n": (ONE, 1)}
# A label takes these words over, with no question.
YIELDING = {"sum": (SUM, 0), "each": (EACH, 0), "highest": (HIGHEST, 0), "lowest": (LOWEST, 0)}
BUILT_IN |= YIELDING
KEYWORDS = ("and", "or", "not", "given", "if", "is", "equals", "exactly", "between")
_COUNTING = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_COUNTING.split())}
WORD = r"[^\W\d]\w*"
NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
OUTCOME = r"\(\s*\d+(?:\s*,\s*\d+)+\s*\)"
EXPLICIT = rf"(?:{'|'.join(BUILT_IN)})\(y\)"  # max(y) is never a label
QUOTED = r""""(?:[^"]|"")*"|'[^']*'|“[^”]*”|‘[^’]*’"""

# The lexer reads these labels as they are, or else they need quotes.
_READABLE = re.compile(rf"(?i)(?!({'|'.join(KEYWORDS)})$){WORD}|{NUMBER}|[!-/:-@\[-`{{-~].*")


def is_label(name: str, labels: Labels) -> bool:
    """Whether some category has this name, in any letter case."""
    return _folded(name) in _positions(labels)


def count_of(name: str, labels: Labels) -> Sum:
    """The count with this label, or else its singular or plural. Letter case only breaks a tie."""
    word, positions = _folded(name), _positions(labels)
    forms = word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)
    matches = next((positions[form] for form in (*forms, f"{word}s") if form in positions), [])
    matches = [j for j in matches if labels[j] == name] or matches
    if len(matches) == 1:
        return algebra.single(matches[0])
    if matches:
        spellings = quote_all(labels[j] for j in matches)
        raise InputError(f"{quote(name)} could be any of {spellings}. Type it exactly.")
    known = {_folded(known)[:40]: known for known in (*BUILT_IN, *labels)}
    advice = (
        f"The categories are {quote_all(labels)}. Three alike is max >= 3, all different is "
        "distinct = n, a total of the trials’ values is sum, and their average is sum/n."
    )
    if nearest := difflib.get_close_matches(word[:40], known, n=1, cutoff=0.7):
        advice = f"Did you mean {quote(known[nearest[0]])}?"
    raise InputError(f"{quote(name)} is not a category. {advice}")


@lru_cache(maxsize=8)
def numeric_labels(labels: Labels) -> tuple[Fraction, ...]:
    """The labels as numbers, if they all are numbers."""
    texts = [_folded(label) for label in labels]
    are_numbers = all(len(text) <= 40 and re.fullmatch(f"[-+]?{NUMBER}", text) for text in texts)
    return tuple(map(Fraction, texts)) if are_numbers else ()


@lru_cache(maxsize=8)
def trial_values(labels: Labels) -> tuple[Fraction, ...]:
    """What a trial in each category adds to `sum`: its label, or else its position from 1."""
    return numeric_labels(labels) or tuple(Fraction(j + 1) for j in range(len(labels)))


def own_meaning(name: str, categories: int) -> Sum | None:
    """What the word means whatever the labels are: max, n, a position such as y2, or a number."""
    word = _folded(name)
    if word in BUILT_IN:
        return algebra.single(*BUILT_IN[word])
    if word in NUMBER_WORDS or re.fullmatch(NUMBER, word):
        return algebra.constant(NUMBER_WORDS.get(word, word))
    position = re.fullmatch(r"y_?(\d{1,5})", word)
    if position and 1 <= int(position[1]) <= categories:
        return algebra.single(int(position[1]) - 1)
    return None


def written(quantity: int, labels: Labels) -> str:
    """A category's position, MAX, MIN, DISTINCT, SUM or ONE (for n), as text with one meaning.

    >>> [written(quantity, ("Draw", "6", "max")) for quantity in (0, 1, 2, MAX, MIN)]
    ['Draw', '"6"', '"max"', 'max(y)', 'min']
    """
    if quantity < 0:
        name = next(name for name, (what, _) in BUILT_IN.items() if what == quantity)
        could_be_value = quantity in (MAX, MIN) and numeric_labels(labels)
        return f"{name}(y)" if is_label(name, labels) or could_be_value else name
    label = labels[quantity]
    is_word = re.fullmatch(WORD, label) and _folded(label) not in (*BUILT_IN, *KEYWORDS)
    is_own = label != label.lower() or label == f"y{quantity + 1}"
    if is_word and (is_own or own_meaning(label, len(labels)) is None):
        return label
    return '"' + label.replace('"', '""') + '"'


def reads_as_syntax(label: str, labels: Labels) -> bool:
    """Whether a label could be part of an event instead, as "A + B", "1/2" and "not sure" could.

    A range such as 18-24 is never a subtraction, and 50+ is never an unfinished sum.
    """
    return not re.fullmatch(r"[\d.]+-[\d.]+|.*\W", _folded(label)) and all(
        word in KEYWORDS or is_label(word, labels) or own_meaning(word, len(labels)) is not None
        for word in re.findall(WORD, _folded(label))
    )


def replace_awkward(text: str, labels: Labels, change: Callable[[str], str]) -> str:
    """Change each unquoted label that the lexer would not see as one word, such as non-smoker."""
    folded = _folded(text)
    present = [labels[j] for name, js in _positions(labels).items() if name in folded for j in js]
    awkward = sorted((each for each in present if not _READABLE.fullmatch(each)), key=len)
    if not awkward:
        return text
    longest_first = "|".join(map(_spellings, reversed(awkward)))
    pattern = rf"(?i){QUOTED}|{OUTCOME}|\b(?-i:{EXPLICIT})|(?<![\w.])({longest_first})(?!\w|\.\d)"
    return re.sub(pattern, lambda match: change(match[1]) if match[1] else match[0], text)


def _spellings(label: str) -> str:
    """A pattern for the label with any dash or apostrophe, and for 18-24 with spaces too."""
    pattern = re.sub(r"['’]", "['’]", re.sub(r"\\-|[–−]", "\0", re.escape(label)))
    return re.sub(r"(?<=\d)\0(?=\d)", " ?\0 ?", pattern).replace("\0", "[-–−]")


@lru_cache(maxsize=8)  # a long event would otherwise fold every label for each of its words
def _positions(labels: Labels) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for j, label in enumerate(labels):
        positions.setdefault(_folded(label), []).append(j)
    return positions


@lru_cache(maxsize=256)  # each word of an event is looked up several times
def _folded(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return re.sub(r" ?[-–−] ?", "-", " ".join(plain.split()))
