"""Paths, strategies and brute force that several test files share."""

import base64
import html
import io
import itertools
import json
import math
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
from hypothesis import strategies as st
from streamlit.testing.v1.element_tree import Block, Widget

from multinom_core import Multinomial
from multinom_ui import text

ROOT = Path(__file__).parent.parent
DATA = ROOT / "multinom_core" / "data"
CHESS = Multinomial(12, [0.4, 0.35, 0.25], ["A", "B", "Draw"])

small_n = st.integers(0, 6)
small_weights = st.lists(st.integers(0, 9), min_size=1, max_size=4).filter(any)


def reference(name):
    return json.loads((ROOT / "tests" / "reference" / name).read_text(encoding="utf-8"))


def from_weights(n, weights):
    return Multinomial(n, np.array(weights) / sum(weights))


def brute_force(n, weights):
    """The exact probability of each possible outcome, by walking through every sequence."""
    pmf = {}
    for sequence in itertools.product(range(len(weights)), repeat=n):
        if ways := math.prod(weights[j] for j in sequence):
            counts = tuple(sequence.count(j) for j in range(len(weights)))
            pmf[counts] = pmf.get(counts, 0) + Fraction(ways, sum(weights) ** n)
    return pmf


def has_a_chart(app):
    return any(each.proto.component_name == "live_chart" for each in app.get("bidi_component"))


def downloaded(chart):
    """A chart's CSV, read back."""
    return pd.read_csv(io.StringIO(text.csv_text(chart.table())))


def shown(app):
    """All that an AppTest page shows, a line for each piece, whichever element carries it.

    A widget gives its label and its value, but not the options that were passed over.
    """
    return "\n".join(piece for node in app.main for piece in _pieces(node) if piece)


def _pieces(node):
    if isinstance(node, Block):
        return
    if node.type == "bidi_component":
        payload = node.proto.bytes or node.proto.json or node.proto.mixed.json
        yield from _leaves(json.loads(payload or "null"))
    elif node.type == "html":
        yield _without_tags(node.proto.body)
    else:
        for name in ("label", "body", "code_text", "delta"):
            yield str(getattr(node.proto, name, ""))
        if isinstance(node, Widget) and node.value is not None:
            yield f"{getattr(node, 'label', '')}: {node.value}"


def _leaves(value):
    """The texts and numbers of a component's payload."""
    if isinstance(value, dict) and "bdata" in value:
        yield from map(str, np.frombuffer(base64.b64decode(value["bdata"]), value["dtype"]))
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _leaves(each)
    elif value is not None:
        yield _without_tags(str(value))


def _without_tags(markup):
    return html.unescape(re.sub(r"(?s)<style.*?</style>|</?[a-zA-Z][^<>]*>", " ", markup))
