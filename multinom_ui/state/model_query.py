"""The model as the parameters of an address. Users keep links, so their meaning never changes."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from multinom_core import InputError, Multinomial, Urn, parse_theta
from multinom_core.checks import default_labels
from multinom_core.errors import quote
from multinom_core.events.outcomes import looks_like_outcome
from multinom_core.tables.lists import list_items
from multinom_ui.state.model import Model


def _with_theta(model: Model, text: str) -> Model:
    return Model(Multinomial(model.distribution.n, parse_theta(text)), "", model.seed)


def _with_event(model: Model, text: str) -> Model:
    """A question is kept even if a category of its has gone. The pages that answer it say so."""
    if looks_like_outcome(text):
        return model.with_outcome(text)
    return replace(model, event=text.strip())


def parse_labels(text: str) -> list[str]:
    """Names written as one row of CSV."""
    try:
        return next(csv.reader([text], skipinitialspace=True), [])
    except csv.Error:
        raise InputError("Write the names on one line, with commas between them.") from None


def write_labels(labels: Iterable[str]) -> str:
    """Names as one row of CSV."""
    csv.writer(row := io.StringIO()).writerow(labels)
    return row.getvalue().removesuffix("\r\n")


def parse_urn(text: str) -> tuple[int, ...]:
    """How many of each category an urn holds, typed as a list."""
    items = list_items(text, "The urn")
    if any(re.fullmatch(r"0\d+", item) for item in items):
        raise InputError(f"In {quote(text)}, write each count with no commas inside it.")
    return Urn(items).balls


# In this order, because each is checked against those before it.
_READERS: dict[str, Callable[[Model, str], Model]] = {
    "n": lambda model, text: model.with_event("").with_n(text),
    "theta": _with_theta,
    "labels": lambda model, text: model.with_labels(parse_labels(text)),
    "event": _with_event,
    "seed": Model.with_seed,
}
PARAMETERS = tuple(_READERS)


def from_query(query: Mapping[str, str], example: Model | None = None) -> tuple[Model, list[str]]:
    """The model that the good parameters describe, and a message for each bad one."""
    model, problems = example or Model(), []
    for name, read in _READERS.items():
        if name in query:
            try:
                model = read(model, query[name])
            except InputError as error:
                problems.append(problem(name, query[name], error))
    return model, problems


def problem(name: str, text: str, error: InputError) -> str:
    """The message for a parameter that cannot be used."""
    return f"The link's {name} = {quote(text)} was not used. {error}"


def to_query(model: Model) -> dict[str, str]:
    """Parameters that give this model back exactly."""
    labels = model.distribution.labels
    query = {
        "n": str(model.distribution.n),
        "theta": model.theta_text.replace(" ", ""),
        "labels": "" if labels == default_labels(len(labels)) else write_labels(labels),
        "event": model.event.replace(" ", "") if model.is_outcome else model.event,
        "seed": str(model.seed),
    }
    return {name: text for name, text in query.items() if text}
