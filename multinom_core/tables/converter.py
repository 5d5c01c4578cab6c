"""A program that turns a workbook, or an SPSS or Stata file, into CSV.

It runs in a process of its own because the parsers are native code. A damaged file can crash them,
and one far-off cell makes them ask for gigabytes; neither may touch the server that a class shares.

Standard input is a line of JSON, then the file. Standard output is a line of JSON, then the CSV.
"""

import csv
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import chain, islice
from typing import Any

Facts = dict[str, Any]
Rows = Iterable[Sequence[Any]]

_MOST_BYTES = 2 * 2**30
_MOST_UNPACKED_BYTES = 500 * 2**20
_LOOKS_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
# For each format of dates: the day from which it counts, and the seconds in its unit.
_DATES = dict.fromkeys(
    ["DATE", "ADATE", "EDATE", "JDATE", "SDATE", "DATETIME", "YMDHMS"],
    (datetime(1582, 10, 14), 1.0),
) | {f"%t{c}": (datetime(1960, 1, 1), s) for c, s in [("d", 86_400), ("c", 1e-3), ("C", 1e-3)]}


def workbook(file: io.BytesIO, wanted: str | None) -> tuple[Facts, Rows]:
    """The wanted sheet, or else the first visible one that looks like a table."""
    from python_calamine import CalamineSheet, SheetTypeEnum, SheetVisibleEnum, load_workbook

    def likeness(sheet: CalamineSheet) -> int:
        rows = list(islice(sheet.iter_rows(), 200)) if sheet.height else []
        full = [row for row in rows if len(row) - row.count("") > 1]
        numeric = [row for row in full if any(isinstance(cell, int | float) for cell in row)]
        return bool(rows) + (len(full) > 2) + (len(numeric) > 1 or len(full) > 30)

    if file.getvalue().startswith(b"PK"):
        _check_archive(zipfile.ZipFile(file))
        file.seek(0)
    book = load_workbook(file)
    listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in listed]
    visible = [sheet.name for sheet in listed if sheet.visible == SheetVisibleEnum.Visible]
    best = None
    for name in [wanted] if wanted and wanted in names else visible or names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        best = max(best or sheet, sheet, key=likeness)
        if likeness(best) == 3:
            break
    if best is None or not best.height:
        return {"sheets": names, "sheet": best and best.name, "size": (0, 0)}, []
    facts = {"sheets": names, "sheet": best.name, "size": (best.height - 1, best.width)}
    return facts, best.iter_rows(preserve_errors=True)


def _check_archive(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.filelist) > _MOST_UNPACKED_BYTES:
        sys.exit("too large unpacked")
    if archive.testzip():  # which a part that understates its size also fails
        sys.exit("damaged")


def labelled(file: io.BytesIO, kind: str, most: tuple[int, int]) -> tuple[Facts, Rows]:
    """An SPSS or Stata file, with value labels in place of their codes."""
    import numpy as np
    import pyreadstat

    read: Any = pyreadstat.read_sav if kind == "SPSS" else pyreadstat.read_dta
    _, about = read(file, output_format="dict", metadataonly=True)
    size = about.number_rows or 0, about.number_columns
    if size[0] > most[0] or size[1] > most[1]:
        return {"size": size}, []
    file.seek(0)
    columns, about = read(file, output_format="dict", disable_datetime_conversion=True)
    formats = about.original_variable_types
    for name, stored in about.readstat_variable_types.items():
        if form := _DATES.get(re.sub(r"[\d.]+$|(?<=%t[cCd]).*", "", formats[name] or "")):
            columns[name] = [_date(value, *form) for value in columns[name]]
        elif stored == "float":  # single precision, whose 0.2 is 0.200000003 as a double
            columns[name] = [value and float(str(np.float32(value))) for value in columns[name]]
    orders, scales = {}, []
    for name, labels in about.variable_value_labels.items():
        codes = sorted({code for code in columns[name] if code is not None and code == code})
        if _is_scale(codes, labels):
            scales.append(name)
            continue
        orders[name] = [_text(labels.get(code) or code) for code in codes]
        columns[name] = [labels.get(code) or code for code in columns[name]]
    rows = chain([list(columns)], zip(*columns.values(), strict=True))
    return {"size": size, "orders": orders, "scales": scales}, rows


def _date(value: Any, start: datetime, unit: float) -> str | None:
    """pyreadstat would refuse the whole file for one date that is out of range."""
    try:
        return str(start + timedelta(seconds=value * unit)).removesuffix(" 00:00:00")
    except (OverflowError, TypeError, ValueError):
        return None


def _is_scale(codes: list[Any], labels: dict[Any, str]) -> bool:
    """Whether labels only mark points of a scale, as 1 = left and 7 = right do, but not 99."""
    plain = [code for code in codes if code not in labels and not isinstance(code, str)]
    return 2 * len(plain) > len(codes) and plain[0] - 1 <= codes[0] and codes[-1] <= plain[-1] + 1


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        text = repr(float(cell)).removesuffix(".0")
        # A stored 1.234 is no thousand, whatever decimal mark the text beside it has.
        return text + "0" if _LOOKS_LIKE_THOUSANDS.fullmatch(text) else text
    return "" if cell is None else str(getattr(cell, "value", cell))


def main() -> None:
    """Answer one request."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would put the data in a file
    kind, sheet, most = json.loads(sys.stdin.buffer.readline())
    file = io.BytesIO(sys.stdin.buffer.read())
    facts, rows = workbook(file, sheet) if kind == "workbook" else labelled(file, kind, most)
    with io.TextIOWrapper(sys.stdout.buffer, "utf-8", "replace", newline="") as output:
        output.write(json.dumps(facts) + "\n")
        if facts["size"][0] <= most[0] and facts["size"][1] <= most[1]:
            csv.writer(output).writerows(map(_text, row) for row in rows)


if __name__ == "__main__":
    main()
