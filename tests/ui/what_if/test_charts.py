import numpy as np
import pytest
from scipy import stats

from multinom_core.events.grammar import parse_question
from multinom_ui.plotting.chart import ACCENT
from multinom_ui.plotting.windows import whole_window
from multinom_ui.what_if.charts import curve_chart, shaded_bars, shaded_outcomes
from multinom_ui.what_if.curves import against_n
from multinom_ui.what_if.profile import membership, profile
from tests.helpers import CHESS, from_weights


def triangle(event):
    window = whole_window(CHESS)
    shading = membership(CHESS, parse_question(event, CHESS), window.outcomes)
    return shaded_outcomes(CHESS, window, *shading)


def bars(model, event):
    question = parse_question(event, model)
    return shaded_bars(profile(model, question, seed=1), question.condition is not None)


@pytest.mark.parametrize(
    ("event", "has_rings"),
    [("A > B", True), ("A >= 0", False), ("A = 7 | A = 7", False)],
)
def test_the_triangles_caption_and_table_tell_of_what_is_drawn(event, has_rings):
    chart = triangle(event)
    markers = [trace for trace in chart.panels[0]["data"] if "marker" in trace]
    filled = next(each for each in markers if each["marker"]["color"] == ACCENT)
    rings = next(each for each in markers if each["marker"].get("symbol") == "circle-open")
    assert (len(rings["x"]) > 0) == has_rings
    assert ("Rings" in chart.summary) == has_rings
    assert sum(dict(chart.table())["in the event"]) == len(filled["x"])


def test_an_impossible_event_is_not_said_to_be_filled_or_in_the_tail():
    assert triangle("A > 12").summary.startswith("No dot is filled")
    assert "rare or impossible" in bars(CHESS, "2*A = 7").summary


def test_the_bars_table_holds_both_series_under_the_names_on_the_chart():
    chart = bars(CHESS, "A >= 5 given Draw = 3")
    table = dict(chart.table())
    for trace in chart.panels[0]["data"]:
        assert table[trace["name"]].tolist() == trace["y"].tolist()
    expected = stats.binom.pmf(table["the count of A: from"], 9, 8 / 15)
    assert table["probability, given the condition"] == pytest.approx(expected)


def test_the_caption_owns_up_to_the_tails_that_are_not_drawn():
    chart = bars(from_weights(100, [1, 1]), "y1 >= 64")
    table = dict(chart.table())
    drawn = stats.binom.pmf(table["the count of y1: from"], 100, 0.5).sum()
    assert f"undrawn tails of {1 - drawn:.2g}" in chart.summary


def test_the_curves_table_holds_its_points_target_and_marks():
    curve = against_n(CHESS, parse_question("A >= 5", CHESS), 21, seed=1)
    table = dict(curve_chart(curve, "trials n", 0.95, {12.0: "now"}, "", "trials n").table())
    assert table["probability"] == pytest.approx(stats.binom.sf(4, table["trials n"], 0.4))
    assert table["trials n"][table["mark"].index("now")] == 12
    assert np.unique(table["target"]) == [0.95]


def test_a_very_long_event_gets_a_curve_of_fewer_points():
    question = parse_question(",".join(["A > B"] * 1500), CHESS)
    assert len(against_n(CHESS, question, 0, seed=1).x) < 15
