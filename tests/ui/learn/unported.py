"""The last two chapters show pages that must first be functions of their links."""

import pytest

from tests.editing import PATHS


def expect_its_pages(chapter):
    if chapter > 5 and not {"Regression", "Test_counts"} <= set(PATHS):
        pytest.xfail("Regression or Test counts has no page.py yet.")
