"""A chapter's Markdown as HTML. The format is described in docs/writing-lessons.md."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from markdown_it.tree import SyntaxTreeNode as Node
from markupsafe import Markup
from mdit_py_plugins.container import container_plugin

from multinom_core import InputError
from multinom_core.errors import quote
from multinom_ui import markup
from multinom_ui.learn.figure import LiveFigure, checked_link, live_figure
from multinom_ui.learn.questions import Option, choice_question, number_question
from multinom_ui.state.link import one_of

# Where a link to (page, address) leads. With None it is left as plain words.
Href = Callable[[str, str], str | None]

_MARKDOWN = markup.markdown_parser().use(container_plugin, "block", validate=lambda *_: True)
_AFTER_MATH = re.compile(r"</math></span>([.,;:?)]+)")
_OPTION = re.compile(r"\[([ xX])\] +(.+)\n?((?s:.*))")


class LessonError(InputError):
    """A fault in a chapter, with its line."""


@dataclass(frozen=True)
class Chapter:
    """`title` is the text of the first heading, and `figures` are those in `html`, in order."""

    title: str
    html: Markup
    figures: Sequence[LiveFigure]


def read_chapter(source: str, href: Href = "./{}?{}".format, draws: bool = False) -> Chapter:
    """The chapter, or a LessonError for its first bad link, figure, formula or question.

    With `draws`, a figure is also bad if its view refuses it.
    """
    blocks, writer = Node(_MARKDOWN.parse(source)).children, _Writer(href, draws)
    if not blocks or blocks[0].type != "heading":
        raise LessonError("Line 1: A chapter begins with its title, such as # One trial.")
    title = "".join(each.content for each in blocks[0].children[0].walk() if not each.children)
    html = Markup('<article class="lesson">{}</article>').format(writer.blocks(blocks))
    return Chapter(title, html, writer.figures)


@contextmanager
def _at_line(line: int) -> Iterator[None]:
    try:
        yield
    except LessonError:
        raise
    except ValueError as error:  # an InputError, or an address that cannot be split
        raise LessonError(f"Line {line + 1}: {error}") from None


@dataclass
class _Writer:
    href: Href
    draws: bool
    figures: list[LiveFigure] = field(default_factory=list)

    def blocks(self, nodes: Sequence[Node]) -> Markup:
        return Markup().join(map(self.block, nodes))

    def block(self, node: Node) -> Markup:
        line = _line(node)
        with _at_line(line):
            if node.type == "container_block":
                return self.container(node)
            parts = node.children[0].children if node.type == "paragraph" else []
            if [part.type for part in parts] != ["image"]:
                return self.html(node, line)
            self.figures.append(figure := live_figure(str(parts[0].attrs["src"])))
            if self.draws:
                figure.try_out()
            return Markup('<div class="lesson-figure"><p>{}</p>{}</div>').format(
                self.inline(parts[0].content, line), figure.html()
            )

    def container(self, node: Node) -> Markup:
        kind, _, title = node.info.strip().partition(" ")
        if one_of(kind, ["fold", "choice", "number"]) == "fold":
            return markup.folded(
                self.inline(title or "More", _line(node)), self.blocks(node.children)
            )
        lists = [i for i, each in enumerate(node.children) if each.type == "bullet_list"]
        options = [self.option(item) for i in lists[-1:] for item in node.children[i].children]
        if not any(option.is_right for option in options):
            raise InputError("A question needs a list of answers, with [x] before the right one.")
        asked = self.blocks(node.children[: lists[-1]])
        if kind == "choice":
            return choice_question(asked, options)
        after = node.children[lists[-1] + 1 :]
        return number_question(asked, options, self.inline(_text(after), _line(node)))

    def option(self, item: Node) -> Option:
        line, text = _line(item), _text(item.children)
        if not (found := _OPTION.fullmatch(text)):
            raise LessonError(f"Line {line + 1}: Begin {quote(text)} with [x] or [ ].")
        tick, answer, feedback = found.groups()
        return Option(
            answer, self.inline(answer, line), tick != " ", self.inline(feedback, line + 1)
        )

    def inline(self, source: str, line: int) -> Markup:
        (node,) = Node(_MARKDOWN.parseInline(source)).children
        node.to_tokens()[0].map = [line, line]
        return self.html(node, line)

    def html(self, node: Node, line: int) -> Markup:
        for part in node.walk():
            line = _line(part) if part.map else line + part.type.endswith("break")
            with _at_line(line):
                self.check(part)
        html = _MARKDOWN.renderer.render(node.to_tokens(), _MARKDOWN.options, {})
        html = _AFTER_MATH.sub(r"</math>\1</span>", html)  # so that no line begins with a comma
        html = html.replace("<mi>log</mi>", '<mo lspace="0.17em" rspace="0.17em">log</mo>')
        return Markup(html.replace("<pre>", '<pre tabindex="0">'))

    def check(self, part: Node) -> None:
        if part.type == "image":
            raise InputError("A figure needs a paragraph of its own, outside any list or table.")
        if part.type.startswith("math"):
            try:
                markup.formula(part.content)
            except Exception:  # the converter's errors have no common base
                raise InputError(f"The formula {quote(part.content)} cannot be read.") from None
        if part.type == "link" and (url := urlsplit(str(part.attrs["href"]))).path:
            if url.scheme or url.netloc:
                return
            checked_link(path := url.path.removeprefix("/"), url.query)
            part.attrs.clear()
            if target := self.href(path, url.query):
                part.attrs.update({"class": "go", "href": target})


def _line(node: Node) -> int:
    return node.map[0] if node.map else 0


def _text(nodes: Sequence[Node]) -> str:
    return "\n".join(
        each.content for node in nodes for each in node.walk() if each.type == "inline"
    )
