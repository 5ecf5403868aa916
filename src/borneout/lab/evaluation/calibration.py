"""Whether confidence matches how often a verdict is right."""

import numpy as np
from numpy.typing import NDArray

BINS = 10

Floats = NDArray[np.float64]


def reliability(confidence: Floats, right: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats]:
    """Each occupied bin's count, mean confidence and accuracy. The bins are of equal width."""
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1)
    counts, sureness, hits = (np.bincount(bins, weights, BINS) for weights in (np.ones(len(bins)), confidence, right))
    used = counts > 0
    return counts[used].astype(float), sureness[used] / counts[used], hits[used] / counts[used]


def calibration_error(confidence: Floats, right: NDArray[np.bool_]) -> float:
    """The expected calibration error: the gap between confidence and accuracy, averaged over bins by their size."""
    counts, sureness, accuracy = reliability(confidence, right)
    return float(np.average(abs(sureness - accuracy), weights=counts)) if len(counts) else np.nan
