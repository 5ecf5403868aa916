"""The shipped detector's recipe: tune on the public sets, then on whole texts; calibrate; fit the small heads."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import torch
from torch import Tensor

from borneout.argument.classifier import FEATURES, Pair, features
from borneout.argument.detector import Detector
from borneout.argument.links import REASONING_FEATURES
from borneout.argument.weights import Second, Weights, linear
from borneout.batching import batches
from borneout.errors import BorneoutError
from borneout.lab.argument.articles import Articles
from borneout.lab.argument.examples import Example, epoch, public_examples
from borneout.lab.argument.labelled import Labelled, read_labelled
from borneout.lab.argument.labelled_texts import LabelledText, real_texts, rival_texts, written_arguments, written_texts
from borneout.lab.argument.logistic import fit_head
from borneout.lab.argument.mixes import large_mix, mirrors_mix, namesakes_mix, rivals_mix, second_stage_mix
from borneout.lab.argument.passage_examples import evidence_examples
from borneout.lab.argument.readings import read_all
from borneout.lab.argument.scores import macro
from borneout.lab.argument.screening import fit_cues, fit_screen, fit_themes
from borneout.lab.argument.tuning import BASE, LARGE, Size, Tuned, tune
from borneout.runtime.encoder import load_encoder

_EPOCHS = 2
_SEED = 0
_LATER_RATE = 3e-4
_ALONE_ROWS = 1200
_ALONE_PENALTY = 15.0
_PRECISION = 0.8
_CHUNK = 256
_FILES = (
    *(f"evidence-{year}/{split}.jsonl" for year in (2018, 2020) for split in ("train", "dev")),
    "stance/train.jsonl",
    "stance/claims-train.jsonl",
    "articles",
)


def train_across_motions(data: Path, scratch: Path) -> Weights:
    """The adapters are written in the folder ``scratch``."""
    if missing := [name for name in _FILES if not (data / name).exists()]:
        raise BorneoutError(f"{data}: {missing[0]} is missing; to adapt the detector, name a file of labelled rows")
    public, chance = public_examples(data), random.Random(_SEED)
    first = tune(BASE, [epoch(public, chance) for _ in range(_EPOCHS)], _SEED, scratch / "first.safetensors")
    base = tune(BASE, [second_stage_mix(data, random.Random(_SEED))], _SEED, scratch / "base.safetensors", first)
    large = tune(LARGE, [large_mix(data, random.Random(_SEED))], _SEED, scratch / "large.safetensors")
    slower = LARGE._replace(learning_rate=_LATER_RATE)
    for stage, mix in enumerate((rivals_mix, mirrors_mix, namesakes_mix), 1):
        examples = mix(data, random.Random(_SEED + stage))
        large = tune(slower, [examples], _SEED, scratch / f"large-{stage}.safetensors", large)
    return finished(data, base, large)


def finished(data: Path, base: Tuned, large: Tuned) -> Weights:
    cues, dev = fit_cues(public_examples(data)), read_labelled(data / "evidence-2018/dev.jsonl")
    real, states = list(real_texts(data)), _features(BASE, base.adapters, dev)
    first = _calibrated(base.acceptable, states, dev)
    second = _calibrated(large.acceptable, _features(LARGE, large.adapters, dev), dev)
    alone = _calibrated(_fitted_alone(data, real, base.adapters, first), states, dev) - first
    weights = Weights(
        base.adapters,
        acceptable=torch.cat([first[:-1], torch.zeros(REASONING_FEATURES), first[-1:]]),
        stance=torch.zeros(FEATURES + 1),
        screen=fit_screen(real, cues),
        cues=cues,
        strict_threshold=0.5,
        fit=base.fit,
        themes=fit_themes(written_arguments()),
        reads_context=True,
        second=Second(large.adapters, second, first, alone, large.fit),
    )
    # A quarter of the file is plenty for one number.
    weights = _with_strict_threshold(weights, read_labelled(data / "evidence-2020/dev.jsonl")[::4])
    return _with_context_shift(weights, Articles(data).scores(Detector(weights)))


def _features(size: Size, adapters: Path, rows: Sequence[Labelled | Example]) -> Tensor:
    encoder, chunks = load_encoder(size.pin, adapters), batches([Pair(row.motion, row.text) for row in rows], _CHUNK)
    return torch.cat([features(pairs, encoder.encode([pair.worded for pair in pairs])) for pairs in chunks])


def _fitted_alone(data: Path, real: Sequence[LabelledText], adapters: Path, head: Tensor) -> Tensor:
    """On evidence-2018, and on enough of the project's own sentences that one need not name its topic."""
    chance = random.Random(_SEED)
    own = list(evidence_examples([*real, *written_texts(), *rival_texts()], chance))
    rows: list[Labelled | Example] = [*read_labelled(data / "evidence-2018/train.jsonl")]
    rows += chance.sample(own, min(len(own), _ALONE_ROWS))
    rows += [Example(each.motion, each.example, True) for each in written_arguments()[::2]]
    states, labels = _features(BASE, adapters, rows), torch.tensor([row.acceptable for row in rows])
    return head + fit_head(states, labels, _ALONE_PENALTY, linear(states, head))


def _calibrated(head: Tensor, states: Tensor, rows: list[Labelled]) -> Tensor:
    """Platt scaling, so that the score is the chance of being acceptable on a motion not seen in training."""
    logits = linear(states, head)
    scale, bias = fit_head(logits[:, None], torch.tensor([row.acceptable for row in rows]), 1.0)
    return torch.cat([head[:-1] * scale, head[-1:] * scale + bias])


def _with_strict_threshold(weights: Weights, rows: list[Labelled]) -> Weights:
    scores = read_all(Detector(weights), rows).logits(weights)[0].sigmoid()
    labels = [row.acceptable for row in rows]
    best = max((step / 50 for step in range(1, 50)), key=lambda cut: macro(labels, (scores >= cut).tolist()).f1)
    return replace(weights, strict_threshold=best)


def _with_context_shift(weights: Weights, scores: list[tuple[float, bool]]) -> Weights:
    """The cut goes to the lowest score at which enough of what passes is evidence."""
    ranked = sorted(scores, reverse=True)
    right = accumulate(is_evidence for _, is_evidence in ranked)
    cuts = [ranked[place][0] for place, count in enumerate(right) if count >= _PRECISION * (place + 1)]
    return replace(weights, context_shift=round(-float(torch.tensor(min(cuts, default=0.5)).logit()), 2))
