"""Independent Poisson counts, kept only when they add up to n, build up the multinomial."""

from itertools import combinations

from multinom_core.poisson.rates import MAX_RATES
from multinom_ui.poisson.page import PAGE
from multinom_ui.state.presets import PRESETS
from multinom_ui.widgets.screen import Screen

STORY = (
    "Events of each kind arrive independently, λ of them on average, so their total varies. "
    "What if we knew the total?"
)

screen = Screen(PAGE)
labels = screen.link.given_total.distribution.labels[:MAX_RATES]

story, controls, results = screen.columns()
with story:
    screen.examples(PRESETS, lambda link, name: link.with_example(PRESETS[name]), STORY)
with controls:
    screen.controls()
    if len(labels) > 2 and screen.link.tab != "The algebra":
        screen.select(
            "Counts to add" if screen.link.tab == "Sums" else "Counts to correlate",
            "pair",
            combinations(range(len(labels)), 2),
            format_func=lambda pair: " and ".join(labels[j] for j in pair),
        )
with results:
    screen.tabs()
    screen.picture()
