"""The Regression page's parameters. No choice outlives the column or the level that it is about.

The user's own table has the same parameters, but they are kept in `OwnData` and not in an address.
"""

from collections.abc import Callable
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
from multinom_ui.regression.analysis import Analysis, shared_analysis
from multinom_ui.regression.dataset import Dataset, example, shared
from multinom_ui.regression.lists import NONE, listed, parts_of, write_list
from multinom_ui.regression.profile import Profile, steps, typical_profile
from multinom_ui.state.link import Link, Query, choice, free_text, parameter, switch
from multinom_ui.state.page import parsed, written

YOURS = "Your data"
LAYOUTS = "cases", "cells", "groups"
SANDBOX_LIMIT = 4
MOST_PANELS = 6
# All that the address says while the user's own table is open.
_PUBLIC = *Link.parameters(), "data", "beta", "x"
# What a first model consists of. Once the user has changed anything, these no longer follow it.
_ROLES = "response", "counts", "trials", "layout", "predictors"
# What a kept model has in common with the present one, and what it has of its own.
_COMMON = "data", "labelled", "table", "response", "counts", "trials", "layout", "only", "order"
_KEPT = "predictors", "categorical", "transforms", "merge", "interactions", "ordinal"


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
    levels = link.levels(name) if _predictor(name, link) in link.with_levels else None
    if levels or must_be_level:
        return name, _among(":".join(text), levels, f"a level of {quote(name)}")
    return name, number_within(":".join(text), 1e100)


def _transform(item: str, link: "RegressionLink") -> tuple[str, str]:
    name, *text = parts_of(item)
    kind = _among(":".join(text), TRANSFORMS, "a transform")
    if _predictor(name, link) not in link.numbers and kind != "score":
        raise InputError(f"{quote(name)} is categories, so it has no {kind}.")
    return name, kind


def _some_levels(item: str, link: "RegressionLink") -> tuple[str, tuple[str, ...]] | None:
    name, *chosen = parts_of(item)
    name = link.response_name if name in (RESPONSE, link.response_name) else _column(name, link)
    spelt, role = link.as_written(name), f"a level of {quote(name or 'the response')}"
    named = (level for level in dict.fromkeys(chosen) if link.is_strict or level in spelt)
    levels = tuple(_among(level, spelt, role) for level in named)
    return (name, levels) if levels else None


def _filter(item: str, link: "RegressionLink") -> tuple[str, tuple[str, ...]] | None:
    _column(parts_of(item)[0], link)
    return _some_levels(item, link)


def _merger(item: str, link: "RegressionLink") -> tuple[str, tuple[str, ...]] | None:
    if found := _some_levels(item, link):
        _among(found[0], link.with_levels, "the response or a predictor with levels")
    return found


def _kept(text: str, link: "RegressionLink") -> str:
    for name in parsed(text):
        _among(name, _KEPT, "a part of a kept model")
    if problems := link.as_kept(text)[1]:
        raise InputError(problems[0].partition("was not used. ")[2])
    return text


def _beta(text: str, _: Link) -> tuple[float, ...]:
    if text.count(",") != 3:
        raise InputError("Give four numbers: B's intercept and slope, then C's.")
    return tuple(number_within(part, SANDBOX_LIMIT) for part in text.split(","))


@dataclass(frozen=True)
class RegressionLink(Link):
    """Each row is a case, a cell of a table, or a group of cases: that is the `layout`.

    `only`, `merge` and `order` name levels as the table writes them, so none depends on another.
    `own` is the user's table, and `analyse` gives its analyses, which no other browser may share.
    """

    own: Dataset | None = None
    analyse: Callable[[Dataset, LogitModel], Analysis] = shared_analysis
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
    transforms: tuple[tuple[str, str], ...] = listed(_transform)
    only: LevelLists = listed(_filter)
    merge: LevelLists = listed(_merger)
    order: LevelLists = listed(_some_levels)
    interactions: tuple[tuple[str, ...], ...] = listed(_interaction)
    reference: str | None = parameter(
        lambda name, link: _among(
            name, link.levels(link.response_name), "a category of the response"
        )
    )
    baselines: tuple[tuple[str, str], ...] = listed(lambda item, link: _value(item, link, True))
    method: str = choice(METHODS)
    ordinal: bool = switch()
    kept: str = parameter(_kept, "")

    against: str | None = parameter(_predictor, lambda link: next(iter(link.predictors), None))
    by: str | None = parameter(
        lambda name, link: _among(name, link.panel_choices, "another predictor with a few levels")
    )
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
        return {n: text for n, text in self._in_full(*_ROLES).items() if n not in _PUBLIC}

    def _in_full(self, *names: str) -> dict[str, str]:
        usual = {name: self.parameters()[name].write(getattr(self, name)) for name in names}
        return usual | self._own_query()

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
        return tuple(name for name in names if self.dataset.frame[name].dtype.kind in "iuf")

    @property
    def with_levels(self) -> tuple[str, ...]:
        """The response, and the predictors that are categories or are scored."""
        numbers = {name for name in self.numbers if (name, "score") not in self.transforms}
        return self.response_name, *(name for name in self.predictors if name not in numbers)

    @property
    def panel_choices(self) -> tuple[str, ...]:
        """The predictors for each of whose levels there is room for a chart."""
        others = (name for name in self.with_levels[1:] if name != self.against)
        return tuple(name for name in others if len(self.levels(name)) <= MOST_PANELS)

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

    @property
    def analysis(self) -> Analysis:
        """The model's fit, and what follows from it."""
        if self.layout == "groups" and len(self.roles.columns) < 2:
            raise InputError("Choose a column of counts for each category: at least two.")
        if self.layout == "cells" and not self.roles.weights:
            raise InputError("Choose the column that holds each row's count.")
        if self.ordinal and (begun := dict(self.order).get(name := self.response_name)):
            used = dict(self.only).get(name) or self.as_written(name)
            if len(rest := [level for level in used if level not in begun]) > 1:
                raise InputError(f"Finish the order, lowest first: {quote_all(rest)} are left.")
        return self.analyse(self.dataset, self.model)

    @property
    def profile(self) -> Profile:
        """The values in `at`, and typical ones for the rest, rounded. A level needs some case."""
        analysis, chosen = self.analysis, dict(self.at)
        profile, step = dict(analysis.result(typical_profile)), analysis.result(steps)
        for name, levels in analysis.fit.design.levels.items():
            if levels is None:
                profile[name] = round(float(profile[name]) / step[name], 2) * step[name]
            if name in chosen and (levels is None or chosen[name] in levels):
                profile[name] = chosen[name]
        return profile

    def keeping(self) -> Self:
        """With the present model kept, to compare others with."""
        query = self._in_full("predictors")
        return self.changed(kept=written({name: query[name] for name in _KEPT if name in query}))

    def as_kept(self, kept: str) -> tuple[Self, list[str]]:
        """The link of a kept model, and what is wrong with its parameters."""
        same = self._own_query()
        query = {name: same[name] for name in same if name in _COMMON}
        link, problems = self._filled(query | parsed(kept))
        merge = [join for join in self.merge if join[0] == self.response_name]
        merge += [join for join in link.merge if join[0] != self.response_name]
        return replace(link, merge=tuple(merge)), problems

    def shape(self, name: str) -> str:
        """How a predictor enters the model: as "numbers", as "categories", or by a transform."""
        return dict(self.transforms).get(name, "numbers" if name in self.numbers else "categories")

    def with_shape(self, shape: str, name: str) -> Self:
        """With a predictor entering it in another way."""
        is_declared = shape == "categories" and self.dataset.frame[name].dtype.kind in "iuf"
        others = tuple(each for each in self.categorical if each != name)
        link = replace(self, categorical=(*others, name) if is_declared else others)
        return link.with_pair("transforms", name, shape if shape in TRANSFORMS else None)

    def laid_out(self, layout: str) -> Self:
        """With a first model in another layout, which keeps the predictors where it can."""
        frame, response = self.dataset.frame, self.response
        spare = [str(name) for name in frame.select_dtypes("number") if name not in self.predictors]
        if layout == "groups":
            return self.changed(layout=layout, response=tuple(spare))
        if len(response) != 1:
            response = (*frame.select_dtypes(exclude="number").columns[::-1], *frame.columns)[:1]
        if layout == "cases":
            return self.changed(layout=layout, response=response)
        counts = next((name for name in reversed(spare) if name not in response), "")
        return self.changed(layout=layout, response=response, counts=counts)

    def explaining(self, name: str | None) -> Self:
        """With this one column as the response."""
        return self.changed(response=(name,) if name else ())

    def with_merger(self, new: tuple[str, ...], name: str, old: tuple[str, ...]) -> Self:
        """With other levels in one of a column's mergers, or in a new one."""
        merge = self.merge if (name, old) in self.merge else (*self.merge, (name, old))
        return self.changed(merge=tuple((name, new) if m == (name, old) else m for m in merge))

    def improved(self) -> Self:
        """With the terms that the example's story leads to. The model until now is kept."""
        example = self.dataset.example
        if not (example and example.better) or self.transforms:
            return self
        _, model = example.better
        terms = {name: getattr(model, name) for name in ("predictors", "categorical", "transforms")}
        return self.keeping().changed(**terms)

    def out_of(self, trials: str | None) -> Self:
        """With this column as each row's number of cases, or with none."""
        response = tuple(name for name in self.response if name != trials)
        return self.changed(layout="groups", response=response, trials=trials or "", reference=None)

    def with_pair(self, parameter: str, name: str, value: object) -> Self:
        """With this value for one column, in a list of such pairs. None takes the column out."""
        pairs = {**dict(getattr(self, parameter)), name: value}
        return self.changed(
            **{parameter: tuple(p for p in pairs.items() if p[1] not in (None, ()))}
        )
