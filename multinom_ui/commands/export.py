"""`multinom export`."""

import sys
from pathlib import Path

import click

from multinom_core import InputError
from multinom_ui.course import APP_NAME
from multinom_ui.learn.page import CHAPTERS
from multinom_ui.standalone.export import check_room, page_file, read_lesson, site, write
from multinom_ui.state.page import parsed


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("lessons", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--title", default=APP_NAME, show_default=True, help="The lesson's name.")
@click.option("--app", metavar="ADDRESS", help="Where the app is hosted, for links to its pages.")
def export(folder: Path, lessons: tuple[Path, ...], title: str, app: str | None) -> None:
    """Write the lesson to FOLDER as web pages that need no server.

    Given Markdown files, export those as the chapters instead.
    """
    if app and not app.startswith(("http://", "https://")):
        raise InputError("--app must begin with http:// or https://.")
    if folder.suffix.lower() == ".md":
        raise InputError("Name the folder first, as in: multinom export site lesson.md")

    def href(page: str, address: str) -> str | None:
        if page == "Learn" and not lessons:
            return page_file(parsed(address).get("chapter", 1))
        return app and f"{app.rstrip('/')}/{page}?{address}"

    try:
        chapters = read_lesson(lessons or CHAPTERS, href)
        check_room(folder, len(chapters))
        figures = sum(len(chapter.figures) for chapter in chapters)
        with click.progressbar(range(figures), label="Figures", file=sys.__stderr__) as bar:
            files = site(chapters, title, lambda: bar.update(1))
        write(files, folder)
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror}.") from None
    megabytes = sum(map(len, files.values())) / 1e6
    click.echo(f"Wrote {megabytes:.1f} MB. Open {folder / 'index.html'}, or publish the folder.")
    if not app:
        click.echo("Links to the app's pages are plain words. --app ADDRESS makes them links.")
