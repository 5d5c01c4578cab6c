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
