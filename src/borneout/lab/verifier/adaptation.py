"""The first stage: one pass over the lessons, training low-rank adapters on the NLI encoder."""

import logging
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from torch import nn

from borneout.lab.verifier.cache import cached_path
from borneout.lab.verifier.lessons import Lesson
from borneout.lab.verifier.losses import Target, rate_at, selection_loss, verdict_loss
from borneout.lab.verifier.recipe import AdapterPlan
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
    finished, checkpoint = cached_path("adapters", inputs), cached_path("checkpoint", inputs)
    if finished.exists():
        return finished
    torch.manual_seed(seed)
    learner = _Learner(pin, plan)
    optimiser = torch.optim.AdamW(learner.parameters(), weight_decay=0.01)
    order = Random(seed).sample(lessons, len(lessons))
    steps = -(-len(order) // plan.batch)
    first = _restore(checkpoint, learner, optimiser) if checkpoint.exists() else 0
    recent = []
    with progress("Training adapters", steps - first, "steps") as advance:
        for step in range(first, steps):
            verdicts, selection = learner(order[step * plan.batch : (step + 1) * plan.batch])
            (verdicts + _SELECTION_WEIGHT * selection).backward()
            nn.utils.clip_grad_norm_(learner.parameters(), 1.0)
            optimiser.param_groups[0]["lr"] = plan.learning_rate * rate_at(step, steps)
            optimiser.step()
            optimiser.zero_grad()
            recent.append(verdicts.item())
            if (step + 1) % _CHECKPOINT_STEPS == 0:
                _save(checkpoint, learner, optimiser)
                logger.info("Adapters, step %d of %d: loss %.3f", step + 1, steps, sum(recent) / len(recent))
                recent = []
            advance(1)
    with whole_file(finished) as aside:
        learner.adapted.save(aside)
    checkpoint.unlink(missing_ok=True)
    return finished


def _save(path: Path, learner: _Learner, optimiser: torch.optim.Optimizer) -> None:
    states = optimiser.state_dict()["state"]
    moments = {f"{number}/{name}": value for number, state in states.items() for name, value in state.items()}
    with whole_file(path) as aside:
        save_file({**learner.state_dict(), **moments}, aside)


def _restore(path: Path, learner: _Learner, optimiser: torch.optim.Optimizer) -> int:
    """Returns the number of steps already taken."""
    saved = load_file(path)
    learner.load_state_dict({name: value for name, value in saved.items() if "/" not in name})
    states: dict[int, dict[str, torch.Tensor]] = {}
    for key, value in saved.items():
        number, slash, name = key.partition("/")
        if slash:
            states.setdefault(int(number), {})[name] = value.clone()
    optimiser.load_state_dict({**optimiser.state_dict(), "state": states})
    return int(states[0]["step"])
