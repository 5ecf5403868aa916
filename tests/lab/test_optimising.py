import pytest
import torch

from borneout.lab.optimising import rate_at, take_step


def test_the_rate_rises_then_falls_and_is_never_zero():
    assert [rate_at(step, 6, 2) for step in range(6)] == [0.5, 1, 1, 0.75, 0.5, 0.25]
    assert [rate_at(step, 4, 2, fall=4) for step in range(4)] == [0.5, 0.75, 0.5, 0.25]


def test_a_step_clips_applies_and_clears_the_gradient():
    weight = torch.zeros(2, requires_grad=True)
    weight.grad = torch.tensor([3.0, 4.0])
    assert take_step(torch.optim.SGD([weight]), 0.5) == 5
    assert weight.tolist() == pytest.approx([-0.3, -0.4])
    assert weight.grad is None
