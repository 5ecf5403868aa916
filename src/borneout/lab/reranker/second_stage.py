"""Adapting the cross-encoder from answering web queries to finding evidence for or against a claim."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from borneout.batching import batches
from borneout.lab.optimising import rate_at, take_step
from borneout.lab.reranker.loss import ranking_loss
from borneout.lab.reranker.pools import LabelledPool
from borneout.progress import progress
from borneout.runtime.adapters import AdaptedEncoder
from borneout.runtime.models import RERANKER
from borneout.search.ranker import Ranker
from borneout.search.reranker import reading, relevance_logits

_RANK = 8
_FROM_LAYER = 1
_LEARNING_RATE = 1e-3
_WARM_UP_STEPS = 10
_CLAIMS_A_STEP = 4
_MOST_PASSES = 2
_NEAR = 16
"""Near misses are drawn from the first stage's best so many, which are what the cross-encoder will be shown."""
_GOLD, _MISSES = 2, 5


def fit_adapters(files: Sequence[Sequence[LabelledPool]], ranker: Ranker, claims_a_file: int) -> AdaptedEncoder:
    chance = random.Random(0)
    halves = [[claim for claim in file if claim.in_first_half] for file in files]
    claims = [claim for half in halves for claim in (chance.sample(half, len(half)) * _MOST_PASSES)[:claims_a_file]]
    chance.shuffle(claims)
    model = AdaptedEncoder(RERANKER, _RANK, _FROM_LAYER)
    steps = list(batches(claims, _CLAIMS_A_STEP))
    optimiser = torch.optim.AdamW(model.parameters())
    with progress("Training the reranker", len(claims), "claim") as advance:
        for step, batch in enumerate(steps):
            for claim in batch:
                _loss(model, claim, chance.choice(claims), ranker, chance).backward()
                advance(1)
            take_step(optimiser, _LEARNING_RATE * rate_at(step, len(steps), _WARM_UP_STEPS, fall=len(steps)))
    return model


def _loss(
    model: AdaptedEncoder, claim: LabelledPool, stranger: LabelledPool, ranker: Ranker, chance: random.Random
) -> Tensor:
    """A ranking loss, and a logistic one that puts 0 between gold and the rest. Another claim's evidence is a miss."""
    ranked = [entry for entry, _ in ranker.rank(claim.pool)]
    found = [entry for entry in ranked if entry in claim.gold]
    # The far half of a two-step proof cannot be told from the claim alone.
    found = [entry for entry in found if entry in ranked[:_NEAR]] or found[:1]
    near = [entry for entry in ranked if entry not in claim.gold][:_NEAR]
    shown = chance.sample(found, min(_GOLD, len(found)))
    misses = [*near[:2], *chance.sample(near[2:], min(_MISSES - 2, len(near[2:])))]
    if {entry.sentence.document for entry in stranger.gold}.isdisjoint(entry.sentence.document for entry in ranked):
        misses.append(min(stranger.gold, key=lambda entry: entry.order))
    scores = relevance_logits(model.encoder, [(claim.claim, reading(entry.sentence)) for entry in shown + misses])
    gold = torch.arange(len(scores)) < len(shown)
    logistic = functional.softplus(-scores[gold]).mean() + functional.softplus(scores[~gold]).mean()
    return ranking_loss(scores, gold, ~gold) + logistic / 2
