"""A lesson as a folder of static pages, which share one copy of Plotly."""

import hashlib
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from multinom_core import InputError
from multinom_ui.learn.chapter import Chapter, Href, read_chapter
from multinom_ui.learn.figure import LiveFigure
from multinom_ui.server import assets
from multinom_ui.standalone.pages import render
from multinom_ui.standalone.recording import record

SHARED = "multinom-files"  # the folder of all that is not a page
MOST_BYTES = 460_000  # of one figure, so that with Plotly it comes to under 2 MB
MOST_SECONDS = 60
_ASSETS = "standalone.js", "standalone.css", "plotly.js", "math.woff2"


def page_file(number: object) -> str:
    """The name of a chapter's page."""
    return f"chapter-{number}.html"


def read_lesson(files: Iterable[Path], href: Href) -> list[Chapter]:
    """Each file's chapter, or the first fault with its file and line."""
    chapters = []
    for file in files:
        try:
            chapters.append(read_chapter(file.read_text(encoding="utf-8-sig"), href, draws=True))
        except UnicodeDecodeError:
            raise InputError(f"{file}: Save this file as UTF-8 text.") from None
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
    return chapters


def site(chapters: Sequence[Chapter], title: str, done: Callable[[], object]) -> dict[str, bytes]:
    """Every file of the export, by its path. `done` is called after each figure."""
    files = {f"{SHARED}/{name}": assets.content(name) for name in _ASSETS}
    files[f"{SHARED}/math-font-licence.txt"] = (assets.WEB / "fonts" / "LICENSE").read_bytes()

    def recorded(figure: LiveFigure) -> str:
        # A page opened from a file may load a script, but may not fetch. The name follows the
        # content, so that no browser keeps an earlier export's figure.
        packed = record(figure, MOST_BYTES, MOST_SECONDS)
        script = f'document.currentScript.packed = "{packed}";'.encode()
        files[name := f"{SHARED}/figure-{hashlib.sha256(script).hexdigest()[:12]}.js"] = script
        done()
        return name

    pages = {page_file(number): chapter for number, chapter in enumerate(chapters, 1)}
    for place, (name, chapter) in enumerate([("index.html", None), *pages.items()]):
        values = {"title": title, "pages": pages, "place": place, "chapter": chapter}
        scripts = list(map(recorded, chapter.figures)) if chapter else []
        files[name] = render("chapter.html", shared=SHARED, scripts=scripts, **values).encode()
    return files


def check_room(folder: Path, chapters: int) -> None:
    """Refuse a folder in which an export would replace a page that no export wrote."""
    names = ["index.html", *map(page_file, range(1, chapters + 1))]
    for name in names:
        if (page := folder / name).exists() and not _is_exported(page):
            raise InputError(f"{page} is not from an export, so it stays. Choose another folder.")


def write(files: dict[str, bytes], folder: Path) -> None:
    """Put the files in place of any earlier export's, once all of them are safely on the disk."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as temporary:
        (Path(temporary) / SHARED).mkdir()
        for name, content in files.items():
            Path(temporary, name).write_bytes(content)
        if (folder / SHARED).is_dir():
            shutil.rmtree(folder / SHARED)
        for page in filter(_is_exported, list(folder.glob(page_file("*")))):
            page.unlink()
        for each in list(Path(temporary).iterdir()):
            each.replace(folder / each.name)


def _is_exported(page: Path) -> bool:
    is_named_so = re.fullmatch(r"(index|chapter-\d+)\.html", page.name)
    return bool(is_named_so) and f"{SHARED}/standalone.css".encode() in page.read_bytes()
