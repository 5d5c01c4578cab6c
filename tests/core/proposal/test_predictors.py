import numpy as np
import pandas as pd
import pytest

from multinom_core import LogitModel, propose_model, read_table
from tests.helpers import DATA


@pytest.mark.parametrize(
    ("file", "response", "weights"),
    [
        ("cars.csv", ("no or little", "important", "very important"), None),
        ("pneumoconiosis.csv", ("normal", "mild", "severe"), None),
        ("alligators.csv", ("food",), "count"),
        ("housing.csv", ("Sat",), "Freq"),
        ("anes96.csv", ("PID",), None),
        ("penguins.csv", ("species",), None),
        ("iris.csv", ("Species",), None),
    ],
)
def test_real_files_get_their_layout_and_a_plain_fit(file, response, weights):
    frame = read_table(DATA / file).frame
    model = propose_model(frame)
    assert (model.response, model.weights) == (response, weights)
    assert model.predictors
    assert model.fit(frame).method == "ml"


def test_counts_are_recognised_by_the_tables_shape(commuters):
    frame = commuters.rename(columns={"count": "class"}).assign(checked="yes")
    assert propose_model(frame) == LogitModel(("mode",), ("distance",), "class")


@pytest.mark.parametrize("order", [["year", "bus", "car"], ["bus", "car", "km"]])
def test_count_columns_are_found_on_either_side(order):
    frame = pd.DataFrame({"year": [2020, 2021], "km": [0.5, 1.5], "bus": [10, 4], "car": [5, 8]})
    assert propose_model(frame[order]).response == ("bus", "car")


def test_identifiers_dates_and_free_text_are_not_proposed():
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "id": range(60),
            "day": [f"2024-01-0{1 + i % 3}" for i in range(60)],
            "comment": [f"remark {i}" for i in range(60)],
            "age": random.integers(18, 80, 60),
            "vote": random.integers(1, 4, 60),
        }
    )
    assert propose_model(frame) == LogitModel(("vote",), ("age",))


@pytest.mark.parametrize(
    ("text", "response", "predictors", "weights"),
    [
        ("sex,Yes,No/m,1,2/f,3,1", "Yes No", "sex", None),
        ("sex,yes,no/m,10,5/f,10,8", "yes no", "sex", None),
        ("smoker,cases,controls/yes,30,20/no,10,40", "cases controls", "smoker", None),
        ("dose,dead,alive/1,2,18/2,6,14/4,11,9/8,17,3", "dead alive", "dose", None),
        ("level,a,b/1,2,18/2,6,14/4,11,9/8,17,3", "a b", "level", None),
        ("town,year,a,b/X,2020,5,9/Y,2021,7,3/Z,2019,4,4", "a b", "town", None),
        ("sex,wave,a,b/m,1,5,9/m,2,7,3/f,1,4,4/f,2,6,8", "a b", "sex wave", None),
        ("date,a,b/2024-01-01,5,9/2024-01-02,7,3", "a b", "", None),
        ("red,pink,white/28,42,80", "red pink white", "", None),
        ("colour,plants/red,28/pink,42/white,80", "colour", "", "plants"),
        ("people,sex,vote/5,m,a/9,m,b/7,f,a/3,f,b", "vote", "sex", "people"),
        ("sex,vote,n,percent/m,a,5,35.7/m,b,9,64.3/f,a,7,70/f,b,3,30", "vote", "sex", "n"),
        ("sex,vote,n/1,1,5/1,2,9/2,1,7/2,2,3", "vote", "sex", "n"),
        ("name,age,pet/A,30,cat/B,41,dog/C,52,cat/D,35,dog/E,28,dog", "pet", "age", None),
        (
            "size,age,pet/1.5,30,cat/2.5,41,dog/3.5,52,cat/4.5,35,dog/0.5,48,dog",
            "pet",
            "size age",
            None,
        ),
    ],
)
def test_small_tables_get_their_layout(text, response, predictors, weights):
    model = propose_model(read_table(text.replace("/", "\n").encode()).frame)
    assert model == LogitModel(tuple(response.split()), tuple(predictors.split()), weights)


def test_a_long_table_of_groups_is_recognised():
    random = np.random.default_rng(2)
    counts = pd.DataFrame(random.poisson(200, (900, 3)), columns=["left", "right", "other"])
    frame = counts.assign(county=[f"c{i}" for i in range(900)], income=random.normal(size=900))
    assert propose_model(frame) == LogitModel(("left", "right", "other"), ("income",))
