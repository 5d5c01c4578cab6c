"""Predict, then look: the student commits to an answer, and one click sets the controls."""

from collections.abc import Callable

import streamlit as st

from multinom_ui.state.page import L, Page
from multinom_ui.widgets.binding import menu

Go = Callable[[Callable[[L], L]], None]


def prediction_menu(page: Page[L], go: Go[L]) -> None:
    """The page's prompts, by name."""
    if names := [prompt.name for prompt in page.prompts]:
        menu("Predict, then look", "prompts", names, lambda name: _open(go, names.index(name) + 1))


def prediction_card(page: Page[L], link: L, go: Go[L]) -> None:
    """The open prompt's explanation or else its question, which is then all that the page shows."""
    if not (number := link.predict):
        return
    prompt = page.prompts[number - 1]
    if link.guess <= len(prompt.options) and page.is_explained(link):
        guess = prompt.options[link.guess - 1]
        verdict = "Right:" if guess == prompt.answer else f"You said “{guess}”. It is"
        with st.container(key="explanation", horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{verdict} {prompt.answer}.** {prompt.explanation}", width="stretch")
            if number < len(page.prompts):
                st.button("Next", on_click=_open, args=(go, number + 1))
            st.button("Close", type="tertiary", on_click=_open, args=(go, 0))
        return

    def look() -> None:
        if chosen := st.session_state[key]:
            go(lambda now: page.answered(now, prompt.options.index(chosen) + 1))

    key = f"guess {page.path} {number}"
    with st.container(key="prediction"):
        st.markdown(prompt.question)
        chosen = st.pills("Your prediction", prompt.options, key=key, label_visibility="collapsed")
        with st.container(horizontal=True):
            st.button("Look", key="look", type="primary", disabled=not chosen, on_click=look)
            st.button("Close", type="tertiary", on_click=_open, args=(go, 0))
    st.stop()


def _open(go: Go[L], number: int) -> None:
    go(lambda link: link.changed(predict=number, guess=None))
