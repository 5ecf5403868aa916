import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.search.terms import NEGATED, terms


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("1,340 students", "1340 student"),
        ("Cafés", "cafe"),
        ("the ﬁrst Tramway's", "FIRST tramways"),
        ("cafe\u0301", "café"),
    ],
)
def test_spellings_meet(written, typed):
    assert terms(written) == terms(typed) != set()


def test_a_decimal_is_one_term():
    assert terms("It was 4.1 in 2023.") == {"4.1", "2023"}


@given(st.text(st.characters()))
def test_a_term_survives_being_split_at_spaces(text):
    found = terms(text)
    assert set(" ".join(found).split()) == found - {NEGATED}
