import pytest

from multinom_ui.counts.examples import EXAMPLES, STORIES

TABS = ["Table", "Null distribution", "Three statistics", "Likelihood", "Lead", "Power"]


def shown(app):
    return " ".join(each.value for each in [*app.markdown, *app.caption, *app.error])


@pytest.mark.parametrize(
    ("query", "label", "p_value"),
    [
        ({}, "exact", "0.0203"),
        (EXAMPLES["Mendel's peas"], "exact", "0.927"),
        (EXAMPLES["Hardy–Weinberg"], "exact", "0.383"),
        ({"counts": "30,3,1", "against": "hardy-weinberg"}, "exact", "0.146"),
        ({"counts": "0,7,3", "ratios": "2:5:3", "stat": "likelihood_ratio"}, "exact", "0.14"),
        ({"counts": "0,7,3", "against": "current", "theta": "2:5:3"}, "exact", "0.259"),
        ({"counts": "12,9,4,5,2,3,1,0,4", "against": "benford"}, "exact", "0.543"),
        ({"counts": "5000,0"}, "exact", "< 10⁻³⁰⁰"),
    ],
)
def test_a_link_opens_its_test(open_page, query, label, p_value):
    app = open_page("Test_counts", **query)
    assert (app.metric[0].label, app.metric[0].value) == (f"p-value, {label}", p_value)
    assert not app.warning


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_fills_every_tab(open_page, name, tab):
    app = open_page("Test_counts", **{**EXAMPLES[name], "tab": tab})
    assert app.metric
    assert not [*app.error, *app.warning]


@pytest.mark.parametrize("tab", ["Observed and expected", *TABS])
@pytest.mark.parametrize(
    ("counts", "ratios", "p_value"),
    [("3,3,1", "2:1:0", "0"), ("4,0,0", "1:0:0", "1"), ("3e14,3e14,3e14", "1:1:1", "1")],
)
def test_edge_cases_have_an_answer_in_every_tab(open_page, counts, ratios, p_value, tab):
    app = open_page("Test_counts", counts=counts, ratios=ratios, tab=tab)
    if tab in ("Null distribution", "Likelihood", "Lead", "Power"):
        assert app.metric or app.error
    else:
        assert app.metric[0].value == p_value
    assert "nan" not in shown(app)


def test_a_count_with_no_chance_is_named(open_page):
    app = open_page("Test_counts", counts="A: 3, B: 3, Edge: 1", ratios="2:1:0")
    assert "rule out this θ, which gives “Edge” no chance" in shown(app)


PEAS = "Kind\tObserved\tExpected\nRY\t315\t312.75\nRG\t108\t104.25\nWY\t101\t104.25\nWG\t32\t34.75"


def paste(app, text):
    return app.text_area("counts").set_value(text).run()


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("28\t42\t80", "28, 42, 80"),
        ("Patient\tDiagnosis\nAnn\tflu\nBo\tcold", ""),
        ("Ann's answers\nyes\nno\nyes", ""),
        ("flu\ncold\nflu\ncold\nflu", "cold: 2, flu: 3"),
        ("Ward\tNurse\tCases\nA\tAnn\t5\nB\tBo\t7", "A: 5, B: 7"),
    ],
)
def test_only_what_was_understood_goes_in_the_address(open_page, text, understood):
    app = paste(open_page("Test_counts"), text)
    assert app.query_params == {"counts": understood}
    assert app.text_area("counts").value == text
    next(button for button in app.button if button.label == "Reset page").click().run()
    assert (app.query_params, app.metric[0].value) == ({}, "0.0203")


@pytest.mark.parametrize("start", [{}, EXAMPLES["Hardy–Weinberg"], EXAMPLES["A poll"]])
def test_a_pasted_hypothesis_is_tested_linked_and_gone_with_its_table(open_page, start):
    app = paste(open_page("Test_counts", **start | {"tab": "Table"}), PEAS)
    assert app.metric[0].value == "0.927"
    assert open_page("Test_counts", **app.query_params).metric[0].value == "0.927"
    assert paste(app, "9, 1").metric[0].value == "0.0215"  # 22/1024


def test_a_linked_table_gives_way_to_a_chosen_hypothesis(open_page):
    app = open_page("Test_counts", counts=PEAS)
    assert (app.metric[0].value, app.selectbox("against").value) == ("0.927", "typed")
    app.selectbox("against").set_value("equal").run()
    assert "against equal shares" in shown(paste(app, PEAS.replace("315", "316")))


def test_an_answer_about_the_heterozygote_is_linked_but_does_not_outlive_its_text(open_page):
    app = open_page("Test_counts", counts="Red: 50, White: 10, Pink: 40", against="hardy-weinberg")
    assert app.button_group("open-question").set_value("heterozygote3").run().metric
    assert open_page("Test_counts", **app.query_params).metric[0].value == "0.637"
    assert paste(app, "AA: 50, Aa: 40, aa: 10").metric[0].value == "0.637"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (
            {"counts": "H:9,T:2"},
            "0.0654 **“H” leads “T” by 63.64 points. At the 5% level, either",
        ),  # 134/2048
        (
            {"counts": "H:10,T:2"},
            "0.0386 **“H” leads “T” by 66.67 points. At the 5% level, a tie",
        ),  # 158/4096
        ({}, "“Six” leads “Five” by 16.67 points"),
        ({"first": "1", "second": "2"}, "“One” trails “Two” by 5 points"),
        ({"first": "2", "second": "4"}, "“Two” is level with “Four”"),
        ({"second": "6"}, "“Five” trails “Six”"),
    ],
)
def test_the_lead_is_judged_by_the_exact_test(open_page, query, words):
    app = open_page("Test_counts", tab="Lead", **query)
    assert words in f"{app.metric[0].value} {app.get_by_key('verdict').markdown[0].value}".replace(
        "\\", ""
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_open_example_is_named_with_its_story_until_it_is_changed(open_page, name):
    app = open_page("Test_counts").menu_button("example").click(name).run()
    assert app.menu_button("example").label == f"Example: {name}"
    assert STORIES[name] in shown(app)
    assert paste(app, "1, 2, 4").menu_button("example").label == "Examples"


def test_one_click_settles_digits_as_observations(open_page):
    app = open_page("Test_counts", counts="1 2 2 1 3 3 1 1")
    assert not app.metric
    app.button_group("open-question").set_value("observations").run()
    assert "Counted 8 observations: y = (4, 2, 2)" in shown(app)
    app.button_group("answer-0").set_value("counts").run()
    assert "n = 14" in shown(app)


def test_an_answer_does_not_outlive_its_text(open_page):
    app = open_page("Test_counts", counts="1 2 2 6 1 4 2 3 5", read="observations")
    paste(app, "5, 8, 9, 8, 7, 3")
    assert any("n = 40" in caption.value for caption in app.caption)


def test_a_leftover_hypothesis_is_dropped_with_one_click(open_page):
    app = open_page("Test_counts", counts="1,4,0", ratios="9:3:3:1")
    next(button for button in app.button if "equal shares" in button.label).click().run()
    assert app.metric[0].value == "0.136"


@pytest.mark.parametrize("name", ["against", "stat", "alpha", "fitted"])
def test_a_bad_parameter_is_named(open_page, name):
    app = open_page("Test_counts", **{name: "nonsense"})
    assert f"{name} = “nonsense”" in app.warning[0].value
    assert app.metric[0].value == "0.0203"
