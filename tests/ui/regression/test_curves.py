import numpy as np
import pytest

from multinom_core import fit_logit
from multinom_ui.regression.curves import fitted_curves
from multinom_ui.regression.sentences import odds_ratios_by_step
from tests.core.logit_cases import example_fit, survey


def test_the_other_predictors_are_held_at_their_commonest_level():
    curves = fitted_curves(example_fit("Cars"), "age")
    assert (curves.held, curves.values[-1]) == ({"sex": "women"}, "over 40")
    assert curves.fitted.theta[-1] == pytest.approx([0.0975783, 0.2644265, 0.6379952], abs=1e-7)


def test_observed_shares_are_those_of_the_held_level():
    observed = fitted_curves(example_fit("Cars"), "age", {"sex": "men"}).observed
    assert observed.shares[0] == pytest.approx(np.array([40, 17, 8]) / 65)


def test_bins_of_a_number_keep_every_case():
    data = survey(1, 600, 3)
    observed = fitted_curves(fit_logit(data, "y", ["a"]), "a").observed
    assert observed.cases.tolist() == [50] * 12
    lowest = data.nsmallest(50, "a")
    assert observed.places[0] == pytest.approx(lowest["a"].mean())
    assert observed.shares[0] == pytest.approx(np.bincount(lowest["y"], minlength=3) / 50)


def test_a_large_unit_gets_an_odds_ratio_for_a_larger_step(commuters):
    fit = fit_logit(
        commuters.assign(distance=commuters["distance"] * 1000), "mode", ["distance"], "count"
    )
    assert odds_ratios_by_step(fit)["odds_ratio"][1::2].tolist() == pytest.approx([4, 6])
