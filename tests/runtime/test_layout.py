import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn import functional

from borneout.runtime.attention import plain_attention
from borneout.runtime.layout import Layout

HEADS, HEAD_WIDTH = 3, 4


@given(st.lists(st.integers(1, 50), min_size=1, max_size=6), st.integers(0, 5))
def test_each_sequence_attends_to_itself_alone(lengths, spare):
    projected = torch.randn(sum(lengths) + spare, 3 * HEADS * HEAD_WIDTH, generator=torch.Generator().manual_seed(0))
    layout = Layout(lengths, HEADS, projected)
    attended = layout.join([plain_attention(*group) for group in layout.split(projected)])
    assert len(attended) == len(projected)
    for own, found in zip(*(rows[: sum(lengths)].split(lengths) for rows in (projected, attended)), strict=True):
        expected = functional.scaled_dot_product_attention(*own.view(-1, 3, HEADS, HEAD_WIDTH).permute(1, 2, 0, 3))
        torch.testing.assert_close(found, expected.transpose(0, 1).flatten(1))
