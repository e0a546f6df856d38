"""Measures that are pooled over examples, and their 95% intervals by the percentile bootstrap.

A measure is a few counts for each example and a formula of their totals, so a resample is one weighted sum.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

RESAMPLES = 1000
SEED = 0  # fixed: the same outputs always get the same interval

Interval = tuple[float, float]


@dataclass(frozen=True)
class Measure:
    counts: np.ndarray  # (examples, kinds of count)
    formula: Callable[[np.ndarray], np.ndarray]  # totals (kinds of count, resamples) -> (resamples,)

    @property
    def value(self) -> float:
        return float(self.formula(self.counts.sum(0)[:, None])[0])

    def interval(self) -> Interval:
        chance, size = np.random.default_rng(SEED), len(self.counts)
        draws = (np.bincount(chance.integers(size or 1, size=size), minlength=size) for _ in range(RESAMPLES))
        totals = np.array([times @ self.counts for times in draws])
        # A resample with nothing to measure has no score, rather than a score of 0.
        scores = self.formula(totals.T)[totals.any(1)]
        low, high = np.percentile(scores if len(scores) else self.value, (2.5, 97.5))
        return float(low), float(high)

    def by(self, groups: Iterable[Hashable]) -> "Measure":
        """Resample whole groups, for examples that are not independent, such as a dialogue's turns."""
        numbers: dict[Hashable, int] = {}
        places = np.array([numbers.setdefault(group, len(numbers)) for group in groups], int)
        counts = np.zeros((len(numbers), self.counts.shape[1]))
        np.add.at(counts, places, self.counts)
        return Measure(counts, self.formula)

    def then(self, change: Callable[[np.ndarray], np.ndarray]) -> "Measure":
        return Measure(self.counts, lambda totals: change(self.formula(totals)))

    def __sub__(self, other: "Measure") -> "Measure":
        """The paired difference: both were measured on the same examples, and get the same resamples."""
        return combined([self, other], lambda values: values[0] - values[1])


def share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    """Zero where there is no whole."""
    return part / np.where(whole == 0, 1, whole)


def ratio(parts: Iterable[float], wholes: Iterable[float]) -> Measure:
    """The sum of the parts over the sum of the wholes."""
    counts = np.array(list(zip(parts, wholes, strict=True)), float).reshape(-1, 2)
    return Measure(counts, lambda totals: share(*totals))


def mean(values: Iterable[float]) -> Measure:
    listed = list(values)
    return ratio(listed, [1] * len(listed))


def combined(measures: Sequence[Measure], how: Callable[[np.ndarray], np.ndarray]) -> Measure:
    """A function of several measures of the same examples. `how` gets (measures, resamples)."""
    ends = np.cumsum([measure.counts.shape[1] for measure in measures])[:-1]

    def formula(totals: np.ndarray) -> np.ndarray:
        parts = zip(measures, np.split(totals, ends), strict=True)
        return how(np.array([measure.formula(part) for measure, part in parts]))

    return Measure(np.hstack([measure.counts for measure in measures]), formula)


def average(measures: Sequence[Measure]) -> Measure:
    """Over repeats, such as seeds. Its interval is for other examples, not for other seeds."""
    return combined(measures, lambda values: values.mean(0))
