"""The paper's classifier (Figure 2): BERT, fine-tuned on one topic, reading claim, candidate and reasoning."""

import hashlib
import json
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from borneout.lab.argument.batches import batches_by_length
from borneout.lab.argument.folds import Fold
from borneout.lab.argument.split_bert import SplitBert
from borneout.lab.optimising import rate_at, take_step
from borneout.runtime.models import Pin, fetch
from borneout.whole_file import whole_file

BERT = Pin("google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594")
_LAYERS = 12
_BATCH = 8
_LEARNING_RATE = 5e-5
_WARM_UP = 0.1


@dataclass(frozen=True)
class Example:
    claim: str
    candidate: str
    reasoning: str | None
    acceptable: bool


@dataclass(frozen=True)
class Budget:
    seeds: int
    epochs: int
    layers: int
    """How many of BERT's layers are tuned, from the top. Its embeddings never are."""
    model: Pin = BERT

    @property
    def learning_rate(self) -> float:
        """Fewer layers must each move further."""
        return float(_LEARNING_RATE * (_LAYERS / self.layers) ** 0.5)


class FineTuning:
    """Each fold's predictions are kept in ``cache``, so a run that was stopped goes on where it was."""

    def __init__(self, budget: Budget, cache: Path) -> None:
        self._budget = budget
        self._cache = cache
        self._states = lru_cache(maxsize=1)(self._lower_states)

    def predict(self, examples: Sequence[Example], fold: Fold, seed: int) -> list[bool]:
        budget = self._budget
        run = (list(examples), fold, seed, budget.model, budget.epochs, budget.layers, budget.learning_rate, _BATCH)
        kept = self._cache / f"{hashlib.sha256(repr(run).encode()).hexdigest()[:24]}.json"
        if not kept.exists():
            chances = self._fine_tune(tuple(examples), fold, seed)
            self._cache.mkdir(parents=True, exist_ok=True)
            with whole_file(kept) as aside:
                aside.write_text(json.dumps(chances))
        return [chance > 0.5 for chance in json.loads(kept.read_text())]

    @cached_property
    def _bert(self) -> SplitBert:
        return SplitBert(fetch(self._budget.model), self._budget.layers)

    def _lower_states(self, examples: tuple[Example, ...]) -> list[Tensor]:
        return self._bert.lower_states([(each.claim, each.candidate, each.reasoning) for each in examples])

    def _fine_tune(self, examples: tuple[Example, ...], fold: Fold, seed: int) -> list[float]:
        """The chance that each test row is acceptable, after the epoch with the lowest validation loss."""
        states = self._states(examples)
        torch.manual_seed(seed)
        chance = random.Random(seed)
        classifier = self._bert.new_classifier()
        lengths = [len(each) for each in states]
        labels = torch.tensor([example.acceptable for example in examples]).long()
        class_weights = len(fold.train) / (2 * labels[fold.train].bincount(minlength=2).clamp(min=1))

        def loss(logits: Tensor, rows: list[int]) -> Tensor:
            # Not reduction="mean": it divides by the batch's own weights, which undoes them in a batch of one class.
            return cross_entropy(logits, labels[rows], class_weights, reduction="none").mean()

        @torch.no_grad()
        def evaluate(rows: list[int]) -> Tensor:
            classifier.eval()
            logits = torch.zeros(len(examples), 2)
            for batch in batches_by_length(rows, lengths, _BATCH, random.Random(0)):
                logits[batch] = classifier([states[row] for row in batch])
            return logits[rows]

        optimiser = torch.optim.AdamW(classifier.parameters(), fused=True)
        steps = self._budget.epochs * math.ceil(len(fold.train) / _BATCH)
        shares = (rate_at(step, steps, _WARM_UP * steps, fall=steps) for step in range(steps))
        lowest, chances = float("inf"), []
        for _ in range(self._budget.epochs):
            classifier.train()
            for batch in batches_by_length(fold.train, lengths, _BATCH, chance):
                loss(classifier([states[row] for row in batch]), batch).backward()
                take_step(optimiser, self._budget.learning_rate * next(shares))
            validation = float(loss(evaluate(fold.validation), fold.validation)) if fold.validation else 0.0
            if validation <= lowest:
                lowest, chances = validation, evaluate(fold.test).softmax(-1)[:, 1].tolist()
        return chances
