"""The Distribution page's sliders, boxes and buttons."""

from functools import partial

from multinom_core.errors import whole_number
from multinom_ui import text
from multinom_ui.distribution.link import DistributionLink
from multinom_ui.state.controls import Box, Button, Control
from multinom_ui.state.model_controls import likeliest, model_controls, resizing


def controls(link: DistributionLink) -> list[Control]:
    """The model, its outcome, and what the open view needs."""
    shown, change = link.shown, partial(resizing, link, DistributionLink.with_outcome)
    placeholder = "" if shown.event else likeliest(shown)
    shared = [*model_controls(link), Box("outcome", "Outcome y", shown.event, change, placeholder)]
    own = {"Joint pmf": _pin, "Marginals": _pin, "Fix a count": _fixed_count, "Merge": _adopt}
    return [*shared, own[link.tab](link)] if link.tab in own else shared


def _pin(link: DistributionLink) -> Control:
    label = f"Unpin {text.parameters(link.pin, most=4)}" if link.pin else "Pin to compare"
    pinned = None if link.pin else link.model.distribution
    return Button("pin", label, lambda: link.changed(pin=pinned), "link", "top")


def _fixed_count(link: DistributionLink) -> Control:
    def change(typed: str) -> DistributionLink:
        count = whole_number(typed, "The count", 0, link.model.distribution.n)
        return link.with_counts({link.fix: count})

    count = str(link.shown.outcome[link.fix])
    return Box("count", "is fixed at", count, change, width=max(len(count), 4), place="top")


def _adopt(link: DistributionLink) -> Control:
    def adopt() -> DistributionLink:
        merged = link.shown.merged(list(link.merge))
        return link.with_model(merged).changed(tab="Joint pmf", merge=None)

    return Button("adopt", "Make it the model", adopt if len(link.merge) > 1 else None, place="top")
