"""The paper's closed-domain setting, from a trained detector: correcting its heads with one topic's few labels."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from borneout.argument.classifier import FEATURES
from borneout.argument.detector import Reading
from borneout.argument.weights import Weights, linear
from borneout.lab.argument.folds import folds
from borneout.lab.argument.labelled import Labelled
from borneout.lab.argument.logistic import fit_head

_PENALTIES = (10_000.0, 1000.0, 100.0)
_BIAS_SHARE = 0.001
_REASONING_SCALE = 5.0
"""The reasonings' inputs are cosines and unit vectors, far shorter than the encoder's states."""
_BALANCE = 0.5
"""Class weights are the inverse frequencies to this power."""


def adapt(weights: Weights, reading: Reading, rows: Sequence[Labelled], among: Sequence[int]) -> Weights:
    """Learn from the rows numbered in ``among``. A head whose labels are all alike stays as it is."""
    acceptable, pro = reading.logits(weights)
    labels = {row: rows[row].acceptable for row in among}
    if len(set(labels.values())) == 2:
        scale = torch.ones_like(weights.acceptable)
        scale[FEATURES:-1] = _REASONING_SCALE
        change = scale * _correction(reading.inputs * scale[:-1], acceptable, labels)
        # Without the bank its inputs are zero. Moving their mean effect out of the bias, onto the input that is 1
        # with the bank, keeps the detector usable either way.
        if reading.reasonings[list(among), 0].all():
            effect = reading.reasonings[list(among)].mean(0) @ change[FEATURES:-1]
            change[FEATURES] -= effect
            change[-1] += effect
        weights = replace(weights, acceptable=weights.acceptable + change)
    sides = {row: side for row in among if (side := rows[row].pro) is not None}
    if len(set(sides.values())) == 2:
        weights = replace(weights, stance=weights.stance + _correction(reading.features, pro, sides))
    return weights


def cross_validate(weights: Weights, reading: Reading, rows: Sequence[Labelled], seed: int = 0) -> list[bool]:
    """Whether each row is judged acceptable, by a detector adapted on the other four folds."""
    predictions = torch.zeros(len(rows), dtype=torch.bool)
    for fold in folds([row.acceptable for row in rows], seed):
        adapted = adapt(weights, reading, rows, fold.train + fold.validation)
        predictions[fold.test] = reading.logits(adapted)[0][fold.test] >= 0
    return predictions.tolist()


def _correction(inputs: Tensor, logits: Tensor, labels: dict[int, bool]) -> Tensor:
    """The penalty is chosen by folds: where the labels mostly agree with the detector, it should barely move."""
    inputs, logits, targets = inputs[list(labels)], logits[list(labels)], torch.tensor(list(labels.values()))
    row_weights = targets.long().bincount()[targets.long()] ** -_BALANCE
    row_weights /= row_weights.mean()

    def fit(rows: list[int], penalty: float) -> Tensor:
        return fit_head(inputs[rows], targets[rows], penalty, logits[rows], row_weights[rows], penalty * _BIAS_SHARE)

    def held_out_loss(penalty: float) -> float:
        corrected = logits.clone()
        for fold in folds(targets.tolist(), 0):
            corrected[fold.test] += linear(inputs[fold.test], fit(fold.train + fold.validation, penalty))
        return float(binary_cross_entropy_with_logits(corrected, targets.float(), row_weights))

    return fit(list(range(len(targets))), min(_PENALTIES, key=held_out_loss))
