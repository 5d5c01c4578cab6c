"""The link that holds the user's own table and model, which only they can ask for."""

from multinom_core import InputError
from multinom_ui.regression.dataset import shared, shared_text
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.lists import write_list
from multinom_ui.state.page import MAX_ADDRESS_LENGTH, written


def with_its_table(link: RegressionLink) -> RegressionLink:
    """The same model, of a copy of the table in the link. Labels keep their spelling and order."""
    frame = link.dataset.frame
    too_long = InputError(
        f"This table is too large for a link, which has room for {MAX_ADDRESS_LENGTH:,} "
        "characters: about 3,000 cells. Send the file or the report instead."
    )
    if frame.size > MAX_ADDRESS_LENGTH or len(table := shared_text(frame)) > MAX_ADDRESS_LENGTH:
        raise too_long
    labels = frame.select_dtypes(exclude="number").columns
    labelled = tuple(labels.intersection(shared(table, ()).frame.select_dtypes("number").columns))
    query = {**link.choices(), "labelled": write_list(labelled), "table": table, "tab": "Model"}
    copy = RegressionLink.read(query)[0]
    for name in labels:
        if copy.in_order(name) != link.in_order(name):
            copy = copy.with_pair("order", name, link.in_order(name))
    if len(written(copy.query())) > MAX_ADDRESS_LENGTH:
        raise too_long
    return copy
