import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_core import Multinomial
from multinom_ui.state.model import Model
from multinom_ui.state.model_query import from_query, to_query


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
