"""The class benchmark's students, beside a real browser."""

import time
from random import Random

import pytest

from benchmarks.classroom import PAGES
from benchmarks.students import Lesson, Student, own_link
from benchmarks.tab import PageError, open_tab
from tests.live import finish


def test_a_simulated_student_sends_what_a_browser_sends(browser, server):
    path, posted, frames = "Distribution?n=30", [], []
    with browser.new_context() as context:
        page = context.new_page()
        page.on(
            "websocket", lambda socket: socket.on("framesent", lambda data: frames.append(data))
        )
        page.on("request", lambda request: request.post_data and posted.append(request))
        page.goto(server + path)
        page.wait_for_selector(".chart .main-svg")
        slider = page.get_by_role("slider", name="Probability of A")
        slider.focus()
        before = len(frames)
        slider.press("ArrowRight")
        page.wait_for_url("**theta=0.41*")
        page.wait_for_function(
            "document.querySelector('[data-name=theta1] .slider-value').value == 0.41"
        )
        assert len(frames) == before  # a release asks Streamlit for nothing
        (real,) = (request.post_data_json for request in posted)

    async def simulated():
        async with open_tab(server, path) as tab:
            return Student(tab, Random(0), moves_on=0).edit()

    assert finish(simulated()) | {"control": "theta1", "value": "0.41"} == real


@pytest.mark.parametrize("page", PAGES)
def test_a_student_can_work_on_every_page_and_a_backlog_counts(server, page):
    async def work():
        async with open_tab(server, own_link(page, Random(0))) as tab:
            student, now = Student(tab, Random(0), moves_on=1), time.monotonic()
            await student.work(Lesson(now - 10, now - 5), waits.append)

    waits = []
    finish(work())
    assert len(waits) == 5
    assert all(wait.seconds > 5 for wait in waits)


def test_a_move_that_brings_no_chart_is_not_counted_as_an_answer(server):
    async def work():
        async with open_tab(server, "What_if?tab=Python") as tab:
            await Student(tab, Random(0), moves_on=0).change()

    with pytest.raises(PageError, match="no new chart"):
        finish(work())
