"""The link that holds the user's own table and model, which only they can ask for."""

from multinom_ui.regression.dataset import shared, shared_text
from multinom_ui.regression.edits import with_pair
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.lists import write_list
from multinom_ui.state.page import MAX_ADDRESS_LENGTH, written


def has_room(link: RegressionLink) -> bool:
    """Whether an address could hold the table and its model. Asking shares nothing."""
    frame = link.dataset.frame
    return frame.size < MAX_ADDRESS_LENGTH and (
        len(written({"table": shared_text(frame), **link.choices()})) < MAX_ADDRESS_LENGTH
    )


def with_its_table(link: RegressionLink) -> RegressionLink:
    """The same model, of a copy of the table in the link. Labels keep their spelling and order."""
    if not (link.own and has_room(link)):  # a second click, or one made for an earlier table
        return link
    table, labels = shared_text(link.own.frame), link.own.frame.select_dtypes(exclude="number")
    numbers = shared(table, ()).frame.select_dtypes("number")
    labelled = write_list(labels.columns.intersection(numbers.columns))
    query = {**link.choices(), "labelled": labelled, "table": table, "tab": "Model"}
    copy = RegressionLink.read(query)[0]
    for name in labels.columns:
        if copy.in_order(name) != link.in_order(name):
            copy = with_pair(copy, "order", name, link.in_order(name))
    return copy
