"""What holds for every page, driven by its table of parameters and its list of controls."""

import csv
import io
import json
import re
from html.parser import HTMLParser
from random import Random

import pytest

from multinom_ui.course import page_at
from multinom_ui.server.pictures import picture_json
from multinom_ui.state import model_query, store
from multinom_ui.state.controls import Button, File, Slider
from multinom_ui.state.link import ModelLink
from multinom_ui.state.page import MAX_ADDRESS_LENGTH, parsed, written
from multinom_ui.state.presets import PRESETS
from tests.editing import PATHS, Visitor, plain
from tests.ui.extreme_links import JUNK, LINKS_A_PAGE, MODEL, SETTINGS, TOGETHER, random_query
from tests.ui.test_kept_links import KEPT_LINKS

MODEL_PATHS = [path for path in PATHS if issubclass(page_at(path).link, ModelLink)]
VIEWS = [(path, view) for path in PATHS for view, draw in page_at(path).views.items() if draw]
MODEL_VIEWS = [(path, view) for path, view in VIEWS if path in MODEL_PATHS]
PROMPTS = [(path, k + 1) for path in PATHS for k in range(len(page_at(path).prompts))]
NOT_A_NUMBER = re.compile(r"(?i)\b(nan|inf)\b")


def names(path):
    """A page's parameters as an address has them, where a field's last underscore is left out."""
    return [name.removesuffix("_") for name in page_at(path).link.parameters()]


def good_queries(path):
    """Links that the page reads with no complaint: the kept ones, and one for each extreme."""
    page = page_at(path)
    queries = [parsed(link.partition("?")[2]) for link in KEPT_LINKS if f"/{path}?" in link]
    values = MODEL | SETTINGS.get(path, {}) | {"tab": page.views}
    context = {"event": "y1 > y2"} if path in MODEL_PATHS else {}
    queries += TOGETHER.get(path, [])
    queries += [context | {name: text} for name in names(path) for text in values.get(name, [])]
    return [query for query in queries if not page.read(written(query))[1]]


@pytest.mark.parametrize("path", PATHS)
def test_every_parameter_comes_back_from_its_address(path):
    page, seen = page_at(path), {"tab", "predict", "guess"}  # some pages have no tab or prompt
    for query in good_queries(path):
        link = page.read(written(query))[0].changed(guess=None)
        address = page.address(link)
        assert page.read(address) == (link, []), query
        seen |= {*parsed(address)}
    assert {*names(path)} <= seen


@pytest.mark.parametrize("path", PATHS)
def test_a_bad_value_is_named_and_the_others_hold(path):
    good = {"present": "1"} | ({"n": "7", "seed": "5"} if path in MODEL_PATHS else {})
    for name in [*names(path), *(model_query.PARAMETERS if path in MODEL_PATHS else ())]:
        others = {other: text for other, text in good.items() if other != name}
        visitor = Visitor(path, **others, **{name: "-1 *?"})
        if visitor.link.query().get(name) == "-1 *?":
            continue  # any text will do
        (problem,) = visitor.problems
        assert f"{name} = “-1 *?”" in problem
        assert others.items() <= visitor.link.query().items()


@pytest.mark.parametrize("path", PATHS)
def test_reset_returns_to_the_pages_example_and_keeps_presenting(path):
    for query in good_queries(path)[::4]:
        assert Visitor(path, **query | {"present": "1"}).use("reset").query == {"present": "1"}
    assert Visitor(path).use("present").use("present").query == {}


@pytest.mark.parametrize(("path", "number"), PROMPTS)
def test_an_explanation_lasts_through_a_new_tab_but_not_new_numbers(path, number):
    visitor = Visitor(path, predict=str(number))
    page = visitor.page
    visitor.go(lambda link: page.answered(link, 1))
    assert not visitor.problems
    assert visitor.picture is None or "alert" not in visitor.picture.notes
    assert page.is_explained(visitor.set(tab=list(page.views)[-1]).use("present").link)
    slider = next((each for each in visitor.controls.values() if isinstance(each, Slider)), None)
    if slider:
        assert not {"predict", "guess"} & {*visitor.use(slider.name, "3").query}


def shows_only_numbers(visitor, reply):
    """JSON refuses a NaN among the numbers, and this looks among the words."""
    texts = [control.get("text", "") for control in reply["about"]["controls"]]
    picture = reply["picture"] or {}
    texts += [
        picture.get("head"),
        picture.get("notes"),
        (picture.get("chart") or {}).get("summary"),
    ]
    return "nan" in visitor.address or not NOT_A_NUMBER.search(plain(" ".join(filter(None, texts))))


@pytest.mark.parametrize("path", PATHS)
def test_random_links_and_edits_give_an_answer_or_a_message(path):
    chance = Random(f"{path} {LINKS_A_PAGE}")
    typed = [*JUNK, "1", "0.5", "1/3", "1e-300", "1000", "1:2", "(0,0)", "y1 > 0", "1e15"]
    for _ in range(LINKS_A_PAGE):
        tab = chance.choice(list(page_at(path).views) or [""])
        visitor = Visitor(path, **random_query(path, chance), tab=tab)
        assert shows_only_numbers(visitor, visitor.ask()), visitor.address[:300]
        for _ in range(2):
            edit = {
                "control": chance.choice([*visitor.controls]),
                "action": chance.choice(["change"] * 4 + ["rename", "remove"]),
                "value": chance.choice(typed),
            }
            reply = visitor.ask(**edit)
            if "about" in reply:
                assert not visitor.problems, edit
                assert shows_only_numbers(visitor, reply), (visitor.address[:300], edit)
            else:
                assert reply.get("file") or reply["refusal"]["message"]


@pytest.mark.parametrize(("path", "view"), VIEWS)
def test_every_control_takes_back_what_it_shows(path, view):
    for name, control in Visitor(path, tab=view).controls.items():
        visitor = Visitor(path, tab=view)
        if isinstance(control, Button) and control.press:
            assert not visitor.use(name).refusal, name
        elif getattr(control, "change", None):
            assert not visitor.use(name, control.text).refusal, name
            assert visitor.controls[name].text == control.text
        assert not visitor.problems


EXTREME_MODELS = [
    {"n": n, "theta": theta}
    for n in ("0", "1", "41", "1000", "1e15")
    for theta in ("1", "0,1", "1,0,0", "0.5,0.5,1e-27", "400 equal")
]


@pytest.mark.parametrize("path", MODEL_PATHS)
def test_an_extreme_model_gives_a_chart_or_a_limit(path):
    for query in EXTREME_MODELS:
        visitor = Visitor(path, **query)
        picture = visitor.ask()["picture"]
        assert not visitor.problems
        assert picture["chart"] or "up to" in picture["notes"], query


@pytest.mark.parametrize("path", MODEL_PATHS)
def test_every_example_has_a_chart(path):
    visitor = Visitor(path)
    for preset in PRESETS.values():
        assert visitor.go(lambda link, preset=preset: link.with_example(preset)).picture.chart
        assert visitor.query["n"] == str(preset.distribution.n)


class Tags(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.names = set()
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}


def formulas_in(table):
    cells = (cell for row in csv.reader(io.StringIO(table.lstrip("\ufeff"))) for cell in row)
    return [cell for cell in cells if re.match(r"[=@]|[-+][^\d.]", cell)]


@pytest.mark.parametrize(("path", "view"), MODEL_VIEWS)
def test_users_text_stays_text(path, view):
    labels = '<u>%{x}</u>,"=1+1 ""onx=""",![i](x) $\\x$ ~~s~~'
    texts = {"text": labels, "score": "<u>"} if "text" in page_at(path).link.parameters() else {}
    visitor = Visitor(path, labels=labels, event="y1 > y2", tab=view, **texts)
    assert not visitor.problems
    picture = visitor.ask()["picture"]
    assert not Tags(picture["head"] + picture["notes"]).names & {"u", "img", "s", "onx"}
    if picture["chart"]:
        drawn = [picture["chart"]["panels"], visitor.ask(action="frames")["frames"]]
        changes = [drawn[0], [frame["changes"] for frame in drawn[1]]]
        assert not re.search(r"<u>|&gt;%\{x\}", json.dumps(changes))
        assert formulas_in(visitor.ask(action="csv")["file"]["text"]) == []


@pytest.mark.parametrize("path", PATHS)
def test_each_view_downloads_its_own_numbers_under_its_own_name(path):
    files = {}
    for view in (view for each, view in VIEWS if each == path):
        visitor = Visitor(path, tab=view)
        reply, chart = visitor.ask(action="csv"), visitor.ask()["picture"]["chart"]
        if chart:
            file = files[view] = File(**reply["file"])
            assert file.name == f"{chart['name']}.csv"
            assert re.findall(r"\w+", view.lower())[-1] in file.name
            assert len(file.text.splitlines()) > 1
        else:
            assert "no chart" in reply["refusal"]["message"]
    assert len({file.name for file in files.values()}) == len(files)
    assert len({file.text for file in files.values()}) == len(files)


@pytest.mark.parametrize(("path", "view"), MODEL_VIEWS)
def test_no_click_on_a_chart_replaces_a_question(path, view):
    visitor = Visitor(path, tab=view, event="A >= 9")
    for point in [0, 2, 0.5, 0.433], [0, 0, 0.05, 1], [1, 0, 5, 0.1], [9, 9, -1e17, 1e17]:
        visitor.ask(action="click", point=point)
        assert visitor.query["event"] == "A >= 9"


def test_a_page_is_found_as_it_was_left_with_the_model_and_mode_that_are_brought():
    page = page_at("Simulation")
    arrived = page.arrived("n=5&draws=100&predict=1&present=1", "n=7&theta=1:1")
    assert parsed(page.address(arrived)) == {
        "n": "7",
        "theta": "0.5,0.5",
        "seed": "999",
        "draws": "100",
    }
    practice = page_at("Practice")
    assert practice.address(practice.arrived("seed=2027", "n=7&seed=13")) == "seed=2027"


def test_a_text_too_long_for_an_address_is_kept_under_a_short_name():
    visitor = Visitor("Trials", n="5", tab="Words").use("text", "word " * 9000)
    assert (visitor.query["n"], store.is_shortened(visitor.query["text"])) == ("5", True)
    assert len(visitor.address) < MAX_ADDRESS_LENGTH
    assert visitor.controls["text"].text == "word " * 9000
    gone = Visitor("Trials", n="5", text=visitor.query["text"][:-4] + "0000")
    assert ["no longer has it" in problem for problem in gone.problems] == [True]


def test_a_model_too_large_for_an_address_goes_on_to_other_pages():
    visitor = Visitor("Distribution").use("theta", "10000 equal")
    carried = visitor.ask()["about"]["model"]
    assert len(carried) < MAX_ADDRESS_LENGTH
    assert len(page_at("Trials").arrived("", carried).model.distribution.theta) == 10_000


def test_a_picture_is_drawn_once_for_a_class():
    page = page_at("Distribution")
    assert picture_json(page, page.read("n=17")[0]) is picture_json(page, page.read("n=17")[0])
