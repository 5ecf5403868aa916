"""The second and third stages: the SISER layers on cached features, then their temperature."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn

from borneout.lab.verifier.losses import Target, rate_at, selection_loss, verdict_loss
from borneout.lab.verifier.recipe import LayerPlan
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
    batches = [order[first : first + plan.batch] for order in orders for first in range(0, len(order), plan.batch)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    network.train()
    with progress("Training layers", len(batches), "steps") as advance:
        for step, batch in enumerate(batches):
            logits, selection = network(Batch.of([features[n] for n in batch]))
            wanted = [targets[n] for n in batch]
            loss = verdict_loss(logits, wanted) + (0 if selection is None else selection_loss(selection, wanted))
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.param_groups[0]["lr"] = plan.learning_rate * rate_at(step, len(batches))
            optimiser.step()
            optimiser.zero_grad()
            advance(1)
    network.eval()


@torch.no_grad()
def predict(network: Siser, features: Sequence[Features]) -> Tensor:
    """The logits, ``[claims, 3]``."""
    firsts = range(0, len(features), _PREDICTED_AT_ONCE)
    return torch.cat([network(Batch.of(features[first : first + _PREDICTED_AT_ONCE])).logits for first in firsts])


def best_temperature(logits: Tensor, targets: Sequence[Target]) -> float:
    return float(min(_TEMPERATURES, key=lambda temperature: verdict_loss(logits / temperature, targets).item()))


def accuracy(logits: Tensor, targets: Sequence[Target]) -> float:
    return sum(bool(target.answers[best]) for target, best in zip(targets, logits.argmax(-1), strict=True)) / len(
        targets
    )
