"""The page's parameters, and the table that a link can hold."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_core import LogitModel
from multinom_ui.regression.analysis import Analysis
from multinom_ui.regression.dataset import Dataset
from multinom_ui.regression.page import PAGE
from multinom_ui.regression.sharing import has_room, with_its_table
from tests.editing import Visitor
from tests.ui.regression.helpers import estimate

NAMES = st.one_of(
    st.sampled_from(["none", "01", "1.10", "NA", "nan", "Total"]),
    st.text('ab,:" &=%\n甲', min_size=1, max_size=6).map(str.strip).filter(bool),
)


def own(frame, model):
    public = PAGE.read("data=Your data")[0]
    return public.on(Dataset("mine.csv", frame, model, ""), Analysis, {})


@pytest.mark.parametrize(
    "parameter",
    [
        "data=Cats",
        "predictors=age,colour",
        "reference=x",
        "baselines=age:9",
        "at=sex:1",
        "method=x",
        "transforms=age:log",
        "transforms=age:cube",
        "only=sex:other",
        "only=:important",
        "merge=important:12:21",
        "order=age:young",
        "by=age",
        "kept=predictors=colour",
        "kept=data=Irises",
        "table=a,a\n1,2",
        "table=a,b\n1,2,3",
        "table=a,b",
    ],
)
def test_a_bad_parameter_is_named_and_passed_over(parameter):
    name, _, text = parameter.partition("=")
    visitor = Visitor("Regression", **{name: text})
    assert [f"link's {name} =" in problem for problem in visitor.problems] == [True]
    assert estimate(visitor, "very important", "sex[men]") == "-0.8130"


def test_a_choice_goes_with_its_column_or_level_and_the_others_stay():
    visitor = Visitor(
        "Regression",
        data="Housing",
        baselines="Infl:High,Type:Atrium,Cont:High",
        interactions="Infl:Type,Type:Cont",
        merge="Infl:Low:Medium",
        by="Cont",
    )
    visitor.set(predictors=("Type", "Cont")).set(only=(("Type", ("Tower", "Terrace")),))
    assert visitor.query == {
        "data": "Housing",
        "predictors": "Type,Cont",
        "only": "Type:Tower:Terrace",
        "interactions": "Type:Cont",
        "baselines": "Cont:High",
        "by": "Cont",
    }


def test_a_filter_outlasts_the_loss_of_one_of_its_values(commuters):
    choices = {"only": "mode:bus:car:tram"}
    table = Dataset("mine.csv", commuters, LogitModel(("mode",), (), "count"), "")
    link = PAGE.read("data=Your data")[0].on(table, Analysis, choices)
    assert link.analysis.fit.observations == 10 + 5 + 4 + 8


def test_the_address_and_the_route_know_nothing_of_the_users_table(commuters):
    link = own(commuters, LogitModel(("mode",), ("distance",), "count"))
    link = link.changed(reference="walk", at=(("distance", 1.0),), tab="Predict").keeping()
    assert PAGE.address(link) == "tab=Predict&data=Your+data"
    reply = Visitor("Regression", data="Your data").ask(control="present")
    assert (reply["picture"], reply["about"]["hasFigure"]) == (None, False)


@given(
    st.lists(NAMES, min_size=4, max_size=4, unique=True),
    st.lists(NAMES, min_size=4, max_size=4, unique=True),
)
def test_a_shared_table_gives_its_owners_fit_whatever_the_names(columns, labels):
    group, dose, response, count = columns
    cells = pd.MultiIndex.from_product([labels, [0.1, 1 / 3], labels[:3]]).to_frame(index=False)
    frame = pd.DataFrame(
        {
            group: pd.Categorical(cells[0], labels),
            dose: cells[1],
            response: pd.Categorical(cells[2], labels[2::-1]),
            count: 1 + cells.index * 7 % 11,
        }
    )
    mine = own(frame, LogitModel((response,), (group, dose), count)).changed(
        merge=((group, tuple(labels[:2])),),
        baselines=((group, labels[3]),),
        interactions=((group, dose),),
        reference=labels[1],
    )
    theirs, problems = PAGE.read(PAGE.address(with_its_table(mine.keeping())))
    assert (problems, theirs.own) == ([], None)
    pd.testing.assert_frame_equal(theirs.analysis.fit.coefficients, mine.analysis.fit.coefficients)
    assert theirs.as_kept(theirs.kept)[0].model.merges == mine.merge


def test_a_table_that_a_link_has_no_room_for_stays_out_of_it():
    frame = pd.DataFrame({"x": range(5_000), "y": ["a", "b"] * 2_500})
    large, small = (own(rows, LogitModel(("y",), ("x",))) for rows in (frame, frame.head(1_500)))
    assert (has_room(large), has_room(small)) == (False, True)
    assert "table" not in PAGE.address(with_its_table(large))


def test_a_links_table_is_taken_literally():
    text = 'year,"yes, often",Total\n2019,10,5\n2020,4,8'
    query = {"table": text, "response": '"yes, often",Total', "predictors": "year"}
    assert estimate(Visitor("Regression", **query), "Total", "year") == "1.3863"  # log 4
    assert estimate(Visitor("Regression", **query, labelled="year"), "Total", "year[2020]")
