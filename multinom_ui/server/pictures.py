"""The route behind a drag, a typed box or a button: an address and an edit in, a picture out."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from multinom_core import InputError
from multinom_ui.plotting.picture import as_json
from multinom_ui.state.controls import File, Remark, RemediableError, used
from multinom_ui.state.link import Link
from multinom_ui.state.page import Page


@dataclass(frozen=True)
class Edit:
    """What the browser asks of the link at `address`.

    `action` is "change", "rename" or "remove" for a control. It is "click" for the chart's `point`,
    "frames" or "csv" for its animation or its numbers, and "arrive" with the carried parameters as
    `value`.
    """

    address: str = ""
    action: str = "change"
    control: str = ""
    value: str = ""
    remedies: list[str] = field(default_factory=list)
    point: list[float] = field(default_factory=list)
    is_dragging: bool = False


def reply(page: Page[Any], edit: Edit) -> str:
    """JSON with the new address, controls and picture; or a file, or frames, or a refusal."""
    if edit.action == "arrive":
        return as_json({"address": page.address(page.arrived(edit.address, edit.value))})
    link = page.read(edit.address)[0]
    if edit.action == "frames":
        return as_json({"frames": frames(page, link)})
    try:
        result = _result(page, link, edit)
    except InputError as error:
        remedies = list(error.remedies) if isinstance(error, RemediableError) else []
        return as_json({"refusal": {"message": str(error), "remedies": remedies}})
    if isinstance(result, File):
        return as_json({"file": vars(result)})
    remark = None
    if isinstance(result, Remark):
        remark, result = {"message": result.message, "remedies": list(result.remedies)}, result.link
    drawn = result.while_dragging() if edit.is_dragging else result
    about = page.described(result) | {"isDraft": drawn != result, "hadPrompt": bool(link.predict)}
    rest = as_json({"about": about} | ({"remark": remark} if remark else {}))
    return f'{rest[:-1]},"picture":{picture_json(page, drawn)}}}'


def _result(page: Page[Any], link: Link, edit: Edit) -> Link | Remark | File:
    if edit.action == "csv":
        return page.csv(link)
    if edit.action == "click":
        return page.clicked(link, edit.point)
    for control in page.all_controls(link):
        if control.name == edit.control:
            return used(control, edit.action, edit.value, edit.remedies)
    return link  # its row has just been removed, or only the picture is wanted


@lru_cache(maxsize=64)  # a class opens the same links, and a rerun follows an edit
def picture_json(page: Page[Any], link: Link) -> str:
    """A link's picture, as the browser takes it."""
    picture = page.picture(link)
    return as_json(picture and picture.described(page.file_name(link)))


def frames(page: Page[Any], link: Link) -> Any:
    """The animation of a link's chart."""
    picture = page.picture(link)
    return picture.chart.frames() if picture and picture.chart else []
