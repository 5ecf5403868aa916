"""What one pass of the NLI encoder says of a (motion, candidate) pair."""

from collections.abc import Sequence

import torch
from torch import Tensor

from borneout.runtime.encoder import Encoding

FEATURES = 2 * 768


def features(encodings: Sequence[Encoding]) -> Tensor:
    """The first token's state beside the mean state, ``[pairs, FEATURES]``."""
    return torch.stack([torch.cat([e.states[0].float(), e.states.float().mean(0)]) for e in encodings])


def pro_logits(encodings: Sequence[Encoding]) -> Tensor:
    """Entailment against contradiction, ``[pairs]``: above 0 the candidate is for the motion."""
    return torch.stack([e.logits[0] - e.logits[2] for e in encodings])
