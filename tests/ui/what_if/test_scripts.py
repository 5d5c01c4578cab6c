import math
import os
import shutil
import subprocess

import pytest

from multinom_core import Answer, expectation, probability
from multinom_ui.what_if import scripts
from multinom_ui.what_if.link import WhatIfLink

HOSTILE = '"a""); stop(1) #",\'); 1/0 #\\,True,é`$(x)'
QUERIES = [
    {"event": "A > B"},
    {"event": "(7, 2, 3) or not (max = 5 or min < 2)"},
    {"event": "0.1*A + 0.2*B = 0.3*Draw given A > n/3"},
    {"event": "-A - B < -8 and distinct != 2 and A = A"},
    {"event": "(A - B)/n - 1/2 given Draw <= 3"},
    {"event": "1e20*A + B > 4e20 + 4"},
    {"n": "4", "theta": "6 equal", "event": "sum - max >= 12"},
    {"n": "3", "theta": "5 equal", "labels": "-1,0.1,0.2,0.3,10", "event": "sum"},
    {"n": "23", "theta": "365 equal", "event": "max >= 2"},
    {"n": "2", "theta": "1", "event": "y1 = 2"},
    {"urn": "4,48", "n": "5", "labels": "Ace,Other", "event": "at least two aces"},
    {"urn": "4x13", "n": "5", "event": "distinct"},
    {"urn": "3,0,400000000", "n": "100000000"},
    {"theta": "4 equal", "labels": HOSTILE, "event": "y1 + y2 > y3 + y4", "seed": str(2**64 - 1)},
]


def link_of(query):
    link, problems = WhatIfLink.read(query)
    assert not problems
    return link


def check(link, printed):
    """Within five standard errors of the fewest runs that any of these scripts keeps."""
    is_event = len(figures := list(map(float, printed.split()))) == 1
    found = (probability if is_event else expectation)(link.distribution, link.text)
    if isinstance(found, Answer):
        expected, sd = [found.value], math.sqrt(found.value * (1 - found.value))
    else:
        expected, sd = [found.mean, found.sd], found.sd
    assert figures == pytest.approx(expected, abs=5 * sd / 100)


@pytest.mark.parametrize("query", QUERIES, ids=lambda query: query.get("event"))
def test_the_python_scripts_agree_with_the_answer(query, capsys):
    link = link_of(query)
    exec(scripts.numpy(link), {})
    check(link, capsys.readouterr().out)
    exec(scripts.library(link, is_simulated=False), {})
    check(link, capsys.readouterr().out.removesuffix("exact\n"))


def test_the_r_scripts_agree_with_the_answer(tmp_path, subtests):
    if not shutil.which("Rscript"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("R is not installed.")
    links = [link_of(query) for query in QUERIES if "1e20" not in query.get("event", "")]
    for place, link in enumerate(links):
        (tmp_path / f"{place:02}.R").write_text(scripts.r(link))
    every = 'options(warn = 2); for (f in Sys.glob("*.R")) source(f, new.env())'
    printed = subprocess.check_output(["Rscript", "-e", every], cwd=tmp_path, text=True)
    for link, line in zip(links, printed.splitlines(), strict=True):
        with subtests.test(link.text):
            check(link, line)


def test_a_script_reads_as_the_question_does():
    assert "Ace = y[:, 0]\nevent = Ace >= 2\n" in scripts.numpy(link_of(QUERIES[10]))
    assert "event <- A > B\n" in scripts.r(link_of(QUERIES[0]))
