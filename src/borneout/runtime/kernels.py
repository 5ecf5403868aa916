"""A frozen linear layer, on the fastest kernel for its precision."""

from typing import Protocol

import torch
from torch import Tensor
from torch.nn import functional

from borneout.runtime.precision import Precision


class Linear(Protocol):
    def __call__(self, x: Tensor, gelu: bool = False) -> Tensor:
        """``[rows, inputs]`` to ``[rows, outputs]``, through GELU if asked."""


class Plain:
    """Runs anywhere, and lets gradients through to its input."""

    def __init__(self, weight: Tensor, bias: Tensor, precision: Precision) -> None:
        self._weight, self._bias = precision.cast(weight), precision.cast(bias)

    def __call__(self, x: Tensor, gelu: bool = False) -> Tensor:
        y = functional.linear(x, self._weight, self._bias)
        return functional.gelu(y) if gelu else y


class Packed:
    """oneDNN's kernel, with the weight laid out for it once instead of on every call, and GELU fused in."""

    def __init__(self, weight: Tensor, bias: Tensor, precision: Precision) -> None:
        self._weight = torch.ops.mkldnn._reorder_linear_weight(precision.cast(weight), 1024)
        self._bias = precision.cast(bias)

    def __call__(self, x: Tensor, gelu: bool = False) -> Tensor:
        after = ("gelu", [], "none") if gelu else ("none", [], "")
        y: Tensor = torch.ops.mkldnn._linear_pointwise(x, self._weight, self._bias, *after)
        return y


def fastest_linear(weight: Tensor, bias: Tensor, precision: Precision) -> Linear:
    on_x86 = precision.device == "cpu" and torch.cpu.get_capabilities()["architecture"] == "x86_64"
    if on_x86 and torch.backends.mkldnn.is_available() and _packs(precision.dtype):
        return Packed(weight, bias, precision)
    return Plain(weight, bias, precision)


def _packs(dtype: torch.dtype) -> bool:
    return dtype == torch.float32 or (dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported())
