import random

import pytest

from borneout.lab.argument.labelled import read_labelled
from borneout.lab.argument.lessons import read_lessons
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
    trained = {lesson.motion for lesson in read_lessons(data)}
    for name in ("evidence-2018/dev.jsonl", "evidence-2020/six-topics.jsonl", "stance/dev.jsonl"):
        assert trained.isdisjoint(row.motion for row in read_labelled(data / name))
