"""The What if page's sliders, boxes and buttons."""

from functools import partial

from multinom_core.theta import exact_text
from multinom_ui.state.controls import Box, Button, Control
from multinom_ui.state.model_controls import event_controls, model_controls, model_seed_controls
from multinom_ui.state.presets import QUESTIONS
from multinom_ui.what_if.link import WhatIfLink, read_target


def controls(link: WhatIfLink) -> list[Control]:
    """The model, the question, and what the open view needs."""
    every = [
        *model_controls(link),
        *_ready_questions(link),
        *event_controls(link, "What is the chance that…", "question"),
    ]
    if link.tab in ("How many trials?", "Change one θ"):

        def change(typed: str) -> WhatIfLink:
            return link.changed(target=read_target(typed))

        every.append(Box("target", "Target", exact_text(link.target), change, width=6, place="top"))
    if link.tab == "Check by simulation":
        every += model_seed_controls(link)
    return every


def _ready_questions(link: WhatIfLink) -> list[Button]:
    return [
        Button(
            f"ready{number}",
            name,
            partial(link.with_example, question),
            "primary" if link.model.with_preset(question) == link.model else "plain",
            "question",
        )
        for number, (name, question) in enumerate(QUESTIONS.items(), start=1)
    ]
