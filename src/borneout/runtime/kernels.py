"""A frozen linear layer, on the fastest kernel for its precision."""

import os
from functools import reduce
from typing import Protocol

import torch
from torch import Tensor
from torch.nn import functional

from borneout.runtime.precision import Precision

# oneDNN, and torch's wrapper of it, each keep 1,024 compiled kernels: a gigabyte, with a few per sequence length.
# Both read these at their first product.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "160")
os.environ.setdefault("LRU_CACHE_CAPACITY", "160")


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
        after, variant = ("gelu", "none") if gelu else ("none", "")
        y: Tensor = torch.ops.mkldnn._linear_pointwise(x, self._weight, self._bias, after, [], variant)
        return y


class Int8:
    """Eight-bit products for CPUs with no bfloat16.

    A few outlying channels make plain quantisation change one verdict in five. So each row has its own scale, and
    inputs and weights are first turned by the same Hadamard matrix, which spreads the outliers and leaves the
    product as it was (QuaRot; Ashkboos et al., 2024). Weights take seven bits, because AVX2 adds pairs of products
    in 16 bits and would saturate.
    """

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        turned = _turned(weight.float())
        self._scales = turned.abs().amax(1).clamp(min=1e-12) / 63
        self._weight = torch.ops.onednn.qlinear_prepack((turned / self._scales[:, None]).round().to(torch.int8), None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        self._bias = bias.float()

    def __call__(self, x: Tensor, gelu: bool = False) -> Tensor:
        turned = _turned(x)
        scale = torch.maximum(turned.amax(1, keepdim=True), -turned.amin(1, keepdim=True)).clamp(min=1e-12) / 127
        unsigned = turned.div_(scale).add_(128.5).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            unsigned, 1.0, 128, self._weight, self._scales, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        y = torch.addcmul(self._bias, product, scale, out=product)
        return functional.gelu(y) if gelu else y


_HADAMARD = reduce(torch.kron, [torch.tensor([[1.0, 1.0], [1.0, -1.0]])] * 6) / 8


def _turned(rows: Tensor) -> Tensor:
    return (rows.reshape(-1, len(_HADAMARD)) @ _HADAMARD).view(rows.shape)


def fastest_linear(weight: Tensor, bias: Tensor, precision: Precision) -> Linear:
    on_x86 = precision.device == "cpu" and torch.cpu.get_capabilities()["architecture"] == "x86_64"
    if on_x86 and torch.backends.mkldnn.is_available() and _packs(precision.dtype):
        return Int8(weight, bias) if precision.name == "int8" else Packed(weight, bias, precision)
    return Plain(weight, bias, precision)


def _packs(dtype: torch.dtype) -> bool:
    return dtype == torch.float32 or (dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported())
