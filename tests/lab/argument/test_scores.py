import pytest
import torch

from borneout.lab.argument.logistic import fit_head
from borneout.lab.argument.published import PUBLISHED
from borneout.lab.argument.scores import macro, mean


def test_macro_scores_average_the_two_classes():
    # Acceptable: P 1/2, R 1/3, F1 2/5. Unacceptable: P 1/3, R 1/2, F1 2/5.
    labels, predictions = [True, True, True, False, False], [True, False, False, True, False]
    assert macro(labels, predictions) == pytest.approx((5 / 12, 5 / 12, 0.4))


def test_the_majority_class_scores_as_in_the_paper():
    """Its whaling topic has 54 acceptable rows of 320."""
    scores = macro([True] * 54 + [False] * 266, [False] * 320)
    assert scores == pytest.approx(PUBLISHED["majority"]["We should ban whaling"], abs=0.005)


def test_the_published_means():
    assert [round(mean(list(model.values())).f1, 3) for model in PUBLISHED.values()] == [0.437, 0.528, 0.522, 0.488]


def test_a_head_recovers_what_the_offsets_leave_unexplained():
    chance = torch.Generator().manual_seed(0)
    inputs, offsets = torch.randn(5000, 2, generator=chance) + 3, torch.randn(5000, generator=chance)
    labels = torch.bernoulli((inputs @ torch.tensor([1.0, -2.0]) + 2.5 + offsets).sigmoid(), generator=chance)
    assert fit_head(inputs, labels, 0.01, offsets).tolist() == pytest.approx([1, -2, 2.5], abs=0.3)
