"""Semantic-infused sentence representations (section 3.3.1, Eq. 3 to 8)."""

import torch
from torch import Tensor, nn

from borneout.siser.attention import Attention
from borneout.siser.settings import Settings


def sum_of_neighbours(nodes: Tensor, present: Tensor) -> Tensor:
    """For each node of a fully connected graph ``[..., m, width]``, the sum of the other present nodes."""
    real = nodes * present[..., None]
    return real.sum(-2, keepdim=True) - real


class Fusion(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width = settings.width
        self.claim_attention = Attention(width, settings.heads)
        self.semantic_attention = Attention(width, settings.heads) if settings.semantic_graph else None
        self.gate = nn.Linear(2 * width, width, bias=False)

    def forward(
        self, claim: Tensor, nodes: Tensor, present: Tensor, semantic: tuple[Tensor, Tensor] | None
    ) -> tuple[Tensor, Tensor]:
        """``claim`` ``[batch, width]`` and e' ``[batch, m, width]`` to H_sent and H_fused, both shaped as e'."""
        h_sent = sum_of_neighbours(nodes, present)  # Eq. 3, 4
        x = self.claim_attention(claim[:, None], h_sent, present).expand_as(h_sent)  # Eq. 5
        y = self.semantic_attention(h_sent, *semantic) if self.semantic_attention and semantic else h_sent  # Eq. 6
        gate = torch.sigmoid(self.gate(torch.cat([x, y], -1)))  # Eq. 8
        return h_sent, gate * x + (1 - gate) * y
