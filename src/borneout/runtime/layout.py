"""Moving a batch between the linear layers' layout, tokens end to end, and attention's, a matrix per head."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import torch
from torch import Tensor

_LENGTH_STEP = 16
"""Attention sees each sequence filled up to a multiple of this: more sequences share a product, and a kernel."""


class Layout:
    """Worked out once for a batch, and used by every layer. Neighbours that fill up to one length form a group."""

    def __init__(self, lengths: Sequence[int], heads: int, like: Tensor) -> None:
        """``like`` has the batch's rows, any spare ones last, and its type and device."""
        self._heads = heads
        self._groups: list[tuple[Tensor, Tensor]] = []
        places, first_row, first_place = [], 0, 0
        for filled, same in groupby(lengths, lambda length: length + -length % _LENGTH_STEP):
            own = torch.tensor(list(same))[:, None]
            real = torch.arange(filled) < own
            # The filling repeats a sequence's last token.
            row = first_row - 1 + real.flatten().cumsum(0).view(real.shape)
            wanted = row * 3 * heads + torch.arange(3 * heads)[:, None, None]
            mask = torch.where(real, 0.0, -torch.inf).repeat(heads, 1)[:, None]
            self._groups.append((wanted.flatten().to(like.device), mask.to(like)))
            places.append(first_place + real.flatten().nonzero() + torch.arange(heads) * real.numel())
            first_row += int(own.sum())
            first_place += heads * real.numel()
        places.append(torch.zeros(len(like) - first_row, heads, dtype=torch.long))
        self._places = torch.cat(places).flatten().to(like.device)

    def split(self, projected: Tensor) -> Iterator[tuple[Tensor, Tensor, Tensor, Tensor]]:
        """``[rows, 3 * width]`` to each group's query, key, value and mask, as ``Attention`` takes them."""
        by_head = projected.view(len(projected) * 3 * self._heads, -1)
        for wanted, mask in self._groups:
            query, key, value = by_head.index_select(0, wanted).view(3, len(mask), mask.shape[2], -1)
            yield query, key, value, mask

    def join(self, attended: Sequence[Tensor]) -> Tensor:
        """Each group's ``[heads * sequences, length, head width]`` to ``[rows, width]``."""
        by_head = torch.cat([group.flatten(0, 1) for group in attended])
        return by_head.index_select(0, self._places).view(-1, self._heads * by_head.shape[1])
