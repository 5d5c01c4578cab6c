"""Which way imports run."""

import ast
from functools import cache

import pytest

from multinom_ui.course import COURSE
from tests.helpers import ROOT

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("multinom_core", "multinom_ui")
    for path in (ROOT / package).rglob("*.py")
}
FOLDERS = {path: f"multinom_ui.{entry.folder}" for path, entry in COURSE.items()}
SHARED = [f"multinom_ui.{name}" for name in ("state", "widgets", "plotting")]
MATHEMATICS = ["poisson", "logit", "inference", "events", "numerics", "distribution", "simulation"]


def within(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


@cache
def imports(module):
    """What a module imports, inside its functions too."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            names = (f"{node.module}.{each.name}" for each in node.names)
            found |= {name if name in FILES else node.module for name in names}
    return found


def crossings(sources, targets):
    return [
        (module, other)
        for module in FILES
        if within(module, *sources)
        for other in imports(module)
        if within(other, *targets)
    ]


def reached(module):
    """What a module imports, and what those of ours do in turn."""
    found, due = set(), [module]
    while due:
        new = imports(due.pop()) - found
        found |= new
        due += [each for each in new if each in FILES]
    return found


def test_an_import_that_breaks_a_rule_would_be_found():
    assert crossings(["multinom_ui.trials"], ["multinom_core.trials"])
    assert "streamlit" in reached("multinom_ui.what_if.builder")


def test_the_core_imports_no_interface():
    assert crossings(["multinom_core"], ["multinom_ui", "streamlit", "plotly"]) == []


def test_the_mathematics_imports_no_reader():
    mathematics = [f"multinom_core.{name}" for name in MATHEMATICS]
    assert crossings(mathematics, ["multinom_core.tables", "multinom_core.proposal"]) == []


@pytest.mark.parametrize("path", COURSE)
def test_a_pages_folder_imports_no_other_pages(path):
    others = [folder for other, folder in FOLDERS.items() if other != path]
    assert crossings([FOLDERS[path]], others) == []


def test_what_pages_share_imports_no_page():
    assert crossings(SHARED, FOLDERS.values()) == []


@pytest.mark.parametrize("path", COURSE)
def test_a_pages_views_and_controls_need_no_streamlit(path):
    assert not [each for each in reached(f"{FOLDERS[path]}.page") if within(each, "streamlit")]
