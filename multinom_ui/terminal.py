"""What the command prints: text that any encoding can hold, and that no terminal will obey."""

import io
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TextIO

# Control characters but the line feed, and those that break a line or reverse its direction.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_NOT_ASCII = re.compile("(?P<exponent>[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)|[^\x00-\x7f]")
_SPELLINGS = {
    **{"α": "alpha", "β": "beta", "θ": "theta", "λ": "lambda", "χ": "chi", "Σ": "sum"},
    **{"−": "-", "×": "x", "±": "+/-", "√": "sqrt", "∞": "inf"},
    **{"≈": "~", "≤": "<=", "≥": ">=", "≠": "!="},
    **{"“": '"', "”": '"', "’": "'", "–": "-", "…": "...", "·": "|", "\xa0": " "},
}


class PlainStream(io.TextIOBase):
    """Stands in front of standard output or error, so that no subcommand can forget to.

    It has no `buffer` and no file number, since click would use them to write past it.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(_NOT_ASCII.sub(self._encodable, _CONTROL.sub(_escape, text)))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def _encodable(self, found: re.Match[str]) -> str:
        try:
            found[0].encode(self._stream.encoding)
        except UnicodeEncodeError:
            if found["exponent"]:
                return "^" + unicodedata.normalize("NFKC", found[0]).replace("−", "-")
            return _SPELLINGS.get(found[0]) or _escape(found)
        return found[0]


def one_line(text: str) -> str:
    """Text that may be the user's, whose line breaks would pass for lines of the output."""
    return _CONTROL.sub(_escape, text).replace("\n", r"\n")


def aligned(rows: Iterable[Sequence[str]], words: int = 1) -> str:
    """A table. The first `words` columns are set left, and the others right."""
    lines = [list(map(one_line, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    sides = "<" * words + ">" * len(widths)
    return "\n".join(
        "  ".join(map("{:{}{}}".format, line, sides, widths)).rstrip() for line in lines
    )


def _escape(found: re.Match[str]) -> str:
    """The character as JSON writes it, so that JSON which passes through keeps its meaning."""
    return json.dumps(found[0])[1:-1]
