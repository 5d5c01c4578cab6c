"""The scripts and styles in web/."""

from functools import cache
from pathlib import Path

WEB = Path(__file__).parent / "web"


@cache
def read_assets(*names: str) -> str:
    """The files as one text. A component takes a single script, so its parts are joined."""
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)
