import pytest

from multinom_ui.poisson.page import PAGE
from multinom_ui.state.page import parsed
from tests.editing import Visitor


def readings(visitor):
    finished = PAGE.picture(visitor.link.changed(statistics=True))
    return {name: rest for name, *rest in finished.chart.at_rest["readings"]}


def test_the_statistics_are_those_of_the_chess_match():
    visitor = Visitor("Poisson")
    assert [visitor.controls[name].text for name in ("rates", "n")] == ["4.8, 4.2, 3", "12"]
    live = readings(visitor)
    assert live["Share kept"][1] == "P(total = 12) = 0.114"
    assert live["corr(A, B), kept samples"][1] == "multinomial: −0.599"
    for name, expected in ("corr(A, B), all samples", 0), ("corr(A, B), kept samples", -0.599):
        assert float(live[name][0].replace("−", "-")) == pytest.approx(expected, abs=0.04)


def test_the_shared_model_gives_the_rates_and_the_labels():
    visitor = Visitor("Poisson", n="10", theta="1/3,2/3", labels="Yes,No")
    assert visitor.controls["rates"].text == "10/3, 20/3"
    assert "corr(Yes, No), all samples" in readings(visitor)


def test_a_link_restores_typed_rates_and_their_draws():
    visitor = Visitor("Poisson", statistics="1")
    typed = visitor.ask(control="rates", value="1/6 0.123456789012 5 2")["picture"]
    assert visitor.query["rates"] == "1/6,0.123456789012,5,2"
    assert typed["chart"]["atRest"]["readings"][0][1:] == readings(visitor)["Share kept"]


def test_doubling_changes_the_share_kept_and_not_theta():
    visitor = Visitor("Poisson").use("double")
    assert visitor.query["rates"] == "9.6,8.4,6"
    assert readings(visitor)["Share kept"][1] == "P(total = 12) = 0.00288"
    assert "(0.4, 0.35, 0.25)" in visitor.words
    assert "rates" not in visitor.use("follow").query


def test_an_unlikely_total_is_explained_and_mended_in_one_click():
    visitor = Visitor("Poisson").use("n", "30")
    assert "30 is too unlikely" in visitor.words
    assert readings(visitor)["Share kept"][1] == "P(total = 30) = 5.5 × 10⁻⁶"
    assert "unlikely" not in visitor.use("fit").words
    assert visitor.query.items() >= {"n": "30", "rates": "12,10.5,7.5"}.items()


def test_bad_rates_are_named_and_the_last_good_ones_stay():
    visitor = Visitor("Poisson", rates="5,7").use("rates", "5, seven")
    assert "“seven”" in visitor.refusal["message"]
    assert visitor.query["rates"] == "5,7"
    (problem,) = Visitor("Poisson", rates="5,-7").problems
    assert "rates" in problem


@pytest.mark.parametrize(
    ("rates", "brought", "stay"),
    [
        ("2,5,1", "n=5&theta=1:1:1&labels=A,B,Draw", True),
        ("9.6,8.4,6", "n=5", True),
        ("9.6,8.4,6", "theta=1:1:1&labels=A,B,Draw", False),
        ("2,5,1", "theta=1:1:1:1:1:1", False),
    ],
)
def test_rates_stay_unless_their_categories_or_the_theta_that_they_scale_has_gone(
    rates, brought, stay
):
    assert ("rates" in parsed(PAGE.address(PAGE.arrived(f"rates={rates}", brought)))) == stay


def test_sums_add_the_chosen_pair_and_hide_the_proof(open_page):
    app = open_page("Poisson", tab="Sums").selectbox("pair").select((0, 2)).run()
    visitor = Visitor("Poisson", **app.query_params)
    assert "Poisson(7.8)" in visitor.picture.chart.summary
    assert "<details><summary>Show the proof" in visitor.picture.notes
    assert not visitor.use("rates", "1, 2").problems


def test_the_algebra_has_the_current_numbers_and_leads_to_regression():
    visitor = Visitor("Poisson", tab="The algebra")
    assert "0.002840570.1143679" in visitor.words  # a fraction
    assert visitor.words.count("0.02483712") >= 2
    assert 'href="./Regression?tab=Poisson"' in visitor.picture.notes
    assert visitor.use("y", "0 0 12").words.count("5.960464") >= 3  # 4⁻¹²
    assert "add up to 11" in visitor.use("y", "7 2 2").refusal["message"]


@pytest.mark.parametrize("step", PAGE.views)
@pytest.mark.parametrize(
    ("n", "rates"),
    [
        ("0", "1,2"),
        ("1", "0,1,0"),
        ("1000", "100 " * 10),
        ("5", "1e-320,1e-3,9e3"),
        ("9", "1 " * 8),
    ],
)
def test_extreme_rates_work_in_every_step(step, n, rates):
    visitor = Visitor("Poisson", tab=step, n=n, rates=rates)
    assert 'role="alert"' not in visitor.ask()["picture"]["notes"]
    assert "nan" not in visitor.words


@pytest.mark.parametrize("step", PAGE.views)
@pytest.mark.parametrize(("rates", "limit"), [("3", "2 up to 50"), ("1e300,1", "1,000,000")])
def test_rates_past_a_limit_are_told_it(step, rates, limit):
    visitor = Visitor("Poisson", tab=step, rates=rates)
    assert limit in visitor.words
    assert visitor.ask()["about"]["controls"]
