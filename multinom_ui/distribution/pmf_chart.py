"""The charts of a pmf, put together from joint pictures and marginals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from multinom_core import Multinomial
from multinom_core.arrays import Ints
from multinom_ui import text
from multinom_ui.distribution.marginals import Marginal, count_at, marginal_column, marginal_table
from multinom_ui.distribution.relief import relief
from multinom_ui.plotting.chart import Chart, category_colour
from multinom_ui.plotting.joint import Joint, corner_colours
from multinom_ui.plotting.tables import side_by_side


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
            self.normal,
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
        return replace(marginals_chart(scene, [0]), summary=summary + _notes([scene.marginal(0)]))
    joint = scene.joint(pair)
    in_3d = in_3d and joint.is_triangle
    panels = [relief(joint) if in_3d else joint.panel()]
    if not joint.is_triangle:
        summary = "Each cell is one outcome, shaded by its probability."
    elif in_3d:
        summary = "Each column is one outcome, as high as its probability. Drag to turn it."
    else:
        summary = "Each dot is one outcome, its area in proportion to its probability."
    beside = [*pair, 3 - sum(pair)] if categories == 3 else list(pair)
    marginals = [scene.marginal(j) for j in beside] if with_marginals else []
    if marginals:
        panels.append(marginal_column(marginals))
        panels[-1]["layout"]["meta"]["share"] = 0.55
    if categories > 3:
        summary += f" The other {categories - 2:,} categories are merged."

    def locate(panel: int, trace: int, x: float, y: float) -> dict[int, int] | None:
        if panel:
            row, count = count_at(marginals, trace, x)
            return {beside[row]: count}
        counts = joint.counts_at(x, y)
        return dict(zip(pair, counts, strict=True)) if counts else None

    def table() -> text.Columns:
        margins = marginal_table(marginals, "marginal probability") if marginals else []
        return side_by_side(joint.table(), margins)

    summary += _notes(marginals, None if in_3d else joint)
    return Chart(panels, summary, table, locate=locate)


def marginals_chart(scene: Scene, categories: Sequence[int]) -> Chart:
    """These categories' marginals, in up to three columns."""
    marginals = [scene.marginal(j) for j in categories]
    rows = math.ceil(len(marginals) / 3)
    columns = [marginals[start : start + rows] for start in range(0, len(marginals), rows)]

    def locate(panel: int, trace: int, x: float, _y: float) -> dict[int, int]:
        row, count = count_at(columns[panel], trace, x)
        return {categories[panel * rows + row]: count}

    summary = "Each count by itself is binomial: that category against all the rest."
    return Chart(
        [marginal_column(column, rows) for column in columns],
        summary + _notes(marginals),
        lambda: marginal_table(marginals),
        locate=locate,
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

    def table() -> text.Columns:
        given = [(f"{name}, given {condition}", values) for name, values in rest.table()]
        return side_by_side(whole.table(), given)

    return Chart([*whole.panels, *rest.panels], summary, table, locate=locate)


def _notes(marginals: Sequence[Marginal], joint: Joint | None = None) -> str:
    """What a summary adds about skipped counts, and about the overlays that are really drawn."""
    windows = [marginal.window for marginal in marginals] + ([joint.window] if joint else [])
    step = max((step for window in windows for step in window.steps), default=1)
    notes = f" The counts shown are up to {step:,} apart." if step > 1 else ""
    if joint and joint.normal and not joint.three.is_certain:
        notes += " Curves are the normal approximation, whose ellipses hold 50% and 95% of it."
    elif any(marginal.has_curve for marginal in marginals):
        notes += " Curves are the normal approximation."
    pins = ["rings" if joint.is_triangle else "dotted lines"] if joint and joint.pinned else []
    pins += ["dotted lines" for marginal in marginals if marginal.pinned]
    if pins:
        notes += f" {' and '.join(dict.fromkeys(pins)).capitalize()} are the pinned pmf."
    return notes
