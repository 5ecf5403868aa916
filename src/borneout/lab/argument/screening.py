"""Fitting the cue words and the embedding head that choose which sentences the detector reads."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from borneout.argument.screen import cue_score, cue_words, screen_inputs
from borneout.argument.wording import plain
from borneout.lab.argument.lessons import Lesson
from borneout.lab.argument.logistic import fit_head
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER

_FEWEST_MOTIONS = 25
"""A cue must occur under this many motions, or it would be a topic's own word."""
_CUE_PENALTY = 15.0
_WEAKEST_CUE = 0.03
_SCREEN_PENALTY = 3.0


def fit_cues(lessons: Sequence[Lesson]) -> dict[str, float]:
    labelled = [lesson for lesson in lessons if (lesson.acceptable, lesson.strictly_acceptable) != (None, None)]
    found = [cue_words(lesson.text) for lesson in labelled]
    motions = defaultdict(set)
    for lesson, words in zip(labelled, found, strict=True):
        for word in words:
            motions[word].add(lesson.motion)
    vocabulary = sorted(word for word in motions if len(motions[word]) >= _FEWEST_MOTIONS)
    inputs = torch.tensor([[word in words for word in vocabulary] for words in found]).float()
    labels = torch.tensor([bool(lesson.acceptable or lesson.strictly_acceptable) for lesson in labelled])
    # Each motion, under each cut, starts from its own rate: "energy" is no cue for having come up in a lenient one.
    groups = [(lesson.motion, lesson.acceptable is None) for lesson in labelled]
    counts = Counter(zip(groups, labels.tolist(), strict=True))
    offsets = torch.tensor([(counts[group, True] + 1) / (counts[group, False] + 1) for group in groups]).log()
    weights = fit_head(inputs, labels, _CUE_PENALTY, offsets)[:-1].tolist()
    return {word: round(w, 2) for word, w in zip(vocabulary, weights, strict=True) if abs(w) >= _WEAKEST_CUE}


def fit_screen(lessons: Sequence[Lesson], cues: Mapping[str, float]) -> Tensor:
    labelled = [lesson for lesson in lessons if lesson.acceptable is not None]
    embedder = load_encoder(EMBEDDER)
    texts = embedder.embed([lesson.text for lesson in labelled])
    motions = embedder.embed([plain(lesson.motion) for lesson in labelled])
    inputs = screen_inputs([cue_score(lesson.text, cues) for lesson in labelled], (texts * motions).sum(1), texts)
    return fit_head(inputs, torch.tensor([lesson.acceptable for lesson in labelled]), _SCREEN_PENALTY)
