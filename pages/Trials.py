"""From one trial with J outcomes to a vector of counts."""

from multinom_ui.trials.link import SIZES, SMOOTHINGS
from multinom_ui.trials.page import PAGE
from multinom_ui.trials.views import outcome_names
from multinom_ui.widgets.model_examples import model_examples
from multinom_ui.widgets.screen import Screen

screen = Screen(PAGE)
tab = screen.link.tab

story, controls, results = screen.columns()
with story:
    if tab == "Words":
        screen.story("Each word of a text is a trial, and each different word is a category.")
    else:
        model_examples(screen)
with controls:
    screen.controls()
with results:
    screen.tabs()
    with screen.options():
        if tab == "Why the coefficient?":
            screen.segments("Trials", "size", SIZES, format_func="{} trials".format)
            screen.category("Counts", "rank", outcome_names(screen.link), width=280)
        if tab == "Words":
            names = {
                added: f"Add {added} to each count" if added else "No smoothing"
                for added in SMOOTHINGS
            }
            screen.segments("Smoothing", "smoothing", names, format_func=names.get)
    screen.picture()
