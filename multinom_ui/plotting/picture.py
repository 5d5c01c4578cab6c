"""What a view returns, and its form for the browser."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from multinom_ui.plotting.chart import Chart

_NOTHING = Markup()


@dataclass(frozen=True)
class Headline:
    """A number in large type, under what it is and above another way to say it."""

    label: str
    value: str
    remark: str = ""


@dataclass(frozen=True)
class Picture:
    """From top to bottom. The first headline is the largest, and answers the tab's question.

    `lead` stands beside the headlines: their formula, or a sentence. With `plays`, the chart's
    animation runs as soon as it is shown.
    """

    headlines: Sequence[Headline] = ()
    lead: Markup = _NOTHING
    chart: Chart | None = None
    notes: Markup = _NOTHING
    plays: bool = False

    def described(self, name: str) -> dict[str, Any]:
        """What the browser draws. Downloads are saved under `name`."""
        number = Markup('<p class="headline"><span>{}</span> <b>{}</b> <span>{}</span></p>')
        head = Markup().join(number.format(*vars(each).values()) for each in self.headlines)
        head += Markup('<div class="lead">{}</div>').format(self.lead) if self.lead else ""
        chart = self.chart and {
            "name": name,
            "panels": self.chart.panels,
            "summary": self.chart.summary + (self.chart.click_hint if self.chart.locate else ""),
            "atRest": self.chart.at_rest or None,
            "isClickable": self.chart.locate is not None,
            "frames": self.chart.frames() if self.plays else [],
        }
        return {"head": head, "chart": chart, "notes": self.notes}


def as_json(value: object) -> str:
    """Compact JSON, with NumPy's values in it. A NaN is a fault, and raises."""
    return json.dumps(value, default=_plain, allow_nan=False, separators=(",", ":"))


def _plain(value: Any) -> Any:
    """Long arrays of floats go in Plotly's binary form, which is quicker."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.size > 32:
        return {
            "dtype": "f8",
            "bdata": base64.b64encode(value.astype("<f8").tobytes()).decode(),
            "shape": ",".join(map(str, value.shape)),
        }
    return value.tolist()
