import pytest

from borneout.search.word_vectors import word_vector


def likeness(one, other):
    return word_vector(one) @ word_vector(other)


def test_related_words_are_nearer_than_others():
    assert likeness("enemy", "foe") > 0.3 > likeness("enemy", "spoon")


def test_accents_are_folded_and_unknown_words_match_nothing():
    assert likeness("café", "cafe") == pytest.approx(1, abs=1e-5)
    assert likeness("ᚠᚢ", "ᚦᚨ") == 0
