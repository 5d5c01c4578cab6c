import numpy as np
import pytest

from multinom_core.trials import draw_trials
from multinom_ui.trials.bag_of_words import word_distribution
from multinom_ui.trials.falling_chart import falling_trials
from multinom_ui.trials.words import words_chart
from tests.helpers import CHESS, downloaded


def test_the_still_picture_and_the_table_hold_every_trial():
    trials = draw_trials(CHESS, 25, rng=1)
    chart, counts = falling_trials(trials, new=10), np.bincount(trials.sequence).tolist()
    (bars, balls), (observed, expected) = (panel["data"] for panel in chart.panels)
    table = downloaded(chart)
    assert bars["y"] == table["count"].tolist() == np.bincount(balls["x"]).tolist() == counts
    assert observed["y"] == table["observed share"].tolist() == [y / 25 for y in counts]
    assert expected["y"] == table["theta"].tolist() == [0.4, 0.35, 0.25]
    assert sum(chart.frames()[0]["changes"][0][0]["y"]) == 15


def test_the_table_of_words_goes_on_where_the_chart_stops():
    chart = words_chart(word_distribution("b a b c b a"), most=2)
    assert chart.panels[0]["data"][0]["x"] == pytest.approx([1 / 2, 1 / 3])
    assert downloaded(chart)["theta"].tolist() == pytest.approx([1 / 2, 1 / 3, 1 / 6])
