"""A set as a sheet to print, and its key. Each is one HTML file that needs nothing else."""

from collections.abc import Sequence
from html import escape

from multinom_core.exercises import Exercise
from multinom_core.exercises.exercise import shown

_STYLE = """
@page { margin: 18mm; @bottom-center { content: counter(page) " / " counter(pages); } }
body { font: 11pt/1.45 Georgia, serif; font-variant-numeric: lining-nums; color: #000;
  background: #fff; max-width: 46rem; margin: auto; }
@media screen { body { padding: 2rem 1rem; } }
h1 { font-size: 17pt; margin: 0; }
p { margin: 0.3em 0; }
ol { padding-left: 2em; }
ol > li { break-inside: avoid; padding: 0.5em 0 0.6em; border-top: 0.5pt solid #999; }
ol > li::marker { font-weight: bold; }
ul { margin: 0; font-size: 9.5pt; }
.blank { margin-top: 24mm; text-align: right; }
.name { margin-top: 6mm; }
:is(.blank, .name)::after { content: ""; display: inline-block; width: 45mm; margin-left: 0.5em;
  border-bottom: 0.5pt solid; }
.name::after { width: 80mm; }
.asked { color: #444; font-size: 9.5pt; }
"""


def sheet(exercises: Sequence[Exercise], name: str) -> str:
    """The questions, with room to work."""
    opening = (
        "<p>Give counts exactly, and other answers as fractions or to three significant digits.</p>"
        '<p class="name">Name</p>'
    )
    items = [f'<p>{escape(each.question)}</p><p class="blank">Answer</p>' for each in exercises]
    return _document("Practice sheet", name, opening, items)


def key(exercises: Sequence[Exercise], name: str) -> str:
    """The answers with their working, and the wrong answers that typical slips give."""
    return _document("Answer key", name, "", [_solved(each) for each in exercises])


def _solved(exercise: Exercise) -> str:
    steps = "".join(f"<p>{escape(step)}</p>" for step in exercise.steps)
    slips = "".join(
        f"<li>If {shown(value)}: {escape(slip)}</li>" for slip, value in exercise.slips.items()
    )
    return (
        f"<p><strong>Answer: {shown(exercise.answer)}</strong></p>"
        f'<p class="asked">{escape(exercise.question)}</p>{steps}<ul>{slips}</ul>'
    )


def _document(title: str, name: str, opening: str, items: list[str]) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title} · {escape(name)}</title><style>{_STYLE}</style>"
        f"<main><h1>{title}</h1><p>Multinomial Lab · {escape(name)}</p>{opening}"
        f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol></main></html>"
    )
