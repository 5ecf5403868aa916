"""Self-attention with BERT's or DeBERTa's idea of position. Written out, it beats torch's fused kernel on a CPU."""

import math
from typing import Protocol

import torch
from torch import Tensor
from torch.nn import functional

MAX_TOKENS = 512


class Attention(Protocol):
    def __call__(self, query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
        """The first three and the result are ``[heads * sequences, length, head width]``.

        ``mask`` ``[heads * sequences, 1, length]`` is zero for a real key, and minus infinity for the filling.
        """


def plain_attention(query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
    return torch.baddbmm(mask, query, key.mT, alpha=1 / math.sqrt(query.shape[-1])).softmax(-1) @ value


def bucket_of_distance(buckets: int) -> Tensor:
    """DeBERTa's row of the position table for each distance from ``1 - MAX_TOKENS`` to ``MAX_TOKENS - 1``."""
    distance = torch.arange(1 - MAX_TOKENS, MAX_TOKENS)
    exact = buckets // 2
    size = distance.abs().clamp(min=exact)
    far = torch.ceil(torch.log(size / exact) / torch.log(torch.tensor((MAX_TOKENS - 1) / exact)) * (exact - 1)) + exact
    bucket = torch.where(distance.abs() <= exact, distance, far.long() * distance.sign())
    return (bucket + buckets).clamp(0, 2 * buckets - 1)


class DisentangledAttention:
    """DeBERTa's attention, which adds content-to-position and position-to-content scores.

    The position keys and queries do not depend on the text, so they are projected once, one row per
    distance. A sequence then needs only the rows within its length, and a strided view in place of a gather.
    """

    def __init__(self, position_queries: Tensor, position_keys: Tensor) -> None:
        """Both are ``[heads, distances, head width]``, from the most negative distance up."""
        self._scale = 1 / math.sqrt(3 * position_keys.shape[-1])
        # A spare distance makes the products an even width, which is faster.
        self._queries = functional.pad(position_queries.mT * self._scale, (0, 1)).contiguous()
        self._keys = functional.pad(position_keys.flip(1).mT * self._scale, (0, 1)).contiguous()

    def __call__(self, query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
        # Copying a transposed matrix and then adding is several times as fast as adding it where it lies.
        scores = _by_distance(key, self._queries).mT.contiguous().add_(mask).add_(_by_distance(query, self._keys))
        return scores.baddbmm_(query, key.mT, alpha=self._scale).softmax(-1) @ value


def _by_distance(tokens: Tensor, table: Tensor) -> Tensor:
    """``[heads * sequences, n, n]``: at ``[i, j]``, token ``i`` times the table's column for the distance ``j - i``."""
    count, n, width = tokens.shape
    products = tokens.view(len(table), -1, width) @ table[..., MAX_TOKENS - n : MAX_TOKENS + n]
    return products.view(count, -1)[:, n - 1 : -1].view(count, n, 2 * n - 1)[..., :n]
