"""What corrects the base encoder's first look: the large encoder, and a head for texts that stand alone."""

from collections.abc import Sequence

import torch
from torch import Tensor

from borneout.argument.classifier import Pair, features, pro_logits
from borneout.argument.weights import Weights, linear

_ASKED = -1.25
"""The base encoder's lowest logit at which the large one is asked."""
_SHARES_IN_PLACE = torch.tensor([0.75, 0.5])
"""The large encoder's say in whether a text is acceptable, and in its side."""
_SHARES_ALONE = torch.tensor([0.2, 0.6])


def second_opinions(weights: Weights, pairs: Sequence[Pair], first_features: Tensor, first_pro: Tensor) -> Tensor:
    """What is added to each pair's two logits, ``[pairs, 2]``."""
    changes = torch.zeros(len(pairs), 2)
    if weights.second is None:
        return changes
    is_alone = torch.tensor([not pair.context for pair in pairs])
    first = torch.stack([linear(first_features, weights.second.first_head), first_pro], 1)
    if asked := (first[:, 0] >= _ASKED).nonzero().flatten().tolist():
        some = [pairs[place] for place in asked]
        encodings = weights.second.encoder.encode([pair.worded for pair in some])
        second = torch.stack([linear(features(some, encodings), weights.second.head), pro_logits(encodings)], 1)
        changes[asked] = torch.where(is_alone[asked, None], _SHARES_ALONE, _SHARES_IN_PLACE) * (second - first[asked])
    changes[:, 0] += is_alone * linear(first_features, weights.second.alone_head)
    return changes
