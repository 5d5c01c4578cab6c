from urllib.parse import parse_qsl

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_core import Multinomial
from multinom_ui.state.links import fitting, from_query, to_query
from multinom_ui.state.model import Model
from tests.helpers import CHESS

# Users keep links. Add to this list, but never change what is in it.
KEPT_LINKS = {
    "": Model(CHESS, "(7, 2, 3)", 999),
    "n=12&theta=0.4,0.35,0.25&labels=A,B,Draw&event=(7,2,3)&seed=5": Model(CHESS, "(7, 2, 3)", 5),
    "n=20": Model(Multinomial(20, CHESS.theta, CHESS.labels), "", 999),
    "n=16&theta=9:3:3:1": Model(Multinomial(16, [9 / 16, 3 / 16, 3 / 16, 1 / 16]), "", 999),
    "event=A%2B0.5*Draw>=7+given+B<3": Model(CHESS, "A+0.5*Draw>=7 given B<3", 999),
    "theta=1%2F3%2C2%2F3&labels=%22a%2Cb%22%2Cc+d": Model(
        Multinomial(12, [1 / 3, 2 / 3], ["a,b", "c d"]), "", 999
    ),
}


@pytest.mark.parametrize("link", KEPT_LINKS)
def test_a_kept_link_opens_the_same_model(link):
    assert from_query(dict(parse_qsl(link))) == (KEPT_LINKS[link], [])


@given(
    st.lists(st.text(min_size=1).map(str.strip).filter(bool), min_size=1, max_size=5, unique=True),
    st.integers(0, 10**15),
    st.integers(0, 2**64 - 1),
)
def test_any_model_survives_its_link(labels, n, seed):
    theta = np.random.default_rng(seed).dirichlet(np.ones(len(labels)))
    model = Model(Multinomial(n, theta, labels), "", seed)
    assert from_query(to_query(model)) == (model, [])


@pytest.mark.parametrize(
    ("name", "value"),
    [("n", "lots"), ("theta", "0.5,0.6"), ("labels", "A,B"), ("event", "(1,1,1)"), ("seed", "-1")],
)
def test_a_bad_parameter_is_named_and_the_others_hold(name, value):
    good = {"n": "12", "theta": "2:1:1", "labels": "X,Y,Z", "event": "(6,3,3)", "seed": "7"}
    model, problems = from_query(good | {name: value})
    assert len(problems) == 1
    assert f"{name} = “{value}”" in problems[0]
    kept = to_query(Model(Multinomial(12, [0.5, 0.25, 0.25], "XYZ"), "(6, 3, 3)", 7))
    del kept[name]
    assert kept.items() <= to_query(model).items()


def test_a_model_too_large_for_an_address_has_none():
    assert fitting(to_query(Model(Multinomial(1, np.full(10_000, 1e-4)), ""))) == {}
