import pytest

from multinom_ui.counts.examples import EXAMPLES
from tests.helpers import shown


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_has_its_story_until_it_is_changed(open_page, name):
    app = (
        open_page("Test_counts", fitted="1", read="total").menu_button("example").click(name).run()
    )
    assert EXAMPLES[name].story in shown(app)
    assert not {"fitted", "read"} & {*app.query_params}
    assert EXAMPLES[name].story not in shown(
        open_page("Test_counts", **app.query_params | {"counts": "1,2,4"})
    )


def test_the_menu_changes_the_hypothesis_and_keeps_typed_ratios_to_come_back_to(open_page):
    app = open_page("Test_counts", counts="9,3", ratios="3:1")
    assert "consistent with equal shares" in shown(
        app.selectbox("against").set_value("equal").run()
    )
    assert "θ = (0.75, 0.25)" in shown(app.selectbox("against").set_value("typed").run())


def test_choosing_the_second_category_as_the_first_swaps_them(open_page):
    app = open_page("Test_counts", tab="Lead").selectbox("first").set_value(4).run()
    assert "“Five” trails “Six”" in shown(app)


def test_groups_have_no_hypothesis_to_choose(open_page):
    app = open_page("Test_counts", **EXAMPLES["Three groups of drivers"].parameters)
    assert [each.key for each in app.selectbox] == ["stat", "alpha"]
    assert len(app.tabs) == 5
