"""Fitting the first stage's network."""

from collections.abc import Sequence

import torch
from torch.nn.utils.rnn import pad_sequence

from borneout.lab.reranker.loss import ranking_loss
from borneout.lab.reranker.pools import LabelledPool
from borneout.search.ranker import Ranker

_HIDDEN = 16
_STEPS = 500
_BATCH = 128
_DECAY = 1e-2


def fit_ranker(files: Sequence[Sequence[LabelledPool]]) -> Ranker:
    """Every file counts the same, whatever its size."""
    claims = [claim for file in files for claim in file]
    chance = torch.tensor([1 / len(file) for file in files for _ in file])
    features = pad_sequence([torch.tensor(claim.pool.features) for claim in claims], batch_first=True)
    labels = [torch.tensor([entry in claim.gold for entry in claim.pool.entries]) for claim in claims]
    gold, other = pad_sequence(labels, batch_first=True), pad_sequence([~row for row in labels], batch_first=True)
    mean, spread = features[gold | other].mean(0), features[gold | other].std(0).clamp(min=0.01)
    features = (features - mean) / spread

    width = features.shape[-1]
    shapes = {"direct": (width,), "hidden": (width, _HIDDEN), "bias": (_HIDDEN,), "output": (_HIDDEN,)}
    t = {name: (0.1 * torch.randn(shape)).requires_grad_() for name, shape in shapes.items()}
    optimiser = torch.optim.Adam(t.values(), 1e-2)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, _STEPS)
    for _ in range(_STEPS):
        batch = torch.multinomial(chance, _BATCH, replacement=True)
        x = features[batch]
        scores = x @ t["direct"] + torch.tanh(x @ t["hidden"] + t["bias"]) @ t["output"]
        size = t["direct"].square().sum() / 4 + t["hidden"].square().sum() + t["output"].square().sum()
        optimiser.zero_grad()
        (ranking_loss(scores, gold[batch], other[batch]) + _DECAY * size).backward()
        optimiser.step()
        schedule.step()
    return Ranker({name: tensor.detach().numpy() for name, tensor in {**t, "mean": mean, "spread": spread}.items()})
