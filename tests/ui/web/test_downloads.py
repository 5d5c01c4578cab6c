import io
from csv import DictReader

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browsing import PHONE, download, open_link, open_tab


def saved(page, kind):
    return download(page, page.get_by_label(f"Download as {kind}"))


def assert_is_the_chart(page, png):
    """The picture has the chart's size twice over, and every panel's ink where the screen has."""
    picture = Image.open(io.BytesIO(png)).convert("L")
    hiding = ".sliders, header { visibility: hidden !important; }"
    screen = Image.open(io.BytesIO(page.locator(".chart-panels").screenshot(style=hiding)))
    assert picture.size == pytest.approx([2 * side for side in screen.size], abs=4)
    coarse = [np.ravel(each.convert("L").resize((24, 24), Image.BOX)) for each in (picture, screen)]
    assert np.corrcoef(*coarse)[0, 1] > 0.95


def test_a_download_is_of_the_chart_on_show_and_has_its_name(visit):
    page = visit("Distribution")
    name, table = saved(page, "CSV")
    lines = table.decode("utf-8-sig").splitlines()
    assert (name, len(lines)) == ("distribution-joint-pmf.csv", 92)
    chances = {(row["A"], row["B"], row["Draw"]): row["probability"] for row in DictReader(lines)}
    assert float(chances["7", "2", "3"]) == pytest.approx(0.02483712)
    name, png = saved(page, "PNG")
    assert name == "distribution-joint-pmf.png"
    assert_is_the_chart(page, png)

    open_link(page, "Simulation")
    one_run = saved(page, "CSV")
    open_tab(page, "The error")
    expect(page.locator(".headline").first).to_contain_text("Error after")
    error = saved(page, "CSV")
    assert (one_run[0], error[0]) == ("simulation-one-run.csv", "simulation-the-error.csv")
    assert (b"typical error" in one_run[1], b"typical error" in error[1]) == (False, True)


def test_a_phone_saves_every_panel_whole(visit):
    page = visit("Poisson", size=(PHONE[0], 1000))
    name, png = saved(page, "PNG")
    assert name == "poisson-keep-or-discard.png"
    assert_is_the_chart(page, png)
