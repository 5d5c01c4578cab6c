"""Predict, then look: the student commits to an answer, and one click sets the controls."""

from urllib.parse import parse_qsl

import streamlit as st

from multinom_ui.prompts import PROMPTS
from multinom_ui.state import session, settings


def prompt_menu(page: str) -> None:
    """The page's prompts, by name."""
    if page not in PROMPTS:
        return
    is_presenting = session.current().is_presenting
    numbers = {prompt.name: str(number) for number, prompt in enumerate(PROMPTS[page], start=1)}
    st.menu_button(
        "Predict" if is_presenting else "Predict, then look",
        list(numbers),
        key="prompts",
        icon=None if is_presenting else ":material/lightbulb:",
        type="tertiary" if is_presenting else "secondary",
        on_click=lambda: settings.write(predict=numbers[st.session_state["prompts"]]),
    )


def open_prompt(page: str) -> None:
    """The prompt that the address names: its question, or once answered its explanation."""
    prompts = PROMPTS.get(page, ())
    if not (number := settings.chosen("predict", range(len(prompts) + 1))):
        st.session_state.pop("committed", None)
        return
    prompt, key = prompts[number - 1], f"guess {page} {number}"

    def look() -> None:
        st.session_state["committed"] = prompt, st.session_state[key]
        session.current().go_to({**dict(parse_qsl(prompt.link)), "predict": str(number)})

    committed, guess = st.session_state.get("committed", (None, None))
    with st.container(key="prompt", border=True, horizontal=True, vertical_alignment="center"):
        if committed is prompt:
            verdict = "Right" if guess == prompt.answer else f"You said “{guess}”. It is"
            st.markdown(f"**{verdict}: {prompt.answer}.** {prompt.explanation}", width="stretch")
            if number < len(prompts):
                st.button("Next", on_click=settings.write, kwargs={"predict": str(number + 1)})
        else:
            st.markdown(prompt.question, width="stretch")
            guess = st.pills(
                "Your prediction", prompt.options, key=key, label_visibility="collapsed"
            )
            st.button("Look", key="look", type="primary", disabled=guess is None, on_click=look)
        st.button("Close", type="tertiary", on_click=settings.write, kwargs={"predict": None})
