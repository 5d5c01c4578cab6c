"""The one error that bad input raises, and the checks and wording that its messages share."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal, InvalidOperation

from multinom_core.number_syntax import EITHER_MARK, digits_of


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
    return f"{', '.join(quoted[:-1])} and {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun: "1 row", "1,200 rows"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def whole_number(value: object, name: str, lowest: int, highest: int) -> int:
    """A number or typed text as an int within the bounds.

    >>> whole_number("1e6", "n", 0, 10**15), whole_number("12,000", "n", 0, 10**15)
    (1000000, 12000)
    """
    text = str(value).strip()
    if isinstance(value, str) and EITHER_MARK.fullmatch(text) and "." in text:
        raise InputError(
            f"{name} is {quote(text)}, which could be a decimal or a whole number. For the whole "
            f"number, write {text.replace('.', '')}."
        )
    digits = digits_of(text, ".") or digits_of(text, ",")
    with suppress(InvalidOperation):  # an exponent of twenty digits
        if digits and lowest <= (number := Decimal(digits)) <= highest and number % 1 == 0:
            return int(number)
    raise InputError(
        f"{name} must be a whole number from {lowest:,} to {highest:,}, not {quote(value)}."
    )
