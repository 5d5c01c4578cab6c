"""The Simulation page's views."""

import math

from markupsafe import Markup

from multinom_core import convergence
from multinom_core.simulation import Convergence
from multinom_ui import chances, markup, text
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.simulation.convergence_chart import convergence_chart, error_chart
from multinom_ui.simulation.link import SimulationLink
from multinom_ui.simulation.tally import tally
from multinom_ui.simulation.tally_chart import tally_chart
from multinom_ui.state.model import Model
from multinom_ui.state.store import remembered, report

_tally = remembered(tally)


@remembered
def _run(model: Model, draws: int, runs: int, separate: bool) -> Convergence:
    return convergence(
        model.distribution, model.question, draws, model.seed, runs, separate, report
    )


def one_run(link: SimulationLink) -> Picture:
    """The running share of the draws that have the event."""
    run = _run(link.model, link.draws, link.runs, False)
    enough = Markup()
    if needed := _draws_needed(run, link.within):
        sentence = markup.paragraph(f"{needed.label}: {needed.value}.")
        enough = markup.folded("How many samples are enough?", sentence)
    return Picture(_share_and_chance(run), chart=convergence_chart(run), notes=enough)


def separate_experiments(link: SimulationLink) -> Picture:
    """Experiments of growing size, each with draws of its own."""
    run = _run(link.model, link.draws, link.runs, True)
    return Picture(_share_and_chance(run), chart=convergence_chart(run, separate=True))


def error(link: SimulationLink) -> Picture:
    """The distance from the exact value, and the draws that a stated accuracy takes."""
    run = _run(link.model, link.draws, link.runs, False)
    headlines = [
        Headline(f"Error after {run.draws[-1]:,} samples", f"{run.errors[0, -1]:.3g}"),
        Headline("Typical error", f"{run.standard_errors[-1]:.4g}"),
    ]
    if needed := _draws_needed(run, link.within):
        headlines.append(needed)
    return Picture(headlines, chart=error_chart(run))


def every_outcome(link: SimulationLink) -> Picture:
    """The shares of many outcomes, under their probabilities."""
    counted = _tally(link.model.distribution, link.draws, link.model.seed, report)
    gap = Headline(f"Largest gap after {link.draws:,} samples", f"{counted.largest_gaps[-1]:.2g}")
    lead = "A gap is how far an outcome's share of the samples is from its chance."
    return Picture([gap], markup.paragraph(lead), tally_chart(counted))


def _share_and_chance(run: Convergence) -> list[Headline]:
    among = " that met the condition" if run.condition else ""
    chance = f"{run.answer.method.capitalize()} chance that {text.short(run.answer.event, 70)}"
    return [
        Headline(f"Share of {run.draws[-1]:,} samples{among}", f"{run.estimate:.6g}"),
        Headline(f"{chance}, with independent trials", chances.decimal(run.answer)),
    ]


def _draws_needed(run: Convergence, within: int) -> Headline | None:
    if run.answer.log_value == -math.inf:
        return None
    needed = chances.rough(run.log_draws_needed(within / 100), digits=4)
    return Headline(f"Samples for ±{within}%, 95% of the time", needed)
