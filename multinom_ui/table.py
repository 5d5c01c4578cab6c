"""A table for reading. Unlike Streamlit's own, it takes no Markdown and needs no pandas."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st


def text_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], name: str, words: int = 1
) -> None:
    """Show text as it is. The first `words` columns are set left, and the others right."""

    def line(cells: Sequence[str], tag: str) -> str:
        kinds = ["words"] * words + ["number"] * (len(cells) - words)
        marked = (
            f'<{tag} class="{k}">{escape(c)}</{tag}>' for k, c in zip(kinds, cells, strict=True)
        )
        return f"<tr>{''.join(marked)}</tr>"

    body = "".join(line(row, "td") for row in rows)
    st.html(
        f'<div class="text-table" role="region" tabindex="0" aria-label="{escape(name)}">'
        f"<table><thead>{line(header, 'th')}</thead><tbody>{body}</tbody></table></div>"
    )
