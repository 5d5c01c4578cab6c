"""What the Poisson counts are counts of."""

_CHESS = (
    "A and B play chess all evening, each result coming λ times on average, and we keep only the "
    "evenings that happen to have n games."
)
_ANY = (
    "Results arrive for an hour, each kind λ times on average, and we keep only the hours that "
    "happen to have n in all."
)


def story_of(labels: tuple[str, ...]) -> str:
    """The story for these categories."""
    return _CHESS if labels == ("A", "B", "Draw") else _ANY
