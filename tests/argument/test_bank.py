import pytest

from borneout.argument.bank import Bank
from borneout.argument.bank_files import Argument
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER

ARGUMENTS = [
    Argument("We should ban boxing", "Harpooned whales die slowly", "wrong claim"),
    Argument("We should ban whaling", "Whale watching brings in tourists", "wrong premise"),
    Argument("We should ban whaling", "Harpooned whales die slowly", "both right"),
]


def test_arguments_are_ranked_by_the_product_of_two_cosines():
    embed = load_encoder(EMBEDDER).embed
    motion, text = embed(["Whaling should be banned", "A harpooned whale can take an hour to die."])
    bank = Bank(ARGUMENTS)
    [matches] = bank.nearest(bank.claims_near("Whaling should be banned"), text[None], m=3)
    assert matches[0].argument.reasoning == "both right"
    for match in matches:
        claim, premise = embed([match.argument.claim, match.argument.premise])
        assert match.similarity == pytest.approx(float((motion @ claim) * (text @ premise)), abs=0.01)
    assert [match.similarity for match in matches] == sorted((match.similarity for match in matches), reverse=True)


def test_the_floor_passes_over_other_topics():
    assert list(Bank(ARGUMENTS).claims_near("Whaling should be banned", 0.6)) == ["We should ban whaling"]
    assert Bank(ARGUMENTS).premises_on("We should subsidize opera", 5) == []


def test_the_premises_that_widen_a_search_come_from_both_sides():
    sides = ("We should ban whaling", "We should not ban whaling")
    bank = Bank([Argument(claim, f"{side} {n}", "why") for side, claim in enumerate(sides) for n in range(9)])
    assert sorted(bank.premises_on(sides[0], 4)) == ["0 0", "0 1", "1 0", "1 1"]
