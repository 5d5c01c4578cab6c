"""The widgets that put one column's levels in order, merge them, or keep only some."""

from functools import partial

import streamlit as st

from multinom_core import InputError
from multinom_core.errors import quote
from multinom_ui.regression import edits
from multinom_ui.regression.screen import DataScreen, pair
from multinom_ui.widgets.binding import input_errors

_MOST_LEVELS = 300


def choose_levels(screen: DataScreen, ordered_already: str | None) -> None:
    """A menu of columns, and what can be done to the chosen one. Another widget may order one."""
    link = screen.link
    changed = [name for name, _ in (*link.only, *link.merge, *link.order)]
    free = (name for name in link.dataset.frame.columns if name not in link.roles.columns)
    names = list(dict.fromkeys([*link.with_levels, *free, *changed]))
    with screen.fold("Order, merge and filter levels", changed), input_errors():
        key = "recoded"  # which column is on show is no part of the link
        if st.session_state.get(key) not in names:
            st.session_state[key] = [*changed, *names][0]
        name = st.selectbox("Column", names, format_func=lambda n: n or "The response", key=key)
        if len(values := link.as_written(name)) > _MOST_LEVELS:
            raise InputError(f"{quote(name)} has over {_MOST_LEVELS} values, too many to list.")
        if name in link.with_levels:
            if name != ordered_already:
                choose_order(screen, name, "Order: pick them from first to last")
            _choose_merges(screen, name, values)
        if name:  # a column of counts is left out of the response instead
            kept, change = dict(link.only).get(name, ()), pair("only", name)
            screen.pick(
                "Keep only", f"only {name}", kept, values, change, placeholder="All of them"
            )


def choose_order(screen: DataScreen, name: str, label: str) -> None:
    """The levels in the order in which they are picked. Any others follow."""
    with input_errors():
        values, begun = screen.link.as_written(name), dict(screen.link.order).get(name, ())
        hint = f"Now: {', '.join(values[:12])}"
        screen.pick(label, f"order {name}", begun, values, pair("order", name), placeholder=hint)


def _choose_merges(screen: DataScreen, name: str, values: tuple[str, ...]) -> None:
    """A box for each merger, and an empty one for the next."""
    joins = [join for column, join in screen.link.merge if column == name]
    spare = [value for value in values if not any(value in join for join in joins)]
    has_room = len(spare) > 1 and all(len(join) > 1 for join in joins)
    for place, join in enumerate([*joins, ()] if has_room else joins):
        label = "Merge others" if place else "Merge into one"
        options = (value for value in values if value in (*join, *spare))
        change = partial(edits.with_merger, name=name, old=join)
        screen.pick(label, f"merge {place} {name}", join, options, change)
