"""What the widgets do to a link, where that is more than setting one parameter."""

from dataclasses import replace

from multinom_core.logit.design import TRANSFORMS
from multinom_ui.regression.link import RegressionLink


def with_shape(link: RegressionLink, shape: str, name: str) -> RegressionLink:
    """With a predictor entering it in another way."""
    is_declared = shape == "categories" and link.dataset.has_numbers(name)
    others = tuple(each for each in link.categorical if each != name)
    link = replace(link, categorical=(*others, name) if is_declared else others)
    return with_pair(link, "transforms", name, shape if shape in TRANSFORMS else None)


def laid_out(link: RegressionLink, layout: str) -> RegressionLink:
    """With a first model in another layout, which keeps the predictors where it can."""
    frame, response = link.dataset.frame, link.response
    spare = [str(name) for name in frame.select_dtypes("number") if name not in link.predictors]
    if layout == "groups":
        return link.changed(layout=layout, response=tuple(spare))
    if len(response) != 1:
        response = (*frame.select_dtypes(exclude="number").columns[::-1], *frame.columns)[:1]
    if layout == "cases":
        return link.changed(layout=layout, response=response)
    counts = next((name for name in reversed(spare) if name not in response), "")
    return link.changed(layout=layout, response=response, counts=counts)


def explaining(link: RegressionLink, name: str | None) -> RegressionLink:
    """With this one column as the response."""
    return link.changed(response=(name,) if name else ())


def with_merger(
    link: RegressionLink, new: tuple[str, ...], name: str, old: tuple[str, ...]
) -> RegressionLink:
    """With other levels in one of a column's mergers, or in a new one."""
    merge = link.merge if (name, old) in link.merge else (*link.merge, (name, old))
    return link.changed(merge=tuple((name, new) if m == (name, old) else m for m in merge))


def improved(link: RegressionLink) -> RegressionLink:
    """With the terms that the example's story leads to. The model until now is kept."""
    example = link.dataset.example
    if not (example and example.better) or link.transforms:
        return link
    _, model = example.better
    terms = {name: getattr(model, name) for name in ("predictors", "categorical", "transforms")}
    return link.keeping().changed(**terms)


def out_of(link: RegressionLink, trials: str | None) -> RegressionLink:
    """With this column as each row's number of cases, or with none."""
    response = tuple(name for name in link.response if name != trials)
    return link.changed(layout="groups", response=response, trials=trials or "", reference=None)


def with_pair(link: RegressionLink, parameter: str, name: str, value: object) -> RegressionLink:
    """With this value for one column, in a list of such pairs. None takes the column out."""
    pairs = {**dict(getattr(link, parameter)), name: value}
    return link.changed(**{parameter: tuple(p for p in pairs.items() if p[1] not in (None, ()))})
