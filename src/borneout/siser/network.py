"""The SISER layers, joined up (the paper's Figure 1)."""

from typing import NamedTuple

from torch import Tensor, nn
from torch.nn import functional

from borneout.siser.cues import CUES
from borneout.siser.features import Batch
from borneout.siser.fusion import Fusion
from borneout.siser.selective_graph import SelectiveGraph
from borneout.siser.semantic_graph import SemanticGraph
from borneout.siser.sequence import SequenceReasoning
from borneout.siser.settings import Settings
from borneout.siser.verdict import PromptVerdict


class Output(NamedTuple):
    logits: Tensor
    """``[batch, 3]``, in the order of ``LABELS``."""
    selection: Tensor | None
    """``[batch, K, sentences]``: node selection's logits, before τ."""


class Siser(nn.Module):
    def __init__(self, label_words: Tensor, settings: Settings) -> None:
        """``label_words`` is ``[3, encoder width]``. A part that is switched off has no weights."""
        super().__init__()
        self.settings = settings
        d, width = label_words.shape[1], settings.width
        parts = settings.semantic_graph + settings.selective_graph + settings.sequence
        reads_sentences = settings.selective_graph or settings.sequence
        self.query = nn.Linear(d, width)
        self.sentence = nn.Linear(d, width) if reads_sentences else None
        self.cue = nn.Linear(CUES, width, bias=False) if reads_sentences and settings.cues else None
        self.semantic = SemanticGraph(d, settings) if settings.semantic_graph else None
        self.claim = nn.Linear(d, width) if settings.selective_graph else None
        self.fusion = Fusion(settings) if settings.selective_graph else None
        self.selective = SelectiveGraph(settings) if settings.selective_graph else None
        self.sequence = SequenceReasoning(settings) if settings.sequence else None
        self.verdict = PromptVerdict(label_words, parts, settings)

    def forward(self, batch: Batch) -> Output:
        memories, semantic, selection = [], None, None
        if self.semantic:
            semantic = self.semantic(batch.words, batch.arcs)
            memories.append(semantic)
        if self.sentence:
            sentences = self.sentence(batch.sentences) + (self.cue(batch.cues) if self.cue else 0)
        if self.claim and self.fusion and self.selective:
            claim, nodes = self.claim(batch.claim), functional.gelu(sentences)  # Eq. 2
            h_sent, h_fused = self.fusion(claim, nodes, batch.present, semantic)
            e_fsel, selection = self.selective(claim, nodes, h_sent, h_fused, batch.present)
            memories.append((e_fsel, batch.present))
        if self.sequence:
            memories.append((self.sequence(sentences, batch.present), batch.present))
        query = self.query(batch.query if self.settings.prompt else batch.claim)
        return Output(batch.prior + self.verdict(query, memories), selection)
