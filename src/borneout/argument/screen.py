"""Two cheap guesses at whether a sentence is evidence, so that the NLI encoder reads only the likely ones."""

from collections.abc import Mapping

import torch
from torch import Tensor

from borneout.argument.bank import EMBEDDING_WIDTH
from borneout.search.terms import words

SCREEN_FEATURES = 2 + EMBEDDING_WIDTH


def cue_words(text: str) -> set[str]:
    """A text's words, with any year, any other number and the percent sign each as one word."""
    found = {"%"} if "%" in text else set()
    for word in words(text):
        is_year = len(word) == 4 and word.startswith(("1", "20"))
        found.add(word if not word[0].isdigit() else "<year>" if is_year else "<number>")
    return found


def cue_score(text: str, cues: Mapping[str, float]) -> float:
    return sum(cues.get(word, 0.0) for word in sorted(cue_words(text)))


def screen_inputs(cue_scores: list[float], cosines: Tensor, embeddings: Tensor) -> Tensor:
    """``[sentences, SCREEN_FEATURES]``"""
    return torch.cat([torch.tensor(cue_scores)[:, None], cosines[:, None], embeddings], 1)
