import random

from hypothesis import given
from hypothesis import strategies as st

from borneout.lab.argument.batches import batches_by_length
from borneout.lab.argument.folds import folds


@given(st.lists(st.booleans(), min_size=5, max_size=80), st.integers(0, 9))
def test_each_row_is_tested_once_and_never_learned_in_its_own_fold(labels, seed):
    made = folds(labels, seed)
    everything = list(range(len(labels)))
    assert sorted(row for fold in made for row in fold.test) == everything
    assert all(sorted(fold.train + fold.validation + fold.test) == everything for fold in made)
    acceptable = [sum(labels[row] for row in fold.test) for fold in made]
    assert max(acceptable) - min(acceptable) <= 1


@given(st.lists(st.integers(1, 200), max_size=60), st.integers(1, 16))
def test_batches_hold_each_row_once(lengths, size):
    made = batches_by_length(range(len(lengths)), lengths, size, random.Random(0))
    assert sorted(row for batch in made for row in batch) == list(range(len(lengths)))
    assert all(0 < len(batch) <= size for batch in made)
