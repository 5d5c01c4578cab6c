"""The Regression page's parameters: a model's, and then a kept model's and the views'.

The user's own table has the same parameters, but they are kept in `OwnData` and not in an address.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from multinom_core import InputError, LogitModel
from multinom_ui.regression.analysis import Analysis, shared_analysis
from multinom_ui.regression.choices import (
    YOURS,
    ModelChoices,
    among,
    number_within,
    read_predictor,
    read_value,
)
from multinom_ui.regression.dataset import Dataset
from multinom_ui.regression.lists import listed
from multinom_ui.regression.profile import Profile, steps, typical_profile
from multinom_ui.state.link import Link, Query, free_text, parameter
from multinom_ui.state.page import parsed, written

SANDBOX_LIMIT = 4
MOST_PANELS = 6
# All that the address says while the user's own table is open.
_PUBLIC = *Link.parameters(), "data", "beta", "x"
# What a first model consists of. Once the user has changed anything, these no longer follow it.
_ROLES = "response", "counts", "trials", "layout", "predictors"
# What a kept model has in common with the present one, and what it has of its own.
_COMMON = "data", "labelled", "table", "response", "counts", "trials", "layout", "only", "order"
_KEPT = "predictors", "categorical", "transforms", "merge", "interactions", "ordinal"


def _kept(text: str, link: "RegressionLink") -> str:
    for name in parsed(text):
        among(name, _KEPT, "a part of a kept model")
    if problems := link.as_kept(text)[1]:
        raise InputError(problems[0].partition("was not used. ")[2])
    return text


def _beta(text: str, _: Link) -> tuple[float, ...]:
    if text.count(",") != 3:
        raise InputError("Give four numbers: B's intercept and slope, then C's.")
    return tuple(number_within(part, SANDBOX_LIMIT) for part in text.split(","))


@dataclass(frozen=True)
class RegressionLink(ModelChoices):
    """`analyse` gives the table's analyses. No other browser may share those of the user's own."""

    analyse: Callable[[Dataset, LogitModel], Analysis] = shared_analysis

    kept: str = parameter(_kept, "")

    against: str | None = parameter(read_predictor, lambda link: next(iter(link.predictors), None))
    by: str | None = parameter(
        lambda name, link: among(name, link.panel_choices, "another predictor with a few levels")
    )
    at: tuple[tuple[str, float | str], ...] = listed(read_value)
    coefficient: str = free_text()

    beta: tuple[float, ...] = parameter(
        _beta, (1, 1, -1, 2.5), lambda beta: ",".join(f"{each:z.12g}" for each in beta)
    )
    x: float = parameter(lambda text, _: number_within(text, SANDBOX_LIMIT), 0.5, "{:z.12g}".format)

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
    def panel_choices(self) -> tuple[str, ...]:
        """The predictors for each of whose levels there is room for a chart."""
        others = (name for name in self.with_levels[1:] if name != self.against)
        return tuple(name for name in others if len(self.levels(name)) <= MOST_PANELS)

    @property
    def analysis(self) -> Analysis:
        """The model's fit, and what follows from it."""
        self.check_layout()
        self.check_order()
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
