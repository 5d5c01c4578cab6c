import numpy as np
import pytest

from multinom_core import InputError, Multinomial
from multinom_ui.state.model import Model


def test_the_outcome_keeps_its_proportions_when_n_changes():
    assert Model().with_n(24).event == "(14, 4, 6)"


def test_without_a_typed_outcome_the_model_follows_the_mode():
    assert Model().with_event("").outcome.tolist() == [5, 4, 3]


def test_adding_and_removing_a_category_gives_the_model_back():
    larger = Model().with_category_added()
    assert (larger.distribution.labels[-1], larger.event) == ("y4", "(7, 2, 3, 0)")
    assert larger.without_category(3) == Model()


def test_a_new_category_never_takes_a_name_in_use():
    assert Model().with_label(0, "y4").with_category_added().distribution.labels[-1] == "y5"


def test_a_longer_theta_keeps_the_users_names_but_not_a_presets():
    four = np.full(4, 0.25)
    assert Model().with_theta(four).distribution.labels == ("y1", "y2", "y3", "y4")
    assert Model().with_label(0, "Me").with_theta(four).distribution.labels == (
        "Me",
        "B",
        "Draw",
        "y4",
    )


def test_the_last_category_stays():
    with pytest.raises(InputError, match="last category"):
        Model(Multinomial(3, [1]), "").without_category(0)


def test_an_event_follows_a_new_name_and_outlasts_other_changes():
    model = Model().with_event("A > B given draw <= 3").with_label(0, "team A").with_n(30)
    assert model.with_category_added().event == '"team A" > B given Draw <= 3'
    with pytest.raises(InputError, match="“B” is not a category"):
        _ = model.without_category(1).question
