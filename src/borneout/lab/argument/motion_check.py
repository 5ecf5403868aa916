"""Train the heads of ``argument.motions``: ``python -m borneout.lab.argument.motion_check``."""

import random
import re
import tomllib
from pathlib import Path

import torch
from safetensors.torch import save_file

from borneout.argument.motions import FORMAT, WEIGHTS, features
from borneout.lab.argument.labelled_texts import LABELS, written_texts
from borneout.lab.argument.logistic import fit_head

MOTION = "motion"
_PENALTY = 30.0
_MARGINS = {"topic": 1.25, "question": 0.0, "request": 0.0, "unfinished": 0.75}
"""Added to each head's bias, since to refuse a motion is worse than to search for a topic. Chosen on the dev inputs."""
_FULL_MOTIONS = 200
"""How many of the written texts' motions join the inputs. They are easy, and more of them add nothing."""


def written_inputs(name: str) -> dict[str, str]:
    """Each input in a file of labels, with its kind: ``MOTION``, or what it is instead."""
    return {
        text.strip(): kind
        for kind, forms in tomllib.loads((LABELS / name).read_text("utf-8")).items()
        for lines in forms.values()
        for text in re.split(r"[|\n]", lines.strip())
    }


def train(target: Path = WEIGHTS) -> None:
    """One head for each kind against the motions: no one plane parts them from topics and questions alike."""
    full = sorted({motion.text for text in written_texts() for motion in text.motions})
    kinds = written_inputs("inputs.toml") | dict.fromkeys(random.Random(0).sample(full, _FULL_MOTIONS), MOTION)
    inputs, is_motion = features(list(kinds)), torch.tensor([kind == MOTION for kind in kinds.values()])
    heads = []
    for other in _MARGINS:
        rows = torch.tensor([kind in (MOTION, other) for kind in kinds.values()])
        heads.append(fit_head(inputs[rows], is_motion[rows], _PENALTY))
    layer = torch.stack(heads)
    bias = layer[:, -1] + torch.tensor(list(_MARGINS.values()))
    save_file({"weight": layer[:, :-1].contiguous(), "bias": bias}, target, {"format": FORMAT})


if __name__ == "__main__":
    train()
