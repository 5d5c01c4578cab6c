from unittest.mock import Mock

import pytest

from multinom_ui.server import welcome
from tests.live import finish


@pytest.mark.parametrize(
    ("is_headless", "opened"), [(True, []), (False, ["http://localhost:8502/"])]
)
def test_a_window_opens_at_the_port_that_was_free(monkeypatch, is_headless, opened):
    options = {"headless": is_headless, "address": "0.0.0.0", "port": 8502, "baseUrlPath": ""}
    monkeypatch.setattr("streamlit.get_option", lambda name: options.get(name.split(".")[1]))
    monkeypatch.setattr("click.launch", launch := Mock())

    async def start():
        async with welcome.welcome(None):
            return [call.args[0] for call in launch.call_args_list]

    assert finish(start()) == opened


def test_a_computer_on_no_network_says_so(monkeypatch):
    monkeypatch.setattr("psutil.net_if_addrs", dict)
    assert "on no network" in welcome.invitation()
