"""Typed lists of numbers: θ, rates, an outcome or bare counts. Every box divides them alike."""

import math
import re

from multinom_core.arrays import Floats
from multinom_core.errors import InputError, quote, whole_number
from multinom_core.number_syntax import EITHER_MARK, share_of, split_list
from multinom_core.tables.questions import Question, QuestionError
from multinom_core.theta import MAX_CATEGORIES, SUM_TOLERANCE, check_theta, check_weights


def parse_share(text: str, name: str) -> float:
    """One decimal, percentage or fraction. `name` says what it is for, in a message."""
    value = share_of(text, ".")
    # Both marks can read 1,234 and 1.234. The point is then a decimal point, and the comma unclear.
    if EITHER_MARK.fullmatch(number := text.rstrip(" %")) and "," in text:
        if number == text:
            raise InputError(
                f"{quote(text)} in {name} could be a decimal or a whole number. "
                f"Write {text.replace(',', '.')} or {text.replace(',', '')}."
            )
        value = None  # no share is thousands of per cent
    if value is None and (value := share_of(text, ",")) is None:
        raise InputError(
            f"{quote(text)} in {name} is not a number. Write values such as 0.25, 25% or 1/4."
        )
    if math.isinf(value) and "/" in text:
        raise InputError(f"{quote(text)} in {name} divides by zero. Change that fraction.")
    return value


def list_items(text: str, name: str) -> list[str]:
    """The items, with "1/6 x 6" written out. None is empty."""
    if not isinstance(text, str):
        raise InputError(f"{name} must be given as text, such as “9:3:3:1”, not {quote(text)}.")
    items: list[str] = []
    for item in split_list(re.sub(r"(?<=[\d%]) ?[xX*] ?(?=[\d.])", "×", text)):
        value, _, times = item.partition("×")
        if value.isdecimal() and times and not times.isdecimal():  # 6 x 1/6
            value, times = times, value
        repeats = whole_number(times or 1, f"The repeat in {quote(item)}", 1, MAX_CATEGORIES)
        items += [value] * repeats
        if len(items) > MAX_CATEGORIES:
            raise InputError(f"{name} has more values than the limit of {MAX_CATEGORIES:,}.")
    if not items:
        raise InputError(
            f"{name} is empty. Type a value for each category, such as 0.4, 0.35, 0.25."
        )
    if "" in items:
        raise InputError(
            f"{name} has an empty place in {quote(text)}. Write 0 there, or close the gap."
        )
    return items


def parse_rates(text: str) -> Floats:
    """Poisson rates, typed as θ is.

    >>> parse_rates("4,8; 1/2; 3")
    array([4.8, 0.5, 3. ])
    """
    return check_weights([parse_share(item, "λ") for item in list_items(text, "λ")], "λ")


def parse_theta(text: str) -> Floats:
    """θ from decimals, percentages or fractions, or from weights: ratios or whole numbers.

    >>> parse_theta("9:3:3:1")
    array([0.5625, 0.1875, 0.1875, 0.0625])
    >>> parse_theta("40% 35% rest"), parse_theta("4 equal"), parse_theta("1/8 x 2, 3/4")
    (array([0.4 , 0.35, 0.25]), array([0.25, 0.25, 0.25, 0.25]), array([0.125, 0.125, 0.75 ]))
    """
    if equal := re.fullmatch(r"(?i)\s*(\d[\d,' ]*)equal(ly likely| shares)?\s*", str(text)):
        size = whole_number(equal[1], "The number of equal shares", 1, MAX_CATEGORIES)
        return check_theta([1 / size] * size)
    items = list_items(text, "θ")
    if len(items) == 1 and items[0].isdecimal() and float(items[0]) > 1:
        _ask_about_lone(items[0])
    rests = [j for j, item in enumerate(items) if item.lower() == "rest"]
    values = [parse_share(item, "θ") for item in items if item.lower() != "rest"]
    if rests:
        return _with_rest(values, rests)
    weights = check_weights(values, "θ")
    are_weights = ":" in text or all(re.fullmatch(r"[\d' ]+", item) for item in items)
    return check_theta(weights / math.fsum(weights) if are_weights else weights)


def _with_rest(values: list[float], places: list[int]) -> Floats:
    """Each "rest" gets an equal part of what the values leave of 1."""
    left = round(1 - math.fsum(check_weights([*values, 1], "θ")[:-1]), 15)
    if left < -SUM_TOLERANCE:
        raise InputError(
            f"θ adds up to {1 - left:.8g} before “rest”, which leaves it nothing. "
            "Write probabilities or percentages, as in 0.2, 0.3, rest."
        )
    for place in places:
        values.insert(place, max(left, 0) / len(places))
    return check_theta(values)


def _ask_about_lone(number: str) -> None:
    """Each answer is a θ to type instead."""
    text = (
        f"θ is the one number {quote(number)}. For that many equally likely categories, write "
        f"{quote(number + ' equal')}. Otherwise give a value for each category."
    )
    options = {f"{number} equal": f"{number} equally likely categories", "1": "One category"}
    raise QuestionError(Question(text, options))
