"""The charts of a pmf, put together from joint pictures and marginals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from multinom_core import Multinomial
from multinom_core.arrays import Ints
from multinom_ui.distribution.marginals_chart import Marginal, marginal_column, marginal_table
from multinom_ui.distribution.relief_chart import relief
from multinom_ui.plotting.chart import Chart, category_colour
from multinom_ui.plotting.joint import Joint, corner_colours


@dataclass(frozen=True)
class Scene:
    """A distribution, the outcome to mark, and what to lay over them.

    For a distribution made from the model's by fixing or merging, `palette` gives each category's
    colour, and `condition` what was fixed. `lit` is the corner of the joint picture whose slice is
    lit.
    """

    distribution: Multinomial
    outcome: Ints
    normal: bool = False
    pinned: Multinomial | None = None
    palette: Sequence[int] = ()
    condition: str = ""
    lit: int | None = None

    def marginal(self, j: int) -> Marginal:
        """The j-th count by itself."""
        has_pin = self.pinned is not None and j < len(self.pinned.theta)
        return Marginal(
            self.distribution.marginal(j),
            category_colour(self._palette[j]),
            int(self.outcome[j]),
            self.pinned.marginal(j) if self.pinned and has_pin else None,
            self.condition,
        )

    def joint(self, pair: Sequence[int]) -> Joint:
        """Two counts and the rest."""
        distribution, pinned, kept = self.distribution, self.pinned, self.outcome[list(pair)]
        is_alike = pinned and (pinned.n, len(pinned.theta)) == (distribution.n, len(self.outcome))
        return Joint(
            distribution.keep(pair),
            corner_colours(pair, self._palette),
            np.append(kept, distribution.n - kept.sum()),
            self.normal,
            pinned.keep(pair) if pinned and is_alike else None,
            self.lit,
        )

    @property
    def _palette(self) -> Sequence[int]:
        return self.palette or range(len(self.outcome))


def pmf_chart(
    scene: Scene, pair: Sequence[int] = (0, 1), in_3d: bool = False, with_marginals: bool = False
) -> Chart:
    """The whole pmf. Beyond three categories, that of `pair` and the rest."""
    categories = len(scene.outcome)
    if categories <= 2:
        name = scene.distribution.labels[0]
        summary = f"Each bar is one outcome, named by its count of {name}."
        return replace(marginals_chart(scene, [0]), summary=summary + _overlays(scene))
    joint = scene.joint(pair)
    in_3d = in_3d and joint.is_triangle
    panels = [
        relief(joint.three, joint.window, joint.marked, joint.colours) if in_3d else joint.panel()
    ]
    if not joint.is_triangle:
        summary = "Each cell is one outcome, shaded by its probability."
        if max(joint.window.steps) > 1:
            summary += f" The counts shown are up to {max(joint.window.steps):,} apart."
    elif in_3d:
        summary = "Each column is one outcome, as high as its probability. Drag to turn it."
    else:
        summary = "Each dot is one outcome, its area in proportion to its probability."
    beside = [*pair, 3 - sum(pair)] if categories == 3 else list(pair)
    if with_marginals:
        column = marginal_column([scene.marginal(j) for j in beside], scene.normal)
        column["layout"]["meta"]["share"] = 0.55
        panels.append(column)
    if categories > 3:
        summary += (
            f" The other {categories - 2:,} categories are merged; "
            "a click gives them their most likely counts."
        )

    def locate(panel: int, trace: int, x: float, y: float) -> dict[int, int] | None:
        if panel:
            return {beside[trace // 4]: round(x)}
        counts = joint.counts_at(x, y)
        return dict(zip(pair, counts, strict=True)) if counts else None

    return Chart(
        panels,
        summary + _overlays(scene, has_ellipses=not in_3d),
        joint.table,
        locate=locate,
    )


def marginals_chart(scene: Scene, categories: Sequence[int]) -> Chart:
    """These categories' marginals, in up to three columns."""
    marginals = [scene.marginal(j) for j in categories]
    rows = math.ceil(len(marginals) / 3)
    panels = [
        marginal_column(marginals[start : start + rows], scene.normal, rows)
        for start in range(0, len(marginals), rows)
    ]
    return Chart(
        panels,
        "Each count by itself is binomial: that category against all the rest." + _overlays(scene),
        lambda: marginal_table(marginals),
        locate=lambda panel, trace, x, _: {categories[panel * rows + trace // 4]: round(x)},
    )


def slice_chart(scene: Scene, fixed: int, conditional: Multinomial) -> Chart:
    """The outcomes that share one count, beside the distribution that they make by themselves."""
    others = [j for j in range(len(scene.outcome)) if j != fixed]
    condition = f"{scene.distribution.labels[fixed]} = {scene.outcome[fixed]:,}"
    rest = pmf_chart(Scene(conditional, scene.outcome[others], palette=others, condition=condition))
    if len(others) == 1:
        whole = marginals_chart(scene, [fixed])
        summary = "With two categories, fixing one count leaves a single outcome."
    else:
        pair = (0, 1) if len(others) == 2 else (fixed, others[0])
        whole = pmf_chart(replace(scene, lit=pair.index(fixed) if fixed in pair else 2), pair)
        summary = "The lit slice, scaled to add up to 1, is the conditional distribution beside it."
        if len(others) > 2:
            summary = (
                "The lit slice has the fixed count. Beside it the slice is scaled to add up to 1, "
                "and split by one more category."
            )

    def locate(panel: int, trace: int, x: float, y: float) -> dict[int, int] | None:
        chart = rest if panel else whole
        counts = chart.locate and chart.locate(0, trace, x, y)
        if not (panel and counts):
            return counts or None
        return {fixed: int(scene.outcome[fixed])} | {others[j]: y for j, y in counts.items()}

    return Chart([*whole.panels, *rest.panels], summary, rest.table, locate=locate)


def _overlays(scene: Scene, has_ellipses: bool = False) -> str:
    ellipses = ", whose ellipses hold 50% and 95%" * has_ellipses
    normal = f" Curves are the normal approximation{ellipses}."
    return normal * scene.normal + " Rings and dotted lines are the pinned pmf." * bool(
        scene.pinned
    )
