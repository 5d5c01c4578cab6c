"""What the Poisson counts are counts of."""

_CHESS = (
    "A and B play chess all evening, with no set number of games. Each λ is how often a result "
    "comes on an average evening. A sample is one evening, and we keep those with exactly n games."
)
_ANY = (
    "Results arrive for an hour, with no set number of trials. Each λ is how often a result comes "
    "in an average hour. A sample is one hour, and we keep those with exactly n results."
)


def story_of(labels: tuple[str, ...]) -> str:
    """The story for these categories."""
    return _CHESS if labels == ("A", "B", "Draw") else _ANY
