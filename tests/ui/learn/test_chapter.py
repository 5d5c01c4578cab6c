import re

import pytest

from multinom_ui.learn.chapter import LessonError, read_chapter
from tests.helpers import ROOT


def marks(html):
    found = re.findall(r'class="(\w+)" data-low="(.*?)" data-high="(.*?)"', html)
    return [(verdict, float(low), float(high)) for verdict, low, high in found]


def verdict(html, number):
    return next(verdict for verdict, low, high in marks(html) if low <= number <= high)


def test_an_image_of_a_link_is_a_figure_with_its_sliders():
    link = "https://stats.example/lab/Poisson?tab=Sums&slider=rate1,n"
    chapter = read_chapter(f"# The *sum*\n\n![Move $n$.]({link})")
    (figure,) = chapter.figures
    assert (chapter.title, figure.address, figure.sliders) == (
        "The sum",
        "tab=Sums",
        ("rate1", "n"),
    )
    assert '<live-figure page="Poisson" address="tab=Sums" sliders="rate1,n">' in chapter.html
    assert "Move <span" in chapter.html
    assert "<mi>n</mi>" in chapter.html


@pytest.mark.parametrize(
    ("source", "line", "named"),
    [
        ("![](/Distributon)", 3, "Distributon"),
        ("![](photo.png)", 3, "photo.png"),
        ("![](/Distribution?slider=theta4)", 3, "theta4"),
        ("![](/Distribution?thta=1:1)", 3, "thta"),
        ("![](/Distribution?n=-1)", 3, "-1"),
        ("![](/Trials?tab=Words&slider=n)", 3, "There are none"),
        ("![](/Practice)", 3, "no picture"),
        ("Words ![](/Trials)", 3, "paragraph of its own"),
        ("One\ntwo\n[three](/Trials?tab=No)", 5, "No"),
        ("::: fold Why\n- one\n- [two](/Nowhere)\n:::", 5, "Nowhere"),
        ("::: choice\nWhich?\n\n- [x] A\n  See [this](/Nowhere).\n:::", 7, "Nowhere"),
        ("::: choice\nWhich?\n\n- [ ] A\n:::", 3, "right one"),
        ("::: choice\nWhich?\n\n- [x] A\n- B\n:::", 7, "[x] or [ ]"),
        ("::: number\nHow many?\n\n- [x] many\n:::", 3, "many"),
        ("::: quiz\n:::", 3, "quiz"),
        ("Some\n$x^$", 4, "x^"),
    ],
)
def test_a_fault_is_named_with_its_line(source, line, named):
    with pytest.raises(LessonError, match=f"^Line {line}: .*{re.escape(named)}"):
        read_chapter(f"# Title\n\n{source}")


def test_links_lead_where_the_caller_says():
    source = "# T\n\n[a](/Trials?n=3) [b](https://example.org/Trials)"
    assert 'href="./Trials?n=3"' in read_chapter(source).html
    plain = read_chapter(source, lambda page, address: None).html
    assert '<a>a</a> <a href="https://example.org/Trials">' in plain


def test_an_authors_html_stays_text():
    tag = "<img src=x onerror=alert(1)>"
    source = (
        f"# {tag}\n\n![{tag}](/Trials?labels=a,b,%22%3E%3Cimg%3E)\n\n::: fold {tag}\n"
        f"$\\text{{{tag}}}$\n:::\n\n::: number\n{tag}\n\n- [x] 1\n  {tag}\n\n{tag}\n:::"
    )
    assert "<img" not in read_chapter(source).html


def test_a_number_is_right_to_three_digits_and_a_count_exactly():
    question = "# T\n\n::: number\nWhat?\n\n- [ ] 0.5\n  Slip.\n- [x] {}\n:::".format
    html = read_chapter(question("11/48")).html
    typed = [0.229, 0.22917, 0.23, 0.5, 0.3]
    assert [verdict(html, each) for each in typed] == ["right", "right", "close", "wrong", "wrong"]
    html = read_chapter(question("7920")).html
    assert [verdict(html, each) for each in (7920, 7921)] == ["right", "close"]


def test_the_manuals_examples_are_a_chapter():
    manual = (ROOT / "docs" / "writing-lessons.md").read_text(encoding="utf-8")
    html = read_chapter("\n".join(["# T", *re.findall(r"(?s)```markdown(.*?)```", manual)])).html
    assert [html.count(f"<{tag}") for tag in ("live-figure", "details", "lesson-q")] == [1, 1, 2]
