"""A trained verifier: a backbone, the SISER layers, and how their logits become a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from borneout.records import LABELS, Verdict
from borneout.siser.backbone import Backbone
from borneout.siser.case import Case
from borneout.siser.encoding import encode_cases
from borneout.siser.features import Batch
from borneout.siser.network import Siser

_CASES_AT_ONCE = 32


@dataclass(frozen=True)
class Calibration:
    temperature: float = 1.0
    support_floor: float = 0.0
    """Below this probability, ``supported`` gives way to ``not_enough_info``."""
    refutation_floor: float = 0.0
    """The same for ``refuted``."""

    def probabilities(self, logits: Tensor) -> Tensor:
        return (logits / self.temperature).softmax(-1)

    def verdict(self, probabilities: Sequence[float]) -> Verdict:
        best = max(range(len(LABELS)), key=probabilities.__getitem__)
        floor = (self.support_floor, self.refutation_floor, 0.0)[best]
        return LABELS[best] if probabilities[best] >= floor else Verdict.NOT_ENOUGH_INFO


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    probabilities: dict[Verdict, float]
    weights: tuple[float, ...]
    """For each of the case's sentences, the chance that it is evidence for the verdict."""


@dataclass(frozen=True)
class Verifier:
    backbone: Backbone
    network: Siser
    calibration: Calibration

    @torch.no_grad()
    def judge(self, cases: Sequence[Case]) -> list[Judgement]:
        judgements = []
        for first in range(0, len(cases), _CASES_AT_ONCE):
            some = cases[first : first + _CASES_AT_ONCE]
            for case, features in zip(some, encode_cases(some, self.backbone, self.network.settings), strict=True):
                # One at a time: padding would move the last digits, and the layers are a hundredth of the work.
                logits, selection = self.network(Batch.of([features]))
                probabilities = self.calibration.probabilities(logits[0]).tolist()
                scores = torch.tensor([[hit.score for hit in case.hits]]) if selection is None else selection[0]
                weights = scores.sigmoid().mean(0)[: len(case.hits)].tolist()
                verdict = self.calibration.verdict(probabilities)
                judgements.append(Judgement(verdict, dict(zip(LABELS, probabilities, strict=True)), tuple(weights)))
        return judgements
