"""What training minimises."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from borneout.lab.verifier.lessons import Lesson
from borneout.records import LABELS, Verdict
from borneout.siser.features import padded


@dataclass(frozen=True)
class Target:
    answers: Tensor
    """``[3]``: true for each verdict that counts as right."""
    evidence: Tensor
    """``[sentences]``: 1 for gold, 0 for not, and NaN where that is not known."""

    @classmethod
    def of(cls, lesson: Lesson) -> "Target":
        evidence = [torch.nan if lesson.gold is None else lesson.is_gold(hit) for hit in lesson.case.hits]
        # Where a gold sentence was ruled out, the verifier may rightly find too little.
        excused = [Verdict.NOT_ENOUGH_INFO] if sum(evidence) < sum(map(lesson.is_gold, lesson.hits)) else []
        right = [label in (*lesson.answers, *excused) for label in LABELS]
        return cls(torch.tensor(right), torch.tensor(evidence).float())


def verdict_loss(logits: Tensor, targets: Sequence[Target]) -> Tensor:
    """The cross-entropy of ``[batch, 3]`` logits, where more than one verdict may be right."""
    right = torch.stack([target.answers for target in targets])
    return (logits.logsumexp(-1) - logits.masked_fill(~right, -torch.inf).logsumexp(-1)).mean()


def selection_loss(logits: Tensor, targets: Sequence[Target]) -> Tensor:
    """How far each of K selections, ``[batch, K, sentences]``, is from the gold sentences."""
    evidence, present = padded([target.evidence[:, None] for target in targets])
    known = (present & ~evidence[..., 0].isnan())[:, None].expand_as(logits)
    gold = evidence.mT.expand_as(logits)
    return functional.binary_cross_entropy_with_logits(logits[known], gold[known], reduction="sum") / known.numel()
