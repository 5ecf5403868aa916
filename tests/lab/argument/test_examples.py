import random

import pytest

from borneout.argument.bank import SHIPPED_BANK
from borneout.argument.bank_files import read_arguments
from borneout.lab.argument.articles import Articles
from borneout.lab.argument.examples import public_examples
from borneout.lab.argument.labelled import read_labelled
from borneout.lab.argument.labelled_texts import (
    mirrored_texts,
    namesake_texts,
    pointed_pieces,
    real_texts,
    rival_texts,
    written_arguments,
    written_texts,
)
from borneout.lab.argument.motions import reworded


@pytest.mark.parametrize(("motion", "favours"), [("We should ban opera", False), ("We should fight for opera", True)])
def test_a_rewording_says_which_side_it_takes(motion, favours):
    sides = {text: favours != opposite for text, opposite in (reworded(motion, random.Random(n)) for n in range(3000))}
    expected = {
        "Opera should be banned": False,
        "We should not ban opera": True,
        "We should not fund opera": False,
        "We need opera": True,
    }
    assert {text: sides[text] for text in expected} == expected


def test_a_motion_of_another_form_stays():
    assert reworded("We should lower the voting age", random.Random(0)) == ("We should lower the voting age", False)


def test_no_motion_that_is_measured_is_trained_on(data):
    trained = {each.motion for each in [*public_examples(data), *written_arguments()]}
    written = [*written_texts(), *rival_texts(), *namesake_texts()]
    trained |= {motion.text for text in written for motion in text.motions}
    for name in ("evidence-2018/dev.jsonl", "evidence-2020/six-topics.jsonl", "stance/dev.jsonl"):
        assert trained.isdisjoint(row.motion for row in read_labelled(data / name))


@pytest.mark.slow
def test_the_dev_articles_and_their_motions_are_not_trained_on(data):
    texts, articles = [*real_texts(data), *mirrored_texts(data)], Articles(data)
    measured = {piece.source for motion in articles.motions for piece in motion.pieces}
    assert len(measured) > 20
    assert measured.isdisjoint(text.entries[0].sentence.document for text in texts)
    texts += [*written_texts(), *rival_texts(), *namesake_texts()]
    trained = {motion.text for text in texts for motion in text.motions}
    assert trained.isdisjoint(motion.text for motion in articles.motions)


@pytest.mark.slow
def test_a_mirror_has_the_same_evidence_on_the_other_side(data):
    first, _, _, mirror, *_ = next(mirrored_texts(data)).motions
    assert first.sides and mirror.sides == {place: not pro for place, pro in first.sides.items()}


@pytest.mark.slow
def test_every_labelled_point_is_in_the_shipped_bank(data):
    bank = {(each.claim.replace(" should not ", " should "), each.premise) for each in read_arguments(SHIPPED_BANK)}
    labelled = {(piece.motion, point) for piece in pointed_pieces(data) for point in piece.made + piece.unsure}
    assert labelled and labelled <= bank
