"""The one error that bad input raises, and the checks and wording that its messages share."""

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation

_GROUPED_DIGITS = re.compile(r"\d{1,3}([,\s]\d{3})+")


class InputError(ValueError):
    """Input that cannot be used. The message quotes the bad value and says what to do."""


def quote(value: object) -> str:
    """A user's value in quotation marks, on one line of a length that suits a message."""
    text = str(value).replace("\n", r"\n")
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def quote_all(values: Iterable[object], most: int = 8) -> str:
    """Several values as a phrase.

    >>> quote_all(["bus", "car", "walk"])
    '“bus”, “car” and “walk”'
    """
    quoted = [quote(value) for value in values]
    if len(quoted) > most:
        quoted[most - 1 :] = [f"{len(quoted) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun: "1 row", "1,200 rows"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def whole_number(value: object, name: str, lowest: int, highest: int) -> int:
    """A number or typed text as an int within the bounds.

    >>> whole_number("1e6", "n", 0, 10**15), whole_number("12,000", "n", 0, 10**15)
    (1000000, 12000)
    """
    text = str(value).strip()
    try:
        number = Decimal(re.sub(r"\D", "", text) if _GROUPED_DIGITS.fullmatch(text) else text)
        if lowest <= number <= highest and number == number.to_integral_value():
            return int(number)
    except InvalidOperation:
        pass
    raise InputError(
        f"{name} must be a whole number from {lowest:,} to {highest:,}, not {quote(value)}."
    )
