"""Values that carry their own labels: a mapping's keys, a Series' index or a frame's columns."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from multinom_core.errors import InputError, quote_all

Values: TypeAlias = ArrayLike | Mapping[Any, Any]


def split_labels(
    values: Any, name: str, labels: Iterable[object] | None = None
) -> tuple[Any, tuple[str, ...] | None]:
    """The bare values and their labels, if they have any. `name` says what they are, in a message.

    Given `labels`, values that have labels of their own are put in that order.

    >>> split_labels({"B": 2, "A": 7}, "the counts")
    ([2, 7], ('B', 'A'))
    >>> split_labels({"B": 2, "A": 7}, "the counts", ["A", "B"])
    ([7, 2], ('A', 'B'))
    """
    wanted = None if labels is None else _as_text(labels)
    if not hasattr(values, "items"):
        return values, wanted
    own, bare = _as_text(values.keys()), [value for _, value in values.items()]
    if wanted is not None and sorted(own) == sorted(wanted):
        by_label = dict(zip(own, bare, strict=True))
        return [by_label[label] for label in wanted], wanted
    # pandas numbers whatever was given no labels 0, 1, 2, …
    if not isinstance(values, Mapping) and own == _as_text(range(len(own))):
        return bare, wanted
    if wanted is None:
        return bare, own
    missing, extra = sorted({*wanted} - {*own}), sorted({*own} - {*wanted})
    faults = [f"nothing is given for {quote_all(missing)}"] if missing else []
    faults += [f"no category is called {quote_all(extra)}"] if extra else []
    raise InputError(
        f"The labels of {name} do not match: {', and '.join(faults) or 'one is repeated'}. "
        "Give one value for each label, or a plain list in the categories' order."
    )


def _as_text(labels: Iterable[object]) -> tuple[str, ...]:
    return tuple(str(label).strip() for label in labels)
