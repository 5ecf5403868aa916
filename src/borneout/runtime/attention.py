"""Self-attention over sequences of one length, with BERT's or DeBERTa's idea of position."""

import math

import torch
from torch import Tensor
from torch.nn import functional

MAX_TOKENS = 512


def plain_attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """All four are ``[sequences, heads, length, head width]``."""
    return functional.scaled_dot_product_attention(query, key, value)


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
        self._queries = (position_queries * self._scale).contiguous()
        self._keys = (position_keys * self._scale).flip(1).contiguous()

    def __call__(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        length = query.shape[2]
        near = slice(MAX_TOKENS - length, MAX_TOKENS + length - 1)
        to_position = _skew(query @ self._keys[:, near].mT)
        from_position = _skew(key @ self._queries[:, near].mT).mT
        # Written out, this is twice as fast on a CPU as the fused kernel with a mask.
        scores = torch.add(to_position, query @ key.mT, alpha=self._scale).add_(from_position)
        return torch.matmul(scores.softmax(-1), value)


def _skew(scores: Tensor) -> Tensor:
    """``[..., n, 2n - 1]`` to ``[..., n, n]``, where ``result[i, j] = scores[i, n - 1 - i + j]``."""
    n = scores.shape[-2]
    return torch.unflatten(scores.flatten(-2)[..., n - 1 : -1], -1, (n, 2 * n - 2))[..., :n]
