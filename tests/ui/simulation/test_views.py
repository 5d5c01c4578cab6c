import numpy as np
import pytest

from multinom_core import simulation
from multinom_ui.simulation.page import PAGE
from tests.editing import Visitor


def test_it_shows_numpys_draws_for_the_seed():
    sample = np.random.default_rng(7).multinomial(12, [0.4, 0.35, 0.25], 10_000)
    assert float(Visitor("Simulation", seed="7").answer) == (sample == [7, 2, 3]).all(axis=1).mean()


@pytest.mark.parametrize("tab", PAGE.views)
@pytest.mark.parametrize("event", ["A > B", "Draw = 12", "A > 12", "max >= 4", "A > 3 | B = 4"])
def test_every_view_takes_any_event(tab, event):
    visitor = Visitor("Simulation", event=event, tab=tab, runs="5", draws="1000")
    assert visitor.ask()["picture"]["chart"]


def test_an_unrelated_control_draws_nothing_anew(monkeypatch):
    visitor = Visitor("Simulation", tab="The error")
    error = visitor.answer
    assert visitor.picture.headlines[2].value == "60,330"
    with monkeypatch.context() as patch:
        patch.setattr(simulation, "judged_draws", None)
        headlines = visitor.set(within=10).picture.headlines
    assert (headlines[0].value, headlines[2].value) == (error, "15,080")
    assert visitor.use("seed", "1").answer != error


def test_a_held_slider_shows_only_the_first_draws():
    visitor = Visitor("Simulation", draws="1000000")
    reply = visitor.ask(control="theta1", value="0.5", is_dragging=True)
    assert "Share of 100,000 samples" in reply["picture"]["head"]
    assert (reply["about"]["isDraft"], visitor.query["draws"]) == (True, "1000000")


def test_too_many_draws_are_refused_with_the_limit():
    assert "200,000,000 samples in all" in Visitor("Simulation", draws="10000000", runs="20").words
