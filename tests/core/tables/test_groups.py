import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_core import InputError
from multinom_core.tables.groups import GroupCounts, read_typed
from multinom_core.tables.questions import QuestionError, Reading

TABLE = {"Men": {"Yes": 10, "No": 1200}, "Women": {"Yes": 5, "No": 8}}


def read(text, *answers):
    return read_typed(text, None, Reading(answers))


@pytest.mark.parametrize(
    "text",
    [
        "\tYes\tNo\nMen\t10\t1,200\nWomen\t5\t8",
        "Yes No\nMen 10 1200\nWomen 5 8",
        "A survey\nSex;Yes;No\nMen;10;1200\nWomen;5;8",
        "answer  Yes    No\nsex              \nMen      10  1200\nWomen     5     8",
        "\tYes\tNo\nMen\t10 (1%)\t1200 (99%)\nWomen\t5 (38%)\t8 (62%)",
        "Sex\tYes\tNo\tYes %\nMen\t10\t1200\t1%\nWomen\t5\t8\t38%",
        "| Sex | Yes | No | Total |\n|---|---|---|---|\n| Men | 10 | 1,200 | 1,210 |\n"
        "| Women | 5 | 8 | 13 |\n| Total | 15 | 1,208 | 1,223 |",
        'exactly {"Men": {"Yes": 10, "No": 1200}, "Women": {"No": 8, "Yes": 5}}',
    ],
)
def test_named_rows_under_a_header_are_groups(text):
    assert read(text).by_name() == TABLE


@pytest.mark.parametrize("mark", "\t,")
def test_an_empty_corner_shows_that_numbers_are_names(mark):
    table = read("|1|2|3\n10|5|6|7\n20|7|9|4\n50|3|3|1".replace("|", mark))
    assert (table.groups, table.labels) == (("10", "20", "50"), ("1", "2", "3"))


def test_several_columns_of_words_name_a_group_together():
    assert read("Sex,Age,Yes,No\nF,young,4,5\nF,old,3,9").groups == ("F young", "F old")


@pytest.mark.parametrize(
    ("text", "answers", "counts"),
    [
        ("3 1\n1 3", ["groups"], [[3, 1], [1, 3]]),
        ("Men 10 20\nWomen 5 8", ["groups"], [[10, 20], [5, 8]]),
        ("3 1 6 0\n1 5 2 2\n0 4 1 5", ["groups"], [[3, 1, 6, 0], [1, 5, 2, 2], [0, 4, 1, 5]]),
        ("Dose,Dead,Alive\n10,5,11\n20,7,8", ["named-groups"], [[5, 11], [7, 8]]),
        ("Face Observed Model\nA 5 6\nB 7 9", ["groups"], [[5, 6], [7, 9]]),
        ("Stars 1 2\nMen 5 6\nWomen 8 1", ["groups", "header"], [[5, 6], [8, 1]]),
        ("Kids 0 1+\nMen 5 6\nWomen 8 1", ["groups", "header"], [[5, 6], [8, 1]]),
        ("7 1\n4 3\n11 4", ["groups", "total"], [[7, 1], [4, 3]]),
        ("Sex,Yes,No\nMen,40,60\nWomen,55,45", ["counts"], [[40, 60], [55, 45]]),
    ],
)
def test_what_could_be_meant_in_two_ways_is_asked(text, answers, counts):
    with pytest.raises(QuestionError) as asked:
        read(text, *answers[:-1])
    assert answers[-1] in asked.value.question.options
    assert read(text, *answers).counts.tolist() == counts


@pytest.mark.parametrize(
    "text",
    [
        "Kind,Seen,Expected\nA,5,6\nB,7,6",
        "Kind,A,B\nObserved,5,7\nExpected,6,6",
        "K,O,E\nA,5,6\nB,7,6",
    ],
)
def test_expected_counts_stay_a_hypothesis(text):
    problem = read(text)
    assert (problem.tally.counts.tolist(), problem.theta.tolist()) == ([5, 7], [0.5, 0.5])


def test_a_chosen_column_is_one_set_of_counts():
    text = "Sex,Yes,No\nMen,10,20\nWomen,5,8"
    assert read(text, "column3", "expected0").tally.counts.tolist() == [20, 8]
    with pytest.raises(QuestionError, match="Which column holds the hypothesis"):
        read(text, "column3")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("a,4,6O,9\nb,5,4,1", "“a: No” must be a whole number"),
        ("a,4,,9\nb,5,4,1", "“a: No” is empty"),
        ("a,4,6,9\na,5,4,1", "Two rows are named “a”"),
        ("a,4,6,9\nb,5,4,1\nTotal,9,10,11", "“Total” is 30, but"),
        ("a,0,0,0\nb,0,0,0", "Every count is 0"),
    ],
)
def test_a_fault_in_the_table_is_named(rows, words):
    with pytest.raises(InputError, match=words):
        read(f"Sex,Yes,No,Unsure\n{rows}")


awkward = st.sampled_from(["1", "2", "Total", "Expected", "Count", "a, b", '"', "n", "5%", "Men"])
names = st.lists(awkward, min_size=3, max_size=3, unique=True)


@given(st.lists(st.sampled_from([1, 2, 49, 50, 469]), min_size=9, max_size=9), names, names)
def test_a_table_reads_back_from_its_text(counts, groups, labels):
    table = GroupCounts(np.reshape(counts, (3, 3)), tuple(groups), tuple(labels))
    assert read(table.text()).by_name() == table.by_name()
