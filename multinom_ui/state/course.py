"""The pages, in the order in which they are taught."""

from dataclasses import dataclass, field

from multinom_ui.state.model import Model

APP_NAME = "Multinomial Lab"


@dataclass(frozen=True)
class Page:
    """A teaching page. It shows `example` until the user has a model of their own."""

    name: str
    icon: str
    question: str
    example: Model = field(default_factory=Model)
    shows_model: bool = True

    @property
    def path(self) -> str:
        """The page's place in the address."""
        return self.name.replace(" ", "_")

    @property
    def script(self) -> str:
        """The file that Streamlit knows the page by."""
        return f"pages/{self.path}.py"


PAGES = {
    page.name: page
    for page in (
        Page(
            "Trials",
            ":material/steppers:",
            "How does one trial with J outcomes become a vector of counts?",
        ),
        Page(
            "Distribution",
            ":material/change_history:",
            "What does the pmf look like, and how do n and θ shape it?",
        ),
        Page(
            "What if",
            ":material/help:",
            "What is the chance of this event, and how many trials would I need?",
            Model(event="A > B"),
        ),
        Page(
            "Simulation",
            ":material/casino:",
            "Does simulation agree with the formula, and how quickly?",
        ),
        Page(
            "Poisson",
            ":material/filter_alt:",
            "Why are Poisson counts with a fixed total multinomial?",
        ),
        Page(
            "Test counts",
            ":material/balance:",
            "Are my counts consistent with this θ?",
            shows_model=False,
        ),
        Page(
            "Regression",
            ":material/show_chart:",
            "How does θ depend on predictors in my data?",
            shows_model=False,
        ),
        Page("Practice", ":material/edit_note:", "Have I understood it?", shows_model=False),
    )
}
