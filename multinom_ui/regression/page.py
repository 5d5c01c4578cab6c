"""The Regression page: nominal logistic regression on an example, or on the user's own table."""

from multinom_ui.plotting.picture import Picture
from multinom_ui.regression import checks, results, sandbox, seeing, theory
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.prompts import PROMPTS
from multinom_ui.state.page import Page


class _RegressionPage(Page[RegressionLink]):
    def picture(self, link: RegressionLink) -> Picture | None:
        """An address alone has no picture of the user's table, so the route leaves it as it is."""
        return None if link.is_private and not link.own else super().picture(link)

    def has_figure(self, link: RegressionLink) -> bool:
        """Whether the link alone gives a picture."""
        return not link.is_private and super().has_figure(link)


PAGE = _RegressionPage(
    "Regression",
    RegressionLink,
    {
        "Model": results.model,
        "Odds ratios": results.odds_ratios,
        "Effects": results.effects,
        "Predict": results.predict,
        "New cases": None,
        "Tests": checks.tests,
        "Compare": checks.compare,
        "Residuals": checks.residuals,
        "Sandbox": sandbox.picture,
        "Groups": theory.groups,
        "Poisson": theory.poisson,
        "Textbook": theory.textbook,
        "Data": seeing.data,
        "Cross-table": seeing.cross_tables,
        "Download": None,
    },
    sandbox.controls,
    groups={
        "Model": ["Model", "Odds ratios", "Effects"],
        "Predict": ["Predict", "New cases"],
        "Check": ["Tests", "Compare", "Residuals"],
        "Theory": ["Sandbox", "Groups", "Poisson", "Textbook"],
        "Data and report": ["Data", "Cross-table", "Download"],
    },
    prompts=PROMPTS,
    chapter=7,
    formula=r"""
$$\log \frac{\theta_j}{\theta_1} = x^\top \beta_j, \qquad
\theta_j = \frac{e^{x^\top \beta_j}}{1 + \sum_{k=2}^{J} e^{x^\top \beta_k}}$$

This is nominal logistic regression. $\theta_j$ is a case's chance of category $j$, and category 1
is the reference. $x$ lists a 1 and then the case's predictors, with a 0 or 1 for each level but a
baseline. Each other category has its own coefficients $\beta_j$, and $e^\beta$ is an odds ratio.
""",
)
