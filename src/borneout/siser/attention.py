"""Multi-head attention (Eq. 7)."""

from torch import Tensor, nn
from torch.nn import functional


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.output = (nn.Linear(width, width, bias=False) for _ in range(4))

    def forward(self, queries: Tensor, memory: Tensor, present: Tensor) -> Tensor:
        """``queries`` ``[batch, q, width]`` read ``memory`` ``[batch, m, width]`` where ``present`` ``[batch, m]``.

        Returns ``[batch, q, width]``, which is zero where nothing is present.
        """
        query, key, value = (
            x.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for x in (self.query(queries), self.key(memory), self.value(memory))
        )
        heads = functional.scaled_dot_product_attention(query, key, value, present[:, None, None])
        result: Tensor = self.output(heads.transpose(1, 2).flatten(2))
        return result
