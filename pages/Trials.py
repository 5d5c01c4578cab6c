"""From one trial with J outcomes to a vector of counts."""

from multinom_ui.state import session
from multinom_ui.trials import views as trials
from multinom_ui.trials.words import words
from multinom_ui.widgets import controls, frame
from multinom_ui.widgets.sliders import follows_the_sliders

VIEWS = {"Draw trials": trials.draw, "Why the coefficient?": trials.coefficient}

frame.start("Trials")


@follows_the_sliders
def results(name: str) -> None:
    VIEWS[name](session.current().model)


with frame.open_tab([*VIEWS, "Words"]) as name:
    if name == "Words":
        words()
    else:
        left, right = frame.controls_and_results()
        with left:
            controls.model()
            controls.seed()
        with right:
            results(name)
