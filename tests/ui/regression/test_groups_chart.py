import numpy as np
import pandas as pd
import pytest

from multinom_core import fit_logit
from multinom_ui.regression.groups_chart import groups_chart
from tests.helpers import downloaded
from tests.ui.test_figures import check


def test_each_group_has_its_shares_and_the_null_model_has_everyones(commuters):
    chart = groups_chart(fit_logit(commuters, "mode", ["distance"], weights="count"))
    check(chart)
    shares = np.array([[10, 5, 5], [4, 8, 12], [14, 13, 17]]) / [[20], [24], [44]]
    *bars, first_edge, second_edge = chart.panels[0]["data"]
    assert np.transpose([bar["x"] for bar in bars]) == pytest.approx(shares)
    assert [first_edge["x"][0], second_edge["x"][0]] == pytest.approx([14 / 44, 27 / 44])
    assert first_edge["zorder"] < bars[0].get("zorder", 0)  # so that it crosses no number
    assert downloaded(chart).filter(like="θ").to_numpy() == pytest.approx(shares)


def test_groups_that_are_not_shown_still_count_in_the_null_model():
    frame = pd.DataFrame({"x": range(30), "no": [1] * 30, "yes": range(1, 31)})
    chart = groups_chart(fit_logit(frame, ["no", "yes"], ["x"]))
    assert "the first 24 of 30 groups" in chart.summary
    assert downloaded(chart)["θ of no"].iloc[-1] == pytest.approx(30 / (30 + 465))
