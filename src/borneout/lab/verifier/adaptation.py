"""The first stage: one pass over the lessons, training low-rank adapters on the NLI encoder."""

import logging
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch import nn

from borneout.batching import batches
from borneout.lab.checkpoint import restore_checkpoint, save_checkpoint
from borneout.lab.optimising import rate_at, take_step
from borneout.lab.verifier.cache import cached_path
from borneout.lab.verifier.lessons import Lesson
from borneout.lab.verifier.losses import Target, selection_loss, verdict_loss
from borneout.lab.verifier.recipe import WARM_UP, AdapterPlan
from borneout.progress import progress
from borneout.runtime.adapters import AdaptedEncoder
from borneout.runtime.models import Pin
from borneout.siser.backbone import NliBackbone
from borneout.siser.encoding import encode_cases
from borneout.siser.features import Batch
from borneout.siser.settings import Settings
from borneout.whole_file import whole_file

logger = logging.getLogger(__name__)

_CHECKPOINT_STEPS = 25
_SELECTION_WEIGHT = 0.5


class _Learner(nn.Module):
    """The adapted encoder, with a probe that makes a sentence's states show whether it is the evidence."""

    def __init__(self, pin: Pin, plan: AdapterPlan) -> None:
        super().__init__()
        self.adapted = AdaptedEncoder(pin, plan.rank, plan.from_layer)
        self.probe = nn.Linear(self.adapted.encoder.width, 1)

    def forward(self, lessons: Sequence[Lesson]) -> tuple[torch.Tensor, torch.Tensor]:
        cases, targets = [lesson.case for lesson in lessons], [Target.of(lesson) for lesson in lessons]
        batch = Batch.of(encode_cases(cases, NliBackbone(self.adapted.encoder), Settings(semantic_graph=False)))
        return verdict_loss(batch.prior, targets), selection_loss(self.probe(batch.sentences).mT, targets)


def adapt(pin: Pin, lessons: Sequence[Lesson], plan: AdapterPlan, seed: int) -> Path:
    """The file of the trained adapters. A run that was stopped goes on from its last checkpoint."""
    inputs = (pin, [(lesson.case, lesson.answers, lesson.gold) for lesson in lessons], plan, seed)
    finished, checkpoint = cached_path("adapters", inputs), cached_path("state", inputs)
    if finished.exists():
        return finished
    torch.manual_seed(seed)
    learner = _Learner(pin, plan)
    optimiser = torch.optim.AdamW(learner.parameters(), weight_decay=0.01)
    order = list(batches(Random(seed).sample(lessons, len(lessons)), plan.batch))
    first, steps = restore_checkpoint(checkpoint, learner, optimiser), len(order)
    recent = []
    with progress("Training adapters", steps - first, "steps") as advance:
        for step in range(first, steps):
            verdicts, selection = learner(order[step])
            (verdicts + _SELECTION_WEIGHT * selection).backward()
            take_step(optimiser, plan.learning_rate * rate_at(step, steps, WARM_UP * steps))
            recent.append(verdicts.item())
            if (step + 1) % _CHECKPOINT_STEPS == 0:
                save_checkpoint(checkpoint, learner, optimiser, step + 1)
                logger.info("Adapters, step %d of %d: loss %.3f", step + 1, steps, sum(recent) / len(recent))
                recent = []
            advance(1)
    with whole_file(finished) as aside:
        learner.adapted.save(aside)
    checkpoint.unlink(missing_ok=True)
    return finished
