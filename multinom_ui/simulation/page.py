"""The Simulation page: an event's simulated share, converging on its exact probability."""

from multinom_ui.simulation import views
from multinom_ui.simulation.link import SimulationLink
from multinom_ui.simulation.prompts import PROMPTS
from multinom_ui.state.model_controls import event_controls, model_controls, seed_controls
from multinom_ui.state.page import Page

PAGE = Page(
    "Simulation",
    SimulationLink,
    {
        "One run": views.one_run,
        "Separate experiments": views.separate_experiments,
        "The error": views.error,
        "Every outcome": views.every_outcome,
    },
    lambda link: [
        *model_controls(link),
        *event_controls(link, "Event, such as (7, 2, 3) or A > B"),
        *seed_controls(link),
    ],
    prompts=PROMPTS,
    chapter=4,
    formula=r"""
A sample is one simulation of all $n$ trials. Take $m$ samples. The share of them that have the
event estimates its chance $p$. The typical error of that share is

$$\sqrt{\frac{p(1 - p)}{m}}$$
""",
)
