"""Marking a typed answer."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from multinom_core.errors import InputError, quote
from multinom_core.exercises.exercise import Exercise, shown
from multinom_core.number_syntax import digits_of, share_of

CLOSE = 0.02  # a relative error that is probably careless rounding

_SIGNS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−–⁄÷E", "0123456789---//e")
_TIMES_TEN = re.compile(r"\s*[x×*·]\s*10\s*(?:\^|\*\*|(?=[-⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))\s*\(?([^()]+)\)?$")


@dataclass(frozen=True)
class Mark:
    """A verdict, and what to tell the student. "close" asks for more digits."""

    verdict: Literal["right", "slip", "close", "wrong"]
    message: str


def mark(exercise: Exercise, typed: str) -> Mark:
    """A count must be exact, and any other answer right when rounded to three digits."""
    answer, readings = exercise.answer, _readings(typed)
    is_count = isinstance(answer, int)

    def agrees(target: float, scale: float = 1, units: float = 0.501) -> bool:
        """Whether the value is within so many units of the target's third digit."""
        tolerance = units * third_digit(target) if target and not is_count else 1e-9
        return any(abs(value * scale - target) < tolerance for value, _ in readings)

    def rounds(target: float, digits: int) -> bool:
        return not is_count and any(
            abs(value - target) <= unit * (0.5 + 1e-9) and abs(value) >= unit * (10**digits // 10)
            for value, unit in readings
        )

    if agrees(answer):
        return Mark("right", f"Right: {shown(answer)}.")
    # A slip is worth naming even if its third digit was cut off, not rounded.
    slips = [slip for slip, value in exercise.slips.items() if agrees(value, units=0.999)]
    if not slips and rounds(answer, 1):
        return Mark("close", "Give more digits: at least three, not counting leading zeros.")
    slips = slips or [slip for slip, value in exercise.slips.items() if rounds(value, 2)]
    if len(slips) == 1:
        return Mark("slip", slips[0])
    if abs(answer) < 1 and "%" not in typed and agrees(answer, scale=0.01, units=0.999):
        return Mark("close", "That is 100 times too large. If it is a percentage, add the % sign.")
    if any(abs(value - answer) < CLOSE * abs(answer) for value, _ in readings):
        advice = "Keep more digits in your working, and check the rounding."
        return Mark("close", f"Close. {'Give the exact count.' if is_count else advice}")
    return Mark("wrong", "Not yet. Try again, or open the hint.")


def third_digit(value: float) -> float:
    """The size of the third significant digit: 0.0001 for 0.0248."""
    return 10.0 ** (int(f"{value:.9e}".partition("e")[2]) - 2)


def _readings(typed: str) -> list[tuple[float, float]]:
    """Each value that the text can mean, with the size of its last digit. 1,260 has two."""
    text = _TIMES_TEN.sub(r"e\1", " ".join(typed.lstrip("=≈~ ").split())).translate(_SIGNS)
    text = re.sub(r"(?<!\d) | (?!\d)", "", text)
    values = {mark: share_of(text, mark) for mark in ".,"}
    readings = [(v, _last_digit(text, mark)) for mark, v in values.items() if v is not None]
    if not readings or not math.isfinite(readings[0][0]):
        raise InputError(
            f"{quote(typed)} is not one number. Write it like 0.0248, 2.48%, 31/1250 or 2.48e-2."
        )
    return readings


def _last_digit(text: str, mark: str) -> float:
    """0.01 for 0.25 or 25%; 100 for 1200, whose zeros may be rounding; 0 for a fraction."""
    if not (number := digits_of(text.removesuffix("%"), mark)):
        return 0.0
    digits, _, exponent = number.lstrip("+-").partition("e")
    whole, _, decimals = digits.partition(".")
    place = -len(decimals) or len(whole) - len(whole.rstrip("0"))
    if text.endswith("%"):
        place -= 2
    return float(f"1e{place + int(exponent or 0)}")
