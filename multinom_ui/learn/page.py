"""The Learn page: one of the lesson's chapters, under the list of them all."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from multinom_ui import markup
from multinom_ui.learn.chapter import read_chapter
from multinom_ui.plotting.picture import Picture
from multinom_ui.state.link import Link, whole
from multinom_ui.state.page import Page

CHAPTERS = sorted((Path(__file__).parent.parent / "lessons").glob("*.md"))
_SOURCES = [path.read_text(encoding="utf-8") for path in CHAPTERS]
_TITLES = [source.partition("\n")[0].removeprefix("# ") for source in _SOURCES]


@dataclass(frozen=True)
class LearnLink(Link):
    """Chapters count from 1."""

    chapter: int = whole(1, len(CHAPTERS), 1)


def _lesson(link: LearnLink) -> Picture:
    titles = Markup().join(
        Markup("<li>{}</li>").format(markup.anchor("Learn", title, {"chapter": str(number)}))
        for number, title in enumerate(_TITLES, start=1)
    )
    contents = markup.folded(
        f"Chapter {link.chapter} of {len(CHAPTERS)} · Contents",
        Markup("<ol>{}</ol>").format(titles),
    )
    chapter = read_chapter(_SOURCES[link.chapter - 1])
    return Picture(notes=Markup('<div class="lesson">{}</div>').format(contents) + chapter.html)


PAGE = Page("Learn", LearnLink, {"Lesson": _lesson})
