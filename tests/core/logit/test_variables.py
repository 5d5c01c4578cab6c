"""The fit takes its input literally."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from multinom_core import InputError, fit_logit

LARVAE = pd.DataFrame({"dose": [0, 1, 2, 3], "treated": [20, 21, 19, 20], "dead": [0, 6, 11, 20]})


def test_the_rest_of_the_trials_is_the_reference():
    fit = fit_logit(LARVAE, ["dead"], ["dose"], trials="treated")
    counts = np.c_[LARVAE["dead"], LARVAE["treated"] - LARVAE["dead"]]
    peer = sm.GLM(counts, sm.add_constant(LARVAE["dose"]), sm.families.Binomial()).fit()
    assert (fit.categories, fit.observations) == (("the rest", "dead"), 80)
    assert fit.coefficients["estimate"].tolist() == pytest.approx(peer.params.tolist())
    assert (fit.deviance, fit.df_residual) == pytest.approx((peer.deviance, peer.df_resid))


@pytest.mark.parametrize("column", ["treated", "dead"])
def test_a_row_with_no_count_or_no_trials_is_left_out_under_that_name(column):
    data = LARVAE.assign(**{column: LARVAE[column].mask(LARVAE["dose"] == 0)})
    fit = fit_logit(data, "dead", ["dose"], trials="treated")
    assert fit.observations == 60
    assert fit.notes == (f"Left out 1 row with missing cells: 1 in “{column}”.",)


def test_more_cases_than_trials_are_refused():
    with pytest.raises(InputError, match="row 3 counts 11 cases, but its “treated” is 10"):
        fit_logit(LARVAE.assign(treated=[20, 21, 10, 20]), ["dead"], trials="treated")


@pytest.mark.parametrize("name", ["n", "total", "trials", "size", "base"])
def test_a_count_column_is_a_category_whatever_its_name(name):
    fit = fit_logit(LARVAE.rename(columns={"treated": name}), ["dead", name], ["dose"])
    assert (fit.categories, fit.observations, fit.notes) == (("dead", name), 117, ())


def test_text_that_is_mostly_numbers_must_be_declared_to_be_categories():
    data = pd.DataFrame({"children": ["0", "1", "2", "3+"], "no": [4, 3, 2, 1], "yes": 2})
    with pytest.raises(InputError, match=r"“3\+” in data row 4.*as categories"):
        fit_logit(data, ["no", "yes"], ["children"])
    for fit in (
        fit_logit(data, ["no", "yes"], ["children"], categorical=["children"]),
        fit_logit(data.astype({"children": "category"}), ["no", "yes"], ["children"]),
    ):
        assert fit.coefficients["term"].iloc[-1] == "children[3+]"


def test_a_single_precision_level_is_spelt_as_it_was_written():
    data = pd.DataFrame({"x": np.float32([0.1, 0.2]), "no": [4, 3], "yes": 2})
    fit = fit_logit(data, ["no", "yes"], ["x"], categorical=["x"])
    assert fit.coefficients["term"][1] == "x[0.2]"


def test_the_fit_loads_nothing_of_the_reader():
    code = "import sys, multinom_core.logit.fit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    of_reader = {name for name in loaded if name.startswith("multinom_core.tables.")}
    assert not of_reader


@pytest.mark.parametrize("dtype", ["Int64", "Float64", "int64[pyarrow]", "object"])
def test_a_missing_number_is_left_out_in_any_type_of_column(dtype):
    data = LARVAE.assign(dose=pd.array([None, 1, 2, 3], "Int64").astype(dtype))
    for categorical in ([], ["dose"]):
        fit = fit_logit(data, "dead", ["dose"], categorical=categorical, trials="treated")
        assert fit.observations == 60
    assert fit.design.levels["dose"] == ("1", "2", "3")
