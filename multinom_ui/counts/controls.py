"""The Test counts page's sliders, boxes and buttons."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from multinom_core.checks import MAX_TRIALS
from multinom_core.errors import whole_number
from multinom_core.tables.counts import Tally
from multinom_core.tables.groups import GroupCounts
from multinom_core.tables.problem import HypothesisError, Problem
from multinom_core.tables.questions import QuestionError
from multinom_ui import text
from multinom_ui.counts.link import CountsLink
from multinom_ui.counts.pasting import EQUAL_SHARES, how_read, other_answers, with_text
from multinom_ui.plotting.chart import category_colour
from multinom_ui.state.controls import Box, Button, Control, Note, Slider

_MOST_SLIDERS = 12
_SLIDER_ENDS = [step * 10**power for power in range(1, 17) for step in (1, 3)]


def controls(link: CountsLink) -> list[Control]:
    """The counts, how they were read, the hypothesis, and what the open view needs."""
    counts, lines = link.understood.counts, min(max(link.counts.count("\n") + 1, 3), 5)
    label = "Counts, observations or a table of groups"
    box = Box("counts", label, link.counts, partial(with_text, link), "Heads: 7, Tails: 3", lines)
    if not counts:
        return [box, *_questions(link), *_hypothesis(link)]
    read = Note("read", _summary(counts, link.labels))
    return [box, *_sliders(link, counts), read, *_questions(link), *_hypothesis(link)]


def _hypothesis(link: CountsLink) -> Iterator[Control]:
    problem = link.understood.problem
    if isinstance(problem, HypothesisError):
        yield Button("equal", EQUAL_SHARES, lambda: link.with_hypothesis("equal"), place="top")
    if link.hypothesis in ("typed", "pasted") and not isinstance(problem, GroupCounts):
        label, hint = "Ratios, percentages or expected counts", "9:3:3:1, or A: 60%, B: 40%"
        change = partial(link.with_hypothesis, "typed")
        yield Box("ratios", label, link.ratios or link.pasted, change, hint, 2, place="question")
    if isinstance(problem, Problem) and link.hypothesis != "equal":
        yield Note("theta", f"θ = {text.shares(problem.theta, 9)}", "question")
    if isinstance(problem, Problem) and link.tab == "Power":
        hint, suppose = "the observed shares", link.with_truth
        yield Box("truth", "True θ", link.supposed_truth, suppose, hint, width=20, place="top")


def _summary(counts: Tally | GroupCounts, labels: tuple[str, ...]) -> str:
    n = int(counts.counts.sum())
    if isinstance(counts, GroupCounts):
        return f"Read as {len(counts.groups):,} groups and {len(labels):,} categories, n = {n:,}."
    return f"Read as y = {text.outcome(counts.counts.tolist(), 9)}, n = {n:,}."


def _questions(link: CountsLink) -> Iterator[Control]:
    """An open question with its answers, or else how the text was read, with the other ways."""
    problem, reading = link.understood.problem, link.understood.reading

    def answering(answer: str) -> CountsLink:
        rivals = next(each.options for each in reading.questions if answer in each.options)
        return link.changed(read_=(*(each for each in link.read_ if each not in rivals), answer))

    if isinstance(problem, QuestionError):
        yield Note("asked", str(problem), "top")
        for words, step in other_answers([problem.question], answering).items():
            yield Button(f"answer {words}", words, step, "primary", "top")
    elif lines := how_read(reading):
        yield Note("how", " ".join(lines))
        for words, step in other_answers(reading.questions, answering).items():
            yield Button(f"instead {words}", words, step)


def _sliders(link: CountsLink, counts: Tally | GroupCounts) -> Iterator[Slider]:
    """One for each count, if they are few. The last one that is not 0 stops at 1."""
    if counts.counts.size > _MOST_SLIDERS:
        return
    names, values = list(link.labels), counts.counts.ravel().tolist()
    if isinstance(counts, GroupCounts):
        names = [f"{group}: {label}" for group, label in product(counts.groups, names)]
    high = next(end for end in _SLIDER_ENDS if end > 1.1 * max(values))
    for j, (name, y) in enumerate(zip(names, values, strict=True)):
        low, colour = int(y == sum(values)), category_colour(j % len(link.labels))
        move = partial(_moved, link, counts, j, low)
        yield Slider(f"count{j + 1}", name, y, f"{y:,}", move, low, high, 1, colour=colour)


def _moved(
    link: CountsLink, counts: Tally | GroupCounts, j: int, low: int, typed: str
) -> CountsLink:
    values = counts.counts.copy()
    values.flat[j] = whole_number(typed, "The count", low, MAX_TRIALS)
    moved = link.tidied().changed(counts=replace(counts, counts=values).text())
    if link.tab in ("Lead", "Likelihood") and isinstance(link.understood.problem, Problem):
        # The same two stay on show when another overtakes them.
        moved = moved.changed(first=link.pair[0], second=link.pair[1])
    if isinstance(moved.understood.problem, QuestionError):  # expected counts no longer add up to n
        return moved.changed(read_=(*moved.read_, "scale"))
    return moved
