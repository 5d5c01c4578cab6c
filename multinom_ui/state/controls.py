"""Controls that the browser works by itself, with no rerun. Each says what link it leads to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from multinom_core import InputError
from multinom_ui.plotting.chart import ACCENT
from multinom_ui.state.link import Link

# Beside the picture, just above it, above the tabs, or in the navigation bar.
Place = Literal["side", "top", "question", "tools"]


class RemediableError(InputError):
    """Text that was refused, with a button for each way on. A remedy may ask again in turn."""

    def __init__(self, message: object, remedies: Mapping[str, "Step"]) -> None:
        super().__init__(str(message))
        self.remedies = remedies


@dataclass(frozen=True)
class Remark:
    """Text that was taken: its link, how it was read, and a button for each other reading."""

    link: Link
    message: str
    remedies: Mapping[str, "Step"]


Step = Callable[[], Link | Remark]


@dataclass(frozen=True)
class Slider:
    """A number to drag, or to type over: `change` is given either as text.

    With `stops`, the handle moves along those values and `low`, `high` and `step` are not used.
    A slider that can be renamed is a category's: a screen reader calls it its `measure`.
    """

    name: str
    label: str
    value: float
    text: str
    change: Callable[[str], Link]
    low: float = 0
    high: float = 1
    step: float = 0.01
    stops: Sequence[float] = ()
    colour: str = ACCENT
    rename: Callable[[str], Link] | None = None
    remove: Callable[[str], Link] | None = None
    measure: str = ""
    place: Place = "side"


@dataclass(frozen=True)
class Box:
    """Text to type. What is refused stays in the box, above the reason.

    A box that is `folded` opens from its label. `width` is in characters.
    """

    name: str
    label: str
    text: str
    change: Callable[[str], Link | Remark]
    placeholder: str = ""
    lines: int = 1
    width: int = 0
    folded: bool = False
    place: Place = "side"


@dataclass(frozen=True)
class File:
    """Something to download."""

    name: str
    text: str
    kind: str = "text/csv"


@dataclass(frozen=True)
class Button:
    """A press leads to another link or to a download. Without `press` it is disabled."""

    name: str
    label: str
    press: Callable[[], Link | File] | None
    look: Literal["primary", "plain", "link"] = "plain"
    place: Place = "side"


@dataclass(frozen=True)
class Note:
    """A line of plain text among the controls."""

    name: str
    text: str
    place: Place = "side"


Control = Slider | Box | Button | Note


def described(control: Control) -> dict[str, Any]:
    """What the browser needs to draw a control. Of an action it learns only that there is one."""
    parts = {name: True if callable(part) else part for name, part in vars(control).items() if part}
    numbers = {"value": control.value, "low": control.low} if isinstance(control, Slider) else {}
    return {"kind": type(control).__name__, **parts, **numbers}


def used(
    control: Control, action: str, typed: str, remedies: Sequence[str]
) -> Link | Remark | File:
    """Where an action on a control leads, once these remedies have been chosen in turn."""
    if isinstance(control, Button) and control.press:
        return control.press()
    change = getattr(control, action, None) if action in ("change", "rename", "remove") else None
    if not change:
        raise InputError("That control is no longer in use.")

    step: Step = partial(change, typed)
    for chosen in remedies:
        try:
            if not isinstance(result := step(), Remark):
                return result
            step = result.remedies.get(chosen, step)
        except RemediableError as error:
            step = error.remedies.get(chosen, step)
    return step()
