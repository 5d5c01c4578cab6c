"""The seven chapters: their figures are true, their code runs, and their links open."""

import re
import shutil
import subprocess

import pytest

from multinom_ui.learn.chapter import read_chapter
from multinom_ui.learn.page import CHAPTERS
from tests.editing import Visitor
from tests.ui.learn import quoted

SOURCES = {number: path.read_text(encoding="utf-8") for number, path in enumerate(CHAPTERS, 1)}
each_chapter = pytest.mark.parametrize("chapter", range(1, 8))


def rounds_to(value, text):
    return f"{value:.{len(text.partition('.')[2])}f}" == text


def figures_in_prose(source):
    """Numbers with a point, or above 12. Smaller ones count games and chapters."""
    prose = re.sub(r"(?s)```.*?```|\]\(/.*?\)|- \[.\] [\d./]+\n", " ", source)
    prose = re.sub(r"(?<=\d),(?=\d{3})", "", prose).replace("−", "-")
    found = re.findall(r"-?\d+(?:\.\d+)?", prose)
    return {text for text in found if "." in text or abs(int(text)) > 12}


@each_chapter
def test_every_quoted_figure_is_true(chapter):
    texts, found = figures_in_prose(SOURCES[chapter]), quoted.FOUND[chapter]
    given = set(quoted.GIVEN[chapter])
    unexplained = [
        text
        for text in texts
        if float(text) not in given and not any(rounds_to(value, text) for value in found)
    ]
    unquoted = [value for value in found if not any(rounds_to(value, text) for text in texts)]
    assert (unexplained, unquoted) == ([], [])


def test_the_claims_that_have_no_figure_are_true():
    assert max(quoted.OUTCOMES, key=quoted.MATCH.pmf) == (5, 4, 3)
    assert (quoted.NULL_TEST.dof, quoted.NULL_TEST.pvalue < 1e-9) == (10, True)
    assert (quoted.BETA.size, quoted.AS_POISSON.df_resid) == (8, 4)


def test_the_tables_have_their_figures_in_the_right_cells():
    def cells(chapter):
        rows = re.findall(r"(?m)^\| [^|]+((?:\| [−\d.]+ )+)\|$", SOURCES[chapter])
        return [[float(cell) for cell in row.replace("−", "-").split("|")[1:]] for row in rows]

    counts = [*quoted.CARS.tolist(), quoted.CARS.sum(axis=0).tolist()]
    assert cells(6) == [[*row, sum(row)] for row in counts]
    assert cells(7) == quoted.BETA.round(3).tolist()


@each_chapter
def test_the_answers_and_slips_are_true(chapter):
    questions = "".join(re.findall(r"(?s)::: number(.*?):::", SOURCES[chapter]))
    texts = re.findall(r"- \[.\] (\S+)", questions)
    values = [
        float(top) / float(bottom or 1) for top, _, bottom in (t.partition("/") for t in texts)
    ]
    assert values == pytest.approx(quoted.ANSWERS[chapter], rel=5e-4)


def listing(chapter, language):
    (code,) = re.findall(rf"(?s)```{language}\n(.*?)```", SOURCES[chapter])
    return code


def check_printed(code, printed):
    """A comment says what each line prints. "About" allows three standard errors."""
    promised = re.findall(r"(?m)^print.*# (about )?(\S+)$", code)
    assert promised
    for (is_random, text), value in zip(promised, map(float, printed), strict=True):
        assert abs(value - float(text)) < 3 * quoted.SE if is_random else rounds_to(value, text)


@each_chapter
def test_the_python_prints_what_it_says(chapter, capsys):
    exec(code := listing(chapter, "python"), {})
    check_printed(code, capsys.readouterr().out.split())


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed.")
def test_the_r_prints_what_it_says():
    # Each in an environment of its own, so that none leans on an earlier chapter's names.
    code = "".join(f"invisible(local({{\n{listing(chapter, 'r')}}}))\n" for chapter in SOURCES)
    done = subprocess.run(["Rscript", "-"], input=code, capture_output=True, text=True)
    if "no package called" in done.stderr:
        pytest.skip("R's VGAM is not installed.")
    check_printed(code, done.stdout.replace("[1]", "").split())


@each_chapter
def test_each_figure_has_a_chart_that_its_slider_moves(chapter):
    figures = read_chapter(SOURCES[chapter]).figures
    assert figures
    for figure in figures:
        visitor = Visitor(figure.page.path)
        visitor.address = figure.address
        before = visitor.ask()["picture"]["chart"]
        assert before["panels"]
        for name in figure.sliders:
            moved = visitor.ask(control=name, value="6" if name in ("n", "count1") else "0.7")
            assert moved["picture"]["chart"]["panels"] != before["panels"]


@each_chapter
def test_a_chapter_has_all_its_parts_in_order(chapter):
    onwards = rf"\(/Learn\?chapter={chapter + 1}\)" if chapter < 7 else r"\(/Practice"
    parts = "## The idea", r"!\[", "## The formula", "## An example", "::: fold", "- .x. ", onwards
    assert re.search("(?s)" + ".*".join(parts), SOURCES[chapter])
