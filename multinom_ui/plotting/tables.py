"""What the tables of several charts need."""

from multinom_ui.text import Columns


def side_by_side(*tables: Columns) -> Columns:
    """The tables' columns, the shorter ones filled out with empty cells."""
    columns = [(name, list(values)) for table in tables for name, values in table]
    rows = max(len(values) for _, values in columns)
    return [(name, values + [""] * (rows - len(values))) for name, values in columns]


def thinning_note(step: int) -> str:
    """What a column's name must add where its rows skip counts."""
    return f" (counts up to {step:,} apart: those between are left out)" if step > 1 else ""
