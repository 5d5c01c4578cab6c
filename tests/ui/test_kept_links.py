"""Users keep links, so every released link must go on opening what it opened.

Each module of `kept_links` maps a page's links to what the page must then show: numbers, or a
phrase where no number can tell. Add links, and follow a change of wording, but never remove a link
or change a number.
"""

import re
from decimal import Decimal
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

from tests.helpers import ROOT, shown
from tests.ui.kept_links import (
    counts,
    distribution,
    poisson,
    practice,
    regression,
    simulation,
    trials,
    what_if,
)

PAGES = {
    "Trials": trials,
    "Distribution": distribution,
    "What_if": what_if,
    "Simulation": simulation,
    "Poisson": poisson,
    "Test_counts": counts,
    "Regression": regression,
    "Practice": practice,
}
KEPT_LINKS = {
    f"/{page}?{query}": expected
    for page, module in PAGES.items()
    for query, expected in module.LINKS.items()
}
NUMBER = re.compile(
    r"(?P<digits>-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)(?: × 10(?P<power>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))?"
    r"(?P<percent>%)?"
)
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def open_link(link):
    page, _, query = link.removeprefix("/").partition("?")
    app = AppTest.from_file(ROOT / "home.py", default_timeout=60).switch_page(f"pages/{page}.py")
    app.query_params.update(parse_qsl(query))
    assert not app.run().exception
    return " ".join(shown(app).replace("*", "").split())


def numbers_in(text):
    for digits, power, percent in NUMBER.findall(text.replace("−", "-")):
        exponent = int(power.translate(PLAIN) or 0) - (2 if percent else 0)
        yield float(digits.translate(PLAIN)) * 10.0**exponent


def holds(text, expected):
    """Whether the text has this phrase, or a number that rounds to this one."""
    if not re.fullmatch(r"-?[\d.]+", expected):
        return expected in text
    last_place = Decimal(expected).as_tuple().exponent
    tolerance = 0.500001 * 10.0**last_place if last_place else 0
    return any(abs(number - float(expected)) <= tolerance for number in numbers_in(text))


@pytest.mark.parametrize("link", KEPT_LINKS)
def test_a_kept_link_shows_what_it_showed(link):
    text = open_link(link)
    assert "was not used" not in text
    assert [each for each in KEPT_LINKS[link] if not holds(text, each)] == []


def test_a_parameter_that_is_passed_over_would_be_noticed():
    text = open_link("/Distribution?n=lots")
    assert "was not used" in text
    assert not holds(text, *KEPT_LINKS["/Distribution?n=20"])
