"""A page worked through its pure functions, as the browser works it through the route."""

import html
import json
import re

from multinom_ui.course import COURSE, page_at
from multinom_ui.server.pictures import Edit, reply
from multinom_ui.state.page import parsed, written

PATHS = list(COURSE)


def plain(markup):
    """The words that a browser shows for some HTML."""
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", markup)).split())


class Visitor:
    """Someone at a page. Each edit moves them to the address that it gives, or sets `refusal`."""

    def __init__(self, path, **query):
        self.page, self.address, self.refusal = page_at(path), written(query), None

    @property
    def link(self):
        return self.page.read(self.address)[0]

    @property
    def problems(self):
        return self.page.read(self.address)[1]

    @property
    def query(self):
        return parsed(self.address)

    @property
    def picture(self):
        return self.page.picture(self.link)

    @property
    def answer(self):
        """The largest number."""
        return self.picture.headlines[0].value

    @property
    def words(self):
        """All the text of the picture."""
        picture = self.picture.described("")
        summary = picture["chart"]["summary"] if picture["chart"] else ""
        return f"{plain(picture['head'])} {summary} {plain(picture['notes'])}"

    @property
    def controls(self):
        return {each.name: each for each in self.page.all_controls(self.link)}

    def ask(self, **edit):
        """The route's reply."""
        found = json.loads(reply(self.page, Edit(self.address, **edit)))
        self.refusal = found.get("refusal")
        self.address = found["about"]["address"] if "about" in found else self.address
        return found

    def use(self, control, value="", action="change", remedies=()):
        """Press a button, or type in a box or over a slider's value."""
        assert control in self.controls
        self.ask(control=control, value=value, action=action, remedies=list(remedies))
        return self

    def go(self, change):
        """Change the link as one of Streamlit's widgets does."""
        self.address = self.page.address(change(self.link))
        return self

    def set(self, **values):
        return self.go(lambda link: link.changed(**values))


def press(app, label):
    """Click one of Streamlit's buttons in an AppTest page."""
    return next(button for button in app.button if button.label == label).click().run()
