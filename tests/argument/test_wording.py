import pytest
from hypothesis import given
from hypothesis import strategies as st

from borneout.argument.wording import plain, topic_of


@pytest.mark.parametrize(
    "written",
    [
        "Stocks fell by 40% [REF].",
        "Stocks fell[3] by 40%.[12, 14]",
        "Stocks fell by 40% [REF",
        " Stocks  fell\nby 40% ",
        "Stocks fell by 40%.[citation needed]",
    ],
)
def test_footnotes_spacing_and_the_full_stop_never_reach_a_model(written):
    assert plain(written) == "Stocks fell by 40%."


def test_brackets_that_say_something_stay():
    assert plain('It said: "[The hunt] ended in [1986]."') == 'It said: "[The hunt] ended in [1986]."'


@given(st.text())
def test_any_text_becomes_one_line(text):
    assert len(plain(text).splitlines()) == 1


@pytest.mark.parametrize(
    ("motion", "topic"),
    [
        ("We should ban whaling", "whaling"),
        ("WHALING SHOULD BE BANNED!", "whaling"),
        ("This House would abolish capital punishment", "capital punishment"),
        ("Should we subsidise house building?", "house building"),
        ("We should fight", "We should fight"),
    ],
)
def test_the_topic_is_the_motion_without_its_frame(motion, topic):
    assert topic_of(motion) == topic
