"""The scripts and styles in web/."""

import re
from functools import cache
from pathlib import Path

WEB = Path(__file__).parent.parent / "web"


@cache
def read_assets(*names: str) -> str:
    """The files as one text. A component takes a single script, so its parts are joined."""
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


def style_sheet(pattern: str) -> str:
    """The matching files as one short line of HTML, because Streamlit scans it on every run."""
    rules = re.sub(r"(?s)/\*.*?\*/", "", read_assets(*map(str, sorted(WEB.glob(pattern)))))
    return f"<style>{' '.join(rules.split())}</style>"
