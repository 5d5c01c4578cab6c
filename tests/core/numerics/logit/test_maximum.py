import pytest

from multinom_core import InputError, fit_logit
from multinom_core.numerics.logit import maximum
from tests.core.logit_cases import survey


def test_the_limit_on_work_stops_a_long_search_but_not_a_long_table(monkeypatch):
    monkeypatch.setattr(maximum, "MOST_WORK", 0)
    assert fit_logit(survey(1, 3000, 3), "y", ["a", "b"]).method == "ml"
    data = survey(1, 60, 3)
    data.loc[data["y"] == 0, "a"] += 20
    with pytest.raises(InputError, match=r"may be separated.*6 coefficients and 60 distinct rows"):
        fit_logit(data, "y", ["a", "b"])
