"""What a page's address holds. A page declares its parameters as the fields of a `Link`.

Users keep links, so the meaning of a parameter never changes.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar, Self

from multinom_core import InputError
from multinom_core.errors import quote, quote_all, whole_number
from multinom_core.theta import MAX_CATEGORIES
from multinom_ui.state import model_query
from multinom_ui.state.model import Model
from multinom_ui.state.presets import Preset

Query = Mapping[str, str]


@dataclass(frozen=True)
class Parameter:
    """How one value is read and written. `read` and `usual` see the link's earlier fields.

    `follow(value, old, new)` carries the value from one model to another, or clears it with None.
    """

    read: Callable[[str, Any], Any]
    usual: Callable[[Any], Any]
    write: Callable[[Any], str]
    follow: Callable[[Any, Model, Model], Any] | None


def parameter(
    read: Callable[[str, Any], Any],
    usual: Any = None,
    write: Callable[[Any], str] = str,
    follow: Callable[[Any, Model, Model], Any] | None = None,
) -> Any:
    """Declare a field of a link. `usual` is its default, or a function from the link to that."""
    default = usual if callable(usual) else lambda _: usual
    return field(default=None, metadata={"parameter": Parameter(read, default, write, follow)})


def one_of(text: str, options: Iterable[Any]) -> Any:
    """The option that is written like this."""
    by_text = {str(option): option for option in options}
    if text not in by_text:
        raise InputError(f"{quote(text)} is not a choice. Choose from {quote_all(by_text)}.")
    return by_text[text]


def choice(options: Iterable[Any], usual: Any = None) -> Any:
    """One of the options, which is the first unless `usual` is given."""
    listed = list(options)
    return parameter(lambda text, _: one_of(text, listed), listed[0] if usual is None else usual)


def switch(usual: Any = False) -> Any:
    """Off as 0, and on as 1."""
    return parameter(lambda text, _: bool(one_of(text, [0, 1])), usual, lambda on: str(int(on)))


def whole(lowest: int, highest: int, usual: Any = None, **more: Any) -> Any:
    """A whole number."""
    return parameter(lambda text, _: whole_number(text, "It", lowest, highest), usual, **more)


def free_text(usual: str | None = "") -> Any:
    """Text as it was typed."""
    return parameter(lambda text, _: text, usual)


@dataclass(frozen=True)
class Link:
    """The parameters of every page. `guess` is the option chosen for the prompt `predict`."""

    present: bool = switch()
    tab: str = free_text()
    predict: int = whole(0, 99, 0)
    guess: int = whole(0, 99, 0)

    @classmethod
    @cache
    def parameters(cls) -> dict[str, Parameter]:
        """The page's table of parameters, in the order in which they are read.

        A field whose name a method has taken ends in "_", which the address leaves out.
        """
        return {each.name: each.metadata["parameter"] for each in fields(cls) if each.metadata}

    @classmethod
    def read(cls, query: Query) -> tuple[Self, list[str]]:
        """The link that the good parameters describe, and a message for each bad one."""
        return cls()._filled(query)

    def query(self) -> dict[str, str]:
        """The parameters that give this link back. Those with their usual value are left out."""
        return self._own_query()

    def _own_query(self) -> dict[str, str]:
        values = ((name, each, getattr(self, name)) for name, each in self.parameters().items())
        return {
            name.rstrip("_"): each.write(value)
            for name, each, value in values
            if value is not None and value != each.usual(self)
        }

    def changed(self, **values: Any) -> Self:
        """With these values. None is a parameter's usual value, as is one that became void."""
        link = replace(self, **values)
        return link._filled(link._own_query())[0]

    def while_dragging(self) -> Self:
        """The link to draw while a slider is held. A page whose work is slow does less of it."""
        return self

    def _filled(self, query: Query) -> tuple[Self, list[str]]:
        link, problems = replace(self), []
        for attribute, each in self.parameters().items():
            name = attribute.rstrip("_")
            try:
                value = each.read(query[name], link) if name in query else each.usual(link)
            except InputError as error:
                problems.append(model_query.problem(name, query[name], error))
                value = each.usual(link)
            object.__setattr__(link, attribute, value)  # the copy is not yet anyone else's
        return link, problems


@dataclass(frozen=True)
class ModelLink(Link):
    """A link of a page that shares the model. It shows `example` until the user has their `own`."""

    example: ClassVar[Model] = Model()
    own: Model | None = None

    @property
    def model(self) -> Model:
        """The model on show."""
        return self.own or self.example

    @property
    def labels(self) -> tuple[str, ...]:
        """The names of the categories that the page's parameters refer to."""
        return self.model.distribution.labels

    @classmethod
    def read(cls, query: Query) -> tuple[Self, list[str]]:
        """The link that the good parameters describe, and a message for each bad one."""
        model, problems = model_query.from_query(query, cls.example)
        is_own = any(name in query for name in model_query.PARAMETERS)
        link, more = cls(own=model if is_own else None)._filled(query)
        return link, problems + more

    def query(self) -> dict[str, str]:
        """The model's parameters, and then the page's."""
        return (model_query.to_query(self.own) if self.own else {}) | super().query()

    def with_model(self, own: Model | None) -> Self:
        """With another model, which the settings that depend on it follow."""
        old, new = self.model, own or self.example
        followed = {
            name: each.follow(value, old, new)
            for name, each in self.parameters().items()
            if each.follow and (value := getattr(self, name)) is not None
        }
        return self.changed(own=own, **followed)

    def with_example(self, preset: Preset) -> Self:
        """With a ready-made model."""
        return self.with_model(self.model.with_preset(preset))

    def with_counts(self, counts: Mapping[int, int]) -> Self:
        """After a click on the outcome that has these counts."""
        return self.with_model(self.model.with_counts(counts))


def read_category(text: str, link: ModelLink) -> int:
    """A category's position from 0. A link counts from 1. Any will do while none is known."""
    return whole_number(text, "A category", 1, len(link.labels) or MAX_CATEGORIES) - 1


def read_second(text: str, link: Any) -> int:
    """A category other than the link's `first`."""
    if (second := read_category(text, link)) == link.first:
        raise InputError("It must differ from the first category.")
    return second


def write_position(position: int) -> str:
    """A position from 0, as a link has it."""
    return str(position + 1)


def write_categories(positions: Iterable[int]) -> str:
    """Positions as a link has them."""
    return ",".join(map(write_position, positions))


def category(usual: Any = 0, read: Callable[[str, Any], int] = read_category) -> Any:
    """One category, which stays the same one when others come and go."""
    return parameter(read, usual, write_position, lambda j, old, new: old.places_in(new).get(j))


def while_same_categories(value: Any, old: Model, new: Model) -> Any:
    """How a value with a part for each category follows: it goes when any comes or goes."""
    unmoved = {j: j for j in range(max(len(each.distribution.labels) for each in (old, new)))}
    return value if old.places_in(new) == unmoved else None
