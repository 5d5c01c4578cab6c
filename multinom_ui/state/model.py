"""The model that follows the user from page to page, and the ways in which it can change."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice

import numpy as np

from multinom_core import InputError, Multinomial
from multinom_core.arrays import Floats, Ints
from multinom_core.checks import MAX_SEED
from multinom_core.errors import whole_number
from multinom_core.events.outcomes import looks_like_outcome, outcome_text, parse_outcome
from multinom_core.events.tree import EventQuestion, QuantityQuestion
from multinom_core.events.wording import restate
from multinom_core.theta import exact_text, scaled_to_one
from multinom_ui.state.presets import PRESETS, Preset
from multinom_ui.state.rescaling import add_probability, apportion, move_probability


@dataclass(frozen=True)
class Model:
    """`event` is an outcome of `distribution`, any other question, or empty for the likeliest.

    An outcome changes with the model. Other questions stay as typed, even if they cease to fit it.
    """

    distribution: Multinomial = PRESETS["Chess match"].distribution
    event: str = PRESETS["Chess match"].event
    seed: int = 999

    @cached_property
    def outcome(self) -> Ints:
        """The counts that the user is asking about, or else the most likely ones."""
        distribution = self.distribution
        return parse_outcome(self.event, distribution) if self.is_outcome else distribution.mode()

    @cached_property
    def question(self) -> EventQuestion:
        """The event, read. The grammar is loaded only by the pages that need it."""
        from multinom_core.events.grammar import parse_question

        return parse_question(self.event or outcome_text(self.outcome), self.distribution)

    @cached_property
    def _typed(self) -> EventQuestion | QuantityQuestion:
        from multinom_core.events.grammar import parse_any

        return parse_any(self.event, self.distribution)

    @cached_property
    def readings(self) -> tuple[tuple[str, str], ...]:
        """If the question can be meant in several ways: each in words, and as an event."""
        if not self.has_question:
            return ()
        from multinom_core.events.grammar import AmbiguousEventError

        try:
            _ = self._typed
        except InputError as error:
            return error.readings if isinstance(error, AmbiguousEventError) else ()
        return ()

    @cached_property
    def theta_text(self) -> str:
        """θ as text that reads back exactly."""
        return ", ".join(map(exact_text, self.distribution.theta.tolist()))

    @cached_property
    def is_outcome(self) -> bool:
        """Whether the event is one outcome."""
        return looks_like_outcome(self.event)

    @property
    def has_question(self) -> bool:
        """Whether the event is a typed question, and not one outcome."""
        return bool(self.event) and not self.is_outcome

    def places_in(self, other: "Model") -> dict[int, int]:
        """Where each category stands in another model, if it is there, perhaps renamed."""
        mine, theirs = self.distribution.labels, other.distribution.labels
        by_name = {label: j for j, label in enumerate(theirs)}
        places = {i: by_name[label] for i, label in enumerate(mine) if label in by_name}
        is_renamed = len(mine) == len(theirs) and places and all(i == j for i, j in places.items())
        return {j: j for j in range(len(mine))} if is_renamed else places

    def with_preset(self, preset: Preset) -> "Model":
        """The preset's distribution and event, and the same seed."""
        return Model(preset.distribution, preset.event, self.seed)

    def with_n(self, n: int | str) -> "Model":
        """A new number of trials. The outcome keeps its proportions."""
        resized = Multinomial(n, self.distribution.theta, self.distribution.labels)  # type: ignore[arg-type]
        return self._with(resized, self.outcome.tolist())

    def with_theta(self, theta: Floats) -> "Model":
        """New probabilities. If their number differs, names chosen or asked about are kept."""
        n, labels = self.distribution.n, self.distribution.labels
        if len(theta) == len(labels):
            return replace(self, distribution=Multinomial(n, theta, labels))
        is_preset = any(labels == each.distribution.labels for each in PRESETS.values())
        keeps_names = self.has_question or not is_preset
        names = _padded(labels[: len(theta)], len(theta)) if keeps_names else None
        return self._with(Multinomial(n, theta, names), [])

    def with_probability(self, category: int, value: float) -> "Model":
        """One probability moved, and the others rescaled."""
        if not 0 <= value <= 1:
            raise InputError(f"A probability is between 0 and 1, not {value:g}.")
        return self.with_theta(move_probability(self.distribution.theta, category, value))

    def with_labels(self, labels: list[str]) -> "Model":
        """New names for the categories, in the event too."""
        renamed = Multinomial(self.distribution.n, self.distribution.theta, labels)
        event = self.event
        if self.has_question:
            with suppress(InputError):
                event = restate(self._typed, renamed.labels, in_words=False)
        return Model(renamed, event, self.seed)

    def with_label(self, category: int, label: str) -> "Model":
        """One category renamed."""
        labels = list(self.distribution.labels)
        labels[category] = label
        return self.with_labels(labels)

    def with_category_added(self) -> "Model":
        """One more category, at the end."""
        old = self.distribution
        theta = add_probability(old.theta)
        larger = Multinomial(old.n, theta, _padded(old.labels, len(theta)))
        return self._with(larger, [*self.outcome.tolist(), 0])

    def without_category(self, category: int) -> "Model":
        """One category fewer. The others share its probability and its count."""
        old = self.distribution
        if len(old.theta) == 1:
            raise InputError("The last category cannot be removed. Add another first.")
        labels = old.labels[:category] + old.labels[category + 1 :]
        smaller = Multinomial(old.n, scaled_to_one(np.delete(old.theta, category)), labels)
        return self._with(smaller, np.delete(self.outcome, category).tolist())

    def merged(self, categories: list[int]) -> "Model":
        """These categories counted as one, in the distribution and in the outcome."""
        counts = np.delete(self.outcome, categories).tolist()
        if categories:
            counts.append(self.outcome[categories].sum())
        return Model(self.distribution.merge(categories), outcome_text(counts), self.seed)

    def with_outcome(self, text: str) -> "Model":
        """A typed outcome, or nothing for the most likely one."""
        event = outcome_text(parse_outcome(text, self.distribution)) if text.strip() else ""
        return replace(self, event=event)

    def with_event(self, text: str) -> "Model":
        """Any typed event, or a quantity."""
        if not text.strip() or looks_like_outcome(text):
            return self.with_outcome(text)
        asked = replace(self, event=text.strip())
        if not asked.readings:
            _ = asked._typed  # refuses what cannot be read
        return asked

    def with_counts(self, fixed: Mapping[int, int]) -> "Model":
        """The most likely outcome that has these counts."""
        return self.with_outcome(outcome_text(self.distribution.likeliest_with(fixed)))

    def with_seed(self, seed: int | str) -> "Model":
        """Other random draws."""
        return replace(self, seed=whole_number(seed, "The seed", 0, MAX_SEED))

    def _with(self, distribution: Multinomial, proportions: list[int]) -> "Model":
        if not self.is_outcome:
            return replace(self, distribution=distribution)
        event = outcome_text(apportion(proportions, distribution.n)) if any(proportions) else ""
        return Model(distribution, event, self.seed)


def _padded(labels: tuple[str, ...], size: int) -> list[str]:
    """The labels, and then default ones that are not taken."""
    taken = set(labels)
    free = (name for j in count(len(labels) + 1) if (name := f"y{j}") not in taken)
    return [*labels, *islice(free, size - len(labels))]
