import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import multinomial_proportions_confint

from multinom_core import InputError, Multinomial
from multinom_core.inference.intervals import difference_interval, proportion_intervals


@given(st.lists(st.integers(0, 500), min_size=2, max_size=6).filter(any))
def test_goodman_intervals_match_statsmodels(counts):
    ours = proportion_intervals(counts, level=0.9)[["lower", "upper"]].to_numpy()
    assert ours == pytest.approx(multinomial_proportions_confint(counts, alpha=0.1))


def test_a_polls_lead_has_the_textbook_margin():
    lead = difference_interval([80, 440, 480], "A", "B", labels=["Undecided", "B", "A"])
    assert (lead.estimate, lead.upper, lead.p_value) == pytest.approx(
        (0.04, 0.09939693, 0.186865), 1e-5
    )


@pytest.mark.parametrize(("n", "theta"), [(10, [0.6, 0.1, 0.3]), (20, [0.1, 0.02, 0.88])])
def test_the_lead_is_covered_even_in_small_samples(n, theta):
    outcomes = Multinomial(n, theta).support()
    leads = [difference_interval(outcome) for outcome in outcomes]
    covered = [lead.lower <= theta[0] - theta[1] <= lead.upper for lead in leads]
    assert 0.94 < stats.multinomial.pmf(outcomes, n, theta) @ covered < 0.99


@pytest.mark.parametrize(("a", "b"), [(9, 2), (0, 7), (5, 5), (3, 5), (480, 440)])
def test_the_exact_test_of_a_tie_is_the_sign_test(a, b):
    expected = stats.binomtest(a, a + b).pvalue
    assert difference_interval([a, b, 80]).exact_p_value == pytest.approx(expected)


def test_with_two_categories_the_score_interval_is_wilsons():
    wilson, lead = stats.binomtest(7, 9).proportion_ci(method="wilson"), difference_interval([7, 2])
    assert (lead.lower, lead.upper) == pytest.approx((2 * wilson.low - 1, 2 * wilson.high - 1))


def test_small_counts_get_the_exact_p_value_of_a_tie():
    assert difference_interval([4, 0, 6]).p_value == pytest.approx(2 / 16)


def test_a_mappings_keys_are_the_labels():
    poll = {"Undecided": 80, "B": 440, "A": 480}
    assert difference_interval(poll, "A", "B").estimate == 0.04
    assert proportion_intervals(poll).loc["A", "estimate"] == 0.48
    assert proportion_intervals(poll, labels=["A", "B", "Undecided"]).iloc[0, 0] == 0.48


def test_a_number_that_is_one_categorys_label_and_anothers_position_is_refused():
    rolls = {1: 5, 2: 8, 3: 20}
    with pytest.raises(InputError, match="both a label and a position"):
        difference_interval(rolls, 1, 2)
    assert difference_interval(rolls, "3", "1").estimate == 15 / 33
