"""Prompt-based claim verification (section 3.5, Eq. 12 and 13)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from borneout.siser.attention import Attention
from borneout.siser.settings import Settings

LABEL_WORDS = ("Yes", "No", "Maybe")


class PromptVerdict(nn.Module):
    def __init__(self, label_words: Tensor, memories: int, settings: Settings) -> None:
        """``label_words`` holds the encoder's embeddings of ``LABEL_WORDS``, ``[3, encoder width]``."""
        super().__init__()
        width = label_words.shape[1]
        self.attentions = nn.ModuleList(Attention(settings.width, settings.heads) for _ in range(memories))
        self.dropout = nn.Dropout(settings.dropout)
        self.w_claim = nn.Linear((1 + memories) * settings.width, width)
        self.labels = nn.Parameter(
            label_words.detach().clone() if settings.prompt else torch.randn(3, width) / width**0.5
        )
        if settings.encoding == "joined":  # The layers learn a correction to that pass's logits, from zero.
            nn.init.zeros_(self.w_claim.weight)
            nn.init.zeros_(self.w_claim.bias)

    def forward(self, query: Tensor, memories: Sequence[tuple[Tensor, Tensor]]) -> Tensor:
        """``query`` ``[batch, width]`` attends to each part's nodes and mask; returns logits ``[batch, 3]``.

        The query goes on beside what it read, so that a verdict remains when every part is off.
        """
        read = [attend(query[:, None], *memory)[:, 0] for attend, memory in zip(self.attentions, memories, strict=True)]
        h: Tensor = self.w_claim(self.dropout(torch.cat([query, *read], -1)))  # Eq. 12
        return h @ self.labels.T  # Eq. 13, before the softmax
