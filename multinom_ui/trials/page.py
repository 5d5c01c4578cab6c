"""The Trials page: from one trial with J outcomes to a vector of counts."""

from multinom_ui.state.page import Page
from multinom_ui.trials import views
from multinom_ui.trials.controls import controls
from multinom_ui.trials.link import TrialsLink
from multinom_ui.trials.prompts import PROMPTS
from multinom_ui.trials.words import words

PAGE = Page(
    "Trials",
    TrialsLink,
    {"Draw trials": views.sequence, "Why the coefficient?": views.coefficient, "Words": words},
    controls,
    groups={"Run trials": ["Draw trials"]},
    prompts=PROMPTS,
    chapter=1,
    formula=r"""
One trial falls into category $j$ with the chance $\theta_j$ (theta). Trials are independent, so
one sequence of $n$, with $y_j$ of them in category $j$, has the probability

$$\theta_1^{y_1} \cdots \theta_J^{y_J}$$

The number of sequences that have those counts is the multinomial coefficient,

$$\frac{n!}{y_1! \cdots y_J!}$$
""",
)
