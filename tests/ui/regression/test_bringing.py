"""Bringing a table to the Regression page, and answering its questions."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

from multinom_ui.regression import upload as uploads
from multinom_ui.regression.page import PAGE
from tests.core.tables.test_files import workbook
from tests.helpers import DATA, ROOT
from tests.ui.regression.helpers import bring, choose, estimate, notes, said, show, upload

TRICKY = ROOT / "tests" / "files" / "tricky"


@pytest.fixture
def app(open_page):
    app = open_page("Regression")
    yield app
    assert not app.exception


def tricky(app, name):
    return upload(app, (TRICKY / name).read_bytes(), name)


def click(app, key):
    return app.button(key).click().run()


def test_the_response_is_asked_for_with_the_proposal_first(app):
    bring(app, (TRICKY / "people.csv").read_bytes())
    offered = [button.label for button in app.button if "explain" in str(button.key)]
    assert offered[:2] == ["mode", "region"]
    assert "Fitted" not in said(app)
    assert "120 rows: “region” (“North”, “South” and “West”)" in said(click(app, "explain region"))


def test_the_preview_gives_each_columns_type_and_keeps_text_as_text(app):
    bring(app, b"Title\nx,<b>y,day\n1,=1+1,2024-01-31\n,<i>,2024-02-01\n")
    rows = ElementTree.fromstring(f"<div>{notes(app)}</div>").iter("tr")
    assert [["|".join(cell.itertext()) for cell in row][1:] for row in rows] == [
        ["x|numbers, 1 missing", "<b>y|2 categories", "day|dates"],
        ["1", "=1+1", "2024-01-31"],
        ["", "<i>", "2024-02-01"],
    ]


@pytest.mark.parametrize(
    ("name", "answer", "cases"),
    [
        ("exposed.csv", "trials=Larvae treated", 249),
        ("yes-no.csv", "category=n", 88),
        ("missing-codes.csv", "codes=age", 114),
        ("none-dose.csv", "categorical=Dose", 91),
        ("half-count.csv", "skip-row=2", 44),
    ],
)
def test_one_click_answers_a_question(app, name, answer, cases):
    assert "Fitted" not in said(tricky(app, name))
    assert f"Fitted {cases} cases" in said(click(app, f"answer {answer}"))


def test_a_question_about_an_unused_column_does_not_stop_the_fit(app):
    choose(tricky(app, "missing-codes.csv"), "predictors", ["region"])
    assert "Fitted 120 cases" in said(app)


def test_an_answer_belongs_to_its_file(app):
    click(tricky(app, "missing-codes.csv"), "answer codes=age")
    upload(
        app,
        (TRICKY / "missing-codes.csv").read_bytes().replace(b"South", b"East"),
        "missing-codes.csv",
    )
    assert "“999”" in said(app)


def test_a_wrong_file_loses_neither_the_table_nor_the_model(app):
    upload(app, (DATA / "penguins.csv").read_bytes())
    choose(app, "predictors", ["bill_length_mm", "flipper_length_mm"])
    assert "“blank.csv” is empty" in upload(app, b"", "blank.csv").error[0].value
    bring(app, b"x,y\n1,a\n2,b\n", "other.csv")
    assert estimate(click(app, "back"), "Chinstrap", "bill_length_mm") == "1.3475"


def test_a_correction_in_a_large_workbook_keeps_the_sheet_and_the_answers(app):
    dice = np.random.default_rng(1)
    rows = [[*dice.integers(20, 60, 30).tolist(), "ab"[row % 2]] for row in range(1_000)]
    rows[700][0], rows[5][1] = "4O", 999
    sheets = {"A": [["x", "y"], [1, 2], [3, 4]], "B": [[*(f"v{j}" for j in range(30)), "y"], *rows]}
    choose(bring(app, workbook(sheets), "book.xlsx"), "read_sheet", "B")
    assert "“4O” in data row 701" in said(click(app, "explain"))
    app.text_input("cell 701 v0").set_value("40")
    click(click(app, "correct_cell"), "answer codes=v1")
    assert "Fitted 999 cases" in said(app)
    assert "“v0” as numbers" in said(app)


def test_the_data_tab_leaves_out_rows_names_missing_values_and_undoes_them(app):
    lines = (TRICKY / "people.csv").read_text().split()
    north = [line for line in lines if "North" in line]
    choose(show(tricky(app, "people.csv"), "Data"), "recoded", "region")
    choose(choose(app, "predictors", ["age"]), "only region", ["North"])
    assert f"Fitted {len(north)} cases" in said(app)
    choose(app, "missing", ["Walk"])
    assert f"Fitted {sum('Walk' not in line for line in north)} cases" in said(app)
    assert f"Fitted {len(north)} cases" in said(click(app, "undo"))


def test_an_upload_is_read_once(app, monkeypatch):
    reads, read = [], uploads.read_source
    monkeypatch.setattr(uploads, "read_source", lambda *a: reads.append(a) or read(*a))
    upload(app, b"x,y\n1,a\n2,b\n1,b\n2,a\n").run()
    assert len(reads) == 1


def test_a_refused_text_opens_in_the_paste_box(app):
    click(bring(app, b"x,y,z\n1,5,2\n2,4,3\n3,1", "cut.csv"), "edit_text")
    box = app.text_area("pasted")
    assert box.value == "x,y,z\n1,5,2\n2,4,3\n3,1"


def test_what_a_browser_has_brought_is_weighed_with_its_results():
    content = b"x,y\n" + b"".join(b"%d.5,%c\n" % (x, 97 + x * x % 7) for x in range(20_000))
    mine = uploads.OwnData(uploads.Upload("big.csv", content, explained=("y",)))
    assert mine.size == len(content)
    link = mine.link(PAGE.read("data=Your data")[0])
    assert (read := mine.size) > len(content) + 8 * 20_000
    counts = link.analysis.fit.patterns.counts
    assert read + counts.nbytes < mine.size < read + 10 * counts.nbytes


def test_the_web_server_keeps_a_large_upload_off_the_disk(app):
    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n'
        yield bytes(5_000_000) + b"\r\n--x--\r\n"

    headers = Headers({"Content-Type": "multipart/form-data; boundary=x"})
    with ThreadPoolExecutor() as pool:  # Playwright may have an event loop in this thread
        upload = pool.submit(asyncio.run, MultiPartParser(headers, body()).parse()).result()["f"]
    assert (upload.size, upload.file.name) == (5_000_000, None)  # a file on disk has a name
