"""The loss that both stages rank by."""

from torch import Tensor
from torch.nn import functional

_LEFT_OUT = -1e4


def ranking_loss(scores: Tensor, gold: Tensor, other: Tensor) -> Tensor:
    """Each gold sentence against all the others, so that gold ones do not compete. All are ``[..., sentences]``."""
    others = scores.masked_fill(~other, _LEFT_OUT).logsumexp(-1, keepdim=True)
    return ((functional.softplus(others - scores) * gold).sum(-1) / gold.sum(-1)).mean()
