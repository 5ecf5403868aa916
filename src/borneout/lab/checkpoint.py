"""The state of an unfinished run, in one safetensors file: the weights, the optimiser's state and the step."""

import os
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import nn
from torch.optim import Optimizer

from borneout.errors import BorneoutError
from borneout.whole_file import whole_file

_FORMAT = "1"


def save_checkpoint(path: Path, model: nn.Module, optimiser: Optimizer, steps_done: int) -> None:
    """A kill or a power cut leaves the previous one whole."""
    tensors = {}
    for name, weight in model.named_parameters():
        tensors[name] = weight.detach()
        tensors |= {f"{name}/{key}": torch.as_tensor(value) for key, value in optimiser.state.get(weight, {}).items()}
    with whole_file(path) as aside:
        try:
            save_file(tensors, aside, {"format": _FORMAT, "steps_done": str(steps_done)})
        except SafetensorError as error:
            raise BorneoutError(f"could not write {path} ({error}); the same command resumes the run") from error
        with aside.open("r+b") as written:
            os.fsync(written.fileno())


@torch.no_grad()
def restore_checkpoint(path: Path, model: nn.Module, optimiser: Optimizer) -> int:
    """Put the saved state in place, if there is one. Returns the number of steps done."""
    if not path.exists():
        return 0
    weights = dict(model.named_parameters())
    try:
        with safe_open(path, "pt") as saved:
            if (version := saved.metadata()["format"]) != _FORMAT:
                raise BorneoutError(f"{path} has format {version}; this borneout reads format {_FORMAT}")
            for name, weight in weights.items():
                weight.copy_(saved.get_tensor(name))
            for entry in set(saved.keys()) - set(weights):
                name, _, key = entry.partition("/")
                value = saved.get_tensor(entry).to(weights[name].device, copy=True)
                optimiser.state[weights[name]][key] = value if value.is_floating_point() else value.item()
            return int(saved.metadata()["steps_done"])
    except (SafetensorError, KeyError, TypeError, RuntimeError) as error:
        raise BorneoutError(f"{path} is damaged ({error}); delete it to train from the start") from error
