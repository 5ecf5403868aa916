"""The learning rate's schedule and the optimiser's step, for every model that is trained with a warm-up."""

from torch import Tensor, nn
from torch.optim import Optimizer


def rate_at(step: int, steps: int, rise: float, fall: float | None = None) -> float:
    """The share of the peak learning rate at a step, counting from 0. No step is wasted at a rate of 0.

    It climbs to 1 over the first ``rise`` steps, and sinks from 1 over the last ``fall``: by default, all the others.
    Where the two overlap, the lower holds.
    """
    return min((step + 1) / rise, 1.0, (steps - step) / (fall or steps - rise))


def take_step(optimiser: Optimizer, learning_rate: float, clipping: float = 1.0) -> Tensor:
    """Clip the gradients, apply them and clear them. Returns their norm before clipping."""
    [group] = optimiser.param_groups
    norm = nn.utils.clip_grad_norm_(group["params"], clipping)
    group["lr"] = learning_rate
    optimiser.step()
    optimiser.zero_grad()
    return norm
