import html
import re

from multinom_core.exercises import practice_set
from multinom_ui.practice import sheet as practice_sheet


def test_the_sheet_has_the_questions_and_only_the_key_has_the_answers():
    exercises = practice_set(999)
    sheet, key = (
        html.unescape(write(exercises, "a set"))
        for write in (practice_sheet.sheet, practice_sheet.key)
    )
    for exercise in exercises:
        assert exercise.question in sheet
        assert exercise.steps[-1] in key
        assert exercise.steps[-1] not in sheet
    assert "Answer: 0.0144" in key
    assert "0.0144" not in sheet
    assert not re.search(r"src=|href=|url\(|@import|<script", sheet + key)
