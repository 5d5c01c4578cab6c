"""The lesson, a chapter at a time."""

from multinom_ui.learn.page import PAGE
from multinom_ui.widgets.screen import Screen

Screen(PAGE).picture()
