import html

from hypothesis import given
from hypothesis import strategies as st

from multinom_ui.regression.labels import chart_labels

QUESTION = "How satisfied are you, on the whole, with the {} that your council provides?[{}]"


def test_a_survey_question_keeps_its_subject_and_its_level():
    parts = [(what, level) for what in ("schools", "roads") for level in ("Very", "Not at all")]
    labels = chart_labels([QUESTION.format(*each) for each in parts], 32)
    for label, (what, level) in zip(labels, parts, strict=True):
        assert what in label
        assert level in label
        assert len(label) <= 40


@given(
    st.lists(
        st.lists(st.sampled_from(["one", "two", "x" * 30, "<b>"]), max_size=12).map("_".join),
        unique=True,
    )
)
def test_different_names_never_get_the_same_label(names):
    labels = chart_labels(names, 20)
    assert len(set(labels)) == len(names)
    assert "<b>" not in "".join(labels)
    assert all(html.unescape(a) == b for a, b in zip(labels, names, strict=True) if len(b) <= 20)
