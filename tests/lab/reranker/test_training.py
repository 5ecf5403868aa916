import json

import pytest
import torch
from safetensors.numpy import load_file

from borneout.errors import BorneoutError
from borneout.lab.reranker.loss import ranking_loss
from borneout.lab.reranker.pools import labelled_pools
from borneout.lab.reranker.training import train
from borneout.search import weights
from borneout.search.ranker import Ranker

TOWNS = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel"]


@pytest.fixture
def claims(tmp_path):
    """The gold sentence is never the one that keywords would choose."""
    sentences = ["The mill has a wheel.", "It rains often.", "Flour is ground beside the river."]
    pages = [{"id": town, "title": town, "sentences": sentences} for town in TOWNS]
    rows = [{"claim": f"{town} has a mill.", "label": "supported", "evidence": [[[town, 2]]]} for town in TOWNS]
    (tmp_path / "sources.jsonl").write_text("\n".join(map(json.dumps, pages)))
    (tmp_path / "train.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "train.jsonl"


def test_gold_sentences_do_not_compete_and_padding_is_ignored():
    gold, other = torch.tensor([True, True, False, False]), torch.tensor([False, False, True, False])
    loss = ranking_loss(torch.tensor([1.0, 2.0, 0.0, 9.0]), gold, other)
    assert loss == pytest.approx(-torch.tensor([1.0, 2.0]).sigmoid().log().mean())


@pytest.mark.slow
def test_training_writes_weights_that_rank_the_gold_first(claims, tmp_path):
    output = tmp_path / "weights"
    train([claims], output, claims_a_file=4)
    assert {path.name for path in output.iterdir()} == {path.name for path in weights.FOLDER.iterdir()}
    ranker = Ranker(load_file(output / weights.RANKER))
    assert all(ranker.rank(claim.pool)[0][0] in claim.gold for claim in labelled_pools(claims))
    assert load_file(output / weights.ADAPTERS)["classifier.up"].any()


def test_training_never_writes_over_a_folder(claims):
    with pytest.raises(BorneoutError, match="already exists"):
        train([claims], claims.parent)
