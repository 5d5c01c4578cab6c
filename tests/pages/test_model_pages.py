import numpy as np
import pytest

from multinom_ui.state.presets import PRESETS
from tests.helpers import has_a_chart

MODEL_PAGES = ["Trials", "Distribution", "What_if", "Simulation", "Poisson"]


def type_in(app, key, text):
    return app.text_input(key).input(text).run()


def test_home_leads_to_every_page_with_the_model(open_page):
    links = [link.proto for link in open_page(n="20").get("page_link")]
    assert {link.page for link in links} >= {*MODEL_PAGES, "Regression"}
    assert all("n=20" in link.query_string for link in links)


def test_distribution_opens_on_the_chess_match(open_page):
    app = open_page("Distribution")
    assert (app.metric[0].label, app.metric[0].value) == ("P(7, 2, 3)", "0.02483712")
    assert r"\dfrac{12!}{7!\,2!\,3!} \cdot 0.4^{7} \cdot 0.35^{2}" in app.markdown[0].value
    assert "{7920}" in app.markdown[0].value


def test_typed_values_change_the_answer_and_the_address(open_page):
    app = open_page("Distribution")
    for key, text in (("n", "6"), ("theta", "2/3, 1/3, 0"), ("outcome", "3 3 0")):
        type_in(app, key, text)
    assert float(app.metric[0].value) == pytest.approx(0.219479, abs=1e-6)
    assert app.query_params["theta"] == "2/3,1/3,0"
    assert app.query_params["event"] == "(3,3,0)"


def test_bad_theta_is_explained_kept_and_scaled_in_one_click(open_page):
    app = type_in(open_page("Distribution", n="20", seed="5"), "theta", "0.5, 0.5, 0.25")
    assert "adds up to 1.25" in app.error[0].value
    assert [app.text_input(key).value for key in ("n", "theta")] == ["20", "0.5, 0.5, 0.25"]
    next(button for button in app.button if "Scale" in button.label).click().run()
    assert not app.error
    assert app.query_params.items() >= {"n": "20", "theta": "0.4,0.4,0.2", "seed": "5"}.items()


def test_an_outcome_with_another_total_waits_for_n(open_page):
    app = type_in(open_page("Distribution"), "outcome", "(7, 2, 2)")
    assert "add up to 11, not 12" in app.error[0].value
    type_in(app, "n", "11")
    assert not app.error
    assert app.metric[0].label == "P(7, 2, 2)"


def test_a_bad_link_is_named_and_the_rest_of_it_is_used(open_page):
    app = open_page("Distribution", n="lots", theta="1:1")
    assert "n = “lots”" in app.warning[0].value
    assert app.text_input("theta").value == "0.5, 0.5"


def test_simulation_shows_numpys_draws_for_the_seed(open_page):
    app = open_page("Simulation", seed="7")
    sample = np.random.default_rng(7).multinomial(12, [0.4, 0.35, 0.25], 10_000)
    assert float(app.metric[1].value) == (sample == [7, 2, 3]).all(axis=1).mean()


@pytest.mark.parametrize("page", MODEL_PAGES)
def test_every_preset_works(open_page, page):
    app = open_page(page)
    for name, preset in PRESETS.items():
        app.menu_button("preset").click(name).run()
        assert not app.error
        assert not app.exception
        assert app.query_params["n"] == str(preset.distribution.n)


@pytest.mark.parametrize("page", MODEL_PAGES)
@pytest.mark.parametrize("n", ["0", "1", "41", "1000", "1e15"])
@pytest.mark.parametrize("theta", ["1", "0,1", "1,0,0", "0.5,0.5,1e-27", "1:" * 400], ids=len)
def test_extreme_models_give_a_chart_or_a_limit(open_page, page, n, theta):
    app = open_page(page, n=n, theta=theta)
    assert not app.warning
    has_chart = has_a_chart(app)
    assert has_chart or "up to" in app.error[0].value
