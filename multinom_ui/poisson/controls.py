"""The Poisson page's sliders, boxes and buttons."""

import math
from functools import partial

from multinom_core.events.outcomes import outcome_text, parse_outcome
from multinom_core.poisson.rates import MAX_RATES, MAX_TOTAL, matching_rates
from multinom_core.tables.lists import parse_share
from multinom_core.theta import check_weights
from multinom_ui import text
from multinom_ui.plotting.chart import category_colour
from multinom_ui.poisson.link import PoissonLink, read_rates, write_rates
from multinom_ui.state.controls import Box, Button, Control, Slider
from multinom_ui.state.model_controls import seed_controls, trials_slider


def controls(link: PoissonLink) -> list[Control]:
    """The total, the rates, and buttons that scale them all."""
    means, distribution = link.means, link.given_total.distribution

    def with_total(typed: str) -> PoissonLink:
        return link.with_model(link.model.with_n(typed)).changed(rates=means)

    def with_rates(typed: str) -> PoissonLink:
        return link.changed(rates=read_rates(typed))

    def times(factor: float) -> PoissonLink:
        return link.changed(rates=[factor * rate for rate in means])

    fitted = tuple(matching_rates(distribution).tolist())
    is_fitted = math.isclose(math.fsum(means), math.fsum(fitted))
    back = partial(link.changed, rates=None)
    written = write_rates(means).replace(",", ", ")
    return [
        trials_slider("Total n", distribution.n, with_total),
        *_rate_sliders(link),
        Button("double", "Double every λ", partial(times, 2) if sum(means) <= MAX_TOTAL else None),
        Button("halve", "Halve", partial(times, 0.5)),
        Button("fit", "Scale to n", None if is_fitted else partial(link.changed, rates=fitted)),
        Button("follow", "Back to λ = nθ", back if link.rates else None, "link"),
        Box("rates", "Type all of λ", written, with_rates, folded=True),
        *([_outcome_box(link)] if link.tab == "The algebra" else seed_controls(link)),
    ]


def _rate_sliders(link: PoissonLink) -> list[Slider]:
    means, labels = link.means, link.labels

    def move(j: int, typed: str) -> PoissonLink:
        rates = [*means[:j], parse_share(typed, "λ"), *means[j + 1 :]]
        return link.changed(rates=check_weights(rates, "λ").tolist())

    top = _round_top(max(1.25 * max(means), 10))  # with room to move on
    step = 10.0 ** math.floor(math.log10(top / 200))
    return [
        Slider(
            f"rate{j + 1}",
            f"λ {labels[j]}",
            rate,
            text.number(rate),
            partial(move, j),
            high=top,
            step=step,
            colour=category_colour(j),
        )
        for j, rate in enumerate(means[:MAX_RATES])
    ]


def _round_top(value: float) -> float:
    """The next of 10, 20, 50, 100, … above the value."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(top * power for top in (1, 2, 5, 10, 20) if top * power > value)


def _outcome_box(link: PoissonLink) -> Box:
    model = link.given_total

    def change(typed: str) -> PoissonLink:
        counts = parse_outcome(typed, model.distribution).tolist() if typed.strip() else None
        return link.changed(y=counts)

    return Box("y", "Outcome y", outcome_text(link.y or model.outcome), change)
