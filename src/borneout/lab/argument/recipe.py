"""The shipped detector's recipe: tune across motions, then calibrate, then fit the small heads."""

import random
from dataclasses import replace
from pathlib import Path

import torch

from borneout.argument.bank import Bank
from borneout.argument.bank_files import read_arguments
from borneout.argument.classifier import FEATURES
from borneout.argument.detector import Detector
from borneout.argument.links import REASONING_FEATURES, find_links
from borneout.argument.weights import Weights
from borneout.errors import BorneoutError
from borneout.lab.argument.labelled import Labelled, read_labelled
from borneout.lab.argument.lessons import epoch, read_lessons
from borneout.lab.argument.logistic import fit_head
from borneout.lab.argument.readings import read_all
from borneout.lab.argument.scores import macro
from borneout.lab.argument.screening import fit_cues, fit_screen
from borneout.lab.argument.tuning import tune

_EPOCHS = 2
_SEED = 0
_REASONING_PENALTY = 3.0
_NO_SHIFT = 1e4
_FILES = (
    *(f"evidence-{year}/{split}.jsonl" for year in (2018, 2020) for split in ("train", "dev")),
    "stance/train.jsonl",
    "stance/claims-train.jsonl",
    "reasonings/arct.jsonl",
)


def train_across_motions(data: Path, adapters: Path) -> Weights:
    """``adapters`` is the file to write those to."""
    if missing := [name for name in _FILES if not (data / name).is_file()]:
        raise BorneoutError(f"{data}: {missing[0]} is missing; to adapt the detector, name a file of labelled rows")
    lessons = read_lessons(data)
    head = tune(lessons, _EPOCHS, _SEED, adapters)
    cues = fit_cues(lessons)
    weights = Weights(
        adapters,
        acceptable=torch.cat([head, torch.zeros(REASONING_FEATURES + 1)]),
        stance=torch.zeros(FEATURES + 1),
        screen=fit_screen(epoch(lessons, random.Random(_SEED)), cues),
        cues=cues,
        strict_threshold=0.5,
    )
    weights = _calibrated(weights, read_labelled(data / "evidence-2018/dev.jsonl"))
    # Half the file is plenty for one number.
    weights = _with_strict_threshold(weights, read_labelled(data / "evidence-2020/dev.jsonl")[::2])
    bank = Bank(read_arguments(data / "reasonings/arct.jsonl"))
    return _with_reasonings(weights, read_labelled(data / "evidence-2018/train.jsonl"), bank)


def _calibrated(weights: Weights, rows: list[Labelled]) -> Weights:
    """Platt scaling, so that the score is the chance of being acceptable on a motion not seen in training."""
    logits, _ = read_all(Detector(weights), rows).logits(weights)
    scale, bias = fit_head(logits[:, None], torch.tensor([row.acceptable for row in rows]), 1.0)
    return replace(weights, acceptable=torch.cat([weights.acceptable[:-1] * scale, bias[None]]))


def _with_strict_threshold(weights: Weights, rows: list[Labelled]) -> Weights:
    scores = read_all(Detector(weights), rows).logits(weights)[0].sigmoid()
    labels = [row.acceptable for row in rows]
    best = max((step / 50 for step in range(1, 50)), key=lambda cut: macro(labels, (scores >= cut).tolist()).f1)
    return replace(weights, strict_threshold=best)


def _with_reasonings(weights: Weights, rows: list[Labelled], bank: Bank) -> Weights:
    """Fit the reasonings' weights where the bank covers the motion. Merely having a bank moves no score."""
    covered = {motion for motion in {row.motion for row in rows} if find_links(bank, motion, [motion])[0][0]}
    rows = [row for row in rows if row.motion in covered]
    if not rows:
        return weights
    reading = read_all(Detector(weights, bank), rows)
    labels = torch.tensor([row.acceptable for row in rows])
    logits, _ = reading.logits(weights)
    head = fit_head(reading.reasonings[:, 1:], labels, _REASONING_PENALTY, logits, bias_penalty=_NO_SHIFT)
    # The first of the reasonings' inputs is 1 wherever there are any, so it takes this head's bias.
    return replace(
        weights, acceptable=torch.cat([weights.acceptable[:FEATURES], head.roll(1), weights.acceptable[-1:]])
    )
