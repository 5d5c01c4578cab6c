import pandas as pd
import pytest

from multinom_core import InputError
from multinom_core.labelled import split_labels


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_keys_are_labels_and_are_matched_by_name(kind):
    assert split_labels(kind({"B": 2, " A": 7}), "y") == ([2, 7], ("B", "A"))
    assert split_labels(kind({2: 5, 1: 9}), "y", ["1", "2"]) == ([9, 5], ("1", "2"))


def test_the_row_numbers_of_pandas_are_labels_only_where_they_match():
    plain = pd.Series([7, 2])
    assert split_labels(plain, "y") == ([7, 2], None)
    assert split_labels(plain, "y", ["A", "B"]) == ([7, 2], ("A", "B"))
    assert split_labels(plain, "y", [1, 0]) == ([2, 7], ("1", "0"))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"A": 1}, "nothing is given for “B”"),
        ({"A": 1, "B": 2, "C": 3}, "no category is called “C”"),
        (pd.Series([1, 2, 3], ["A", "B", "A"]), "repeated"),
        (pd.Series([1, 2, 2]).value_counts(), "no category is called “1” and “2”"),
    ],
)
def test_a_mismatch_is_named(values, cause):
    with pytest.raises(InputError, match=cause):
        split_labels(values, "y", ["A", "B"])
