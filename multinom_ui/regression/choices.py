"""The parameters that choose a table and a model of it, and the model that they describe.

No choice outlives the column or the level that it is about.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from multinom_core import InputError, LogitModel
from multinom_core.errors import quote, quote_all
from multinom_core.examples import EXAMPLES
from multinom_core.logit.design import TRANSFORMS
from multinom_core.logit.fit import METHODS
from multinom_core.logit.groups import THE_REST
from multinom_core.logit.recoding import RESPONSE, LevelLists, merged_name
from multinom_core.logit.variables import as_categories, position_of
from multinom_core.number_syntax import digits_of
from multinom_ui.regression.dataset import Dataset, example, shared
from multinom_ui.regression.lists import NONE, listed, parts_of, write_list
from multinom_ui.state.link import Link, Query, choice, parameter, switch

YOURS = "Your data"
LAYOUTS = "cases", "cells", "groups"


def number_within(text: str, limit: float) -> float:
    """A number that is no further from 0 than the limit."""
    digits = digits_of(text.strip(), ".")
    if not digits or abs(float(digits)) > limit:
        raise InputError(f"{quote(text)} is not a number from −{limit:g} to {limit:g}.")
    return float(digits)


def among(name: str, names: tuple[str, ...] | None, role: str) -> str:
    """The name, which must be one of these."""
    if not names:
        raise InputError(f"{quote(name)} is not {role}.")
    return names[position_of(name, names, role)]


def _table(text: str, link: "ModelChoices") -> str:
    shared(text, link.labelled)
    return text


def _column(name: str, link: "ModelChoices") -> str:
    return among(name, tuple(link.dataset.frame.columns), "a column")


def _column_or_none(role: str) -> Any:
    """Declare the column that has this role in the model. It is "" if there is none."""
    return parameter(
        lambda text, link: "" if text == NONE else _column("".join(parts_of(text, ",")), link),
        lambda link: getattr(link.dataset.model, role) or "",
        lambda name: write_list([name] if name else []),
    )


def _usual_layout(link: "ModelChoices") -> str:
    return "groups" if len(link.response) > 1 or link.trials else LAYOUTS[bool(link.counts)]


def _free_column(name: str, link: "ModelChoices") -> str | None:
    return None if _column(name, link) in link.roles.columns else name


def _usual_predictors(link: "ModelChoices") -> tuple[str, ...]:
    return tuple(name for name in link.dataset.model.predictors if name not in link.roles.columns)


def read_predictor(name: str, link: "ModelChoices") -> str:
    """One of the model's predictors."""
    return among(name, link.predictors, "a predictor")


def _interaction(item: str, link: "ModelChoices") -> tuple[str, ...]:
    return tuple(read_predictor(name, link) for name in parts_of(item))


def read_value(item: str, link: "ModelChoices", must_be_level: bool = False) -> tuple[str, Any]:
    """A predictor with one of its levels, or with a number."""
    name, *text = parts_of(item)
    levels = link.levels(name) if read_predictor(name, link) in link.with_levels else None
    if levels or must_be_level:
        return name, among(":".join(text), levels, f"a level of {quote(name)}")
    return name, number_within(":".join(text), 1e100)


def _transform(item: str, link: "ModelChoices") -> tuple[str, str]:
    name, *text = parts_of(item)
    kind = among(":".join(text), TRANSFORMS, "a transform")
    if read_predictor(name, link) not in link.numbers and kind != "score":
        raise InputError(f"{quote(name)} is categories, so it has no {kind}.")
    return name, kind


def _some_levels(item: str, link: "ModelChoices") -> tuple[str, tuple[str, ...]] | None:
    name, *chosen = parts_of(item)
    name = link.response_name if name in (RESPONSE, link.response_name) else _column(name, link)
    spelt, role = link.as_written(name), f"a level of {quote(name or 'the response')}"
    named = (level for level in dict.fromkeys(chosen) if link.is_strict or level in spelt)
    levels = tuple(among(level, spelt, role) for level in named)
    return (name, levels) if levels else None


def _filter(item: str, link: "ModelChoices") -> tuple[str, tuple[str, ...]] | None:
    _column(parts_of(item)[0], link)
    return _some_levels(item, link)


def _merger(item: str, link: "ModelChoices") -> tuple[str, tuple[str, ...]] | None:
    if found := _some_levels(item, link):
        among(found[0], link.with_levels, "the response or a predictor with levels")
    return found


@dataclass(frozen=True)
class ModelChoices(Link):
    """Each row is a case, a cell of a table, or a group of cases: that is the `layout`.

    `only`, `merge` and `order` name levels as the table writes them, so none depends on another.
    `own` is the user's table.
    """

    own: Dataset | None = None
    is_strict: bool = field(default=False, compare=False)

    data: str = choice([*EXAMPLES, YOURS])
    labelled: tuple[str, ...] = listed(lambda name, _: name)
    table: str = parameter(_table, "")
    response: tuple[str, ...] = listed(_column, lambda link: link.dataset.model.response)
    counts: str = _column_or_none("weights")
    trials: str = _column_or_none("trials")
    layout: str = choice(LAYOUTS, _usual_layout)
    predictors: tuple[str, ...] = listed(_free_column, _usual_predictors)
    categorical: tuple[str, ...] = listed(read_predictor)
    transforms: tuple[tuple[str, str], ...] = listed(_transform)
    only: LevelLists = listed(_filter)
    merge: LevelLists = listed(_merger)
    order: LevelLists = listed(_some_levels)
    interactions: tuple[tuple[str, ...], ...] = listed(_interaction)
    reference: str | None = parameter(
        lambda name, link: among(
            name, link.levels(link.response_name), "a category of the response"
        )
    )
    baselines: tuple[tuple[str, str], ...] = listed(lambda item, link: read_value(item, link, True))
    method: str = choice(METHODS)
    ordinal: bool = switch()

    @classmethod
    def read(cls, query: Query) -> tuple[Self, list[str]]:
        """The link that the good parameters describe, and a message for each bad one."""
        link, problems = cls(is_strict=True)._filled(query)
        return replace(link, is_strict=False), problems

    @property
    def dataset(self) -> Dataset:
        """The table on show."""
        if self.own:
            return self.own
        if self.table:
            return shared(self.table, self.labelled)
        return example(self.data if self.data in EXAMPLES else next(iter(EXAMPLES)))

    @property
    def roles(self) -> LogitModel:
        """The response and its counts, as far as the layout uses them."""
        weights = self.counts if self.layout == "cells" and self.counts not in self.response else ""
        trials = self.trials if self.layout == "groups" and self.trials not in self.response else ""
        return LogitModel(self.response, weights=weights or None, trials=trials or None)

    @property
    def response_name(self) -> str:
        """Columns of counts have no one name, so theirs is empty."""
        return RESPONSE if self.roles.has_count_columns or not self.response else self.response[0]

    @property
    def may_be_ordered(self) -> bool:
        """Whether the response could have an order. Of an example's own, that is known."""
        example = self.dataset.example
        return not example or example.is_ordered or self.response != example.model.response

    @property
    def numbers(self) -> tuple[str, ...]:
        """The predictors that are numbers, and are not taken as categories."""
        names = (name for name in self.predictors if name not in self.categorical)
        return tuple(name for name in names if self.dataset.has_numbers(name))

    @property
    def with_levels(self) -> tuple[str, ...]:
        """The response, and the predictors that are categories or are scored."""
        numbers = {name for name in self.numbers if (name, "score") not in self.transforms}
        return self.response_name, *(name for name in self.predictors if name not in numbers)

    def shape(self, name: str) -> str:
        """How a predictor enters the model: as "numbers", as "categories", or by a transform."""
        return dict(self.transforms).get(name, "numbers" if name in self.numbers else "categories")

    def as_written(self, name: str) -> tuple[str, ...]:
        """A column's values, or the names of the columns of counts."""
        if name == RESPONSE:
            return (THE_REST, *self.response) if self.roles.trials else self.response
        return as_categories(self.dataset.frame[name]).levels or ()

    def in_order(self, name: str) -> tuple[str, ...]:
        """Those values: first the ones that `order` names, and then the rest."""
        return tuple(dict.fromkeys([*dict(self.order).get(name, ()), *self.as_written(name)]))

    def levels(self, name: str) -> tuple[str, ...]:
        """Those that are kept, in order. A merged level stands where its first part did."""
        joins = (join for column, join in self.merge if column == name)
        merged = {level: merged_name(join) for join in joins for level in join}
        only = dict(self.only).get(name)
        kept = (level for level in self.in_order(name) if not only or level in only)
        return tuple(dict.fromkeys(merged.get(level, level) for level in kept))

    @property
    def model(self) -> LogitModel:
        """The model that the parameters describe."""
        names = "predictors", "categorical", "transforms", "only", "interactions", "reference"
        return replace(
            self.roles,
            **{name: getattr(self, name) for name in (*names, "baselines", "method", "ordinal")},
            merges=tuple((name, join) for name, join in self.merge if len(join) > 1),
            orders=tuple((n, self.levels(n)) for n, _ in self.order if n in self.with_levels),
        )

    def check_layout(self) -> None:
        """Refuse a layout whose columns of counts are not yet chosen."""
        if self.layout == "groups" and len(self.roles.columns) < 2:
            raise InputError("Choose a column of counts for each category: at least two.")
        if self.layout == "cells" and not self.roles.weights:
            raise InputError("Choose the column that holds each row's count.")

    def check_order(self) -> None:
        """Refuse proportional odds while the user is part of the way through its order."""
        if self.ordinal and (begun := dict(self.order).get(name := self.response_name)):
            used = dict(self.only).get(name) or self.as_written(name)
            if len(rest := [level for level in used if level not in begun]) > 1:
                raise InputError(f"Finish the order, lowest first: {quote_all(rest)} are left.")
