"""How the levels of a column of categories are spelt and put in order."""

import re
import unicodedata

import numpy as np


def number_text(value: float | np.floating) -> str:
    """A number as a label, in the fewest digits that its own precision needs.

    >>> number_text(2.0), number_text(np.float32(0.2))
    ('2', '0.2')
    """
    return str(value + 0.0).removesuffix(".0")


def cell_text(cell: object) -> str:
    """A cell of a table's frame as text. A missing one is empty."""
    if isinstance(cell, float | np.floating):
        return number_text(cell) if cell == cell else ""
    return str(cell)


def label_order(label: str) -> tuple[bool, float, str, str]:
    """The sort key for labels: numbers by value, then text alphabetically."""
    is_text = not re.fullmatch(r"[-+]?\d+\.?\d*(e[-+]?\d+)?", label)
    letters = unicodedata.normalize("NFD", label.casefold())
    return is_text, 0.0 if is_text else float(label), letters, label
