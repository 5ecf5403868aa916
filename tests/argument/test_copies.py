import pytest

from borneout.argument.copies import without_copies
from borneout.records import Evidence


def kept(*pieces):
    return len(without_copies(Evidence("m", text, True, 0.9, "pro", speaker=speaker) for text, speaker in pieces))


@pytest.mark.parametrize(
    "texts",
    [
        ("Rockets are safer than sparklers.", "Sparklers are safer than rockets."),
        (
            "A study found that bans cut burns by 12% in towns.",
            "A Varn study found that bans cut burns by 12% in towns.",
        ),
        ("The gel cut deaths from deep burns by 30% in mice.", "The gel cut deaths from deep burns by 30%."),
        ("The ban cost £5 million in lost trade.", "The ban cost $5 million in lost trade."),
        ("Bans cut burns.", "Bans do not cut burns."),
    ],
)
def test_a_word_or_a_sign_that_may_be_the_finding_keeps_two_pieces_apart(texts):
    assert kept(*((text, None) for text in texts)) == kept(*((text, None) for text in reversed(texts))) == 2


def test_a_quotation_is_one_piece_however_fully_its_speaker_is_named():
    full = "“Rockets maim children,” said Dana Ruiz.", "Dana Ruiz"
    assert kept(full, ("Ruiz says: “Rockets maim children.”", "Ruiz")) == 1
    assert kept(full, ("“Rockets maim children,” said Tom Ruiz.", "Tom Ruiz")) == 2


def test_a_sentence_of_a_better_piece_is_not_listed_again():
    assert kept(("Rockets are loud. They scare horses.", None), ("Rockets are loud.", None)) == 1
