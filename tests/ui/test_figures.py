import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest

from multinom_core import Multinomial, convergence
from multinom_core.events.grammar import parse_question
from multinom_core.examples import EXAMPLES
from multinom_core.ranking import most_likely
from multinom_core.trials import draw_trials
from multinom_ui.distribution.likeliest_chart import likeliest_chart
from multinom_ui.distribution.pmf_chart import Scene, pmf_chart
from multinom_ui.regression.curve_chart import fitted_probabilities
from multinom_ui.regression.curves import fitted_curves
from multinom_ui.simulation.convergence_chart import convergence_chart, error_chart
from multinom_ui.simulation.tally import tally
from multinom_ui.simulation.tally_chart import tally_chart
from multinom_ui.trials.falling_chart import falling_trials
from multinom_ui.what_if.charts import curve_chart, shaded_bars
from multinom_ui.what_if.curves import against_theta
from multinom_ui.what_if.profile import profile
from tests.helpers import CHESS, from_weights

MODELS = [
    from_weights(n, weights)
    for n in (0, 12, 500)
    for weights in ([1], [1, 2], [1, 0, 2], [1, 2, 3, 4])
]


def check(chart):
    """Plotly accepts every property, no number is NaN, and the table's columns line up."""
    shown = [chart.panels, chart.frames()]
    plain = json.dumps(shown, default=lambda a: a.tolist(), allow_nan=False)
    for panel in json.loads(re.sub('"theme:[^"]*"', '"red"', plain))[0]:
        assert go.Figure(panel).data
    assert len({len(values) for _, values in chart.table()}) == 1


@pytest.mark.parametrize("model", MODELS, ids=lambda model: f"{model.n}-{len(model.theta)}")
def test_model_charts_are_valid_plotly(model):
    scene = Scene(model, model.mode(), normal=True, pinned=model)
    check(pmf_chart(scene, with_marginals=True))
    check(pmf_chart(scene, in_3d=True))
    check(likeliest_chart(model, most_likely(model, 10), model.mode()))
    check(falling_trials(draw_trials(model, model.n, rng=1), new=model.n // 2))
    check(convergence_chart(convergence(model, str(model.mode().tolist()), 100, rng=1)))
    for event in ("y1 >= 1", "max > n/2 given min <= n"):
        question = parse_question(event, model)
        run = convergence(model, question, 100, rng=1, runs=2, separate=True)
        check(convergence_chart(run, separate=True))
        check(error_chart(run))
        check(shaded_bars(profile(model, question, seed=1), is_conditional=True))
        check(
            curve_chart(against_theta(model, question, 0, seed=1), "θ", 0.5, {1.0: "end"}, "", "θ")
        )
    check(tally_chart(tally(model, 100, rng=1)))


@pytest.mark.parametrize("name", EXAMPLES)
def test_regression_charts_are_valid_plotly(name):
    model = EXAMPLES[name].model
    check(
        fitted_probabilities(fitted_curves(model.fit(EXAMPLES[name].frame()), model.predictors[0]))
    )


def test_dot_areas_are_in_proportion_to_the_probabilities():
    _, _, dots, ring, *_ = pmf_chart(Scene(CHESS, np.array([7, 2, 3]))).panels[0]["data"]
    sizes = np.array(dots["marker"]["size"])
    marked = sizes[np.equal(dots["x"], ring["x"]) & np.equal(dots["y"], ring["y"])]
    assert (marked / sizes.max()) ** 2 == pytest.approx([0.02483712 / 0.06655572], rel=0.01)


def test_the_table_of_a_merged_pmf_names_the_chosen_pair():
    die = Multinomial(2, np.full(6, 1 / 6))
    table = dict(pmf_chart(Scene(die, die.mode()), pair=(5, 2)).table())
    assert list(table) == ["y6", "y3", "the rest", "probability"]
    assert table["probability"][0] == pytest.approx((4 / 6) ** 2)
