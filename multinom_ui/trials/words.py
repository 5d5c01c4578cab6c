"""A text's word frequencies as θ: draw a new bag of words, and score a second text."""

import streamlit as st

from multinom_core.errors import counted, quote_all
from multinom_core.trials import draw_trials
from multinom_ui import text
from multinom_ui.plotting.bars import words_chart
from multinom_ui.state import session, settings
from multinom_ui.state.model import Model
from multinom_ui.trials.bag_of_words import score_words, word_distribution
from multinom_ui.widgets import controls, frame
from multinom_ui.widgets.chart import live_chart

_BAG_SIZE = 20
_FIRST = (
    "The rain fell on the river and the river rose. The river ran to the sea, and the sea gave "
    "the rain back to the sky. Then the rain fell on the hills, and the hills fed the river."
)
_SECOND = "The rain ran to the sea, and the boat rose."


def words() -> None:
    """The whole tab: it has its own controls, because its θ comes from the text."""
    left, right = frame.controls_and_results("words-stage")
    user = session.current()
    with left:
        first = settings.text(
            "A text, whose words give θ", "text", _FIRST, st.text_area, height=170
        )
        second = settings.text("A second text, to score", "score", _SECOND, st.text_area, height=90)
        smoothing = settings.choice(
            "Smoothing of each word's count",
            "smoothing",
            [0, 0.1, 1],
            widget=st.segmented_control,
            required=True,
            format_func=lambda added: f"Add {added}" if added else "None",
        )
    with right, frame.input_errors():
        distribution = word_distribution(first)
        live_chart(words_chart(distribution), key="words", room_below=190)
        with frame.option_row():
            st.button("Draw a new bag", type="primary", on_click=controls.new_seed)
            adopted = Model(distribution, "", user.model.seed)
            is_model = user.model.distribution == distribution
            label = "This θ is the model" if is_model else "Make this θ the model"
            st.button(label, disabled=is_model, on_click=user.settle, args=(adopted,))
        bag = draw_trials(distribution, _BAG_SIZE, rng=user.model.seed).sequence
        drawn = " ".join(text.short(distribution.labels[j], 30) for j in bag)
        st.text(f"{_BAG_SIZE} words drawn from θ, with no memory of order: {drawn}")
        _score(first, second, smoothing)


def _score(first: str, second: str, smoothing: float) -> None:
    score = score_words(first, second, smoothing)
    chance = text.probability(score.log_probability, score.distribution.is_certain, digits=4)
    unseen = quote_all(score.unseen, most=4)
    if not score.unseen:
        why = "Every word of the second text is in the first."
    elif smoothing:
        why = (
            f"The first text lacks {unseen}. Adding {smoothing:g} to the count of every word in "
            f"either text gives an unseen word θ = {text.share(score.distribution.theta[-1])}."
        )
    else:
        why = (
            f"The first text lacks {unseen}. An unseen word has θ = 0, and one factor of 0 makes "
            "the whole text impossible, however well the other words fit. Smoothing mends that."
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="scored"):
        st.metric(
            f"P(the counts of these {counted(score.distribution.n, 'word')})",
            chance,
            width="content",
        )
        st.text(why, width="stretch")
