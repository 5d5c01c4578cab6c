"""Names cut to fit a chart, a menu or a sentence, so that no two become the same."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from multinom_core.errors import quote_all
from multinom_ui import text

# A term's [level], or a word with the marks that follow it, or any one character.
_PIECE = re.compile(r"(?s)\[[^]]{1,20}\]|[^\W_]{1,12}(?:_|[^\w[]){0,3}|.")
_MOST_PIECES = 200
MOST_QUOTED = 50  # letters, which with the marks for gaps are no more than `quote` keeps


def told_apart(names: Iterable[str], most: int) -> dict[str, str]:
    """Each name, cut to about this length.

    A long name keeps the words at which it parts from the others, and then those nearest to them
    and to its two ends. Survey questions often differ in one word, and terms in their last.
    """
    pieces = {name: tuple(_PIECE.findall(name)[:_MOST_PIECES]) for name in names}
    starts = {own[:length] for own in pieces.values() for length in range(1, len(own) + 1)}
    ways_on = Counter(start[:-1] for start in starts)
    cut = {n: n if len(n) <= most else _cut(own, ways_on, most) for n, own in pieces.items()}
    uses = Counter(cut.values())
    return {name: label if uses[label] == 1 else name for name, label in cut.items()}


def chart_labels(names: Sequence[str], most: int) -> list[str]:
    """Such names as Plotly's text."""
    cut = told_apart(names, most)
    return [text.plotly(cut[name], len(cut[name])) for name in names]


def quote_apart(names: Iterable[str], most_names: int = 8) -> str:
    """Such names as a phrase."""
    return quote_all(told_apart(names, MOST_QUOTED).values(), most_names)


def _cut(own: tuple[str, ...], ways_on: Counter[tuple[str, ...]], most: int) -> str:
    kept = {at for at in range(len(own)) if ways_on[own[:at]] > 1} | {len(own) - 1}
    anchors = {0, *kept}
    for at in sorted(range(len(own)), key=lambda at: min(abs(at - each) for each in anchors)):
        if sum(len(own[each]) for each in kept | {at}) > most:
            break
        kept.add(at)
    runs = groupby(range(len(own)), kept.__contains__)
    return "".join("".join(own[at] for at in run) if is_kept else "… " for is_kept, run in runs)
