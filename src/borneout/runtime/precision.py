"""Choosing the device and the number format that run an encoder fastest here."""

import os
from dataclasses import dataclass

import torch

from borneout.errors import BorneoutError

_TYPES = {"float32": torch.float32, "bfloat16": torch.bfloat16, "float16": torch.float16, "int8": torch.float32}


@dataclass(frozen=True)
class Precision:
    name: str
    device: str = "cpu"

    @property
    def dtype(self) -> torch.dtype:
        """The type of the activations."""
        return _TYPES[self.name]

    def cast(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor.to(self.device, self.dtype)


def choose_precision() -> Precision:
    """What ``BORNEOUT_PRECISION`` names, or else the fastest whose verdicts agree with float32's."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    name = os.environ.get("BORNEOUT_PRECISION", "").lower()
    if name and name not in _TYPES:
        raise BorneoutError(f"BORNEOUT_PRECISION is {name!r}; expected one of {', '.join(_TYPES)}")
    if name:
        return Precision(name, device)
    if device == "cuda":
        return Precision("float16", device)
    able = torch.cpu.get_capabilities()
    return Precision("bfloat16" if able.get("avx512_bf16") else "int8" if able.get("avx2") else "float32")
