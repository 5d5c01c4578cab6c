"""What happens once the server has its port: a window opens, and a classroom gets its address."""

import io
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import ip_address

import click
import psutil
import segno
import streamlit as st

from multinom_ui.widgets.streamlit_internals import hide_promotion

CLASSROOM = "--classroom"


@asynccontextmanager
async def welcome(_app: object) -> AsyncIterator[None]:
    """The app's lifespan. Streamlit opens no window for an `st.App`."""
    hide_promotion()
    if CLASSROOM in sys.argv:
        encoding = sys.stdout.encoding  # a log file's may have no blocks for the code
        click.echo(invitation().encode(encoding, "replace").decode(encoding))
    if not st.get_option("server.headless"):
        host = st.get_option("server.address")
        click.launch(_address("localhost" if host in (None, "0.0.0.0", "::") else host))
    yield


def invitation() -> str:
    """An address and its QR code for each network, since only the lecturer knows the class's."""
    states = psutil.net_if_stats()
    lines = [
        f"  Students on {network} open {_address(each.address)}\n\n{_qr(_address(each.address))}"
        for network, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and network in states and states[network].isup
        if not (ip_address(each.address).is_loopback or ip_address(each.address).is_link_local)
    ]
    return (
        "\n".join(lines) or "  This computer is on no network. Join the class's, and start again."
    )


def _address(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{st.get_option('server.port')}/{base}"


def _qr(address: str) -> str:
    """Its light squares are the ones drawn, so the colours are set whatever the terminal's are."""
    code = io.StringIO()
    segno.make_qr(address).terminal(code, compact=True)
    lines = code.getvalue().splitlines()
    return "".join(f"  {click.style(line, fg='bright_white', bg='black')}\n" for line in lines)
