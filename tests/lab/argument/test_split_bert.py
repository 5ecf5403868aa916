import pytest
import torch

from borneout.lab.argument.split_bert import SplitBert
from borneout.runtime.models import EMBEDDER, fetch


@pytest.mark.slow
@pytest.mark.parametrize("layers", [2, 6])
def test_the_two_parts_together_are_the_whole_model(layers, monkeypatch):
    from transformers import AutoModel, AutoTokenizer

    monkeypatch.setenv("BORNEOUT_PRECISION", "float32")
    folder = fetch(EMBEDDER)
    split = SplitBert(folder, layers)
    classifier = split.new_classifier().eval()
    states = split.lower_states([("Ban zoos", "Cages are small", "Animals suffer"), ("Ban zoos", "No", None)])
    seconds = ["Cages are small [SEP] Animals suffer", "No"]
    tokens = AutoTokenizer.from_pretrained(folder)(["Ban zoos"] * 2, seconds, padding=True, return_tensors="pt")
    expected = classifier.head[-1](AutoModel.from_pretrained(folder)(**tokens).pooler_output)
    torch.testing.assert_close(classifier(states), expected, atol=1e-4, rtol=0)
