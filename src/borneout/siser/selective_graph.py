"""Node selection and selective graph reasoning over K subgraphs (sections 3.3.2 to 3.3.4, Eq. 9 and 10)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from borneout.siser.fusion import sum_of_neighbours
from borneout.siser.settings import Settings


class SelectiveGraph(nn.Module):
    """Each subgraph has its own selection weights, so that the K differ without sampling at inference."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width, k = settings.width, settings.subgraphs
        self.threshold = settings.threshold
        self.w3 = nn.Parameter(torch.randn(k, width) / width)
        self.w4 = nn.Parameter(torch.randn(k, width, width) / width)
        self.w_sel = nn.Parameter(torch.randn(k, 2 * width) / width)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(
        self, claim: Tensor, nodes: Tensor, h_sent: Tensor, h_fused: Tensor, present: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Returns E_fsel ``[batch, m, width]`` and the selection logits ``[batch, K, m]``.

        ``claim`` is ``[batch, width]``; e' (``nodes``), H_sent and H_fused are ``[batch, m, width]``.
        """
        # H_sent and H_fused describe a node's neighbours only, so its own e' is added for its own score.
        against_claim = torch.einsum("kvw,bw->bkv", self.w4, claim) / claim.shape[-1] ** 0.5
        logits = functional.gelu(h_sent @ self.w3.T).mT + against_claim @ (h_fused + nodes).mT
        kept = self._selected(logits) & present[:, None]

        nodes = nodes[:, None].expand(*logits.shape, -1)
        weighted = logits.sigmoid()[..., None] * h_fused[:, None]
        h_sel = sum_of_neighbours(weighted, kept)
        v = torch.sigmoid((torch.cat([h_sel, nodes], -1) * self.w_sel[:, None]).sum(-1, keepdim=True))
        h_fsel = sum_of_neighbours(v * weighted, kept)
        return functional.gelu(nodes + self.dropout(h_fsel)).sum(1), logits  # Eq. 9, 10

    def _selected(self, logits: Tensor) -> Tensor:
        """The nodes at or above τ. Training adds logistic noise, which keeps a node about as often as its p."""
        noise = torch.rand_like(logits).logit(1e-6) if self.training else 0
        return (logits + noise).sigmoid() >= self.threshold
