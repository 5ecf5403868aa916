"""Shuffled training batches that need little padding."""

import math
import random
from collections.abc import Sequence


def batches_by_length(rows: Sequence[int], lengths: Sequence[int], size: int, chance: random.Random) -> list[list[int]]:
    """Rows of about one length go together; a jitter gives them new company in each epoch."""
    ordered = sorted(rows, key=lambda row: lengths[row] * chance.uniform(0.9, 1.1))
    count = math.ceil(len(ordered) / size)
    made = [ordered[len(ordered) * number // count : len(ordered) * (number + 1) // count] for number in range(count)]
    chance.shuffle(made)
    return made
