"""The class benchmark's students, beside a real browser."""

import json
import time
from random import Random

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks.students import Lesson, Student, edit, own_link
from benchmarks.tab import PageError, open_tab
from multinom_ui.state.course import PAGES
from tests.live import finish


def test_a_simulated_student_sends_what_a_browser_sends(browser, server):
    path, sent = "Distribution?n=30", []
    with browser.new_context(timezone_id="UTC", locale="en-US") as context:
        page = context.new_page()
        page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
        page.goto(server + path)
        page.wait_for_selector(".chart .main-svg")
        for reached in "0.41", "0.42":
            page.get_by_role("slider", name="Probability of A").press("ArrowRight")
            page.wait_for_url(f"**theta={reached}*")
            page.wait_for_timeout(500)
    real = [BackMsg.FromString(data).rerun_script for data in sent[1:]]

    def comparable(request):
        widgets = {each.id: each for each in request.widget_states.widgets}
        rest = request.query_string, request.page_script_hash, request.fragment_id
        return widgets, set(request.cached_message_hashes), request.context_info, rest

    async def replay():
        async with open_tab(server, path) as tab:
            for request in real:
                event = max(each.json_trigger_value for each in request.widget_states.widgets)
                panel = tab.find("model_sliders")[0]
                move = edit(panel, **json.loads(event)[0]["value"])
                assert comparable(tab.request(move, fragment=panel.fragment)) == comparable(request)
                await tab.run(move, fragment=panel.fragment)

    assert len(real) == 4  # a step and a release, twice
    finish(replay())


@pytest.mark.parametrize("page", PAGES)
def test_a_student_can_work_on_every_page_and_a_backlog_counts(server, page):
    async def work():
        async with open_tab(server, own_link(page, Random(0))) as tab:
            student, now = Student(tab, Random(0), releases=0.5), time.monotonic()
            await student.work(Lesson(now - 10, now - 5), waits.append)

    waits = []
    finish(work())
    assert len(waits) == 5
    assert all(wait.seconds > 5 for wait in waits)


def test_a_move_that_brings_no_chart_is_not_counted_as_an_answer(server):
    async def work():
        async with open_tab(server, "What_if?tab=Python") as tab:
            await Student(tab, Random(0), releases=0).change(final=False)

    with pytest.raises(PageError, match="no new chart"):
        finish(work())
