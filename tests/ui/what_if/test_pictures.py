import numpy as np
import pytest
from scipy import stats

from multinom_core.events.grammar import parse_question
from multinom_ui.what_if.curves import against_n, against_theta
from multinom_ui.what_if.profile import membership, profile
from tests.helpers import CHESS, from_weights


def test_the_curves_of_one_count_are_binomial_tails():
    question = parse_question("A >= 5", CHESS)
    by_n, by_theta = (
        against_n(CHESS, question, 21, seed=1),
        against_theta(CHESS, question, 0, seed=1),
    )
    assert {1, 12, 21} <= {*by_n.x}
    assert by_n.values == pytest.approx(stats.binom.sf(4, by_n.x, 0.4))
    assert by_theta.x[[0, -1]].tolist() == [0, 1]
    assert by_theta.values == pytest.approx(stats.binom.sf(4, 12, by_theta.x))


def test_a_curve_leaves_out_the_n_at_which_the_condition_is_impossible():
    assert against_n(CHESS, parse_question("A > B given Draw = 5", CHESS), 0, seed=1).x[0] == 5


def test_the_shaded_outcomes_add_up_to_the_answer():
    outcomes = CHESS.support()
    met, inside = membership(CHESS, parse_question("A = 7 | Draw = 3", CHESS), outcomes)
    pmf = CHESS.pmf(outcomes)
    assert pmf[inside].sum() / pmf[met].sum() == pytest.approx(0.09622926269044353)


def test_the_profile_of_two_dice_is_the_known_triangle():
    dice = from_weights(2, [1] * 6)
    bars = profile(dice, parse_question("(y1+2*y2+3*y3+4*y4+5*y5+6*y6)/2 >= 5", dice), seed=1)
    assert bars.first.tolist() == (np.arange(2, 13) / 2).tolist()
    assert 36 * bars.pmf == pytest.approx([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
    assert 36 * bars.in_event == pytest.approx([0] * 8 + [3, 2, 1], abs=1e-9)


def test_a_hard_profile_is_simulated():
    model = from_weights(10_000, [1] * 4)
    bars = profile(model, parse_question("y1 > y2 > y3 > y4", model), seed=1)
    assert not bars.is_exact
    assert bars.in_event.sum() == pytest.approx(1 / 24, abs=0.005)
