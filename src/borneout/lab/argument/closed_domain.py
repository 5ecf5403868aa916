"""The paper's classifier (Figure 2): BERT, fine-tuned on one topic, reading claim, candidate and reasoning."""

import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from borneout.lab.argument.batches import batches
from borneout.lab.argument.folds import Fold
from borneout.runtime.precision import choose_precision

_BATCH = 8
_LEARNING_RATE = 5e-5
_WARM_UP = 0.1
_MOST_TOKENS = 160


@dataclass(frozen=True)
class Example:
    claim: str
    candidate: str
    reasoning: str | None
    acceptable: bool


def predict_fold(
    model: Path, examples: Sequence[Example], fold: Fold, epochs: int, seed: int, cache: Path
) -> list[bool]:
    """The fold's test predictions. They are kept in ``cache``, so a run that was stopped goes on where it was."""
    run = (model.name, list(examples), fold, epochs, seed, _BATCH, _LEARNING_RATE, _WARM_UP, _MOST_TOKENS)
    kept = cache / f"{hashlib.sha256(repr(run).encode()).hexdigest()[:24]}.json"
    if not kept.exists():
        chances = _fine_tune(model, examples, fold, epochs, seed)
        cache.mkdir(parents=True, exist_ok=True)
        kept.with_suffix(".partial").write_text(json.dumps(chances))
        kept.with_suffix(".partial").replace(kept)
    return [chance > 0.5 for chance in json.loads(kept.read_text())]


def _fine_tune(model: Path, examples: Sequence[Example], fold: Fold, epochs: int, seed: int) -> list[float]:
    """The chance that each test row is acceptable, after the epoch with the lowest validation loss."""
    from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup, logging

    # Or each of ninety folds would draw a bar and report that the classifier is new.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.manual_seed(seed)
    chance = random.Random(seed)
    tokenizer = AutoTokenizer.from_pretrained(model)
    # With dropout, the fused attention falls back to float32 on a CPU.
    bert = AutoModelForSequenceClassification.from_pretrained(model, num_labels=2, attn_implementation="eager")
    bert.get_input_embeddings().requires_grad_(False)
    seconds = [f" {tokenizer.sep_token} ".join(filter(None, (e.candidate, e.reasoning))) for e in examples]
    tokens = [
        tokenizer(example.claim, second, truncation=True, max_length=_MOST_TOKENS)
        for example, second in zip(examples, seconds, strict=True)
    ]
    lengths = [len(row["input_ids"]) for row in tokens]
    labels = torch.tensor([example.acceptable for example in examples]).long()
    class_weights = len(fold.train) / (2 * labels[fold.train].bincount(minlength=2).clamp(min=1))

    def logits(rows: Sequence[int]) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=choose_precision().name == "bfloat16"):
            scores: Tensor = bert(**tokenizer.pad([tokens[row] for row in rows], return_tensors="pt")).logits
        return scores.float()

    def loss(scores: Tensor, rows: Sequence[int]) -> Tensor:
        # Not reduction="mean": it divides by the batch's own weights, which undoes them in a batch of one class.
        return cross_entropy(scores, labels[list(rows)], class_weights, reduction="none").mean()

    @torch.no_grad()
    def evaluate(rows: Sequence[int]) -> Tensor:
        bert.eval()
        scores = torch.zeros(len(examples), 2)
        for batch in batches(rows, lengths, _BATCH, random.Random(0)):
            scores[batch] = logits(batch)
        return scores[list(rows)]

    optimiser = torch.optim.AdamW([p for p in bert.parameters() if p.requires_grad], _LEARNING_RATE, fused=True)
    steps = epochs * -(-len(fold.train) // _BATCH)
    schedule = get_linear_schedule_with_warmup(optimiser, int(_WARM_UP * steps), steps)
    lowest, chances = float("inf"), []
    for _ in range(epochs):
        bert.train()
        for batch in batches(fold.train, lengths, _BATCH, chance):
            loss(logits(batch), batch).backward()
            torch.nn.utils.clip_grad_norm_(bert.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        validation = float(loss(evaluate(fold.validation), fold.validation)) if fold.validation else 0.0
        if validation <= lowest:
            lowest, chances = validation, evaluate(fold.test).softmax(-1)[:, 1].tolist()
    return chances
