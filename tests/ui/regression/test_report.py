import base64
import io
import re
from dataclasses import replace
from html import unescape

import numpy as np
import pandas as pd
from PIL import Image

from multinom_core import LogitModel
from multinom_core.examples import EXAMPLES
from multinom_ui.regression import scripts, sentences
from multinom_ui.regression.report import report
from tests.core.logit_cases import survey

CARS = EXAMPLES["Cars"]


def images(page):
    found = re.findall(r'src="data:image/png;base64,([^"]+)"', page)
    return [np.array(Image.open(io.BytesIO(base64.b64decode(each)))) for each in found]


def test_a_report_holds_the_analysis_and_needs_nothing_else():
    page = report(CARS.model, CARS.frame(), "Cars", ["A note."], replace(CARS.model, predictors=()))
    for words in ("deviance 3.939 on 4 df", "0.444", "77.842 on 6 df", "A note."):
        assert words in page
    fit = CARS.model.fit(CARS.frame())
    assert scripts.r_script(fit) in unescape(page)
    assert scripts.data_file(fit) in page
    assert not re.search(r'<script|<link|<svg|(src|href)="(?!data:)', page)
    assert len(images(page)) == 6
    for pixels in images(page):  # each shows the second category, in its colour
        assert (pixels[..., :3] == (0xD5, 0x5E, 0x00)).all(axis=2).sum() > 200


def test_proportional_odds_is_reported_beside_the_nominal_fit():
    page = report(replace(CARS.model, ordinal=True), CARS.frame(), "Cars")
    for words in ("AIC 591.30", "596.70", "a positive β moves cases up", "1.6550"):
        assert words in page


def test_users_text_stays_text_and_their_cases_stay_out():
    tag = "<img src=x onerror=alert(1)>"
    data = survey(1, 40, 3).assign(b=[tag, "$\\frac{$ 距"] * 20)
    data["y"] = data["y"].map({0: tag + "0", 1: "{{ 7 * 7 }}", 2: "_$x^$"})
    data.columns = "a", tag + "b", tag + "y"
    model = LogitModel((tag + "y",), ("a", tag + "b"), method="firth")
    page = report(model, data, tag, [tag])
    assert "<img src=x" not in page
    assert "{{ 7 * 7 }}" in page
    assert "which is not in this report" in page


def test_a_logged_predictor_is_put_in_words_by_its_doubling():
    data = pd.DataFrame({"dose": [1, 8], "no": [10, 10], "yes": [1, 27]})
    model = LogitModel(("no", "yes"), ("dose",), transforms=(("dose", "log"),))
    (sentence,) = sentences.meanings(model.fit(data), 5)
    assert sentence.startswith(
        "A doubling of dose multiplies the odds of “yes” against “no” by 3.0"
    )
