"""What each step of training sees. It all follows from the seed and the step's number, so a run can resume anywhere."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

import torch
from torch import Tensor

from borneout.lab.optimising import rate_at
from borneout.lab.paper.recipe import Recipe
from borneout.records import LABELS


def step_count(recipe: Recipe, claims: int) -> int:
    return math.ceil(recipe.epochs * claims / recipe.batch)


def learning_rate(recipe: Recipe, step: int, steps: int) -> float:
    """The peak is the warm-up's last step and the fall's first."""
    warm = max(1, round(recipe.warmup * steps))
    return recipe.learning_rate * rate_at(step, steps, warm, steps - warm + 1)


def batch_at(recipe: Recipe, step: int, claims: int) -> list[int]:
    """The claims of one step. Shuffled epochs follow one another, so that every batch is full."""
    positions = range(step * recipe.batch, (step + 1) * recipe.batch)
    return [_shuffled(recipe.seed, position // claims, claims)[position % claims] for position in positions]


def noise_seed(recipe: Recipe, step: int, part: int) -> int:
    """For a micro-batch's dropout and node sampling, whichever process runs it."""
    return random.Random(f"noise {recipe.seed} {step} {part}").getrandbits(63)


def class_weights(labels: Sequence[int]) -> Tensor:
    """Inverse frequencies that sum to 1, ``[3]``. A label that never occurs gets none."""
    counts = torch.bincount(torch.tensor(labels), minlength=len(LABELS))
    inverse = torch.where(counts > 0, 1 / counts, 0)
    return inverse / inverse.sum()


@lru_cache(maxsize=2)
def _shuffled(seed: int, epoch: int, claims: int) -> list[int]:
    return random.Random(f"order {seed} {epoch}").sample(range(claims), claims)
