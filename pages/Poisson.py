"""Independent Poisson counts, kept only when they add up to n, build up the multinomial."""

from itertools import combinations

from multinom_core.poisson.rates import MAX_RATES
from multinom_ui.poisson.page import PAGE
from multinom_ui.widgets.model_examples import model_examples
from multinom_ui.widgets.screen import Screen

screen = Screen(PAGE)
labels = screen.link.labels[:MAX_RATES]

story, controls, results = screen.columns()
with story:
    model_examples(screen, screen.link.story)
with controls:
    screen.controls()
    is_filter = screen.link.tab == "Keep or discard"
    if is_filter:
        screen.toggle("Finish the run, and show its statistics", "statistics")
    if len(labels) > 2 and (screen.link.statistics if is_filter else screen.link.tab == "Sums"):
        screen.select(
            "Counts to add" if screen.link.tab == "Sums" else "Counts to correlate",
            "pair",
            combinations(range(len(labels)), 2),
            format_func=lambda pair: " and ".join(labels[j] for j in pair),
        )
with results:
    screen.tabs()
    screen.picture()
