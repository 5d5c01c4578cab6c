"""Random events, each as text beside a Python function that decides it without the parser."""

import operator
from fractions import Fraction

from hypothesis import strategies as st

RELATIONS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, "≥": operator.ge, "!=": operator.ne},
}
EXTREMES = [("max", max), ("min", min)]
DISTINCT = [("distinct", lambda y: sum(map(bool, y)))]
COEFFICIENTS = ["1", "2", "3", "7", "0.5", "0.1", "-1", "-2", "1/3", "100"]


def counts(categories):
    return [(f"y{j + 1}", operator.itemgetter(j)) for j in range(categories)]


def _compared(terms, relation, bound, share):
    left = " + ".join(f"{c}*{name}" for c, (name, _) in terms)
    return (
        f"{left} {relation} {bound} + {share}*n",
        lambda y: RELATIONS[relation](
            sum(Fraction(c) * value(y) for c, (_, value) in terms), bound + Fraction(share) * sum(y)
        ),
    )


def comparisons(quantities, most_terms, largest=5):
    coefficients = st.sampled_from(COEFFICIENTS if most_terms > 1 else ["1"])
    terms = st.tuples(coefficients, st.sampled_from(quantities))
    return st.builds(
        _compared,
        st.lists(terms, min_size=1, max_size=most_terms, unique_by=lambda term: term[1][0]),
        st.sampled_from(list(RELATIONS)),
        st.integers(0, largest),
        st.sampled_from(["0", "0", "0.25"]),
    )


def joined(word, parts):
    combine = all if word == "and" else any
    text = f" {word} ".join(f"({text})" for text, _ in parts)
    return text, lambda y: combine(decide(y) for _, decide in parts)


def logic(leaves):
    return st.recursive(
        leaves,
        lambda inner: (
            st.builds(
                joined, st.sampled_from(["and", "or"]), st.lists(inner, min_size=2, max_size=3)
            )
            | inner.map(lambda part: (f"not ({part[0]})", lambda y: not part[1](y)))
        ),
        max_leaves=5,
    )
