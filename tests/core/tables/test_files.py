"""Workbooks, SPSS and Stata files, each written by another library."""

import datetime
import io
import random
import zipfile
from contextlib import suppress
from itertools import zip_longest

import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt

from multinom_core import InputError, read_table
from multinom_core.proposal.layout import column_kind

TRIPS = [["km", "mode", "count"], [1.234, "bus", 10], [2.345, "vélo", 5], [3.456, "None", 4]]
COLUMNS = {name: list(cells) for name, *cells in zip(*TRIPS, strict=True)}
SHEETS = {"Read me": [["A survey"]], "Trips": [["Spring"], [], *TRIPS], "Other": [["z"], [1], [2]]}


def workbook(sheets, engine="openpyxl"):
    file = io.BytesIO()
    if engine == "xlwt":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for i, row in enumerate(rows):
                for j, cell in enumerate(row):
                    sheet.write(i, j, cell)
        book.save(file)
    else:
        with pd.ExcelWriter(file, engine=engine) as writer:
            for name, rows in sheets.items():
                pd.DataFrame(zip_longest(*rows)).T.to_excel(
                    writer, sheet_name=name, header=False, index=False
                )
    return file.getvalue()


def labelled(kind, folder):
    frame = pd.DataFrame({"km": [1.234, 2.345, None, 4.567], "mode": [2, 1, 3, 7]})
    labels = {"mode": {1: "walk", 2: "bus", 3: "vélo", 4: "tram"}}
    write = pyreadstat.write_dta if kind == "dta" else pyreadstat.write_sav
    options = {"compress": True} if kind == "zsav" else {}
    write(frame, folder / "file", variable_value_labels=labels, **options)
    return (folder / "file").read_bytes()


@pytest.mark.parametrize("engine", ["openpyxl", "odf", "xlwt"])
def test_a_workbook_is_known_by_its_content_and_opens_on_its_table(engine):
    content = workbook(SHEETS, engine)
    table = read_table(content, "misnamed.csv")
    assert table.frame.to_dict("list") == COLUMNS
    assert (table.reading.sheets, table.reading.header_row) == (list(SHEETS), 3)
    assert "“Trips”" in table.notes[0]
    assert read_table(content, sheet="Other").frame.to_dict("list") == {"z": [1, 2]}


def test_a_wrong_or_empty_sheet_is_named_with_the_choices():
    content = workbook({"Blank": [], **SHEETS})
    with pytest.raises(InputError, match=r"no sheet “Trip”\. Choose from “Blank”, “Read me”"):
        read_table(content, sheet="Trip")
    with pytest.raises(InputError, match="is empty"):
        read_table(content, sheet="Blank")


def test_stored_numbers_dates_and_errors_keep_their_meaning_beside_text():
    day = datetime.date(2024, 1, 31)
    rows = [["km", "typed", "day"], [1.234, "0,5", day], [2.345, "1,5", day], ["#DIV/0!", "2", day]]
    frame = read_table(workbook({"Data": rows})).frame
    assert frame["km"].dropna().tolist() == [1.234, 2.345]
    assert frame["typed"].tolist() == [0.5, 1.5, 2]
    assert column_kind(frame["day"]) == "dates"


@pytest.mark.parametrize("kind", ["sav", "zsav", "dta"])
def test_value_labels_become_categories_in_the_order_of_their_codes(kind, tmp_path):
    frame = read_table(labelled(kind, tmp_path)).frame
    assert frame["km"].dropna().tolist() == [1.234, 2.345, 4.567]
    assert frame["mode"].tolist() == ["bus", "walk", "vélo", "7"]
    assert frame["mode"].cat.categories.tolist() == ["walk", "bus", "vélo", "7"]


def test_a_single_precision_number_has_its_short_spelling(tmp_path):
    frame = pd.DataFrame({"dose": pd.array([0.2, 0.7], "float32"), "y": ["a", "b"]})
    frame.to_stata(tmp_path / "file", write_index=False)
    assert read_table(tmp_path / "file", categorical=["dose"]).frame["dose"].tolist() == [
        "0.2",
        "0.7",
    ]


def test_a_date_out_of_range_is_missing(tmp_path):
    leap_day = (datetime.date(2024, 2, 29) - datetime.date(1582, 10, 14)).total_seconds()
    frame = pd.DataFrame({"day": [leap_day, 1e15], "y": [1, 2]})
    pyreadstat.write_sav(frame, tmp_path / "file", variable_format={"day": "DATE11"})
    days = read_table(tmp_path / "file").frame["day"]
    assert (days[0], days.isna().tolist()) == ("2024-02-29", [False, True])


def test_codes_that_spss_calls_missing_are_missing(tmp_path):
    frame = pd.DataFrame({"age": [30, 99, 41], "vote": [1, 2, 1]})
    pyreadstat.write_sav(frame, tmp_path / "file", missing_ranges={"age": [99]})
    assert read_table(tmp_path / "file").frame["age"].isna().tolist() == [False, True, False]


def test_a_scale_with_labelled_ends_stays_numeric_but_a_refusal_is_no_age(tmp_path):
    frame = pd.DataFrame({"view": [1, 2, 3, 4, 5], "age": [30, 41, 99, 52, 63]})
    labels = {"view": {1: "left", 5: "right"}, "age": {99: "refused"}}
    pyreadstat.write_sav(frame, tmp_path / "file", variable_value_labels=labels)
    table = read_table(tmp_path / "file")
    assert table.frame["view"].tolist() == [1, 2, 3, 4, 5]
    assert "“refused” in data row 3" in table.notes[-1]


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "<worksheet/>")
        archive.filelist[0].file_size = 3 * 2**30
    with pytest.raises(InputError, match="500 MB"):
        read_table(file.getvalue())


@pytest.mark.parametrize(("cell", "cause"), [("XFD2", "2,000"), ("XFD1048576", "2 GB|2,000")])
def test_one_far_off_cell_is_refused_and_does_no_harm(cell, cause):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = "x"
    book.save(file := io.BytesIO())
    with pytest.raises(InputError, match=cause):
        read_table(file.getvalue())


@pytest.mark.parametrize("kind", ["openpyxl", "xlwt", "sav", "dta"])
def test_damaged_files_give_a_table_or_a_message(kind, tmp_path):
    content = labelled(kind, tmp_path) if len(kind) == 3 else workbook(SHEETS, kind)
    with pytest.raises(InputError, match="cut short"):
        read_table(content[: len(content) // 2])
    dice = random.Random(1)
    for _ in range(3):
        scrambled = bytearray(content)
        for place in dice.sample(range(12, len(content)), 10):
            scrambled[place] = dice.randrange(256)
        with suppress(InputError):
            assert not read_table(bytes(scrambled)).frame.empty
