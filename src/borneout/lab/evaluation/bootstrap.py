"""Percentile bootstrap intervals."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Measure = Callable[[Rows], float]
"""A figure over the rows at these positions, repeats included; NaN where those rows do not define it."""

_RESAMPLES = 1000


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


def estimate(measure: Measure, count: int) -> Estimate | None:
    """Resample ``count`` rows with replacement. None where the measure is undefined on the rows themselves."""
    value = measure(np.arange(count))
    if np.isnan(value):
        return None
    generator = np.random.default_rng(0)
    resampled = [measure(generator.integers(count, size=count)) for _ in range(_RESAMPLES)]
    low, high = np.nanpercentile(resampled, [2.5, 97.5])
    return Estimate(value, float(low), float(high))


def difference(first: Measure, second: Measure) -> Measure:
    """Both see the same resampled rows, so the interval is a paired one."""
    return lambda rows: first(rows) - second(rows)
