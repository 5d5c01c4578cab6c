"""Labels: which stand for a missing value or a total, and which are spellings of one."""

import re
from collections import Counter, defaultdict

from multinom_core.errors import quote, quote_all
from multinom_core.number_syntax import FULL_WIDTH, visible
from multinom_core.tables.questions import Reading

# "None" is absent on purpose: in a survey it is an answer.
MISSING = frozenset(
    ["", "NA", "na", "N/A", "N/a", "n/a", "n.a.", "N.A.", "NaN", "nan", "NAN", "NULL", "Null"]
) | {
    *("null", "<NA>", "\\N", ".", "?", "#N/A", "#NA", "#NV", "#N/D", "#DIV/0!", "#VALUE!"),
    *("#WERT!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "(blank)", "(null)"),
}
DASHES = frozenset(["-", "--", "–", "—", "−"])
# These are labels among labels (Na is sodium), but can only be gaps among numbers.
GAP = re.compile(r"[.…?*]+|n[./]?[ad]\.?|nan|null|missing|unknown|#\S+[!?]", re.I)
TOTAL = re.compile(
    r"((grand|sub|row|column)[ -]?)?(totals?|totale|totaal|summe|gesamt|итого|合計|合计) ?[:=]?",
    re.I,
)
MAYBE_TOTAL = re.compile(
    rf"{TOTAL.pattern}|(suma?|som|all|overall|σ) ?[:=]?|.+ total|(total|all|both) .+", re.I
)
# In AA, Aa and aa, or AaBb, the letter case is the information.
_CODE = re.compile(r"(?!no$).{1,2}|((.)\2[ /]?)+|(.)/\3")


def is_gap(cell: str) -> bool:
    """Whether the cell, among numbers, holds none and says nothing else."""
    return cell in MISSING or cell in DASHES or GAP.fullmatch(cell) is not None


def read_labels(uses: dict[str, int], name: str, reading: Reading) -> dict[str, str | None]:
    """The label that each text stands for, or None if it is missing. `uses` counts the texts."""
    cleaned = {cell: visible(cell).strip() for cell in uses}
    missing = _missing(set(cleaned.values()), name, reading)
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cell, label in cleaned.items():
        if label not in missing:
            folded = " ".join(label.translate(FULL_WIDTH).casefold().rstrip(".").split())
            spellings[folded][label] += uses[cell]
    chosen: dict[str, str | None] = dict.fromkeys(missing)
    for are_codes in False, True:
        alike = [s for key, s in spellings.items() if len(s) > 1 and _is_code(key) == are_codes]
        if alike and _merges(alike, are_codes, name, reading):
            for each in alike:
                chosen |= dict.fromkeys(each, max(sorted(each), key=each.__getitem__))
    return {cell: chosen.get(label, label) for cell, label in cleaned.items()}


def _is_code(folded: str) -> bool:
    return _CODE.fullmatch(folded) is not None


def _merges(alike: list[Counter[str]], are_codes: bool, name: str, reading: Reading) -> bool:
    listed = quote_all((label for each in alike for label in sorted(each)), most=12)
    options = {"merge": "Merge them", "no-merge": "Keep them apart"}
    if are_codes:
        note = f"In {quote(name)}, {listed} were kept apart, as letter case may be the code."
        note += " If they mean the same, merge them."
    else:
        note = f"In {quote(name)}, spellings of one label were merged: {listed}."
    return reading.ask(note, options, "no-merge" if are_codes else "merge", [name]) == "merge"


def _missing(labels: set[str], name: str, reading: Reading) -> set[str]:
    """NA is missing beside Bus and Car. Beside EU and APAC it may be a label, as may a dash."""
    missing = {"", *reading.given("missing")}
    marks = labels & (MISSING if "+" in labels else MISSING | DASHES) - missing
    if not marks:
        return missing
    others = labels - marks - missing
    are_codes = len(others) > 1 and all(re.fullmatch("[A-Z]{2,5}", label) for label in others)
    unsure = marks & (DASHES | {"NA"} if are_codes else DASHES)
    options = {f"gaps={name}": "Missing", f"labels={name}": "A label"}
    if unsure:
        text = f"In {quote(name)}, is {quote_all(sorted(unsure))} a label, or a missing value?"
        is_missing = reading.ask(text, options, None, [name]) == f"gaps={name}"
        return missing | (marks if is_missing else marks - unsure)
    note = f"In {quote(name)}, {quote_all(sorted(marks))} counted as missing."
    is_missing = reading.ask(note, options, f"gaps={name}", [name]) == f"gaps={name}"
    return missing | marks if is_missing else missing
