import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from borneout.language.quantities import mismatches, reconcile
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import NLI_BASE

ENTAILED, CONTRADICTED = 0, 2

NOTES = [
    ("The hose is {} long.", "2.4 metres", "240 cm", "2.4 metres", ENTAILED),
    ("The hose is {} long.", "24 metres", "240 cm", "2.4 metres", CONTRADICTED),
    ("The crate weighs {}.", "7 pounds", "7 kg", "about 15.4 pounds", CONTRADICTED),
    ("The lease runs for {}.", "three years", "36 months", "three years", ENTAILED),
    ("The oven reaches {}.", "212 °F", "100 °C", "212 °F", ENTAILED),
    ("The choir has {} members.", "about 150", "147", "about 150", ENTAILED),
    ("The choir has {} members.", "at least 140", "147", "at least 140", ENTAILED),
    ("The choir has {} members.", "more than 147", "147", "not more than 147", CONTRADICTED),
    ("The choir has {} members.", "over 50", "more than 60", "over 50", ENTAILED),
    ("Sales were {}.", "$7.3 million", "$7,310,000", "$7.3 million", ENTAILED),
    ("Costs fell by {}.", "a fifth", "20%", "a fifth", ENTAILED),
    ("The deed was signed on {}.", "May 23, 2016", "2016-05-23", "May 23, 2016", ENTAILED),
    ("The mill was built in {}.", "the 18th century", "1764", "in the 18th century", ENTAILED),
    ("The mill was built in {}.", "the 17th century", "1764", "not the 17th century", CONTRADICTED),
]


@pytest.mark.parametrize(("frame", "claimed", "stated", "note", "_"), NOTES)
def test_the_note(frame, claimed, stated, note, _):
    assert reconcile(frame.format(claimed), frame.format(stated)) == frame.format(f"{stated} ({note})")


def test_the_encoder_reads_each_note_rightly():
    pairs = [(frame.format(stated), frame.format(claimed)) for frame, claimed, stated, *_ in NOTES]
    logits = load_encoder(NLI_BASE).classify([(reconcile(claim, sentence), claim) for sentence, claim in pairs])
    assert logits.argmax(-1).tolist() == [label for *_, label in NOTES]


@pytest.mark.parametrize(
    ("claim", "sentence"),
    [
        ("The deed dates from 2016-05-23.", "The deed was signed on 2016-05-23."),
        ("The choir sang.", "The choir has 147 members."),
        ("The choir has twelve members.", "The choir has 12 members."),
        ("The choir has 174 members.", "The choir has 147 members."),
        ("The choir has 150 members.", "The choir has 147 members."),
        ("The choir has 150 members.", "The choir has about 150 members."),
        ("The choir has more than 100 members.", "The choir has more than 60 members."),
        ("The choir has more than 100 members.", "The choir gave 147 concerts."),
        ("The choir has between 100 and 200 members.", "The choir has 147 members."),
        ("It costs over $50 a month.", "It costs $120 a year."),
        ("It costs $50.", "It costs €50."),
        ("It opened in 1971.", "It opened on 23 April 1971."),
        ("The mill was sold before 1800.", "The mill was built in 1764."),
        ("It opened in about April 2020.", "It opened on 03/04/2020."),
        ("Sales rose over five years.", "Sales rose for five years."),
    ],
)
def test_nothing_is_added_that_is_needless_or_unsure(claim, sentence):
    assert reconcile(claim, sentence) == sentence


@given(st.integers(2, 999), st.integers(2, 999), st.sampled_from(["more than", "at least", "under", "at most"]))
def test_a_bound_is_noted_exactly_when_it_holds(stated, limit, words):
    holds = {
        "more than": stated > limit,
        "at least": stated >= limit,
        "under": stated < limit,
        "at most": stated <= limit,
    }
    reworded = reconcile(f"It has {words} {limit} rooms.", f"It has {stated} rooms.")
    assert (f"({words} {limit})" in reworded) == holds[words]


PIECES = """0 1 7 31 1999 2000 4.5 , . - / : % $ £ m km °C pounds feet inches years a half third of in and to between
over about by May BC century 1990s 20th first million dozen K2 II pm (£m): ½ İ ٣"""
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([" ", " ", ""])).map("".join), max_size=12)


@settings(max_examples=300)
@given(TEXTS.map("".join), TEXTS.map("".join))
def test_any_text_only_gains_notes_and_bears_itself_out(claim, sentence):
    assert re.fullmatch(r"(?: \(.*\))?".join(map(re.escape, sentence)) + r"(?: \(.*\))?", reconcile(claim, sentence))
    assert mismatches(claim, [claim]) == []
