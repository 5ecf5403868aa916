"""Sequence reasoning (section 3.4, Eq. 11)."""

import torch
from torch import Tensor, nn

from borneout.siser.attention import Attention
from borneout.siser.settings import Settings


def position_encoding(length: int, width: int) -> Tensor:
    """The sines and cosines of Vaswani et al. (2017), ``[length, width]``."""
    angles = torch.arange(length)[:, None] / 10000 ** (torch.arange(0, width, 2) / width)
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1)


class SequenceReasoning(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.attention = Attention(settings.width, settings.heads)

    def forward(self, sentences: Tensor, present: Tensor) -> Tensor:
        """The sentences' vectors ``[batch, m, width]`` to H_seq, of the same shape."""
        e_seq = sentences + position_encoding(*sentences.shape[1:]).to(sentences)
        h_seq: Tensor = e_seq + self.attention(e_seq, e_seq, present)
        return h_seq
