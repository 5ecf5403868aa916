"""Logistic regression as a correction to logits that are already there."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from borneout.argument.weights import linear


def fit_head(
    inputs: Tensor,
    labels: Tensor,
    penalty: float,
    offsets: Tensor | float = 0.0,
    row_weights: Tensor | None = None,
    bias_penalty: float = 0.0,
) -> Tensor:
    """The head ``[n + 1]`` for inputs ``[rows, n]`` that minimises the summed loss plus ``penalty * |w|² / 2``."""
    mean = inputs.mean(0)
    centred = inputs - mean
    head = torch.zeros(inputs.shape[1] + 1, requires_grad=True)
    optimiser = torch.optim.LBFGS([head], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        logits = linear(centred, head) + offsets
        total = binary_cross_entropy_with_logits(logits, labels.float(), row_weights, reduction="sum")
        total = (total + (penalty * head[:-1].square().sum() + bias_penalty * head[-1].square()) / 2) / len(labels)
        total.backward()
        return total

    optimiser.step(loss)
    weights = head.detach()[:-1]
    return torch.cat([weights, (head.detach()[-1] - weights @ mean)[None]])
