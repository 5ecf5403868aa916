from itertools import product

import pytest

from borneout.argument.detector import Detector
from borneout.argument.gathering import gather
from borneout.errors import BorneoutError
from borneout.reading.documents import text_document
from borneout.records import Stance
from borneout.search.index import Index

BAN = "We should ban fireworks"
HARM = "A study by the Orlan Eye Hospital found that fireworks blind about 300 children a year."
FIRES = "The Orlan Fire Service reported that fireworks started 1,200 house fires last winter and killed nine people."
GOOD = "A report by the Orlan Chamber of Commerce found that fireworks displays benefit towns and create 2,000 jobs."


def found(motion, texts, limit=20):
    index = Index.of(text_document(text, str(number)) for number, text in enumerate(texts))
    return gather(motion, index, Detector.load(), limit).evidence


def test_the_example_articles_give_both_sides_cited_and_ranked(examples):
    evidence = gather("We should ban whaling", Index.open([examples / "articles"]), Detector.load()).evidence
    assert [each.score for each in evidence] == sorted((each.score for each in evidence), reverse=True)
    for words, stance in (("62%", "pro"), ("inhumane", "pro"), ("1,400 jobs", "con")):
        assert [each.stance for each in evidence if words in each.text] == [stance]
    for each in evidence:
        cited = each.citation
        assert cited.document != "harbour-walk.txt"
        assert (examples / "articles" / cited.document).read_text()[cited.start : cited.end] == each.text
        assert cited.stance == (Stance.SUPPORTS if each.stance == "pro" else Stance.REFUTES)


def test_sources_on_something_else_give_nothing(examples):
    assert gather("We should ban homework", Index.open([examples / "articles"]), Detector.load()).found == 0


def test_copies_fold_together_but_another_figure_or_the_opposite_finding_stays():
    copy = "A study by the Orlan Eye Hospital has found that fireworks blind some 300 children each year."
    other_figure = HARM.replace("300", "45")
    harmful = "A study by the Orlan Air Board found that fireworks are harmful to people's health."
    harmless = harmful.replace("are harmful", "are not harmful")
    texts = [each.text for each in found(BAN, [HARM, HARM.upper(), copy, other_figure, harmful, harmless])]
    assert len(texts) == 4
    assert {other_figure, harmful, harmless} < set(texts)


def test_a_limit_leaves_room_for_the_weaker_side():
    assert sorted(each.stance for each in found(BAN, [HARM, FIRES, GOOD], limit=2)) == ["con", "pro"]


def test_evidence_is_found_under_the_topics_other_name():
    text = "A study by the Orlan Law Institute found that the death penalty does not deter murder."
    assert [each.text for each in found("We should abolish capital punishment", [text, HARM])] == [text]


def test_evidence_is_found_among_a_thousand_mentions():
    mentions = [f"Stall {number} sells fireworks." for number in range(1000)]
    assert {each.text for each in found(BAN, [*mentions[:500], HARM, GOOD, *mentions[500:]])} == {HARM, GOOD}


@pytest.mark.parametrize(
    ("motion", "limit", "message"),
    [
        (" ? ", 20, "empty"),
        ("ban " * 200, 20, "limit is 500"),
        (BAN, 0, "1 or more"),
        ("Wir sollten das Feuerwerk in den Städten endlich verbieten", 20, "English"),
    ],
    ids=range(4),
)
def test_a_bad_request_is_refused(motion, limit, message):
    with pytest.raises(BorneoutError, match=message):
        found(motion, [HARM], limit)


@pytest.mark.parametrize(
    ("motion", "words", "stances"),
    [
        ("We should protect whales", "1,400 jobs", ["con"]),
        ("We should protect whales", "62%", ["pro"]),
        ("We should subsidise whale watching", "earns four times", ["pro"]),
        ("ban whale watching", "earns four times", ["con"]),
        ("ban whale watching", "inhumane", []),
        ("ban whale watching", "62%", []),
        ("ban whale watching", "1,400 jobs", []),
        ("We should ban whale watching", "1,400 jobs", []),
        ("We should subsidise whale watching", "62%", []),
    ],
)
def test_sides_follow_the_motion_and_not_its_topic(examples, motion, words, stances):
    evidence = gather(motion, Index.open([examples / "articles"]), Detector.load()).evidence
    assert [each.stance for each in evidence if words in each.text] == stances


def test_a_result_that_names_no_topic_is_read_under_its_title():
    result = "Burns treated at the county hospital fell by two thirds in the first year, its surgeons reported."
    opening = "The council voted for it last spring."
    documents = [
        text_document(f"{opening} {result}", "a", "Orlan's ban on fireworks"),
        text_document(f"{opening} {result.replace('two thirds', 'half')}", "b", "Orlan's new rule on chip pans"),
    ]
    evidence = gather(BAN, Index.of(documents), Detector.load()).evidence
    assert [(each.citation.document, each.stance) for each in evidence] == [("a", "pro")]


def test_a_brief_counts_what_the_limit_left_out(examples):
    index = Index.open([examples / "articles"])
    whole, cut = (gather("We should ban whaling", index, Detector.load(), limit) for limit in (20, 2))
    assert (len(cut.evidence), cut.found, cut.is_complete) == (2, len(whole.evidence), True)
    assert whole.found >= 6
    assert [each.point for each in whole.evidence if "inhumane" in each.text] == [
        "Hunted whales die slowly and in pain"
    ]


def test_a_brief_says_when_there_was_more_than_it_read():
    harms = ["burned", "deafened", "blinded", "injured", "killed", "frightened", "poisoned", "maimed"]
    victims = ["children", "horses", "dogs", "firefighters", "seabirds", "veterans", "nurses", "farmers", "cattle"]
    bodies = ["A university study found", "The police reported"]
    texts = [
        f"{body} that fireworks {harm} {number + 20} {victim} last year."
        for number, (body, harm, victim) in enumerate(product(bodies, harms, victims))
    ]
    index = Index.of(text_document(text, str(number)) for number, text in enumerate(texts))
    brief = gather(BAN, index, Detector.load())
    assert (len(brief.evidence), brief.is_complete) == (20, False)
    assert brief.found > 20


def test_one_wording_that_reports_two_studies_is_two_pieces():
    result = "The study found that fireworks blind about 300 children a year."
    texts = [f"Doctors followed {who} for three years.\n\n{result}" for who in ("900 pupils", "4,000 families")]
    evidence = found(BAN, [*texts, texts[0]])
    assert sorted(each.citation.document for each in evidence if result in each.text) == ["0", "1"]


def test_many_studies_in_like_words_are_all_listed():
    texts = [HARM.replace("300", str(number)) for number in range(301, 310)]
    assert sorted(each.text for each in found(BAN, texts)) == texts
