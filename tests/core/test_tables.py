import io
import random
import zipfile
from contextlib import suppress

import pytest

from multinom_core import InputError, propose_model, read_table

CLEAN = "distance,mode,count\n0.5,bus,10\n0.5,vélo,5\n1.5,bus,4\n1.5,vélo,1200\n"
HEADER, *ROWS = CLEAN.splitlines()
COLUMNS = {"distance": [0.5, 0.5, 1.5, 1.5], "mode": ["bus", "vélo"] * 2, "count": [10, 5, 4, 1200]}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def lines(*parts):
    return "\n".join(parts) + "\n"


FORMS = {
    "clean": CLEAN,
    "no final line end": CLEAN.strip(),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252 with decimal commas": EUROPEAN.encode("cp1252"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": lines(*("".join(f"{c:>10}" for c in row.split(",")) for row in [HEADER, *ROWS])),
    "all quoted": lines(*('"' + row.replace(",", '","') + '"' for row in [HEADER, *ROWS])),
    "quoted decimal commas": CLEAN.replace("0.5", '"0,5"').replace("1.5", '"1,5"'),
    "thousands comma": CLEAN.replace("1200", '"1,200"'),
    "thousands point": EUROPEAN.replace("1200", "1.200"),
    "thousands space": EUROPEAN.replace("1200", "1\u202f200"),
    "units": CLEAN.replace(".5,", ".5 km,"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
    "stray spaces": CLEAN.replace(",", " , "),
    "decomposed accent": CLEAN.replace("é", "e\u0301", 1),
    "sep line": "sep=;\n" + EUROPEAN,
    "titles": lines("Travel survey", "Exported:,2024-05-01", "", CLEAN),
    "padded title": lines("Travel survey,,", ",,", CLEAN),
    "footnote": lines(CLEAN, "Source: a made-up survey"),
    "empty rows and columns": lines(*(f",{row},\n,,,," for row in [HEADER, *ROWS])),
    "row numbers": lines("," + HEADER, *(f"{i},{row}" for i, row in enumerate(ROWS))),
    "R's row names": lines(HEADER, *(f'"{i + 1}",{row}' for i, row in enumerate(ROWS))),
    "total row": CLEAN + "Total,,1219\n",
    "subtotals": lines(HEADER, *ROWS[:2], "0.5,Total,15", *ROWS[2:], "1.5,Total,1204"),
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_read_like_the_clean_file(form):
    content = FORMS[form] if isinstance(FORMS[form], bytes) else FORMS[form].encode()
    assert read_table(content).frame.to_dict("list") == COLUMNS


def test_a_totals_row_and_column_are_skipped_with_a_note():
    table = read_table(b"km,bus,car,Total\n0.5,10,5,15\n1.5,4,8,12\nTotal,14,13,27\n")
    assert table.frame.to_dict("list") == {"km": [0.5, 1.5], "bus": [10, 4], "car": [5, 8]}
    assert len(table.notes) == 2


def test_a_label_that_only_looks_like_a_total_stays():
    frame = read_table(b"surgery,age\ntotal,61\npartial,55\ntotal,70\npartial,48\n").frame
    assert frame["age"].tolist() == [61, 55, 70, 48]


def test_missing_cells_are_missing_but_none_is_an_answer():
    frame = read_table(b"x,pet\n1,None\nNA,cat\n#DIV/0!,cat\n-,cat\n2,n/a\n").frame
    assert frame["x"].isna().tolist() == [False, True, True, True, False]
    assert frame["pet"].dropna().tolist() == ["None", "cat", "cat", "cat"]


def test_spellings_are_merged_unless_case_is_the_code():
    content = b"mode,gene\nbus,AA\nBus,Aa\nbus,aa\nbus.,unknown\n"
    table = read_table(content)
    assert table.frame.nunique().to_dict() == {"mode": 1, "gene": 4}
    assert "“Bus”" in table.notes[0]
    assert read_table(content, merge_case=False).frame["mode"].nunique() == 3


def test_a_file_without_a_header_loses_no_row():
    assert read_table(lines(*ROWS).encode()).frame["Column 3"].tolist() == COLUMNS["count"]


def test_one_bad_cell_among_numbers_is_named():
    assert "“about 2” in data row 2" in read_table(b"x,y\n1,a\nabout 2,b\n3,a\n").notes[0]


def test_an_unclear_number_waits_for_the_decimal_mark():
    content = b"x;y\n1,234;a\n2,500;b\n"
    with pytest.raises(InputError, match="“1,234” in column “x”"):
        read_table(content)
    assert read_table(content, decimal=",").frame["x"].tolist() == [1.234, 2.5]
    assert read_table(content, decimal=".").frame["x"].tolist() == [1234, 2500]


def test_the_encoding_can_be_named():
    assert read_table("x,y\n1,è\n".encode("cp1252"), encoding="cp1252").frame["y"][0] == "è"


def workbook():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b" \n,\n", "is empty"),
        (lambda: b"x,y\n", "no data"),
        (lambda: b"x,y,z\n1,a,2\n2,b,3\n3,a", "cut short"),
        (lambda: b"x,y\n1,a\n2,b\n3,a,b\n4,b\n", "Line 4"),
        (lambda: b'x,y\n1,a\n2,"b\n3,a\n', "quotation mark"),
        (workbook, "save it as CSV"),
        (lambda: b"x" * (100 * 2**20 + 1), "100 MB"),
        (lambda: b"x\n" + b"1\n" * 2_000_001, "2,000,000"),
        (lambda: b"x," * 2_000 + b"x\n", "2,000"),
        (lambda: "no such file.csv", "cannot be opened"),
    ],
)
def test_an_unreadable_file_is_explained(make, cause):
    with pytest.raises(InputError, match=cause):
        read_table(make())


def test_damaged_files_give_a_fit_or_a_message():
    dice, fitted = random.Random(1), 0
    scraps = [b"", b",", b'"', b"\n", b"\r", b";", b"\t", b"\0", b"\xff", b"1e999", b"Total", b"-"]
    for _ in range(300):
        content = bytearray(dice.choice([CLEAN, EUROPEAN]).encode())
        for _ in range(dice.randint(1, 3)):
            place = dice.randrange(len(content) + 1)
            content[place : place + dice.choice([0, 1, 30])] = dice.choice(scraps)
        with suppress(InputError):
            frame = read_table(bytes(content)).frame
            assert propose_model(frame).fit(frame).coefficients["se"].notna().all()
            fitted += 1
    assert fitted > 20
