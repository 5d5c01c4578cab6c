"""Names cut to fit a chart, so that no two become the same."""

import re
from collections.abc import Sequence
from itertools import groupby

from multinom_ui import text

# A term's [level], or a word with the marks that follow it, or any one character.
_PIECE = re.compile(r"(?s)\[[^]]{1,20}\]|[^\W_]{1,12}(?:_|[^\w[]){0,3}|.")


def chart_labels(names: Sequence[str], most: int) -> list[str]:
    """Each name as Plotly text of about this length.

    A long name keeps the words at which it parts from the others, and then those nearest to them
    and to its two ends. Survey questions often differ in one word, and terms in their last.
    """
    pieces = [_PIECE.findall(name) for name in names]
    cut = (
        name if len(name) <= most else _cut(own, pieces, most)
        for name, own in zip(names, pieces, strict=True)
    )
    return [text.plotly(name, len(name)) for name in cut]


def _cut(own: list[str], everyone: list[list[str]], most: int) -> str:
    differences = (
        next((at for at, (a, b) in enumerate(zip(own, other, strict=False)) if a != b), None)
        for other in everyone
    )
    kept = {at for at in differences if at is not None} | {len(own) - 1}
    anchors = {0, *kept}
    for at in sorted(range(len(own)), key=lambda at: min(abs(at - each) for each in anchors)):
        if sum(len(own[each]) for each in kept | {at}) > most:
            break
        kept.add(at)
    runs = groupby(range(len(own)), kept.__contains__)
    return "".join("".join(own[at] for at in run) if is_kept else "… " for is_kept, run in runs)
