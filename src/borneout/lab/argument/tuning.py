"""Tuning low-rank adapters and one linear head on acceptability, under both cuts, and on stance."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from borneout.argument.classifier import FEATURES, features, pro_logits
from borneout.argument.wording import nli_pair
from borneout.batching import batches
from borneout.lab.argument.batches import batches_by_length
from borneout.lab.argument.lessons import Lesson, epoch
from borneout.lab.optimising import rate_at, take_step
from borneout.progress import progress
from borneout.runtime.adapters import AdaptedEncoder
from borneout.runtime.models import NLI_BASE

_RANK = 16
_FROM_LAYER = 4
_BATCH = 16
_GROUPS = 4
"""A step mixes so many groups of different lengths: the length of a text goes with the set that it comes from."""
_LEARNING_RATE = 5e-4
_WARM_UP = 0.06
_STANCE_SMOOTHING = 0.04


def tune(lessons: Sequence[Lesson], epochs: int, seed: int, adapters: Path) -> Tensor:
    """Save the adapters, and return the head's weights ``[FEATURES]``, whose scale and bias are left to calibration."""
    torch.manual_seed(seed)
    chance = random.Random(seed)
    steps = []
    for _ in range(epochs):
        mix = epoch(lessons, chance)
        groups = batches_by_length(range(len(mix)), [len(lesson.text) for lesson in mix], _BATCH // _GROUPS, chance)
        steps += [[mix[n] for group in some for n in group] for some in batches(groups, _GROUPS)]

    encoder = AdaptedEncoder(NLI_BASE, _RANK, _FROM_LAYER)
    head = nn.Parameter(torch.zeros(FEATURES))
    cuts = nn.Parameter(torch.tensor([-0.5, -0.5]))
    optimiser = torch.optim.AdamW([*encoder.parameters(), head, cuts])
    with progress("Training the detector", len(steps), "step") as advance:
        for step, batch in enumerate(steps):
            encodings = encoder.encode([nli_pair(lesson.motion, lesson.text) for lesson in batch])
            scores = features(encodings) @ head
            loss = (
                _loss(scores + cuts[0], [lesson.acceptable for lesson in batch])
                + _loss(scores + cuts[1], [lesson.strictly_acceptable for lesson in batch])
                + _loss(pro_logits(encodings), [lesson.pro for lesson in batch], _STANCE_SMOOTHING)
            )
            (loss / _BATCH).backward()
            take_step(optimiser, _LEARNING_RATE * rate_at(step, len(steps), _WARM_UP * len(steps), fall=len(steps)))
            advance(1)
    encoder.save(adapters)
    return head.detach()


def _loss(logits: Tensor, labels: Sequence[bool | None], smoothing: float = 0.0) -> Tensor:
    known = [place for place, label in enumerate(labels) if label is not None]
    targets = torch.tensor([1 - smoothing if labels[place] else smoothing for place in known])
    return binary_cross_entropy_with_logits(logits[known], targets, reduction="sum")
