import math
import subprocess
import sys
from fractions import Fraction

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import stats

from multinom_core import (
    InputError,
    Multinomial,
    condition_on_total,
    filter_on_total,
    trials_needed,
)
from multinom_core.distribution import textbook_pmf
from tests.helpers import CHESS, ROOT, brute_force, from_weights, reference, small_n, small_weights


@pytest.mark.parametrize("case", reference("pmf.json"), ids=lambda case: case["why"])
def test_log_pmf_matches_sixty_digit_arithmetic(case):
    model = from_weights(sum(case["counts"]), case["weights"])
    assert model.logpmf(case["counts"]) == pytest.approx(case["logpmf"], abs=1e-12, rel=1e-15)


def test_the_textbook_formula_is_the_chance_of_all_sequences_with_those_counts():
    theta = [Fraction(weight, 6) for weight in (1, 2, 3)]
    for counts, chance in brute_force(5, [1, 2, 3]).items():
        assert textbook_pmf(counts, theta) == chance


@pytest.mark.parametrize("categories", [2, 4, 9, 40])
@pytest.mark.parametrize("n", [0, 1, 12, 300, 3000])
def test_the_fast_pmf_is_the_textbook_formula_in_exact_fractions(n, categories):
    random = np.random.default_rng(n + categories)
    weights = [1, *random.integers(n == 12, 9, categories - 1).tolist()]
    model, theta = from_weights(n, weights), [Fraction(w, sum(weights)) for w in weights]
    outcomes = model.sample(3, random)
    expected = [float(textbook_pmf(counts, theta)) for counts in outcomes.tolist()]
    assert [model.pmf(counts) for counts in outcomes] == pytest.approx(expected, rel=1e-12, abs=0)
    for many in (outcomes, np.tile(outcomes, (700, 1))):
        assert model.pmf(many)[:3] == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(("spread", "most"), [(1, 6), (5, 6), (20, 6), (1, 30), (4, 14)])
def test_relative_error_is_below_1e_12_at_any_n_and_in_the_tails(spread, most):
    random, checked = np.random.default_rng(spread), 0
    for _ in range(150):
        n = int(10 ** random.uniform(0, 15))
        model = Multinomial(n, random.dirichlet(np.ones(random.integers(2, most))))
        shift = (model.sample(1, random)[0] - model.mean()) * spread
        counts = np.round(model.mean() + shift).astype(np.int64).clip(0)
        counts[counts.argmax()] += n - counts.sum()
        if counts.min() < 0:
            continue
        with mpmath.workdps(60):
            total = mpmath.fsum(model.theta)
            exact = mpmath.factorial(n) * mpmath.fprod(
                (t / total) ** y / mpmath.factorial(y)
                for t, y in zip(model.theta.tolist(), counts.tolist(), strict=True)
            )
            if exact > 1e-300:
                checked += 1
                assert abs(model.pmf(counts) / exact - 1) < 1e-12
                assert abs(model.pmf(counts[None])[0] / exact - 1) < 1e-12
    assert checked > 80


@given(small_n, small_weights)
def test_support_pmf_moments_and_mode_agree_with_brute_force(n, weights):
    model, exact = from_weights(n, weights), brute_force(n, weights)
    outcomes = np.array(sorted(exact))
    chances = np.array([float(exact[y]) for y in sorted(exact)])
    assert model.support().tolist() == outcomes.tolist()
    assert model.pmf(outcomes) == pytest.approx(chances, rel=1e-13)
    assert model.mean() == pytest.approx(chances @ outcomes)
    centred = outcomes - chances @ outcomes
    assert model.cov() == pytest.approx(centred.T * chances @ centred, abs=1e-12)
    assert exact[tuple(model.mode())] == max(exact.values())
    assert model.is_certain == (len(exact) == 1)


def test_many_outcomes_at_once_agree_with_scipy():
    model = Multinomial(100, CHESS.theta)
    outcomes = np.vstack([model.support(), [[101, 0, -1], [50, 50, 1], [10**12, 0, 0]]])
    expected = stats.multinomial(100, CHESS.theta).pmf(outcomes)
    assert model.pmf(outcomes) == pytest.approx(expected, rel=1e-11, abs=0)


def test_no_neighbour_of_a_huge_mode_is_more_likely():
    model = Multinomial(10**15, [0.1, 0.2, 0.3, 0.4])
    assert model.mode().tolist() == [10**14, 2 * 10**14, 3 * 10**14, 4 * 10**14]


def test_the_two_factors_are_the_coefficient_and_the_powers():
    orderings, each = CHESS.log_factors(np.array([7, 2, 3]))
    assert math.exp(orderings) == pytest.approx(7920, rel=1e-13)
    assert math.exp(each) == pytest.approx(0.4**7 * 0.35**2 * 0.25**3, rel=1e-13)
    huge = Multinomial(10**15, [0.5, 0.5]).log_factors(np.array([10**15 - 1, 1]))
    assert math.exp(huge[0]) == pytest.approx(1e15, rel=1e-12)


@pytest.mark.parametrize("counts", [[7, 2, 2], [13, 0, -1], [13, 0, 0], [1e300, 0, 0]])
def test_counts_that_are_no_outcome_have_probability_zero(counts):
    assert CHESS.pmf(counts) == 0
    assert from_weights(12, [1] * 12).pmf(counts + [0] * 9) == 0


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_labelled_inputs_are_matched_by_label(kind):
    theta, counts = kind({"A": 0.4, "B": 0.35, "Draw": 0.25}), kind({"Draw": 3, "A": 7, "B": 2})
    assert Multinomial(12, theta) == CHESS
    assert Multinomial(12, theta, ["Draw", "B", "A"]).theta.tolist() == [0.25, 0.35, 0.4]
    assert CHESS.pmf(counts) == pytest.approx(0.02483712)
    assert CHESS.pmf(pd.DataFrame([counts, counts])) == pytest.approx([0.02483712] * 2)
    assert CHESS.given(kind({"Draw": 3})).theta == pytest.approx([8 / 15, 7 / 15])
    assert condition_on_total(kind({"A": 8, "B": 7, "Draw": 5}), 12) == CHESS
    draws = filter_on_total(kind({"Draw": 3, "B": 4.2, "A": 4.8}), 12, CHESS.labels, rng=1)
    assert (draws.distribution, draws.rates.tolist()) == (CHESS, [4.8, 4.2, 3])
    assert trials_needed(theta, "Draw >= 1", 0.9).n == math.ceil(math.log(0.1, 0.75))


def test_counts_go_by_their_order_where_theta_has_no_labels():
    plain = Multinomial(12, CHESS.theta)
    assert plain.pmf(pd.Series({"won": 7, "lost": 2, "drawn": 3})) == pytest.approx(0.02483712)
    assert plain.pmf({"y3": 3, "y1": 7, "y2": 2}) == pytest.approx(0.02483712)


def test_samples_follow_the_pmf_and_the_seed():
    sample = CHESS.sample(50_000, rng=1)
    assert (sample == [7, 2, 3]).all(axis=1).mean() == pytest.approx(0.02483712, abs=0.002)
    assert (sample == CHESS.sample(50_000, rng=np.random.default_rng(1))).all()


def test_an_impossible_category_is_never_drawn():
    assert not Multinomial(10**15, [0.1, 0.2, 0.7, 0]).sample(1000, rng=1)[:, 3].any()


def test_rounding_in_theta_is_accepted_and_a_tiny_value_is_kept():
    assert Multinomial(1, np.full(10, 0.1, dtype=np.float32)).theta.sum() == pytest.approx(
        1, abs=1e-15
    )
    assert Multinomial(1, [0.5, 0.5, 1e-27]).pmf([0, 0, 1]) == pytest.approx(
        1e-27, rel=1e-12, abs=0
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Multinomial(-1, [1]), "“-1”"),
        (lambda: Multinomial(2.5, [1]), "“2.5”"),
        (lambda: Multinomial(10**15 + 1, [1]), "1,000,000,000,000,000"),
        (lambda: Multinomial(1, [0.5, 0.6]), "1.1"),
        (lambda: Multinomial(1, [np.nan, 1]), "nan"),
        (lambda: Multinomial(1, [0.5, 0.5], ["a", "a"]), "“a”"),
        (lambda: Multinomial(1, [0.5, 0.5], ["a"]), "1 name"),
        (lambda: Multinomial(1, [0.5, 0.5], ["a", " "]), "Category 2"),
        (lambda: CHESS.pmf([1.5, 2, 3]), "1.5"),
        (lambda: CHESS.pmf({"A": 7, "B": 2, "Drow": 3}), "“Draw”.*“Drow”"),
        (lambda: CHESS.pmf({"A": 7, "B": 2, "Draw": [3, 4]}), "whole numbers"),
        (lambda: Multinomial(1, {"a": 0.5, "b": 0.5}, ["a", "c"]), "“c”"),
        (lambda: CHESS.pmf([7, 5]), "3 counts"),
        (lambda: CHESS.sample(5, rng=-1), "seed"),
        (lambda: Multinomial(10**6, CHESS.theta).support(), "limit"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_the_pmf_needs_no_slow_import():
    script = "import sys, multinom_core; multinom_core.Multinomial(1, {'a': 1}).pmf([1]); "
    script += "print({'pandas', 'scipy', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"set()"
