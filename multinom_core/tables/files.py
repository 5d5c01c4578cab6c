"""From a file of any kind to UTF-8 text, within the limits. The content tells the kind."""

import io
import json
import os
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import chardet

from multinom_core.errors import InputError, quote, quote_all
from multinom_core.tables.questions import Reading

MAX_FILE_BYTES = 100 * 2**20
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
_MOST_SECONDS = 120

_SIGNATURES = {
    "workbook": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0"),
    "SPSS": re.compile(rb"\$FL[23]"),
    "Stata": re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01"),
}
_MARKUP = re.compile(rb'\s*(<(!doctype|html|table|\?xml|meta)|(\[\s*)?{\s*"|{\\rtf)', re.I)
_FORMATS = "Save the table as CSV, xlsx, xls, ods, SPSS or Stata"


def load(source: str | os.PathLike[str] | bytes, reading: Reading) -> bytes:
    """The file's bytes."""
    if not isinstance(source, bytes):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"{quote(reading.name)} cannot be opened: {error.strerror}.") from None
    if len(source) > MAX_FILE_BYTES:
        raise InputError(
            f"{quote(reading.name)} is over the limit of 100 MB. Keep fewer rows or columns."
        )
    return source


def as_text(data: bytes, reading: Reading) -> tuple[bytes, dict[str, list[str]]]:
    """The table as UTF-8 text, and the order of the labels in each labelled column."""
    reading.kind = next((kind for kind, start in _SIGNATURES.items() if start.match(data)), "text")
    if reading.kind != "text":
        return _converted(data, reading)
    for end in range(2**20, len(data), 2**20):
        if data.find(b"\n", end - 2**20, end) < 0 and data.find(b"\r", end - 2**20, end) < 0:
            raise InputError(f"{quote(reading.name)} has a line of over 1 MB. {_FORMATS}.")
    text = decoded(data, reading)
    if _MARKUP.match(text):
        raise InputError(f"{quote(reading.name)} is a web page, XML or JSON. {_FORMATS}.")
    if re.search(rb"\r[^\n]", text[:1_000_000]):
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text, {}


def check_size(rows: int, columns: int, reading: Reading) -> None:
    """Refuse a table that is past a limit."""
    for size, most, what in (rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns"):
        if size > most:
            raise InputError(
                f"{quote(reading.name)} has more {what} than the limit of {most:,}. Keep fewer."
            )


def decoded(data: bytes, reading: Reading) -> bytes:
    """The text in UTF-8. If the likely encodings spell it differently, that is a question."""
    reading.encoding = reading.chosen("encoding")
    if not reading.encoding:
        guesses = chardet.detect_all(data, ignore_threshold=True, max_bytes=len(data) + 1)
        reading.encoding = guesses[0]["encoding"]
        if reading.encoding is None:
            raise InputError(
                f"{quote(reading.name)} is neither text nor a known kind of table. {_FORMATS}; or, "
                "if it is text, choose its encoding."
            )
        # chardet has checked these already, but for a last letter that was cut in half.
        if reading.encoding in ("ascii", "utf-8") and data[-1:].isascii():
            return data.removeprefix("\ufeff".encode())
        if not reading.encoding.lower().startswith("utf"):
            likely = (g for g in guesses if 2 * g["confidence"] >= guesses[0]["confidence"])
            _ask_about_letters(data, [g["encoding"] for g in likely if g["encoding"]], reading)
    try:
        return data.decode(reading.encoding).removeprefix("\ufeff").encode()
    except (ValueError, LookupError):
        raise InputError(
            f"{quote(reading.name)} cannot be read as {quote(reading.encoding)} text. "
            "If it is not cut short, choose another encoding."
        ) from None


def _ask_about_letters(data: bytes, encodings: list[str], reading: Reading) -> None:
    lines = (line for line in io.BytesIO(data) if not line.isascii())
    cells = re.split(rb"[,;\t\r\n]", b"".join(islice(lines, 1_000)))
    words = [cell for cell in dict.fromkeys(cells) if not cell.isascii()]
    by_spelling: dict[tuple[str, ...], str] = {}
    for encoding in sorted(encodings, key=lambda name: not name.startswith("Windows")):
        by_spelling.setdefault(tuple(word.decode(encoding, "replace") for word in words), encoding)
    if len(by_spelling) > 1:
        variety = [len(set(spellings)) for spellings in zip(*by_spelling, strict=True)]
        telling = sorted(range(len(words)), key=variety.__getitem__, reverse=True)[:5]
        options = {
            f"encoding={encoding}": ", ".join(spelled[j][:20] for j in telling)
            for spelled, encoding in by_spelling.items()
        }
        reading.ask(f"{quote(reading.name)} does not name its encoding. Which is right?", options)


def _converted(data: bytes, reading: Reading) -> tuple[bytes, dict[str, list[str]]]:
    name, wanted = quote(reading.name), reading.chosen("sheet")
    request = json.dumps([reading.kind, wanted, (MAX_ROWS, MAX_COLUMNS)]).encode()
    try:
        answer = subprocess.run(
            [sys.executable, "-P", str(Path(__file__).with_name("converter.py"))],
            input=request + b"\n" + data,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            capture_output=True,
            timeout=_MOST_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"{name} takes too long to read. Save it as CSV.") from None
    except subprocess.CalledProcessError as error:
        fault = "it is damaged, cut short, locked by a password, or another kind of file"
        if re.search(rb"memory allocation|MemoryError|limit exceeded", error.stderr):
            fault = "its cells, with the empty ones between them, need more than 2 GB"
        elif b"too large unpacked" in error.stderr:
            fault = "it unpacks to more than the limit of 500 MB"
        raise InputError(f"{name} cannot be read: {fault}. Save the table again.") from None
    first_line, _, text = answer.stdout.partition(b"\n")
    facts = json.loads(first_line)
    reading.sheets, reading.sheet = facts.get("sheets", []), facts.get("sheet")
    options = {f"sheet={name}": name for name in reading.sheets}
    if reading.sheets and wanted not in (None, reading.sheet):
        raise InputError(
            f"There is no sheet {quote(wanted)}. Choose from {quote_all(reading.sheets)}."
        )
    if len(reading.sheets) > 1:
        note = f"Read the sheet {quote(reading.sheet)}, of {len(reading.sheets)}."
        reading.ask(note, options, f"sheet={reading.sheet}")
    if scales := facts.get("scales"):
        reading.notes.append(
            f"Few values of {quote_all(scales)} have labels, so the numbers were kept."
        )
    rows, columns = facts["size"]
    check_size(rows, columns, reading)
    # One column of a sheet may hold whole lines of text.
    reading.separator = None if reading.kind == "workbook" and columns == 1 else ","
    if reading.kind != "workbook":
        reading.header_row, reading.decimal = 1, "."
    return text, facts.get("orders", {})
