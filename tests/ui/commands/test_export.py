import gzip
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from multinom_core import InputError
from multinom_ui.commands.export import export

STILL = "# Still\n\n![](/Distribution)\n\nSee [the page](/What_if?n=3).\n"


def run(*arguments):
    return CliRunner().invoke(export, list(map(str, arguments)), catch_exceptions=False)


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


@pytest.fixture
def lesson(tmp_path):
    (file := tmp_path / "lesson.md").write_text(STILL, encoding="utf-8-sig")
    return file


def test_the_whole_lesson_is_small_and_refers_to_nothing_outside_its_folder(tmp_path):
    run(tmp_path)
    files = contents(tmp_path)
    assert sum(map(len, files.values())) < 15_000_000
    pages = [files[name].decode() for name in files if name.startswith("chapter-")]
    assert len(pages) == 7
    compressed = {name: len(gzip.compress(content, 6)) for name, content in files.items()}
    shared = sum(size for name, size in compressed.items() if not re.search("figure-|html", name))
    for page in pages:
        scripts = re.findall(r"multinom-files/figure-\w+\.js", page)
        assert len(scripts) == page.count("<live-figure") > 0
        assert shared + compressed[scripts[0]] + len(gzip.compress(page.encode())) < 2_000_000
        assert set(re.findall(r'(?:href|src)="(?!data:)([^"]*)', page)) <= set(files)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# A\n\ntext\n\n![](/Distribution?theta=2,x)\n", "Line 5: .*theta"),
        ("# A\n\n[a link](/Nowhere)\n", "Line 3: .*Nowhere"),
        ("# A\n\n![](/Distribution?slider=rate1)\n", "Line 3: .*rate1"),
        ("# A\n\n![](/Distribution?theta=1&labels=A&tab=Merge)\n", "Line 3: .*two categories"),
        ("# Caf\udce9\n", "Save this file as UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_file_and_nothing_is_written(lesson, tmp_path, text, message):
    (bad := tmp_path / "bad.md").write_text(text, encoding="utf-8", errors="surrogateescape")
    with pytest.raises(InputError, match=rf"bad\.md: {message}"):
        run(tmp_path / "site", lesson, bad)
    assert not (tmp_path / "site").exists()


def test_another_export_replaces_the_last_and_leaves_the_lecturers_files(lesson, tmp_path):
    run(site := tmp_path / "site", lesson, lesson)
    theirs = {"CNAME": b"lab.example", "chapter-9.html": b"my notes"}
    for name, content in theirs.items():
        (site / name).write_bytes(content)
    lesson.write_text("# Another")
    run(site, lesson)
    run(tmp_path / "fresh", lesson)
    assert contents(site) == contents(tmp_path / "fresh") | theirs


def test_a_full_disk_leaves_the_last_export_whole(lesson, tmp_path, monkeypatch):
    run(site := tmp_path / "site", lesson)
    before, write = contents(site), Path.write_bytes

    def filling(path, content):
        if path.name == "chapter-2.html":
            raise OSError(28, "No space left on device")
        write(path, content)

    monkeypatch.setattr(Path, "write_bytes", filling)
    with pytest.raises(InputError, match="No space left"):
        run(site, lesson, lesson, "--title", "New")
    assert contents(site) == before


def test_a_page_that_no_export_wrote_is_not_replaced(lesson, tmp_path):
    (tmp_path / "index.html").write_text("My home page")
    with pytest.raises(InputError, match=r"index\.html is not from an export"):
        run(tmp_path, lesson)
    assert set(contents(tmp_path)) == {"index.html", "lesson.md"}


def test_links_to_the_app_lead_to_where_it_is_hosted_or_are_plain_words(lesson, tmp_path):
    run(tmp_path, lesson)
    assert "<a>the page</a>" in (tmp_path / "chapter-1.html").read_text(encoding="utf-8")
    run(tmp_path, lesson, "--app", "https://lab.example/lab/")
    page = (tmp_path / "chapter-1.html").read_text(encoding="utf-8")
    assert 'href="https://lab.example/lab/What_if?n=3"' in page
    with pytest.raises(InputError, match="http"):
        run(tmp_path, lesson, "--app", "lab.example")
