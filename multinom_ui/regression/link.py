"""The Regression page's parameters. No choice outlives the column or the level that it is about.

The user's own table has the same parameters, but they are kept in `OwnData` and not in an address.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from multinom_core import InputError, LogitModel
from multinom_core.errors import quote
from multinom_core.examples import EXAMPLES
from multinom_core.logit.fit import METHODS
from multinom_core.logit.groups import THE_REST
from multinom_core.logit.variables import as_categories, as_predictor, position_of
from multinom_core.number_syntax import digits_of
from multinom_ui.regression.analysis import Analysis, shared_analysis
from multinom_ui.regression.dataset import Dataset, example, shared
from multinom_ui.regression.lists import NONE, listed, parts_of, write_list
from multinom_ui.state.link import Link, Query, choice, free_text, parameter

YOURS = "Your data"
LAYOUTS = "cases", "cells", "groups"
SANDBOX_LIMIT = 4
# All that the address says while the user's own table is open.
_PUBLIC = *Link.parameters(), "data", "beta", "x"
# What a first model consists of. Once the user has changed anything, these no longer follow it.
_ROLES = "response", "counts", "trials", "layout", "predictors"


def number_within(text: str, limit: float) -> float:
    """A number that is no further from 0 than the limit."""
    digits = digits_of(text.strip(), ".")
    if not digits or abs(float(digits)) > limit:
        raise InputError(f"{quote(text)} is not a number from −{limit:g} to {limit:g}.")
    return float(digits)


def _among(name: str, names: tuple[str, ...] | None, role: str) -> str:
    if not names:
        raise InputError(f"{quote(name)} is not {role}.")
    return names[position_of(name, names, role)]


def _table(text: str, link: "RegressionLink") -> str:
    shared(text, link.labelled)
    return text


def _column(name: str, link: "RegressionLink") -> str:
    return _among(name, tuple(link.dataset.frame.columns), "a column")


def _column_or_none(role: str) -> Any:
    """Declare the column that has this role in the model. It is "" if there is none."""
    return parameter(
        lambda text, link: "" if text == NONE else _column("".join(parts_of(text, ",")), link),
        lambda link: getattr(link.dataset.model, role) or "",
        lambda name: write_list([name] if name else []),
    )


def _usual_layout(link: "RegressionLink") -> str:
    return "groups" if len(link.response) > 1 or link.trials else LAYOUTS[bool(link.counts)]


def _free_column(name: str, link: "RegressionLink") -> str | None:
    return None if _column(name, link) in link.roles.columns else name


def _usual_predictors(link: "RegressionLink") -> tuple[str, ...]:
    return tuple(name for name in link.dataset.model.predictors if name not in link.roles.columns)


def _predictor(name: str, link: "RegressionLink") -> str:
    return _among(name, link.predictors, "a predictor")


def _interaction(item: str, link: "RegressionLink") -> tuple[str, ...]:
    return tuple(_predictor(name, link) for name in parts_of(item))


def _value(item: str, link: "RegressionLink", must_be_level: bool = False) -> tuple[str, Any]:
    name, *text = parts_of(item)
    levels = link.levels(_predictor(name, link))
    if levels or must_be_level:
        return name, _among(":".join(text), levels, f"a level of {quote(name)}")
    return name, number_within(":".join(text), 1e100)


def _beta(text: str, _: Link) -> tuple[float, ...]:
    if text.count(",") != 3:
        raise InputError("Give four numbers: B's intercept and slope, then C's.")
    return tuple(number_within(part, SANDBOX_LIMIT) for part in text.split(","))


@dataclass(frozen=True)
class RegressionLink(Link):
    """Each row is a case, a cell of a table, or a group of cases: that is the `layout`.

    `own` is the user's table, and `analyse` gives its analyses, which no other browser may share.
    """

    own: Dataset | None = None
    analyse: Callable[[Dataset, LogitModel, str], Analysis] = shared_analysis
    is_strict: bool = field(default=False, compare=False)

    data: str = choice([*EXAMPLES, YOURS])
    labelled: tuple[str, ...] = listed(lambda name, _: name)
    table: str = parameter(_table, "")
    response: tuple[str, ...] = listed(_column, lambda link: link.dataset.model.response)
    counts: str = _column_or_none("weights")
    trials: str = _column_or_none("trials")
    layout: str = choice(LAYOUTS, _usual_layout)
    predictors: tuple[str, ...] = listed(_free_column, _usual_predictors)
    categorical: tuple[str, ...] = listed(_predictor)
    interactions: tuple[tuple[str, ...], ...] = listed(_interaction)
    reference: str | None = parameter(
        lambda name, link: _among(name, link.categories, "a category of the response")
    )
    baselines: tuple[tuple[str, str], ...] = listed(lambda item, link: _value(item, link, True))
    method: str = choice(METHODS)

    against: str | None = parameter(_predictor, lambda link: next(iter(link.predictors), None))
    at: tuple[tuple[str, float | str], ...] = listed(_value)
    coefficient: str = free_text()

    beta: tuple[float, ...] = parameter(
        _beta, (1, 1, -1, 2.5), lambda beta: ",".join(f"{each:z.12g}" for each in beta)
    )
    x: float = parameter(lambda text, _: number_within(text, SANDBOX_LIMIT), 0.5, "{:z.12g}".format)

    @classmethod
    def read(cls, query: Query) -> tuple[Self, list[str]]:
        """The link that the good parameters describe, and a message for each bad one."""
        link, problems = cls(is_strict=True)._filled(query)
        return replace(link, is_strict=False), problems

    def query(self) -> dict[str, str]:
        """The parameters of the address. Nothing of the user's own table is among them."""
        query = self._own_query()
        return {n: query[n] for n in query if n in _PUBLIC} if self.data == YOURS else query

    def choices(self) -> dict[str, str]:
        """The parameters that say what to do with the table, with its columns' roles in full."""
        roles = {name: self.parameters()[name].write(getattr(self, name)) for name in _ROLES}
        return {n: text for n, text in (roles | self._own_query()).items() if n not in _PUBLIC}

    def on(self, own: Dataset, analyse: Callable[..., Analysis], choices: Query) -> Self:
        """This link for the user's own table, with as many of their choices as still hold."""
        return replace(self, own=own, analyse=analyse)._filled({**choices, **self.query()})[0]

    def opening(self, data: str) -> Self:
        """The link of an example, or of the user's own table, in the same mode and view."""
        tab = "Model" if self.tab == "Sandbox" else self.tab
        return self.read({"data": data})[0].changed(tab=tab, present=self.present)

    @property
    def is_private(self) -> bool:
        """Whether the open view is of the user's own table."""
        return self.data == YOURS and self.tab != "Sandbox"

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
    def categories(self) -> tuple[str, ...]:
        """Those of the response."""
        if self.roles.trials:
            return THE_REST, *self.response
        if len(self.response) != 1:
            return self.response
        return as_categories(self.dataset.frame[self.response[0]]).levels or ()

    def levels(self, name: str) -> tuple[str, ...] | None:
        """A predictor's levels, or None if it is numbers."""
        return as_predictor(self.dataset.frame[name], name in self.categorical).levels

    @property
    def model(self) -> LogitModel:
        """The model that the parameters describe."""
        names = "predictors", "categorical", "interactions", "reference", "baselines"
        return replace(self.roles, **{name: getattr(self, name) for name in names})

    @property
    def analysis(self) -> Analysis:
        """The model's fit, and what follows from it."""
        if self.layout == "groups" and len(self.roles.columns) < 2:
            raise InputError("Choose a column of counts for each category: at least two.")
        if self.layout == "cells" and not self.roles.weights:
            raise InputError("Choose the column that holds each row's count.")
        return self.analyse(self.dataset, self.model, self.method)

    def laid_out(self, layout: str) -> Self:
        """With a first model in another layout, which keeps the predictors where it can."""
        frame, response = self.dataset.frame, self.response
        spare = [str(name) for name in frame.select_dtypes("number") if name not in self.predictors]
        if layout == "groups":
            return self.changed(layout=layout, response=tuple(spare))
        if len(response) != 1:
            response = (*frame.select_dtypes(exclude="number").columns[::-1], *frame.columns)[:1]
        counts = next((name for name in reversed(spare) if name not in response), "")
        return self.changed(
            layout=layout, response=response, counts=counts if layout == "cells" else None
        )

    def out_of(self, trials: str) -> Self:
        """With this column as each row's number of cases, or with none."""
        response = tuple(name for name in self.response if name != trials)
        return self.changed(layout="groups", response=response, trials=trials, reference=None)

    def with_pair(self, parameter: str, name: str, value: object) -> Self:
        """With this value for one column, in a list of such pairs. None takes the column out."""
        pairs = {**dict(getattr(self, parameter)), name: value}
        return self.changed(**{parameter: tuple(p for p in pairs.items() if p[1] is not None)})
