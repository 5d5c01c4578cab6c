"""The question as code: a simulation in plain NumPy or R, and this library's call.

A user's text reaches a script only as a Python literal, or as a name made of plain letters.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from multinom_core import InputError, Urn
from multinom_core.checks import default_labels
from multinom_core.events.conditions import Form, scores
from multinom_core.events.spread import whole_form
from multinom_core.events.tree import DISTINCT, MAX, MIN, Event, Logic, Outcome, QuantityQuestion
from multinom_core.theta import exact_text
from multinom_ui.what_if.link import WhatIfLink

_MOST_NAMED = 4  # counts in one sum; a longer one is a product with a list of scores
_R_LARGEST = 2**31 - 1
# A capital keeps a name apart from the script's own.
_PLAIN_NAME = re.compile(r"(?!(True|False|None|TRUE|FALSE|NULL|NA|NaN|Inf)$)[A-Z][A-Za-z0-9]{0,19}")


@dataclass(frozen=True)
class _Language:
    """How to write each part. Columns are numbered from `first`."""

    assign: str
    first: int
    column: str
    overall: dict[int, str]
    listed: str
    repeated: str
    scored: str
    outcome: str
    negation: str
    mean: str
    sd: str
    printed: str
    unbounded: str


_NUMPY = _Language(
    assign="=",
    first=0,
    column="y[:, {}]",
    overall={MAX: "y.max(axis=1)", MIN: "y.min(axis=1)", DISTINCT: "(y > 0).sum(axis=1)"},
    listed="[{}]",
    repeated="[{}] * {}",
    scored="y @ {}",
    outcome="(y == {}).all(axis=1)",
    negation="~",
    mean="{}.mean()",
    sd="{}.std()",
    printed="print({})",
    unbounded="y = y.astype(object)  # Python's own integers, which cannot overflow",
)
_R = _Language(
    assign="<-",
    first=1,
    column="y[, {}]",
    overall={MAX: "apply(y, 1, max)", MIN: "apply(y, 1, min)", DISTINCT: "rowSums(y > 0)"},
    listed="c({})",
    repeated="rep({}, {})",
    scored="y %*% {}",
    outcome="colSums(t(y) != {}) == 0",
    negation="!",
    mean="mean({})",
    sd="sd({})",
    printed='cat({}, "\\n")',
    unbounded='stop("These numbers are too long for R to compare exactly.")',
)
_R_URN = """y <- matrix(0, runs, length(urn))
left <- n  # still to be drawn
for (j in seq_along(urn)) {
  y[, j] <- rhyper(runs, urn[j], sum(urn[-(1:j)]), left)
  left <- left - y[, j]
}"""


def library(link: WhatIfLink, is_simulated: bool) -> str:
    """The call that gives the page's own answer."""
    drawn, weights = link.distribution, _weights(link, _NUMPY)
    kind = type(drawn).__name__
    arguments = f"{weights}, n={drawn.n}" if isinstance(drawn, Urn) else f"{drawn.n}, {weights}"
    if drawn.labels != default_labels(len(drawn.labels)):
        arguments += f", labels={list(drawn.labels)!r}"
    function, printed = "probability", "answer.value"
    if isinstance(link.question, QuantityQuestion):
        function, printed = "expectation", "answer.mean, answer.sd"
    seed = f", rng={link.model.seed}" if is_simulated else ""
    return (
        f"from multinom_core import {kind}, {function}\n\n"
        f"model = {kind}({arguments})\n"
        f"answer = {function}(model, {link.text!r}{seed})\n"
        f"print({printed}, answer.method)"
    )


def numpy(link: WhatIfLink) -> str:
    """A simulation that needs only NumPy."""
    call = "multivariate_hypergeometric(urn, n," if _is_urn(link) else "multinomial(n, theta,"
    opening = f"import numpy as np\n\nrng = np.random.default_rng({link.model.seed})"
    return _Script(link, _NUMPY).text(opening, f"y = rng.{call} size=runs)")


def r(link: WhatIfLink) -> str:
    """A simulation that needs only R."""
    if link.distribution.n > _R_LARGEST:
        raise InputError(f"R simulates at most {_R_LARGEST:,} trials. Lower n, or use Python.")
    draw = _R_URN if _is_urn(link) else "y <- t(rmultinom(runs, n, theta))"
    return _Script(link, _R).text(f"set.seed({link.model.seed % _R_LARGEST})", draw)


class _Script:
    """Writes the question about `y`, which has a row of counts for each simulated outcome."""

    def __init__(self, link: WhatIfLink, language: _Language) -> None:
        self.link, self.language = link, language
        self.columns: dict[str, str] = {}
        self.largest = 0  # of the whole numbers that it computes

    def text(self, opening: str, draw: str) -> str:
        link, language, question = self.link, self.language, self.link.question
        if isinstance(question, QuantityQuestion):
            name, figures = "value", [language.mean, language.sd]
            form, unit, offset = whole_form(question.quantity, link.distribution)
            asked = self.total(form) if unit == 1 else f"({self.total(form)}) * {unit}"
            asked += f" + {offset}".replace("+ -", "- ") if offset else ""
        else:
            name, figures, asked = "event", [language.mean], self.event(question.event)
        given = {"given": self.event(question.condition)} if question.condition else {}
        kept = f"{name}[given]" if given else name
        runs = min(10 ** (7 - math.ceil(math.log10(len(link.distribution.theta)))), 100_000)
        weights = {"urn" if _is_urn(link) else "theta": _weights(link, language)}
        lines = [
            opening,
            *self.assigned({"n": link.distribution.n, **weights, "runs": runs}),
            "# Each row of y has the counts of one run.",
            draw,
            *([language.unbounded] if self.largest > 2**52 else []),
            *self.assigned({**self.columns, name: asked, **given}),
            language.printed.format(", ".join(figure.format(kept) for figure in figures)),
        ]
        return "\n".join(lines)

    def assigned(self, values: dict[str, object]) -> list[str]:
        return [f"{name} {self.language.assign} {value}" for name, value in values.items()]

    def event(self, node: Event) -> str:
        if isinstance(node, Outcome):
            return self.language.outcome.format(_listed(node.counts, self.language))
        if isinstance(node, Logic):
            parts = [f"({self.event(part)})" for part in node.parts]
            if node.word == "not":
                return self.language.negation + parts[0]
            return (" & " if node.word == "and" else " | ").join(parts)
        # In whole numbers, so that ties are exact. What would be subtracted changes sides.
        terms = tuple(node.terms.items()) or ((0, 0),)
        left = tuple(term for term in terms if term[1] > 0)
        left = left if left and len(terms) <= _MOST_NAMED else terms
        right = [self.total(((what, -c),)) for what, c in terms if (what, c) not in left]
        right += [_times(-node.per_trial, "n")] if node.per_trial else []
        right += [str(-node.constant)] if node.constant or not right else []
        relation = "==" if node.relation == "=" else node.relation
        return f"{self.total(left)} {relation} {_added(right)}"

    def total(self, form: Form) -> str:
        drawn, language = self.link.distribution, self.language
        self.largest = max(self.largest, sum(abs(c) for _, c in form) * drawn.n)
        if sum(what >= 0 for what, _ in form) <= _MOST_NAMED:
            return _added(_times(c, self.name(what)) for what, c in form)
        scored = language.scored.format(_listed(scores(form, len(drawn.theta)), language))
        return _added([scored, *(_times(c, self.name(what)) for what, c in form if what < 0)])

    def name(self, what: int) -> str:
        if what < 0:
            return self.language.overall[what]
        label = self.link.distribution.labels[what]
        name = label if _PLAIN_NAME.fullmatch(label) else f"y{what + 1}"
        self.columns[name] = self.language.column.format(what + self.language.first)
        return name


def _is_urn(link: WhatIfLink) -> bool:
    return isinstance(link.distribution, Urn)


def _weights(link: WhatIfLink, language: _Language) -> str:
    drawn = link.distribution
    values = drawn.balls if isinstance(drawn, Urn) else [*map(exact_text, drawn.theta.tolist())]
    if len(set(values)) == 1 < len(values):
        return language.repeated.format(values[0], len(values))
    return _listed(values, language)


def _listed(values: Iterable[object], language: _Language) -> str:
    return language.listed.format(", ".join(map(str, values)))


def _times(coefficient: int, name: str) -> str:
    return {1: name, -1: f"-{name}"}.get(coefficient, f"{coefficient}*{name}")


def _added(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ")
