"""The second and third stages: the SISER layers on cached features, then their temperature."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

import torch
from torch import Tensor

from borneout.batching import batches
from borneout.lab.optimising import rate_at, take_step
from borneout.lab.verifier.losses import Target, selection_loss, verdict_loss
from borneout.lab.verifier.recipe import WARM_UP, LayerPlan
from borneout.progress import progress
from borneout.siser.features import Batch, Features
from borneout.siser.network import Siser

_TEMPERATURES = torch.logspace(-1, 2, 61, base=2).tolist()
_PREDICTED_AT_ONCE = 64


def fit_layers(
    network: Siser, features: Sequence[Features], targets: Sequence[Target], plan: LayerPlan, seed: int
) -> None:
    random = Random(seed)
    orders = [random.sample(range(len(features)), len(features)) for _ in range(plan.epochs)]
    steps = [batch for order in orders for batch in batches(order, plan.batch)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    network.train()
    with progress("Training layers", len(steps), "steps") as advance:
        for step, batch in enumerate(steps):
            logits, selection = network(Batch.of([features[n] for n in batch]))
            wanted = [targets[n] for n in batch]
            loss = verdict_loss(logits, wanted) + (0 if selection is None else selection_loss(selection, wanted))
            loss.backward()
            take_step(optimiser, plan.learning_rate * rate_at(step, len(steps), WARM_UP * len(steps)))
            advance(1)
    network.eval()


@torch.no_grad()
def predict(network: Siser, features: Sequence[Features]) -> Tensor:
    """The logits, ``[claims, 3]``."""
    return torch.cat([network(Batch.of(some)).logits for some in batches(features, _PREDICTED_AT_ONCE)])


def best_temperature(logits: Tensor, targets: Sequence[Target]) -> float:
    return float(min(_TEMPERATURES, key=lambda temperature: verdict_loss(logits / temperature, targets).item()))


def accuracy(logits: Tensor, targets: Sequence[Target]) -> float:
    return fmean(bool(target.answers[best]) for target, best in zip(targets, logits.argmax(-1), strict=True))
