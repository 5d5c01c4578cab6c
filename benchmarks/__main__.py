"""python -m benchmarks [part …]: every part, or the named ones, on one thread."""

import sys
from importlib import import_module

from threadpoolctl import threadpool_limits

PARTS = (
    "distribution",
    "events",
    "simulation",
    "poisson",
    "inference",
    "regression",
    "reading",
    "drags",
    "pages",
    "controls",
    "sharing",
    "classroom",
)

for name in sys.argv[1:] or PARTS:
    part = import_module(f"benchmarks.{name}")
    with threadpool_limits(1):
        part.main()
