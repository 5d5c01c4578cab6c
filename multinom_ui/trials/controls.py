"""The Trials page's sliders, boxes and buttons."""

from functools import partial

from multinom_core.trials import MAX_SEQUENCE
from multinom_ui.state.controls import Box, Button, Control
from multinom_ui.state.model import Model
from multinom_ui.state.model_controls import model_controls, model_seed_controls, new_seed
from multinom_ui.trials.bag_of_words import word_distribution
from multinom_ui.trials.link import TrialsLink


def controls(link: TrialsLink) -> list[Control]:
    """The model's controls, except on Words, whose θ comes from its text."""
    if link.tab == "Words":
        return _for_words(link)
    if link.tab == "Why the coefficient?":
        return [each for each in model_controls(link) if each.name != "n"]
    has_room = link.length < MAX_SEQUENCE
    more = [
        Button(
            f"add{n}", f"Add {n:,}", partial(_add, link, n) if has_room else None, "primary", "top"
        )
        for n in (1, 10, 1000)
    ]
    clear = Button("clear", "Clear", lambda: link.changed(drawn=0), place="top")
    return [*model_controls(link), *model_seed_controls(link), *more, clear]


def _add(link: TrialsLink, trials: int) -> TrialsLink:
    length = min(link.length + trials, MAX_SEQUENCE)
    return link.changed(drawn=length, falling=length - link.length)


def _for_words(link: TrialsLink) -> list[Control]:
    def adopt() -> TrialsLink:
        model = Model(word_distribution(link.text), "", link.model.seed)
        return link.with_model(model).changed(tab="Draw trials")

    return [
        Box(
            "text",
            "A text, whose words give θ",
            link.text,
            lambda new: link.changed(text=new),
            lines=7,
        ),
        Box(
            "score",
            "A second text, to score",
            link.score,
            lambda new: link.changed(score=new),
            lines=2,
        ),
        Button(
            "bag",
            "Another bag",
            lambda: link.with_model(link.model.with_seed(new_seed())),
            "primary",
        ),
        Button("adopt", "Make this θ the model", adopt),
    ]
