"""The backbone and the SISER layers as one trainable module."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from borneout.batching import batches
from borneout.progress import progress
from borneout.siser.case import Case
from borneout.siser.encoding import encode_cases
from borneout.siser.features import Batch
from borneout.siser.masked import MaskedBackbone
from borneout.siser.network import Siser
from borneout.siser.settings import Settings

_CASES_AT_ONCE = 32


class PaperModel(nn.Module):
    def __init__(self, backbone: MaskedBackbone, settings: Settings) -> None:
        super().__init__()
        self.backbone = backbone
        self.network = Siser(backbone.label_words(), settings)

    def forward(self, cases: Sequence[Case]) -> Tensor:
        """The logits of Eq. 13, ``[cases, 3]``."""
        logits: Tensor = self.network(Batch.of(encode_cases(cases, self.backbone, self.network.settings))).logits
        return logits.float()

    @torch.no_grad()
    def predict(self, cases: Sequence[Case]) -> Tensor:
        """The same without dropout or sampling, on the CPU."""
        self.eval()
        logits = []
        with progress("measuring", len(cases), "claim") as advance:
            for some in batches(cases, _CASES_AT_ONCE):
                logits.append(self(some).cpu())
                advance(len(some))
        return torch.cat(logits)
