"""Counts as books and programs print them. In each table, "/" starts a new line."""

import json
import math

import pytest
from click.testing import CliRunner

from multinom_core import InputError, LogitModel, propose_model, read_table
from multinom_core.proposal.doubts import check_model
from multinom_core.proposal.predictors import propose
from multinom_core.tables.questions import QuestionError
from multinom_ui.cli import commands


def read(text, **options):
    return read_table(text.replace("/", "\n").encode(), **options).frame


def fitted(text, *answers, **options):
    """The proposed fit. Each answer must be one of the options of the next question."""
    given, trials = [], None
    for answer in (*answers, None):
        try:
            table = read_table(text.replace("/", "\n").encode(), answers=given, **options)
            model = propose(table.frame, trials=trials).model
            check_model(table, model, is_proposed=True)
        except QuestionError as error:
            if answer not in error.question.options:
                raise
            given.append(answer)
            trials = answer.removeprefix("trials=") if answer.startswith("trials=") else trials
        else:
            assert answer is None, "Nothing was asked."
    return model.fit(table.frame)


def totals(text, *answers, **options):
    fit = fitted(text, *answers, **options)
    return dict(zip(fit.categories, fit.groups.counts.sum(axis=1), strict=True))


def test_deaths_out_of_n_are_fitted_against_the_survivors():
    frame = read("dose,n,killed/1,60,6/2,60,28/3,60,52")
    fit = propose_model(frame).fit(frame)
    assert (fit.observations, round(fit.coefficients["estimate"][1], 3)) == (180, 2.033)


TABLES = {
    "constant n, last": ("conc,dead,n/1,2,20/2,6,20/4,11,20/8,17,20", {"the rest": 44, "dead": 36}),
    "n first": ("n,conc,dead/20,1,2/21,2,6/22,4,11", {"the rest": 44, "dead": 19}),
    "batches": ("dose,trials,y/1,20,3/1,20,5/2,20,9/2,20,11", {"the rest": 52, "y": 28}),
    "totals of any name": ("c,Insects,Dead/1,20,2/2,80,14/3,35,27", {"the rest": 92, "Dead": 43}),
    "a category named ID": ("g,ID,Other/a,14,20/b,10,8/c,9,22", {"ID": 33, "Other": 50}),
    "counts like years": ("g,a,b/x,1950,2010/y,2080,2050", {"a": 4030, "b": 4060}),
    "one row and its total": ("g,a,b/x,10,15/Total,10,15", {"a": 10, "b": 15}),
    "two groups": ("arm,Total,cured/a,50,10/b,40,20", {"the rest": 60, "cured": 30}),
    "size": ("dose,size,a,b/1,20,3,4/2,30,9,5", {"the rest": 29, "a": 12, "b": 9}),
    "a base that is a total": ("sex,a,b,Base/m,3,4,7/f,9,5,14", {"a": 12, "b": 9}),
    "size as a predictor": ("size,a,b/100,3,4/200,9,5", {"a": 12, "b": 9}),
    "Size as a reason": (
        "sex,Price,Size,Look/m,9,4,2/f,3,5,7",
        {"Price": 12, "Size": 9, "Look": 9},
    ),
    "N for no": ("sex,Y,N/m,3,10/f,4,12", {"Y": 7, "N": 22}),
    "named shares": (
        "g,Yes n,Yes %,No n,No %/A,30,60,20,40/B,10,25,30,75",
        {"Yes n": 40, "No n": 50},
    ),
    "shares last": ("g,Yes,No,Yes (%),No (%)/A,30,20,60,40/B,10,30,25,75", {"Yes": 40, "No": 50}),
    "n and % under groups": (
        ",Yes,,No,/g,n,%,n,%/A,30,60,20,40/B,10,25,30,75",
        {"Yes n": 40, "No n": 50},
    ),
    "per cent signs": ("dose,n,dead,rate/1,60,6,10%/2,60,30,50%", {"the rest": 84, "dead": 36}),
    "a share as the predictor": ("% salt,a,b/1,3,4/2,9,5", {"a": 12, "b": 9}),
    "a poll": (
        "age,A,B,C,Base/young,50,30,20,200/old,25,25,51,400",
        {"A": 200, "B": 160, "C": 244},
    ),
    "a poll with signs": (
        "age,A,B,Total,n/young,62.5%,37.5%,100%,80/old,25%,75%,100%,40",
        {"A": 60, "B": 60},
    ),
    "a poll with parties left out": (
        "age,A,B,Base/y,50,30,200/o,20,70,300",
        {"the rest": 70, "A": 160, "B": 270},
    ),
    "a share of n": ("dose,n,% dead/1,50,10/2,40,75", {"the rest": 55, "dead": 35}),
    "trials in a crossing": (
        "sex,dose,n,dead/m,1,20,1/m,2,20,4/f,1,20,0/f,2,20,2",
        {"the rest": 73, "dead": 7},
    ),
    "cells with gaps": (
        "mode,kids,n/bus,0,5/bus,1,9/car,0,7/car,2,12/walk,1,4/walk,3,6",
        {"bus": 14, "car": 19, "walk": 10},
    ),
    "ranges among spaces": ("Age A B/18 - 24 10 5/25 to 40 4 8/Over 40 1 2", {"A": 15, "B": 15}),
    "dashes and labels given once": (
        "sex,age,A,B/f,y,10,-/,o,4,8/m,y,3,3/,o,-,5",
        {"A": 17, "B": 16},
    ),
    "a proportion": ("dose,n,prop dead/1,50,0.1/2,40,0.75", {"the rest": 55, "dead": 35}),
    "a poll with gaps": (
        "age,A,B,n/x,-,-,-/y,50,50,200/o,25,75,400/z,,9,300",
        {"A": 200, "B": 400},
    ),
    "a poll with all": ("age,A,B,Base/All,33,67,600/y,50,50,200/o,25,75,400", {"A": 200, "B": 400}),
    "100 trials": ("dose,n,a,b/1,100,30,70/2,100,60,40", {"a": 90, "b": 110}),
    "both sexes": ("sex,a,b/Women,10,5/Men,6,9/Both sexes,16,14", {"a": 16, "b": 14}),
    "sums with any name": (
        "town,sex,a,b/N,f,10,5/N,m,6,9/N,Zusammen,16,14/S,f,4,8/S,m,5,7/S,Zusammen,9,15",
        {"a": 25, "b": 29},
    ),
    "one to two to one": ("gene,count/AA,25/Aa,50/aa,25", {"AA": 25, "Aa": 50, "aa": 25}),
    "SPSS": (
        ",,,Party,,Total/,,,A,B,/Sex,F,Count,30,10,40/,,Expected Count,24.0,16.0,40.0/"
        ",,% within Sex,75.0%,25.0%,100.0%/,M,Count,30,30,60/,,Expected Count,36.0,24.0,60.0/"
        ",,% within Sex,50.0%,50.0%,100.0%/Total,,Count,60,40,100",
        {"A": 60, "B": 40},
    ),
    "a dash": ("age,A,B/young,12,–/mid,8,6/old,3,9", {"A": 23, "B": 15}),
    "a dash among spaces": ("A B/very young 12 -/mid 8 6/old 3 9", {"A": 23, "B": 15}),
    "a dash for a cell": ("sex,vote,count/m,a,5/m,b,-/f,a,7/f,b,3", {"a": 12, "b": 3}),
    "hundreds among spaces": ("A B/Female 762 327/Male 84 239", {"A": 846, "B": 566}),
}


ANSWERS = {
    **dict.fromkeys(
        ["constant n, last", "n first", "per cent signs", "trials in a crossing"], "trials=n"
    ),
    **dict.fromkeys(["a poll", "a poll with signs"], "percentages"),
    **dict.fromkeys(["a dash", "a dash among spaces", "a dash for a cell"], "dashes=zero"),
    "dashes and labels given once": "dashes=zero",
    **dict.fromkeys(["a share of n", "a proportion"], "percentages trials=n"),
    "totals of any name": "trials=Insects",
    "batches": "trials=trials",
    "two groups": "trials=Total",
    "size": "trials=size",
    "a base that is a total": "trials=Base",
    "100 trials": "trials=n",
    "a poll with parties left out": "percentages trials=Base",
    "a poll with gaps": "dashes=missing percentages",
    "a poll with all": "total percentages",
    "N for no": "category=N",
    "sums with any name": "total",
}


@pytest.mark.parametrize("form", TABLES)
def test_each_category_gets_its_own_cases(form):
    text, expected = TABLES[form]
    assert totals(text, *ANSWERS.get(form, "").split()) == expected


def test_more_deaths_than_trials_are_named():
    with pytest.raises(InputError, match="“60” in data row 3"):
        fitted("dose,n,killed/1,60,6/2,60,28/3,60,62", "trials=n")


@pytest.mark.parametrize("text", ["g,a,b/x,60,40/y,25,75", "g,a,b,Total/x,60,40,100/y,25,75,100"])
def test_rows_of_100_with_no_base_wait_for_an_answer(text):
    with pytest.raises(InputError, match="add up to 100"):
        fitted(text)
    assert totals(text, percentages=False) == {"a": 85, "b": 115}


def test_columns_of_percentages_are_not_taken_for_counts():
    with pytest.raises(InputError, match="add up to 100"):
        fitted("Party,Young,Old/L,56,17/C,21,64/O,23,19/Base,410,950")


def test_parts_of_a_whole_among_cases_raise_no_question():
    text = "sand,clay,crop/60,40,rye/25,75,oat/30,70,rye/55,45,oat/10,90,oat"
    assert totals(text) == {"oat": 3, "rye": 2}


def test_a_dash_among_cases_is_missing():
    assert (
        read("age,pet/30,cat/-,dog/41,cat/52,dog/35,dog", answers=["dashes=missing"])["age"].count()
        == 4
    )


def test_a_table_pasted_from_a_textbook_is_fitted_as_it_stands():
    fit = fitted(
        "Table 8.1 Importance/Sex\tAge\tResponse\t\t\t/\t\tLow\tMid\tHigh\tTotal/"
        "Women\t18–23\t26 (58%)\t12 (27%)\t7 (16%)\t45/\t24–40\t9\t21\t15\t45/"
        "\t> 40\t5\t14\t41\t60/Men\t18–23\t40\t17\t8\t65/\t24–40\t17\t15\t12\t44/"
        "\t> 40\t8\t15\t18\t41/Total\t\t105\t94\t101\t300"
    )
    assert (fit.observations, round(fit.log_likelihood, 2)) == (300, -290.35)
    assert read("Age A B/< 40 5 14/> 40 3 4")["Age"].tolist() == ["< 40", "> 40"]


@pytest.mark.parametrize(
    "text",
    [
        "Year Car Bus/2019 1 204 310/2020 1 350 280/2021 1 410 295",
        "Year Car Bus/2019 123 204 310/2020 125 350 280",
        "Town Car Bus/North 1 204 310/South 950 280",
        "Sex Age A B/Women young 26 12/mid 3 4/very old 5 14/Men young 40 17/mid 4 5/very old 8 15",
    ],
)
def test_spaces_that_may_be_inside_cells_get_a_message(text):
    with pytest.raises(InputError, match="cells"):
        read(text)


def test_choosing_the_separator_divides_at_every_space():
    assert totals("A B/x 12 340/y 5 410", separator="space") == {"A": 17, "B": 750}


def test_a_form_with_dollars_and_few_comments_gets_its_response():
    rows = [
        f'"${30 + i},472",{"ab"[i % 2]},{["", "ok", "", "", "long", ""][i % 6]}' for i in range(24)
    ]
    frame = read("/".join(["Income,Travel,Comments", *rows]))
    assert frame["Income"][0] == 30_472
    assert propose_model(frame) == LogitModel(("Travel",), ("Income",))


@pytest.mark.parametrize(
    ("text", "response", "named"),
    [
        ("km,mode,count/1,a,9/1,b,5/2,a,4/2,b,8", "mode", "“count”"),
        ("g,a,b/m,3,4/f,9,5", "g", "“a”"),
    ],
)
def test_forgotten_counts_are_asked_about(text, response, named):
    content, model = text.replace("/", "\n").encode(), LogitModel((response,))
    with pytest.raises(QuestionError, match=named):
        check_model(read_table(content), model)
    check_model(read_table(content, answers=["cases"]), model)


def test_many_rows_of_whole_numbers_are_not_taken_for_counts_without_a_question():
    text = "name,read,write/" + "/".join(
        f"p{j},{30 + j * 7 % 41},{35 + j * 5 % 37}" for j in range(40)
    )
    with pytest.raises(QuestionError, match="or measurements"):
        fitted(text)
    assert list(totals(text, "proposal")) == ["read", "write"]


@pytest.mark.parametrize(
    "text",
    [
        "name,maths,art/Al,61,70/Bo,55,48/Cy,80,77",
        "g,height,weight/a,161,70/b,175,88/c,180,77",
        "film,plot,music/a,1,5/b,4,2/c,3,3/d,5,4/e,2,1",
        "g,a,b/" + "/".join(f"g{j},{30 + j * 7 % 41},{35 + j * 5 % 37}" for j in range(9)),
    ],
)
def test_a_short_table_that_may_hold_measurements_is_asked_about(text):
    with pytest.raises(QuestionError, match="or measurements"):
        fitted(text)


def test_a_row_of_totals_shows_that_numbers_are_counts():
    text = "g,a,b/" + "/".join(f"g{j},{20 + j},{30 - j}" for j in range(10)) + "/Total,245,255"
    assert totals(text) == {"a": 245, "b": 255}


@pytest.mark.parametrize("response", [(), ("diet",)])
def test_one_measurement_for_each_cell_is_not_taken_for_its_count(response):
    table = read_table(b"sex,diet,weight\nm,a,70\nm,b,82\nf,a,61\nf,b,66\n")
    with pytest.raises(QuestionError, match="Does “weight” say how many"):
        check_model(table, propose(table.frame, response).model)


def test_a_table_of_percentages_is_not_fitted_as_cases():
    with pytest.raises(InputError, match="in a column “Base”"):
        fitted("age,A,B/young,50%,30%/old,25%,25%", "percentages")


def test_an_endless_line_is_refused_unread():
    with pytest.raises(InputError, match="line of over 1 MB"):
        read_table(b"a,b\n" + b"," * 3_000_000)


def test_the_command_gives_no_wald_test_for_firths_fit(tmp_path):
    (file := tmp_path / "a.csv").write_text("x,a,b\n1,4,0\n2,0,4\n")
    output = CliRunner().invoke(commands, ["fit", str(file), "--json"]).stdout
    slope = json.loads(output)["coefficients"][1]
    assert slope["estimate"] == pytest.approx(math.log(81))  # a half is added to each cell
    assert (slope["z"], slope["p_value"], slope["odds_ratio_upper"]) == (None, None, None)
