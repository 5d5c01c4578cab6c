"""Parameters that are lists. A list is a row of CSV, and an item's parts are one with colons.

So a name with a comma or a colon is put in quotation marks, and any other stands as it is.
"""

import csv
import io
from collections.abc import Callable, Iterable
from typing import Any

from multinom_core import InputError
from multinom_ui.state.link import parameter

NONE = "none"


def listed(read_item: Callable[[str, Any], Any], usual: Any = ()) -> Any:
    """Declare a list. An item that is read as None has lost its point, and is left out.

    A bad item spoils a link that `is_strict`. In any other, a change has just made it void.
    """

    def read(text: str, link: Any) -> tuple[Any, ...]:
        items = []
        for item in [] if text == NONE else filter(None, parts_of(text, ",")):
            try:
                items.append(read_item(item, link))
            except InputError:
                if link.is_strict:
                    raise
        return tuple(dict.fromkeys(item for item in items if item is not None))

    return parameter(read, usual, write_list)


def parts_of(text: str, mark: str = ":") -> list[str]:
    """The parts of an item."""
    try:
        row = next(csv.reader([text], delimiter=mark, skipinitialspace=True), [])
    except csv.Error:
        raise InputError("Write it on one line.") from None
    return [part.strip() for part in row]


def write_list(items: Iterable[Any]) -> str:
    """A list as a link has it."""
    texts = [_row(_flat(item), ":") if isinstance(item, tuple) else item for item in items]
    return f'"{NONE}"' if texts == [NONE] else _row(texts, ",") or NONE


def _flat(item: tuple[Any, ...]) -> list[Any]:
    return [each for part in item for each in (part if isinstance(part, tuple) else [part])]


def _row(cells: list[Any], mark: str) -> str:
    csv.writer(row := io.StringIO(), delimiter=mark).writerow(cells)
    return row.getvalue().removesuffix("\r\n")
