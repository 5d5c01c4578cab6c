"""A table for reading. Unlike Streamlit's own, it takes no Markdown and needs no pandas."""

from collections.abc import Sequence
from html import escape

import streamlit as st


def text_table(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    name: str,
    words: int = 1,
    of: int = 0,
    under: Sequence[str] = (),
) -> None:
    """Show text as it is. The first `words` columns are set left, and the others right.

    If the rows are only the first of `of`, the table says so. `under` is small print for headings.
    """

    def line(cells: Sequence[str], tag: str, small: Sequence[str] = ()) -> str:
        kinds = ["words"] * words + ["number"] * (len(cells) - words)
        notes = [f"<small>{escape(note)}</small>" for note in small] or [""] * len(cells)
        marked = (
            f'<{tag} class="{kind}">{escape(cell)}{note}</{tag}>'
            for kind, cell, note in zip(kinds, cells, notes, strict=True)
        )
        return f"<tr>{''.join(marked)}</tr>"

    body = "".join(line(row, "td") for row in rows)
    cut = f"<caption>The first {len(rows):,} of {of:,}</caption>" * (of > len(rows))
    st.html(
        f'<div class="text-table" role="region" tabindex="0" aria-label="{escape(name)}">'
        f"<table>{cut}<thead>{line(header, 'th', under)}</thead>"
        f"<tbody>{body}</tbody></table></div>"
    )
