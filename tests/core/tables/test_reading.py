"""Text tables. Every form holds the same cells as the clean file."""

import random
import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from multinom_core import InputError, propose_model, read_table
from multinom_core.proposal.layout import column_kind

CLEAN = "distance,mode,count\n0.5,bus,10\n0.5,vélo,5\n1.5,bus,4\n1.5,vélo,1200\n"
HEADER, *ROWS = CLEAN.splitlines()
COLUMNS = {"distance": [0.5, 0.5, 1.5, 1.5], "mode": ["bus", "vélo"] * 2, "count": [10, 5, 4, 1200]}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def lines(*parts):
    return "\n".join(parts) + "\n"


def read(text, **options):
    return read_table(text if isinstance(text, bytes) else text.encode(), **options)


def cells(text, **options):
    table = read(text, **options)
    assert not table.questions
    return table.frame.to_dict("list")


def question(text, **options):
    (asked,) = read(text, **options).questions
    return asked


def barred(row):
    return "| " + row.replace(",", " | ") + " |"


ALIGNED = lines(*("".join(f"{c:>10}" for c in row.split(",")) for row in [HEADER, *ROWS]))
FORMS = {
    "clean": CLEAN,
    "no final line end": CLEAN.strip(),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "decimal commas": EUROPEAN,
    "bars": CLEAN.replace(",", " | "),
    "Markdown": lines("```", barred(HEADER), "|---|:--|--:|", *map(barred, ROWS), "```"),
    "database output": lines(
        barred(HEADER)[1:-1], "-----+----+---", *(barred(r)[1:-1] for r in ROWS), "(4 rows)"
    ),
    "aligned": ALIGNED,
    "aligned, with decimal commas": ALIGNED.replace(".", ","),
    "aligned, with a title and a source": lines(
        "Table 3: How people go", "", ALIGNED, "Source: a survey"
    ),
    "single spaces": CLEAN.replace(",", " "),
    "printed by pandas": pd.DataFrame(COLUMNS).to_string(),
    "all quoted": lines(*('"' + row.replace(",", '","') + '"' for row in [HEADER, *ROWS])),
    "quoted decimal commas": CLEAN.replace("0.5", '"0,5"').replace("1.5", '"1,5"'),
    "thousands comma": CLEAN.replace("1200", '"1,200"'),
    "thousands point": EUROPEAN.replace("1200", "1.200"),
    "thousands space": EUROPEAN.replace("1200", "1\u202f200"),
    "thousands apostrophe": CLEAN.replace("1200", "1’200"),
    "units": CLEAN.replace(".5,", ".5 km,"),
    "currency": CLEAN.replace("0.5", "$0.50").replace("1.5", "$1.50"),
    "shares in brackets": lines(HEADER, *(f"{row} (25%)" for row in ROWS)),
    "full-width digits": CLEAN.replace("1.5", "１．５").replace("10", "１０"),
    "stray spaces": CLEAN.replace(",", " , "),
    "decomposed accent": CLEAN.replace("é", "e\u0301", 1),
    "sep line": "sep=;\n" + EUROPEAN,
    "titles": lines("Travel survey", "Exported:,2024-05-01", "", CLEAN),
    "titles with commas": lines("Travel, spring", "Leeds, 2024", EUROPEAN),
    "comments": lines("# made by a logger, v2, today", "# site: A", CLEAN),
    "many settings": lines(*(f"setting {i},{i}" for i in range(3)), "", CLEAN),
    "padded title": lines("Travel survey,,", ",,", CLEAN),
    "group names": lines("Trip,,People", CLEAN),
    "one unit": lines(HEADER, "-,,", *ROWS),
    "dashes for units": lines(HEADER, "-,,-", *ROWS),
    "units row": lines(HEADER, "km,,people", *ROWS),
    "footnote": lines(CLEAN, "Source: a made-up survey"),
    "footnote with commas": lines(CLEAN, "Source: a survey, 2024, page 3, table 1"),
    "empty rows and columns": lines(*(f",{row},\n,,,," for row in [HEADER, *ROWS])),
    "a separator after each row": lines(HEADER, *(f"{row}," for row in ROWS)),
    "a separator after one row": lines(HEADER, ROWS[0] + ",", *ROWS[1:]),
    "row numbers": lines("," + HEADER, *(f"{i},{row}" for i, row in enumerate(ROWS))),
    "R's row names": lines(HEADER, *(f'"{i + 1}",{row}' for i, row in enumerate(ROWS))),
    "whole rows quoted": lines(*(f'"{row}"' for row in [HEADER, *ROWS])),
    "saved by NumPy": "# " + CLEAN.replace(",", " "),
    "joined files": lines(HEADER, *ROWS[:2], HEADER, *ROWS[2:]),
    "labels given once": lines(HEADER, ROWS[0], ROWS[1][3:], ROWS[2], ROWS[3][3:]),
    "total row": CLEAN + "Total,,1219\n",
    "total row with no name": CLEAN + ",,1219\n",
    "subtotals": lines(HEADER, *ROWS[:2], "0.5,Total,15", *ROWS[2:], "1.5,Total,1204"),
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_read_like_the_clean_file(form):
    assert cells(FORMS[form]) == COLUMNS


@pytest.mark.parametrize(
    "text",
    [
        "view       men  old women\nAgree       10          5\nNot at all   4          8\n",
        "      view men old women\n     Agree  10         5\nNot at all   4         8\n",
        'view men "old women"\nAgree 10 5\n"Not at all" 4 8\n',
    ],
    ids=["wide gaps", "printed by R", "quoted"],
)
def test_labels_in_aligned_columns_keep_their_spaces(text):
    assert cells(text) == {
        "view": ["Agree", "Not at all"],
        "men": [10, 4],
        "old women": [5, 8],
    }


def test_a_table_copied_from_a_pdf_keeps_its_row_labels():
    found = cells("Men Women\nStrongly agree 10 5\nAgree 4 8\nDo not know 1 2\n")
    assert list(found.values()) == [
        ["Strongly agree", "Agree", "Do not know"],
        [10, 4, 1],
        [5, 8, 2],
    ]


def test_row_labels_of_two_words_each_stay_whole():
    found = cells("Tea Coffee\nYoung men 10 5\nOld men 4 8\n")
    assert found == {"Column 1": ["Young men", "Old men"], "Tea": [10, 4], "Coffee": [5, 8]}


def test_a_blank_in_aligned_columns_shifts_nothing():
    frame = read("x    dose  y\n1    10    a\n2          b\n3    30    a\n4    40    b\n").frame
    assert frame["y"].tolist() == ["a", "b", "a", "b"]
    assert frame["dose"].isna().tolist() == [False, True, False, False]


@pytest.mark.parametrize("text", ["mode\nby bus\nby car\nby bus\n", "mode\nbus\nby car\nwalk\n"])
def test_one_column_of_phrases_is_not_cut_up(text):
    assert cells(text) == {"mode": text.splitlines()[1:]}


@pytest.mark.parametrize(
    "text",
    [
        "km,bus,car,Total\n0.5,10,5,15\n1.5,4,8,12\nTotal,14,13,27\n",
        "km,Sum,bus,car\nAll,27,14,13\n0.5,15,10,5\n1.5,12,4,8\n",
    ],
    ids=["last", "first"],
)
def test_a_totals_row_and_column_are_skipped_with_a_note(text):
    table = read(text)
    assert table.frame.to_dict("list") == {"km": [0.5, 1.5], "bus": [10, 4], "car": [5, 8]}
    assert len(table.notes) == 2


@pytest.mark.parametrize(
    "text",
    [
        "surgery,age\ntotal,61\npartial,55\ntotal,70\npartial,48\n",
        "surgery,result,n\ntotal,good,30\ntotal,poor,20\npartial,good,10\npartial,poor,40\n",
        "homework,pass,fail\nNone,4,9\nSome,6,5\nAll,10,2\n",
        "#id,mode\nx,a\ny,b\nz,b\n",
        "name:,mode\nx,a\ny,b\nz,b\n",
        "group,x,y\na,1,yes\n,2,no\nb,1,no\n,1,yes\n,2,no\n",
    ],
)
def test_data_that_only_look_like_margins_stay(text):
    table = read(text)
    assert (len(table.frame), table.notes) == (text.count("\n") - 1, ())


def test_blank_counts_are_zero_where_the_totals_show_it():
    pivot = "Row Labels\tbus\tcar\tGrand Total\nfar\t4\t\t4\nnear\t10\t5\t15\n"
    assert cells(pivot) == {"Row Labels": ["far", "near"], "bus": [4, 10], "car": [0, 5]}


def test_a_table_printed_by_stata_is_read():
    text = "   km |  bus  car | Total\n------+-----------+------\n  0.5 |   10    5 |    15\n"
    assert cells(text) == {"km": [0.5], "bus": [10], "car": [5]}


def test_every_further_row_of_headings_is_skipped_under_a_chosen_header():
    assert (
        cells(lines(HEADER, "How far?,How?,How many?", "QA,QB,QC", *ROWS), header_row=1) == COLUMNS
    )


def test_unnamed_row_labels_stay():
    assert cells(",bus,car\n10,4,5\n20,6,2\n40,1,9\n")["Column 1"] == [10, 20, 40]


def test_missing_cells_are_missing_but_none_is_an_answer():
    frame = read("x,pet\n1,None\nNA,cat\n#DIV/0!,cat\n-,cat\n2.5,n/a\n3,\n").frame
    assert frame["x"].isna().tolist() == [False, True, True, True, False, False]
    assert frame["pet"].dropna().tolist() == ["None", "cat", "cat", "cat"]
    assert cells("test\n+\n-\n++\n") == {"test": ["+", "-", "++"]}


@pytest.mark.parametrize(
    ("merge_case", "levels"), [(None, [1, 4]), (False, [3, 4]), (True, [1, 2])]
)
def test_spellings_are_merged_unless_case_is_the_code(merge_case, levels):
    table = read("mode,gene\nbus,AA\nBus,Aa\nbus,aa\nbus.,unknown\n", merge_case=merge_case)
    assert table.frame.nunique().tolist() == levels
    assert ("“Bus”" in "".join(table.notes)) == (merge_case is not False)
    assert ("kept apart" in "".join(table.notes)) == (merge_case is not True)


@pytest.mark.parametrize("text", [lines(*ROWS), "near,10,5\nfar,4,8\n", "bus,10\ncar,5\nwalk,7\n"])
def test_a_file_without_a_header_loses_no_row(text):
    assert len(read(text).frame) == text.count("\n")


@pytest.mark.parametrize("header", ["group,1,2,3", "group,2019,2021,2022", ",30,20,10"])
def test_headings_can_be_numbers(header):
    assert list(cells(lines(header, "a,10,5,5", "b,4,8,12"))) == re.sub(
        "^,", "Column 1,", header
    ).split(",")


def test_two_possible_headers_wait_for_the_header_row():
    text = lines("q1,q2,q3", CLEAN)
    with pytest.raises(InputError, match=r"Row 2 \(“distance, mode, count”\)"):
        read(text).check()
    assert cells(text, header_row=2) == COLUMNS
    assert cells(text, header_row=1)["q3"] == COLUMNS["count"]
    assert len(read(CLEAN, header_row=0).frame) == 5


@pytest.mark.parametrize(
    ("column", "named"),
    [
        (["1", "about 2", "3"], "“about 2” in data row 2"),
        (["about 2", "3"], "“about 2” in data row 1"),
        (["0.1", "<LOD", "<LOD", "0.4", "<LOD"], "“<LOD” in data row 2"),
        (["1", "2", "3", "2-3"], "“2-3” in data row 4"),
        (["7", "<5", "9"], "“<5” in data row 2"),
        (["1.5", "2.25", "1,5"], "“1,5” in data row 3"),
    ],
)
def test_text_among_numbers_is_named(column, named):
    table = read(lines("x;y", *(f"{cell};a" for cell in column)))
    assert named in table.questions[0].text
    assert table.frame["x"].tolist() == column
    table.check(["y"])
    with pytest.raises(InputError, match=named):
        table.check(["x"])


@pytest.mark.parametrize(
    ("column", "kind"),
    [
        (["0", "1", "2", "3+"], "categories"),
        (["18-23", "24-40", ">40"], "categories"),
        (["31.01.2024", "01.02.2024"], "dates"),
        (["31 Jan 2024", "1 Feb 2024"], "dates"),
        (["2024-01-31 10:00", "2024-02-01 11:30"], "dates"),
        ([f"remark {i}" for i in range(30)], "free text"),
        (["10mg", "20mg"], "numbers"),
        (["2WD", "4WD"], "categories"),
    ],
)
def test_columns_get_their_kind(column, kind):
    read_column = read(lines("x,y", *(f"{cell},a" for cell in column))).frame["x"]
    assert (column_kind(read_column), read_column.count()) == (kind, len(column))


def test_a_code_with_a_leading_zero_is_found_far_down():
    assert "“1” and “01”" in question("x,y\n" + "1,a\n2,b\n" * 500 + "01,a\n").text


def test_leading_zeros_that_merge_nothing_raise_no_question():
    assert cells("month,y\n01,a\n02,b\n10,a\n")["month"] == [1, 2, 10]


def test_a_last_row_that_begins_like_a_note_is_data_if_it_fits_the_table():
    assert len(read("remark,age,y\nok,30,a\nok,41,b\nNote: late,33,\n").frame) == 3


def test_an_unclear_number_waits_for_the_decimal_mark():
    content = "x;y\n1,234;a\n2,500;b\n"
    assert "“1,234” in “x”" in question(content).text
    assert cells(content, decimal=",")["x"] == [1.234, 2.5]
    assert cells(content, decimal="point")["x"] == [1234, 2500]


def test_the_encoding_and_the_separator_can_be_named():
    assert cells("x,y\n1,è\n".encode("cp1252"), encoding="cp1252")["y"] == ["è"]
    assert cells("a;b,c\n1;2,x\n", separator="comma") == {"a;b": ["1;2"], "c": ["x"]}


@pytest.mark.filterwarnings("ignore::pandas.errors.DtypeWarning")
def test_what_comes_late_in_a_long_file_is_read_like_what_comes_early():
    early = "x;y;n\n" + "1;bus;7\n2;car;8\n" * 150_000
    assert "“1.200” in “n”" in question(early + "3;bus;1.200\n").text
    table = read(early + "about 2;vélo;1.200\n", decimal=",")
    assert table.frame.iloc[-2:].to_numpy().tolist() == [["2", "car", 8], ["about 2", "vélo", 1200]]
    assert "“about 2” in data row 300,001" in table.notes[-1]


@pytest.mark.parametrize(
    "form",
    [
        "units",
        "footnote",
        "row numbers",
        "joined files",
        "subtotals",
        "labels given once",
        "empty rows and columns",
        "group names",
    ],
)
def test_every_tidying_can_be_undone(form):
    table = read(FORMS[form])
    assert table.reading.questions
    for done in table.reading.questions:
        (undoing,) = set(done.options) - {done.answer}
        assert not read(FORMS[form], answers=[undoing]).frame.equals(table.frame)


@pytest.mark.parametrize(
    ("text", "cause", "answer", "name", "column"),
    [
        ("g,a,b/x,12,–/y,8,6", "dash in “b”", "dashes=zero", "b", [0, 6]),
        ("g,a/x,-/y,up/z,up", "“-” a label", "labels=a", "a", ["-", "up", "up"]),
        ("g,a,b,Total/x,1,2,3/y,4,8,13", "adds up to 12", "keep=Total", "Total", [3, 13]),
        ("g,a,b/x,1,2/y,4,8/Zusammen,5,10", "a total of other rows", "total", "a", [1, 4]),
        ("g,n/None,4/Some,6/All,10", "a total of other rows", "no-total", "n", [4, 6, 10]),
        ("a,b,c/x,,y/z,3,4/w,6,7", "unlike the rows", "header-row=2", "x", ["z", "w"]),
        ("near,10,5/far,4,8", "data, or the header", "header-row=0", "Column 2", [10, 4]),
        ("g,h,n/x,a,1/,b,2/y,a,3/,c,4", "label above", "tidy=labels", "g", list("xxyy")),
        (
            "yes,no/yes,no/no,yes/yes,yes",
            "or the header",
            "header-row=1",
            "no",
            ["no", "yes", "yes"],
        ),
        ("m,tram/f,bus/m,car", "or the header", "header-row=0", "Column 1", ["m", "f", "m"]),
        ("NA,12,x/3,4,y/5,6,z", "or the header", "header-row=0", "Column 2", [12, 4, 6]),
        ("site,A/by,B//x,y/1,a/2,b", "Row 4 (“x, y”) is unlike", "header-row=4", "x", [1, 2]),
        ("Trips, May/,a,b/x,1,2/y,3,4", "Row 2 (“a, b”) is unlike", "header-row=2", "b", [2, 4]),
        ("x,y/3,a,p/1,b,q/3,a,p", "2 names for 3 columns", "unnamed=last", "x", [3, 1, 3]),
        ("x,y/9,a,p/4,b,q/6,a,p", "2 names for 3 columns", "unnamed=first", "x", list("aba")),
        ("x,y/00123,a/123,b", "“00123” and “123”", "categorical=x", "x", ["00123", "123"]),
        ("x,y/01,a/1,b/2,a", "“01” and “1”", "numeric=x", "x", [1, 1, 2]),
        ("x,y/042.1,a/42.1,b", "“042.1” and “42.1”", "categorical=x", "x", ["042.1", "42.1"]),
        ("x,y/$5,a/£5,b/7,a", "“$5” and “£5”", "categorical=x", "x", ["$5", "£5", "7"]),
        ("x,y/40%,a/0.4,b", "“40%” and “0.4”", "categorical=x", "x", ["40%", "0.4"]),
        ("g,a,b/x,1,2/y,4,8/Total,5,10/%,33,67", "in data row 3", "total", "a", [1, 4, 33]),
        ("a;b,c/x;y,z/x;w,z", "Which mark", "separator=comma", "c", ["z", "z"]),
    ],
)
def test_what_could_be_meant_in_two_ways_is_asked(text, cause, answer, name, column):
    text = text.replace("/", "\n")
    asked = read(text).questions[0]
    assert cause in asked.text
    assert answer in asked.options
    assert cells(text, answers=[answer])[name] == column


def test_cells_are_corrected_and_rows_left_out_by_their_number_under_the_header():
    text = "Title\nx,y\n1,a\n,\n4O,b\n3,c\n5,a\n"
    assert question(text).cell == (3, "x")
    assert cells(text, corrections={(3, "x"): "40"})["x"] == [1, 40, 3, 5]
    assert read(text, answers=["skip-row=3"]).rows.tolist() == [1, 4, 5]


def test_a_clean_table_comes_back_cell_for_cell_or_gets_a_question():
    dice, asked = np.random.default_rng(15), 0
    names = ["total", "Total", "base", "n", "day", "share", "frequency", "count", "All", "%", "x"]
    labels = ["total", "All", "combined", "None", "Day", "2WD", "a, b", 'a "b"', "Count", "sum"]
    remarks = ["Note: late\n---\nSource: me", "one;two\nthree | four\n\n- five, six", "ok"]
    for _ in range(150):
        rows = int(dice.choice([3, 4, 6, 12, 250]))
        kinds = [
            dice.integers(0, dice.choice([6, 100, 2_000]), rows),
            dice.integers(0, 100, rows),
            dice.normal(50, 20, rows).round(2),
            dice.choice(dice.choice(labels, 4), rows),
            dice.choice(remarks, rows),
        ]
        chosen = dice.choice(names, dice.integers(2, 6), replace=False)
        frame = pd.DataFrame({name: kinds[dice.integers(5)] for name in chosen})
        text = frame.to_csv(index=False, sep=dice.choice(list(",;\t")))
        table = read(text)
        asked += bool(table.questions)
        assert table.questions or table.frame.to_dict("list") == frame.to_dict("list"), text
    assert asked < 25


@pytest.mark.parametrize("written", [["3.1", "3.10"], ["TRUE", "FALSE"], ["1.50", "inf"]])
def test_labels_that_pandas_could_parse_keep_their_spelling(written):
    text = "x,y\n" + "".join(f"{cell},a\n" for cell in written) * 30
    assert read(text).frame["x"].tolist() == written * 30


def test_random_tables_come_back_as_pandas_wrote_them():
    dice = np.random.default_rng(7)
    labels = ["by bus", "a;b", "x, y", 'say "no"', "=1+1", "<b>", "vélo", "None", "a|b"]
    for _ in range(60):
        rows = int(dice.integers(3, 40))
        columns = {
            "dose (mg)": dice.normal(0, 2_000, rows).round(1),
            "answer": dice.choice(dice.choice(labels, 3), rows),
            "age": dice.integers(0, 5_000, rows),
        }
        frame = pd.DataFrame(columns)[dice.permutation(list(columns))]
        style = {"sep": dice.choice(list(",;\t| ")), "decimal": dice.choice(list(".,"))}
        text = frame.to_csv(index=bool(dice.integers(2)) and style["sep"] != " ", **style)
        table = read(text)
        assert table.questions or table.frame.to_dict("list") == frame.to_dict("list"), text
        assert cells(text, separator=style["sep"]) == frame.to_dict("list"), text


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b" \n,\n", "is empty"),
        (lambda: b"x,y\n", "no data"),
        (lambda: b"x,y,z\n1,a,2\n2,b,3\n3,a", "cut short"),
        (lambda: b"x,y\n1,a\n2,b\n3,a,b\n4,b\n", "Line 4"),
        (lambda: b"x,y\n1,a,b\n2,b\n3,a\n4,b\n", "Line 2"),
        (lambda: b"x y z\n1 a 2\n2 3\n3 a 4\n4 b 5\n", "Line 3"),
        (lambda: b'x,y\n1,a\n2,"b\n3,a\n', "quotation mark"),
        (
            lambda: b"km mode n\n0.5 bus 10\ncar 5\n1.5 bus 4\ncar 8\n",
            "two spaces or a comma|Line 3",
        ),
        (lambda: "x,y\n1,é\n2,é\n3,é".encode()[:-1], "cut short"),
        (lambda: b"<html><table><tr><td>1", "web page"),
        (lambda: b"%PDF-1.7\n\0\1", "neither text nor"),
        (lambda: b"x" * (100 * 2**20 + 1), "100 MB"),
        (lambda: b"x\n" + b"1\n" * 2_000_001, "2,000,000"),
        (lambda: b"x," * 2_000 + b"x\n", "2,000"),
        (lambda: (b"1," * 999 + b"1\n") * 200 + b"1\n" * 1_000_000, "Line 201"),
        (lambda: "no such file.csv", "cannot be opened"),
    ],
)
def test_an_unreadable_file_is_explained(make, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make())


@pytest.mark.parametrize(
    "option", [{"separator": "x"}, {"decimal": ";"}, {"encoding": "hex"}, {"header_row": 9}]
)
def test_a_bad_option_is_explained(option):
    with pytest.raises(InputError, match=str(*option.values())):
        read(CLEAN, **option)


def damaged(dice):
    form = dice.choice(list(FORMS.values()))
    content = bytearray(form if isinstance(form, bytes) else form.encode())
    scraps = [b"", b"\0", b"\xff", b"1e999", b"Total", b"  ", *(bytes([c]) for c in b',"\n\r;\t-')]
    for _ in range(dice.randint(1, 3)):
        place = dice.randrange(len(content) + 1)
        content[place : place + dice.choice([0, 1, 1, 30, 999])] = dice.choice(scraps)
    return bytes(content)


def test_damaged_files_give_a_fit_or_a_message():
    dice, fitted = random.Random(1), 0
    for _ in range(300):
        with suppress(InputError):
            frame = read_table(damaged(dice)).frame
            assert propose_model(frame).fit(frame).coefficients["se"].notna().all()
            fitted += 1
    assert fitted > 20
