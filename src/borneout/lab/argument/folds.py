"""Five stratified folds within one topic."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

FOLDS = 5
_VALIDATION_SHARE = 15 / (70 + 15)


@dataclass(frozen=True)
class Fold:
    """Row numbers."""

    train: list[int]
    validation: list[int]
    test: list[int]


def folds(labels: Sequence[bool], seed: int) -> list[Fold]:
    """Every row is tested exactly once; the other four fifths split 70:15, as the paper's training and validation do.

    Test sets of 15% would leave a quarter of the rows untested, and one topic has only three acceptable rows.
    """
    order = random.Random(seed).sample(range(len(labels)), len(labels))
    order.sort(key=lambda row: not labels[row])
    made = []
    for number in range(FOLDS):
        test = order[number::FOLDS]
        train: list[int] = []
        validation: list[int] = []
        for label in (True, False):
            rows = [row for place, row in enumerate(order) if labels[row] == label and place % FOLDS != number]
            random.Random(seed * FOLDS + number).shuffle(rows)
            held = round(len(rows) * _VALIDATION_SHARE)
            validation += rows[:held]
            train += rows[held:]
        made.append(Fold(train, validation, test))
    return made
