"""The menu of ready-made models, for the pages that share the model."""

from typing import Any

from multinom_ui.state.presets import PRESETS, story
from multinom_ui.widgets.screen import Screen


def model_examples(screen: Screen[Any], own_story: str = "") -> None:
    """The menu, and the story of the model on show."""
    screen.examples(
        PRESETS,
        lambda link, name: link.with_example(PRESETS[name]),
        own_story or story(screen.link.model.distribution),
    )
