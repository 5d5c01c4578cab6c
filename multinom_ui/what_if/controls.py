"""The What if page's sliders, boxes and buttons."""

import math
from dataclasses import replace
from functools import partial

from multinom_core import InputError, Urn
from multinom_core.theta import exact_text
from multinom_ui import text
from multinom_ui.state.controls import Box, Button, Control, Slider
from multinom_ui.state.model_controls import (
    MOST_SLIDERS,
    N_STOPS,
    event_controls,
    model_controls,
    seed_controls,
)
from multinom_ui.state.model_query import parse_urn
from multinom_ui.state.presets import QUESTIONS, Preset
from multinom_ui.state.rescaling import apportion
from multinom_ui.what_if.link import WhatIfLink, read_target

_ROUNDING = 0.01  # of a ball, so that a θ of 0.0769 is 4 of 52


def controls(link: WhatIfLink) -> list[Control]:
    """The model, the question, the other way to draw, and what the open view needs."""
    drawn = link.distribution
    every = _urn_controls(link, drawn) if isinstance(drawn, Urn) else model_controls(link)
    label = "What is the chance that… (or type a quantity, such as max)"
    box, *readings = event_controls(link, label, "question")
    if isinstance(box, Box) and box.placeholder:
        box = replace(box, placeholder=f"most likely: {text.outcome(drawn.mode())}")
    every += [*_ready_questions(link), box, _other_way(link), *readings]
    if link.tab in ("How many trials?", "Change one θ"):

        def change(typed: str) -> WhatIfLink:
            return link.changed(target=read_target(typed))

        every.append(Box("target", "Target", exact_text(link.target), change, width=6, place="top"))
    if link.tab == "Check by simulation":
        every += seed_controls(link)
    return every


def _ready_questions(link: WhatIfLink) -> list[Button]:
    urn = None if link.replace else link.urn

    def is_asked(question: Preset) -> bool:
        return link.model.with_preset(question) == link.model and question.urn == urn

    return [
        Button(
            f"ready{number}",
            name,
            partial(link.with_example, question),
            "primary" if is_asked(question) else "plain",
            "question",
        )
        for number, (name, question) in enumerate(QUESTIONS.items(), start=1)
    ]


def _other_way(link: WhatIfLink) -> Control:
    if link.urn and link.replace:
        label = f"Pick from the {sum(link.urn):,} again, without replacement"
        return Button("replace", label, partial(link.changed, replace=False), "link", "question")
    if link.urn:
        label = "Put each one back: independent trials"
        return Button("replace", label, partial(link.changed, replace=True), "link", "question")
    label, hint = "Cards or an urn? Pick without replacement", "From how many? Such as 52"
    return Box("replace", label, "", partial(_from_urn, link), hint, folded=True, place="question")


def _from_urn(link: WhatIfLink, typed: str) -> WhatIfLink:
    """An urn of this size with θ as its shares, or else one with these counts."""
    if not typed.strip():
        return link
    balls, drawn = parse_urn(typed), link.model.distribution
    if len(balls) == 1:
        size = balls[0]
        balls = tuple(apportion([round(share * 10**15) for share in drawn.theta.tolist()], size))
        if abs(size * drawn.theta - balls).max() > _ROUNDING:
            nearest = text.short(", ".join(map(str, balls)), 60)
            raise InputError(
                f"θ does not split {size:,} into whole numbers. Type each count, such as {nearest}."
            )
    return link.with_urn(Urn(balls, drawn.n).balls)  # which refuses one too small for n


def _urn_controls(link: WhatIfLink, urn: Urn) -> list[Control]:
    """The model's controls, with the urn's counts in place of θ."""
    model, balls, total = link.model, urn.balls, urn.size
    trials, *sliders = (each for each in model_controls(link) if isinstance(each, Slider))

    def draw(typed: str) -> WhatIfLink:
        return link.with_model(model.with_n(Urn(balls, typed).n))  # type: ignore[arg-type]

    def move(j: int, typed: str) -> WhatIfLink:
        return link.with_urn([*balls[:j], typed, *balls[j + 1 :]])

    def remove(j: int, _: str) -> WhatIfLink:
        return link.with_urn(balls[:j] + balls[j + 1 :], model.without_category(j))

    def add() -> WhatIfLink:
        return link.with_urn([*balls, math.ceil(total / len(balls))], model.with_category_added())

    def fill(typed: str) -> WhatIfLink:
        return link.with_urn(parse_urn(typed))

    high = 15 * 2 ** max(math.ceil(math.log2(max(balls) / 12)), 0)  # room to grow, in few steps
    counts = [
        replace(
            slider,
            value=balls[j],
            text=f"{balls[j]:,}",
            change=partial(move, j),
            remove=partial(remove, j) if balls[j] < total else None,
            low=int(balls[j] == total),
            high=high,
            step=1,
            measure="Number",
        )
        for j, slider in enumerate(sliders)
    ]
    stops = [*(n for n in N_STOPS if n < total), *([total] if total <= N_STOPS[-1] else [])]
    listed, is_cut = ", ".join(map(str, balls)), len(balls) > MOST_SLIDERS
    return [
        replace(trials, change=draw, stops=stops),
        *counts,
        Button("add", "+ Add a category", add, "link"),
        Box("urn", "Type the urn", listed, fill, "4, 48 or 4 x 13", folded=not is_cut),
    ]
