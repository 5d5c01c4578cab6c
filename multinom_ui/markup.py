"""HTML for a picture. It is a `Markup`, which escapes any plain text that is joined to it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from urllib.parse import urlencode
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

_DECIMAL = re.compile(r"\d+\.\d+")


def formula(latex: str) -> Markup:
    """LaTeX as MathML, which browsers draw with no script."""
    # A drag changes a formula's decimals and keeps its shape, and only the shape is slow to set.
    decimals = _DECIMAL.findall(latex)
    first, *rest = _mathml(_DECIMAL.sub("0.5", latex)).split("<mn>0.5</mn>")
    if len(rest) != len(decimals):  # one is bold, or part of some words
        return Markup(_mathml(latex))
    return Markup(first + "".join(map("<mn>{}</mn>{}".format, decimals, rest)))


@lru_cache(maxsize=1024)
def _mathml(latex: str) -> str:
    math = convert_to_element(latex)
    math.attrib.clear()
    for part in math.iter():
        part.attrib.pop("href", None)
    # The converter writes its symbols as entities, and its own serialiser would unescape all text.
    return tostring(math, "unicode").replace("&amp;#x", "&#x")


def markdown_parser() -> MarkdownIt:
    """Markdown with tables and $mathematics$, in which HTML is only text."""
    return MarkdownIt("js-default").use(
        dollarmath_plugin, renderer=lambda latex, _: formula(latex), allow_labels=False
    )


MARKDOWN = markdown_parser()


@lru_cache(maxsize=256)
def prose(markdown: str) -> Markup:
    """Markdown with $mathematics$. A user's text in it must come through `text.markdown`."""
    return Markup(MARKDOWN.render(markdown))


def paragraph(text: str, kind: str = "plain") -> Markup:
    """Text as it is. The other kinds are "small", "warning" and "error"."""
    role = Markup(' role="alert"') if kind == "error" else ""
    return Markup('<p class="{}"{}>{}</p>').format(kind, role, text)


def folded(summary: str, content: Markup) -> Markup:
    """Content that opens from one line."""
    return Markup("<details><summary>{}</summary>{}</details>").format(summary, content)


def side_by_side(*parts: Markup) -> Markup:
    """Parts in a row where there is room, and otherwise one under another."""
    cells = Markup().join(Markup("<div>{}</div>").format(part) for part in parts)
    return Markup('<div class="side-by-side">{}</div>').format(cells)


def code(source: str) -> Markup:
    """A listing. The browser gives it a button that copies it."""
    return Markup('<pre tabindex="0"><code>{}</code></pre>').format(source)


def anchor(path: str, label: str, query: Mapping[str, str] | None = None) -> Markup:
    """A link to a page of the app. Without a query it opens the page as the user left it."""
    address = f"./{path}" if query is None else f"./{path}?{urlencode(query)}"
    return Markup('<a class="go" href="{}">{}</a>').format(address, label)


def table(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    name: str,
    words: int = 1,
    of: int = 0,
    under: Sequence[str] = (),
) -> Markup:
    """Text as it is. The first `words` columns are set left, and the others right.

    If the rows are only the first of `of`, the table says so. `under` is small print for headings.
    """

    def line(cells: Sequence[str], tag: str) -> Markup:
        cell = Markup(f'<{tag} class="{{}}">{{}}</{tag}>')
        marked = (cell.format("words" if j < words else "number", c) for j, c in enumerate(cells))
        return Markup("<tr>{}</tr>").format(Markup().join(marked))

    if under:
        header = list(map(Markup("{}<small>{}</small>").format, header, under))
    cut = Markup(f"<caption>The first {len(rows):,} of {of:,}</caption>" if of > len(rows) else "")
    return Markup(
        '<div class="text-table" role="region" tabindex="0" aria-label="{}">'
        "<table>{}<thead>{}</thead><tbody>{}</tbody></table></div>"
    ).format(name, cut, line(header, "th"), Markup().join(line(row, "td") for row in rows))
