"""Small pieces of HTML for the Trials page: sequences of trials, and the map of the family."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from multinom_ui import text

_PALETTE_SIZE = 10
_FAMILY = {"n = 1": ("Bernoulli", "Multinoulli"), "n > 1": ("Binomial", "Multinomial")}


def sequence(categories: Iterable[int], labels: Sequence[str]) -> Markup:
    """A chip for each trial, with its category's name and colour."""
    chip = '<span class="chip" style="--colour: var(--category-{})">{}</span>'
    return Markup(
        "".join(
            chip.format(j % _PALETTE_SIZE, escape(text.short(labels[j], 16))) for j in categories
        )
    )


def family_map(n: int, categories: int) -> Markup:
    """The four distributions by J and n, with this one's place marked if it has one."""
    here = (n > 1, categories > 2) if n and categories > 1 else None
    rows = [
        f"<tr><th>{escape(trials)}</th>"
        + "".join(
            f'<td aria-current="true">{name}</td>' if here == (row, column) else f"<td>{name}</td>"
            for column, name in enumerate(names)
        )
        + "</tr>"
        for row, (trials, names) in enumerate(_FAMILY.items())
    ]
    head = "<tr><td></td><th>J = 2</th><th>J &gt; 2</th></tr>"
    return Markup(f'<table class="family" aria-label="The family">{head}{"".join(rows)}</table>')
