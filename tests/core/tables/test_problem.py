import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_core import InputError, goodness_of_fit
from multinom_core.tables.counts import Tally, read_counts
from multinom_core.tables.problem import Hypothesis, HypothesisError, read_problem
from multinom_core.tables.questions import QuestionError, Reading


def read(text, *answers):
    tally = read_counts(text, Reading(answers))
    counts = tally.counts.tolist()
    return dict(zip(tally.labels, counts, strict=True)) if tally.labels else counts


@pytest.mark.parametrize(
    "text",
    [
        *("1469,138,5", "1469 138 5", "1469, 138, 5,", "1469;138;5", "1469:138:5", "1469|138|5"),
        *("1469\t138\t5\r\n", "1469\r\n138\r\n\r\n5\r\n", "\ufeff1469,\n138,\n5", "1469, 138\n5"),
        *("1,469, 138, 5", "1,469 138 5", "1,469\n138\n5", "1,469\t138\t5", '"1,469",138,5'),
        *("1 469\n138\n5", "1\u202f469 138 5", "1'469, 138, 5", "1 469; 138; 5", "1 469, 138, 5"),
        *("(1469, 138, 5)", "[1469, 138, 5]", "y <- c(1469, 138, 5)", "[1] 1469  138    5"),
        *("Count\n1469\n138\n5", "Observed\t1469\t138\t5", "Counts: 1469, 138, 5"),
        *("1469\n138\n5\nTotal 1612", "1469\n138\n5\nTotal: 1,612", "1469 138 5 total 1612"),
        *(
            "1469.0, 138.0, 5.0",
            "1469,0; 138,0; 5,0",
            "１４６９，１３８，５",
            "1469, 138, 5, n = 1612",
        ),
    ],
)
def test_bare_counts_are_the_same_however_they_are_written(text):
    assert read(text) == [1469, 138, 5]


@pytest.mark.parametrize(
    "text",
    [
        "Red car: 1469, Bus: 138, None: 5",
        "Red car:1469,Bus:138,None:5",
        "Red car = 1,469; Bus = 138; None = 5.",
        "Travel survey\nRed car: 1 469\nBus: 138\nNone: 5\nTotal: 1 612",
        "Total: 1612, Red car: 1469 (91.1%), Bus: 138 (8.6%), None: 5 (0.3%)",
        "{'Red car': 1469, 'Bus': 138, 'None': 5}",
        "Red car 1469, Bus 138, None 5",
        "Red car,1469,Bus,138,None,5",
        "Red car,1,469, Bus,138, None,5",
        "Red car 1,469\nBus 138\nNone 5",
        "Red car\n1469\nBus\n138\nNone\n5",
        "   1469 Red car\n    138 Bus\n      5 None",
        "mode\nRed car    1469\nBus   138\nNone   5\nName: count, dtype: int64",
        "Mode of travel Count\nRed car 1469\nBus 138\nNone 5\nSum 1612",
        "Red car\t1,469\nBus\t138\nNone\t5\n\t1,612",
        "Row Labels\tCount of mode\nRed car\t1469\nBus\t138\nNone\t5\nGrand Total\t1612\n",
        "Survey\t\t\n\t\t\n\tmode\tcount\n\tRed car\t1469\n\tBus\t138\n\tNone\t5",
        'mode,count\n"Red car","1,469"\nBus,138\nNone,5',
        '"","mode","Freq"\n"1","Red car",1469\n"2","Bus",138\n"3","None",5',
        '```csv\nmode,count,note\nRed car,1469,"ok; late"\nBus,138,ok\nNone,5,ok\n```',
        "count;mode\n1469;Red car\n138;Bus\n5;None",
        "mode\tn\tshare\nRed car\t1469\t91.1%\nBus\t138\t8.6%\nNone\t5\t0.3%\nTotal\t1612\t100%",
        "mode,Expected,Observed\nRed car,1400,1469\nBus,200,138\nNone,12,5",
        "| mode | count |\n| --- | ---: |\n| Red car | 1469 |\n| Bus | 138 |\n| None | 5 |",
        "Exported:,today\nmode,count\n,(people)\nRed car,1469\nBus,138\nNone,5",
        "Red car:\t1469\nBus:\t138\nNone\t5",
        "Red car\tBus\tNone\n1469\t138\t5",
        "Mode\tRed car\tBus\tNone\tTotal\nCount\t1469\t138\t5\t1612",
        "x\nRed car     Bus    None\n   1469     138       5",
    ],
)
def test_labelled_counts_are_the_same_however_they_are_laid_out(text):
    assert read(text) == {"Red car": 1469, "Bus": 138, "None": 5}


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("315,108", [315, 108]),
        ("315,108,101,32", [315, 108, 101, 32]),
        ("5, 6\n7, 9, 4\n30, 2, 8", [5, 6, 7, 9, 4, 30, 2, 8]),
        ("12,345\n67,890", [12345, 67890]),
        ("5, 5, 10", [5, 5, 10]),
        ("2 2 2 2 2 2", [2] * 6),
        ("1:5,2:108,3:9", {"1": 5, "2": 108, "3": 9}),
        ("6: 20, 5: 10, 4: 8, 3: 9", {"6": 20, "5": 10, "4": 8, "3": 9}),
        ("6 = 20\n3 = 10", {"6": 20, "3": 10}),
        ("Grade\tCount\nE\t5\nN\t7", {"E": 5, "N": 7}),
        ("Worse\tAs expected\tE\n5\t7\t9", {"Worse": 5, "As expected": 7, "E": 9}),
        ("1,5\n2,108\n3,9", {"1": 5, "2": 108, "3": 9}),
        ("digit,count\n1,301\n2,176", {"1": 301, "2": 176}),
        ("Rolls\n1;5\n2;8\n3;9\n;22", {"1": 5, "2": 8, "3": 9}),
        ("Survey\nMy age group n\nA 12\nB 9\nC 4", {"A": 12, "B": 9, "C": 4}),
        ("1 2 3\n5 8 9", {"1": 5, "2": 8, "3": 9}),
        ("Face\t1\t2\t3\nCount\t5\t8\t9", {"1": 5, "2": 8, "3": 9}),
        ("0\t5\n1\t8\n2+\t9", {"0": 5, "1": 8, "2+": 9}),
        ("Day 1 20\nDay 2 30", {"Day 1": 20, "Day 2": 30}),
        ("18 to 24 20\n25 to 34 30", {"18 to 24": 20, "25 to 34": 30}),
        ("10:00\t5\n11:00\t7", {"10:00": 5, "11:00": 7}),
        (">= 5 years: 10, < 5 years: 4", {">= 5 years": 10, "< 5 years": 4}),
        ("Yes, often: 4\nNo: 6", {"Yes, often": 4, "No": 6}),
        ("Heads\tTails\n7\t3", {"Heads": 7, "Tails": 3}),
        ("Y: 7, N: 7", {"Y": 7, "N": 7}),
        ("None: 3, Some: 4, All: 9", {"None": 3, "Some": 4, "All": 9}),
        ("H T T H H", {"H": 3, "T": 2}),
        ("H T T\nH H T\nH", {"H": 4, "T": 3}),
        ("bus\nCar\n\nbus \nBus\nNA\ncar\ncar", {"bus": 3, "car": 3}),
        ("AA, Aa, aa, Aa, AA", {"AA": 2, "Aa": 2, "aa": 1}),
        ("Group 1\nGroup 2\nGroup 1", {"Group 1": 2, "Group 2": 1}),
        ("No\nYes, often\nNo\nNo", {"No": 3, "Yes, often": 1}),
        ("Yes, often\nYes, often\nNo", {"No": 1, "Yes, often": 2}),
    ],
)
def test_look_alikes_are_told_apart(text, counts):
    assert read(text) == counts


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "1 2 2 1 3 3 1",
            {"counts": [1, 2, 2, 1, 3, 3, 1], "observations": {"1": 3, "2": 2, "3": 2}},
        ),
        ("1221331", {"digits": {"1": 3, "2": 2, "3": 2}}),
        ("HTTHH", {"digits": {"H": 3, "T": 2}}),
        ("roll\n1\n2\n4\n4\n1\n1\n1", {"observations": {"1": 4, "2": 1, "3": 0, "4": 2}}),
        ("1,301\n2,176", {"thousands": [1301, 2176], "columns": {"1": 301, "2": 176}}),
        ("A\t\nB\t5\nC\t3", {"header": {"B": 5, "C": 3}, "no-header": {"A": 0, "B": 5, "C": 3}}),
        ("1.469\n138\n5", {"point-groups": [1469, 138, 5]}),
        ("10\n20\n35\n65", {"total": [10, 20, 35], "no-total": [10, 20, 35, 65]}),
        ("mode\nbus\ncar\nbus", {"header": {"bus": 2, "car": 1}}),
        ("None: 4, Some: 6, All: 10", {"no-total": {"None": 4, "Some": 6, "All": 10}}),
        ("A\t5\t6\nB\t7\t9", {"column2": {"A": 5, "B": 7}, "column3": {"A": 6, "B": 9}}),
        ("10 20\n30 45", {"column2": {"10": 20, "30": 45}, "cells": [10, 20, 30, 45]}),
    ],
)
def test_ambiguous_text_asks_one_question_whose_answer_settles_it(text, readings):
    with pytest.raises(QuestionError) as asked:
        read(text)
    assert set(readings) <= set(asked.value.question.options)
    assert {answer: read(text, answer) for answer in readings} == readings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing to read"),
        ("12", "only one count"),
        ("H H H", "only one"),
        ("1.5, 2, 3", "whole number.*1.5"),
        ("5, -2, 3", "-2"),
        ("5, 1O, 3", "1O"),
        ("l5, 10, 3", "l5"),
        ("5,,3", "Count 2 is empty"),
        ("0, 0", "Every count is 0"),
        ("1,050,980,7", "050"),
        ("Party Strongly agree Agree Disagree\nDemocrat 20 30 40", "heading.*two words"),
        ("40%, 60%", "not their shares"),
        ("A: 5, B: x, C: 3", "B: x"),
        ("A: 5\nB\nC: 3", "“B” has no number"),
        ("A\t5\nB\t\nC\t3", "“B” is empty"),
        ("A: 5, A: 3", "named “A”"),
        ("A: 5, B: 3, Total: 9", "add up to 8"),
        ("red, green, blue", "no counts"),
        ("1e15, 1e15", "limit"),
        ("exactly [1, 2", "After “exactly”"),
        ("exactly [1.5, 2]", "whole number"),
        pytest.param("1 " * 600_000, "limit", id="long"),
    ],
)
def test_bad_counts_are_refused_with_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_problem(text, "equal", Reading())


@pytest.mark.parametrize(
    "hypothesis",
    [
        *("9:3:3:1", "9/16, 3/16, 3/16, 1/16", "56.25% 18.75% 18.75% 6.25%"),
        *(
            "56.25, 18.75, 18.75, 6.25",
            "312.75, 104.25, 104.25, 34.75",
            "9,000, 3,000, 3,000, 1,000",
        ),
        *("0,5625; 0,1875; 0,1875; 0,0625", "Expected\n312.75\n104.25\n104.25\n34.75"),
        *("d: 1, B: 3, a: 9, c: 3", "d: 0,0625; b: 0,1875; a: 0,5625; c: 0,1875"),
        "kind\texpected\nd\t34.75\nc\t104.25\nb\t104.25\na\t312.75\nTotal\t556",
        "Expected: 9, 3, 3, 1",
        "d 6.25%, c 18.75%, b 18.75%, a 56.25%",
    ],
)
def test_ratios_percentages_and_expected_counts_give_the_same_test(hypothesis):
    problem = read_problem("a: 315, b: 108, c: 101, d: 32", hypothesis, Reading())
    test = goodness_of_fit(problem.tally.counts, problem.theta)
    assert test.statistic == pytest.approx(0.4700239808153477)


@pytest.mark.parametrize(
    ("counts", "hypothesis", "cause"),
    [
        ("30, 45", "1:2:3", "2 categories, but the hypothesis has 3"),
        ("A: 3, B: 4", "A: 1, Bb: 2", "no value for “B”"),
        ("3, 4", "hardy-weinberg", "three counts"),
        ("3, 4", "", "empty"),
    ],
)
def test_a_hypothesis_that_does_not_fit_the_counts_is_refused(counts, hypothesis, cause):
    with pytest.raises(HypothesisError, match=cause):
        read_problem(counts, hypothesis, Reading())


@pytest.mark.parametrize(
    ("counts", "hypothesis", "question", "answer", "theta"),
    [
        ("30, 45", "0.5, 1.5", "adds up to 2", "scale", [0.25, 0.75]),
        ("H T T H", "1:3", "Does θ follow “H” and “T”", "sorted", [0.25, 0.75]),
        ("A\t30\t25%\nB\t70\t75%", None, "holds the hypothesis", "expected1", [0.25, 0.75]),
        ("A: 30, 0.25\nB: 70, 0.75", None, "holds the hypothesis", "expected0", [0.5, 0.5]),
        ("k,n,p\nA,30,0.3\nB,64,0.7", None, "holds the hypothesis", "expected1", [0.3, 0.7]),
        (
            "Red: 5, White: 1, Pink: 4",
            "hardy-weinberg",
            "Which",
            "heterozygote3",
            [0.49, 0.09, 0.42],
        ),
    ],
)
def test_an_unclear_hypothesis_asks(counts, hypothesis, question, answer, theta):
    with pytest.raises(QuestionError, match=question):
        read_problem(counts, hypothesis, Reading())
    assert read_problem(counts, hypothesis, Reading([answer])).theta == pytest.approx(theta)


@pytest.mark.parametrize(
    "text",
    [
        "Kind\tObserved\tExpected\nA\t30\t23.5\nB\t64\t70.5\nTotal\t94\t94",
        "Kind,Expected %,Count,Residual\nA,25%,30,1.3\nB,75%,64,-0.8",
        "Face Rolls Expected\n1 30 1/4\n2 64 3/4",
        "Observed\tExpected\nA\t30\t1\nB\t64\t3",
        "Expected\tObserved\n0.25\t30\n0.75\t64",
        "O;E\n30;23,5\n64;70,5",
        "\tA\tB\nObserved\t30\t64\nExpected\t25\t75",
        "Observed: 30, 64\nExpected: 1, 3",
    ],
)
def test_a_pasted_expected_column_is_the_hypothesis_unless_there_is_another(text):
    problem = read_problem(text, None, Reading())
    assert (problem.tally.counts.tolist(), problem.theta.tolist()) == ([30, 64], [0.25, 0.75])
    assert read_problem(text, "3:1", Reading()).theta.tolist() == [0.75, 0.25]


def test_the_counts_own_percentages_are_no_hypothesis():
    problem = read_problem("A\t30\t31.9%\nB\t64\t68.1%", None, Reading())
    assert problem.theta.tolist() == [0.5, 0.5]


def test_a_category_that_only_the_hypothesis_names_has_count_zero():
    problem = read_problem("T T T", "H: 1, T: 3", reading := Reading())
    assert (problem.tally.counts.tolist(), problem.theta.tolist()) == ([0, 3], [0.25, 0.75])
    assert reading.notes == ["Counted “H” as 0."]


def test_a_hypothesis_settles_how_many_counts_there_are():
    assert read_problem("9 4 3 2 2 1 1 0 1", "benford", Reading()).tally.counts[0] == 9
    chess = Hypothesis(np.array([0.4, 0.35, 0.25]), ("A", "B", "Draw"), is_ordered=True)
    assert read_problem("5\n5\n10", chess, Reading()).tally.labels == ("A", "B", "Draw")


def test_a_face_that_was_never_rolled_is_asked_about():
    rolls = "1 2 3 4 5 " * 12
    with pytest.raises(QuestionError, match="“6”"):
        read_problem(rolls, None, Reading(["observations"]))
    problem = read_problem(rolls, None, Reading(["observations", "zeros"]))
    test = goodness_of_fit(problem.tally.counts, problem.theta)
    assert (test.statistic, test.df) == (pytest.approx(12), 5)


def test_a_genotype_that_was_never_observed_has_count_zero():
    tally = read_problem("AA Aa AA aA AA", "hardy-weinberg", Reading(["no-merge"])).tally
    assert (tally.labels, tally.counts.tolist()) == (("AA", "Aa", "aa"), [3, 2, 0])


@pytest.mark.parametrize(
    "hypothesis", ["4 equal", "1/4 x 4", "25% x 2, rest, rest", "1,000:1,000:1000:1000"]
)
def test_the_hypothesis_takes_every_form_of_theta(hypothesis):
    assert read_problem("5 6 7 9", hypothesis, Reading()).theta.tolist() == [0.25] * 4


def test_hardy_weinberg_finds_the_heterozygote_by_its_label():
    problem = read_problem("AA: 1469, aa: 5, Aa: 138", "hardy-weinberg", Reading())
    test = goodness_of_fit(problem.tally.counts, problem.theta, fitted_parameters=1)
    assert (test.chi_square_p_value, test.df) == (pytest.approx(0.361998493475093), 1)


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("Homozygous dominant: 50, Homozygous recessive: 10, Heterozygous: 40", "Heterozygous"),
        ("Het: 40, Ref: 50, Alt: 10", "Het"),
        ("Red (RR): 50, White (WW): 10, Pink (RW): 40", "Pink (RW)"),
        ("+/-: 40, +/+: 50, -/-: 10", "+/-"),
        ("A1A1: 50, A2A2: 10, A1A2: 40", "A1A2"),
        ("0: 50, 2: 10, 1: 40", "1"),
        ("50, 40, 10", "y2"),
    ],
)
def test_the_heterozygote_that_was_taken_is_named(text, taken):
    problem = read_problem(text, "hardy-weinberg", reading := Reading())
    test = goodness_of_fit(problem.tally.counts, problem.theta, fitted_parameters=1)
    assert test.statistic == pytest.approx(1 / 49 + 4 / 42 + 1 / 9)  # p = 0.634
    assert reading.questions[-1].options[reading.questions[-1].answer] == taken


PIECES = [*'\n\t ,;:|=."%-', "1", "2", "469", "0", "A", "Bus", "Total", "NA", ", ", ": "]
texts = st.lists(st.sampled_from(PIECES), max_size=16).map("".join)


@given(
    texts,
    st.sampled_from([None, "equal", "hardy-weinberg"]) | texts,
    st.lists(st.sampled_from(["observations", "header"])),
)
def test_any_text_is_read_or_refused_with_a_message(counts, hypothesis, answers):
    try:
        problem = read_problem(counts, hypothesis, Reading(answers))
    except InputError:
        return
    assert problem.theta.sum() == pytest.approx(1)
    assert len(problem.theta) == len(problem.tally.counts) > 1


@given(
    st.lists(st.sampled_from([1, 2, 3, 469]), min_size=2, max_size=8),
    st.none() | st.lists(texts.map(str.strip).filter(bool), min_size=8, max_size=8, unique=True),
)
def test_a_tally_reads_back_from_its_text(counts, labels):
    text = Tally(np.array(counts), labels and tuple(labels[: len(counts)])).text()
    assert read(text) == (dict(zip(labels, counts, strict=False)) if labels else counts)
