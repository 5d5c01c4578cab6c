"""The Test counts page's sliders, boxes and buttons."""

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
    label, hint = (
        "Counts, observations or a table of groups",
        "Heads: 7, Tails: 3, or H T H H, or a paste",
    )
    every: list[Control] = [Box("counts", label, link.counts, partial(with_text, link), hint, 4)]
    problem, counts = link.understood.problem, link.understood.counts
    if counts:
        every += [*_sliders(link, counts), Note("read", _summary(counts, link.labels))]
    every += _questions(link)
    if isinstance(problem, HypothesisError):
        every.append(
            Button("equal", EQUAL_SHARES, lambda: link.with_hypothesis("equal"), place="top")
        )
    if link.hypothesis in ("typed", "pasted") and not isinstance(problem, GroupCounts):
        label, hint = "Ratios, percentages or expected counts", "9:3:3:1, or A: 60%, B: 40%"
        change = partial(link.with_hypothesis, "typed")
        every.append(
            Box("ratios", label, link.ratios or link.pasted, change, hint, 2, place="question")
        )
    if isinstance(problem, Problem) and link.hypothesis != "equal":
        theta = text.outcome(map(text.share, problem.theta.tolist()), 9)
        every.append(Note("theta", f"θ = {theta}", "question"))
    if isinstance(problem, Problem) and link.tab == "Power":
        every.append(
            Box(
                "truth",
                "True θ",
                link.supposed_truth,
                lambda typed: link.changed(truth=typed),
                "the observed shares",
                width=20,
                place="top",
            )
        )
    return every


def _summary(counts: Tally | GroupCounts, labels: tuple[str, ...]) -> str:
    n = int(counts.counts.sum())
    if isinstance(counts, GroupCounts):
        return f"Read as {len(counts.groups):,} groups and {len(labels):,} categories, n = {n:,}."
    return f"Read as y = {text.outcome(counts.counts.tolist(), 9)}, n = {n:,}."


def _questions(link: CountsLink) -> list[Control]:
    """An open question with its answers, or else how the text was read, with the other ways."""
    problem, reading = link.understood.problem, link.understood.reading

    def answering(answer: str) -> CountsLink:
        rivals = {
            key for each in reading.questions if answer in each.options for key in each.options
        }
        return link.changed(read_=(*(each for each in link.read_ if each not in rivals), answer))

    if isinstance(problem, QuestionError):
        steps = other_answers([problem.question], answering)
        return [
            Note("asked", str(problem), "top"),
            *(
                Button(f"answer {words}", words, step, "primary", "top")
                for words, step in steps.items()
            ),
        ]
    steps = other_answers(reading.questions, answering)
    lines = " ".join(how_read(reading))
    others = [Button(f"instead {words}", words, step) for words, step in steps.items()]
    return [Note("how", lines), *others] if lines else []


def _sliders(link: CountsLink, counts: Tally | GroupCounts) -> list[Slider]:
    """One for each count, if they are few. The last one that is not 0 stops at 1."""
    if counts.counts.size > _MOST_SLIDERS:
        return []
    names, values = list(link.labels), counts.counts.ravel().tolist()
    if isinstance(counts, GroupCounts):
        names = [f"{group}: {label}" for group, label in product(counts.groups, names)]
    high = next(end for end in _SLIDER_ENDS if end > 1.1 * max(values))

    def move(place: int, low: int, typed: str) -> CountsLink:
        moved = counts.counts.copy()
        moved.flat[place] = whole_number(typed, "The count", low, MAX_TRIALS)
        return _with_counts(link, replace(counts, counts=moved))

    return [
        Slider(
            f"count{j + 1}",
            name,
            y,
            f"{y:,}",
            partial(move, j, low),
            low,
            high,
            1,
            colour=category_colour(j % len(link.labels)),
        )
        for j, (name, y) in enumerate(zip(names, values, strict=True))
        for low in [int(y == sum(values))]
    ]


def _with_counts(link: CountsLink, counts: Tally | GroupCounts) -> CountsLink:
    moved = link.tidied().changed(counts=counts.text())
    if link.tab in ("Lead", "Likelihood") and isinstance(link.understood.problem, Problem):
        # The same two stay on show when another overtakes them.
        moved = moved.changed(first=link.pair[0], second=link.pair[1])
    if isinstance(moved.understood.problem, QuestionError):  # expected counts no longer add up to n
        return moved.changed(read_=(*moved.read_, "scale"))
    return moved
