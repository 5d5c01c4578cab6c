import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest

from multinom_core import Multinomial, convergence, filter_on_total
from multinom_core.examples import EXAMPLES
from multinom_core.logit.curves import fitted_curves
from multinom_core.poisson import matching_rates
from multinom_ui.figures.convergence import convergence_chart
from multinom_ui.figures.pmf import joint_pmf
from multinom_ui.figures.poisson import keep_or_discard
from multinom_ui.figures.regression import fitted_probabilities
from tests.helpers import CHESS, from_weights

MODELS = [
    from_weights(n, weights)
    for n in (0, 12, 500)
    for weights in ([1], [1, 2], [1, 0, 2], [1, 2, 3, 4])
]


def check(chart):
    """Plotly accepts every property, no number is NaN, and the table's columns line up."""
    plain = json.dumps([chart.panels, chart.frames], default=lambda a: a.tolist(), allow_nan=False)
    for panel in json.loads(re.sub('"theme:[^"]*"', '"red"', plain))[0]:
        assert go.Figure(panel).data
    assert len({len(values) for _, values in chart.table()}) == 1


@pytest.mark.parametrize("model", MODELS, ids=lambda model: f"{model.n}-{len(model.theta)}")
def test_model_charts_are_valid_plotly(model):
    check(joint_pmf(model, model.mode()))
    check(convergence_chart(convergence(model, str(model.mode().tolist()), 100, rng=1)))
    check(keep_or_discard(filter_on_total(matching_rates(model), model.n, rng=1)))


@pytest.mark.parametrize("name", EXAMPLES)
def test_regression_charts_are_valid_plotly(name):
    model = EXAMPLES[name].model
    check(
        fitted_probabilities(fitted_curves(model.fit(EXAMPLES[name].frame()), model.predictors[0]))
    )


def test_dot_areas_are_in_proportion_to_the_probabilities():
    sockets, dots = joint_pmf(CHESS, CHESS.mode()).panels[0]["data"][:2]
    size = dict(
        zip((tuple(row[:3]) for row in sockets["customdata"]), dots["marker"]["size"], strict=True)
    )
    assert (size[7, 2, 3] / size[5, 4, 3]) ** 2 == pytest.approx(0.02483712 / 0.06655572, rel=0.01)


def test_the_table_of_a_merged_pmf_names_the_chosen_pair():
    die = Multinomial(2, np.full(6, 1 / 6))
    table = dict(joint_pmf(die, die.mode(), pair=(5, 2)).table())
    assert list(table) == ["y6", "y3", "the rest", "probability"]
    assert table["probability"][0] == pytest.approx((4 / 6) ** 2)
