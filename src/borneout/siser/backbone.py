"""The pretrained encoder under the SISER layers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor

from borneout.runtime.encoder import Encoder, Encoding, Text
from borneout.siser.verdict import LABEL_WORDS


class Backbone(Protocol):
    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        """Encode (evidence, claim) pairs. ``logits`` follow ``LABELS``, and are zero where the model has none."""

    def encode_claims(self, claims: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Each claim alone (Eq. 1): its [CLS] vector and its prompt's [MASK] vector, both ``[claims, width]``."""

    def label_words(self) -> Tensor:
        """The embeddings of ``LABEL_WORDS``, ``[3, width]``."""


@dataclass(frozen=True)
class NliBackbone:
    """An NLI encoder. It fills no masks: [CLS] is where it was trained to put its verdict."""

    encoder: Encoder

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        # Its own order is entailment, neutral, contradiction.
        return [Encoding(e.states, e.logits[[0, 2, 1]], e.tokens) for e in self.encoder.encode(texts)]

    def encode_claims(self, claims: Sequence[str]) -> tuple[Tensor, Tensor]:
        firsts = torch.stack([encoding.states[0] for encoding in self.encoder.encode(claims)])
        return firsts, firsts

    def label_words(self) -> Tensor:
        tokens = self.encoder.tokenizer.encode_batch(list(LABEL_WORDS), add_special_tokens=False)
        return self.encoder.word_vectors([word.ids[0] for word in tokens])
