import re

from multinom_ui.course import COURSE
from multinom_ui.home.page import cards
from tests.editing import Visitor


def test_home_leads_to_every_page_with_the_model():
    assert {*re.findall(r'href="\./(\w+)"', cards())} >= {*COURSE}
    assert "n=20" in Visitor("", n="20").ask()["about"]["model"]
