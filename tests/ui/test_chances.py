import pytest

from multinom_core.events.expectation import Expectation
from multinom_ui import chances


@pytest.mark.parametrize(
    ("mean", "shown"), [(9_999_999.4, "9,999,999"), (9_999_999.6, "10,000,000")]
)
def test_a_mean_that_rounds_up_to_eight_digits_has_no_exponent(mean, shown):
    assert chances.mean(Expectation(mean, 1.0, "exact", "sum")) == shown
