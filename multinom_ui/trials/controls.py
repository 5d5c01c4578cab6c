"""The Trials page's sliders, boxes and buttons."""

from functools import partial

from multinom_core.trials import MAX_SEQUENCE
from multinom_ui.state.controls import Box, Button, Control
from multinom_ui.state.model import Model
from multinom_ui.state.model_controls import model_controls, new_seed, seed_controls, with_seed
from multinom_ui.trials.bag_of_words import word_distribution
from multinom_ui.trials.link import TrialsLink


def controls(link: TrialsLink) -> list[Control]:
    """The model's controls, except on Words, whose θ comes from its text."""
    if link.tab == "Words":
        return _for_words(link)
    if link.tab == "Why the coefficient?":
        return [each for each in model_controls(link) if each.name != "n"]
    more = [_adding(link, trials) for trials in (1, 10, 1000)]
    clear = Button("clear", "Clear", lambda: link.changed(drawn=0), place="top")
    return [*model_controls(link), *seed_controls(link), *more, clear]


def _adding(link: TrialsLink, trials: int) -> Button:
    added = min(trials, MAX_SEQUENCE - link.length)
    press = partial(link.changed, drawn=link.length + added, falling=added)
    return Button(f"add{trials}", f"Add {trials:,}", press if added else None, "primary", "top")


def _for_words(link: TrialsLink) -> list[Control]:
    def adopt() -> TrialsLink:
        model = Model(word_distribution(link.text), "", link.model.seed)
        return link.with_model(model).changed(tab="Draw trials")

    def box(name: str, label: str, lines: int) -> Box:
        text = getattr(link, name)
        return Box(name, label, text, lambda typed: link.changed(**{name: typed}), lines=lines)

    return [
        box("text", "A text, whose words give θ", 7),
        box("score", "A second text, to score", 2),
        Button("bag", "Another bag", lambda: with_seed(link, new_seed()), "primary"),
        Button("adopt", "Make this θ the model", adopt),
    ]
