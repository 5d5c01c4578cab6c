"""The one syntax for a number, and for a list of them, in every box and every file.

Digits may be grouped by spaces, apostrophes, or whichever of the point and the comma is not the
decimal mark. So most numbers have one value, but 1,234 has one for each mark.
"""

import re
import unicodedata
from collections.abc import Iterable

NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9][0-9]{{0,2}}(?:[{group}' ][0-9]{{2,3}})*[{group}' ][0-9]{{3}}|[0-9]+)"
        rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    )
    for mark, group in (".,", ",.")
}
EITHER_MARK = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}

_INVISIBLE = re.compile("[\x00\x1a\u200b\u200e\u200f\ufeff]")
_SIGNS = FULL_WIDTH | str.maketrans("−–’⁄\xa0\u2009\u202f", "--'/   ")
# Currency, a per cent sign, a spreadsheet's mark for text, and the share in "26 (58%)".
_AROUND = re.compile(r"^['$€£¥] ?|(?<=^-)[$€£¥]| ?[%$€£¥]$| ?\([\d.,]+ ?%?\)$")
# From the strongest to the weakest. Between stronger ones, a comma or a space can be in a number.
_SEPARATORS = [re.compile(s) for s in (r",? ?(?:[;:|\t]|\n[ \n]*+) ?", " ?, | ,", " ", ",")]
_ENCLOSED = re.compile(r"(?:\w+ ?(?:=|<-) ?)?\w*[(\[{]++([^()\[\]{}]*+)[)\]}]*")


def visible(text: str) -> str:
    """The text without invisible marks, and with its accents in one form."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def digits_of(text: str, mark: str) -> str | None:
    """The number as Python writes it, if the text is one with this decimal mark.

    >>> digits_of("1.234,5", ","), digits_of("1.234,5", ".")
    ('1234.5', None)
    """
    number = text.translate(_SIGNS).strip()
    if len(number) > 400 or not NUMBER[mark].fullmatch(number):
        return None
    return re.sub(rf"[^-+\deE{mark}]", "", number).replace(",", ".")


def share_of(text: str, mark: str) -> float | None:
    """The value of a number, a percentage or a fraction. A division by zero gives infinity."""
    top, bar, bottom = re.sub("%$", "/100", text.translate(_SIGNS)).partition("/")
    above, below = digits_of(top, mark), digits_of(bottom, mark) if bar else "1"
    if above is None or below is None:
        return None
    return float(above) / float(below) if float(below) else float("inf")


def is_share(text: str) -> bool:
    """Whether the text is a number, a percentage or a fraction, with either decimal mark."""
    return any(share_of(text, mark) is not None for mark in NUMBER)


def bare(cell: str) -> str:
    """A cell's number without the signs that are written around it."""
    return _AROUND.sub("", cell.translate(_SIGNS))


def marks_of(cell: str) -> str:
    """The decimal marks with which a table's cell is a number: none, one or both."""
    if cell[:1].isalpha():  # a short cut
        return ""
    number = bare(cell)
    return "".join(mark for mark, syntax in NUMBER.items() if syntax.fullmatch(number))


def split_list(text: str) -> list[str]:
    """The list's items. A place that was left empty is an empty item.

    >>> split_list("1 200; 300"), split_list("0,4 0,6"), split_list("c(315,108)")
    (['1 200', '300'], ['0,4', '0,6'], ['315', '108'])
    """

    def split(part: str) -> list[str]:
        items = next((found for s in _SEPARATORS if len(found := s.split(part)) > 1), None)
        if items is None:
            return [part]
        return [word for item in items for word in ([item] if is_share(item) else split(item))]

    text = re.sub(r"(?<=\d)[\xa0\u2009\u202f](?=\d{3}(?!\d))", "", visible(text))
    text = re.sub(" +", " ", unicodedata.normalize("NFKC", "\n".join(text.splitlines())))
    text = re.sub(r" ?([/⁄×]) ?| (%)", r"\1\2", without_brackets(text)).strip(" ,;|\t\n")
    return split(text) if text else []


def without_brackets(text: str) -> str:
    """What stands inside (…), […], {…} or R's y <- c(…)."""
    return enclosed[1].strip() if (enclosed := _ENCLOSED.fullmatch(text.strip())) else text


def is_number(cell: str) -> bool:
    """Whether a table's cell is a number or a fraction."""
    return bool(marks_of(cell)) or ("/" in cell and is_share(cell))


def usual_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of most of the cells that can have only one."""
    votes = [marks_of(cell) for cell in cells]
    return max(".,", key=votes.count) if "." in votes or "," in votes else None
