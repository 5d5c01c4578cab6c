"""The Distribution page: the joint pmf under the sliders, and the probability of one outcome."""

from multinom_ui.distribution import summaries, views
from multinom_ui.distribution.controls import controls
from multinom_ui.distribution.link import DistributionLink
from multinom_ui.distribution.prompts import PROMPTS
from multinom_ui.state.page import Page

PAGE = Page(
    "Distribution",
    DistributionLink,
    {
        "Joint pmf": views.joint,
        "Marginals": views.marginals,
        "Most likely": views.likeliest,
        "Fix a count": views.fix_a_count,
        "Merge": views.merge,
        "Mean and covariance": summaries.moments,
        "Exponential family?": summaries.exponential_family,
    },
    controls,
    groups={
        "Fix or merge": ["Fix a count", "Merge"],
        "Properties": ["Mean and covariance", "Exponential family?"],
    },
    prompts=PROMPTS,
    chapter=2,
    formula=r"""
$$p(y) = \frac{n!}{y_1! \cdots y_J!}\; \theta_1^{y_1} \cdots \theta_J^{y_J}$$

This is the probability mass function, or pmf. Each of $n$ independent trials falls into one of $J$
categories. $\theta_j$ (theta) is one trial's chance of category $j$, and $y_j$ is how many of the
trials fall there. The $\theta_j$ add up to 1, and the $y_j$ to $n$.
""",
)
