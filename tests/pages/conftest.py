import pytest
from streamlit.testing.v1 import AppTest

from tests.helpers import ROOT


@pytest.fixture
def open_page():
    def open_page(name=None, **query):
        app = AppTest.from_file(ROOT / "home.py", default_timeout=60)
        if name:
            app.switch_page(f"pages/{name}.py")
        app.query_params.update(query)
        opened.append(app.run())
        return app

    opened = []
    yield open_page
    assert not [problem.message for app in opened for problem in app.exception]
