import json
import shutil
from pathlib import Path

import pytest

from borneout.argument.bank import Bank
from borneout.argument.bank_files import Argument
from borneout.argument.detector import Detector
from borneout.argument.weights import SHIPPED, Weights
from borneout.errors import BorneoutError
from borneout.records import Candidate

FORMAT_1 = Path(__file__).parent / "format-1"
BAN = "We should ban fireworks"
HARM = "A study by the Orlan Eye Hospital found that fireworks blind about 300 children a year."
GOOD = "A report by the Orlan Chamber of Commerce found that fireworks displays benefit towns and create 2,000 jobs."
MENTION = "The novel opens with fireworks over the harbour."
ELSEWHERE = "A study by the Orlan Sleep Clinic found that night shifts raise the risk of diabetes by 30%."
INJURY = Argument(BAN, "Fireworks injure children's eyes", "A ban would keep children from being blinded")
NOISE = Argument(BAN, "Loud bangs terrify dogs", "A ban would spare pets the noise")


def judge(motion, *texts, bank=None):
    detector = Detector(Weights.load(SHIPPED), Bank(bank) if bank else None)
    return list(detector.judge(Candidate(str(number), motion, text) for number, text in enumerate(texts)))


def test_a_finding_is_evidence_but_a_mention_or_another_topic_is_not():
    judged = judge(BAN, HARM, MENTION, GOOD, ELSEWHERE)
    assert [(each.id, each.acceptable) for each in judged] == [("0", True), ("1", False), ("2", True), ("3", False)]
    assert all(0 <= each.score <= 1 and each.reasoning is None for each in judged)


@pytest.mark.parametrize(
    ("motion", "stances"),
    [
        (BAN, ["pro", "con"]),
        ("Should fireworks be outlawed?", ["pro", "con"]),
        ("This house would get rid of fireworks", ["pro", "con"]),
        ("We should not ban fireworks", ["con", "pro"]),
        ("We should subsidize fireworks", ["con", "pro"]),
    ],
)
def test_the_stance_turns_with_the_motion(motion, stances):
    assert [each.stance for each in judge(motion, HARM, GOOD)] == stances


def test_the_reasoning_shown_makes_the_same_point_for_the_same_side():
    assert [each.reasoning for each in judge(BAN, HARM, GOOD, bank=[NOISE, INJURY])] == [INJURY.reasoning, None]
    assert judge(BAN, HARM, bank=[NOISE])[0].reasoning is None


def test_a_bank_serves_the_opposite_motion_on_the_opposite_side():
    [harm] = judge("We should allow fireworks", HARM, bank=[INJURY])
    assert (harm.stance, harm.reasoning) == ("con", INJURY.reasoning)


def test_a_reasoning_for_the_other_side_is_not_shown():
    safe = "A study by the Orlan Eye Hospital found that fireworks are safe and do not injure children's eyes."
    [judged] = judge(BAN, safe, bank=[INJURY])
    assert (judged.acceptable, judged.stance, judged.reasoning) == (True, "con", None)


def test_reasonings_reach_the_classifier_only_where_the_bank_covers_the_motion():
    other = Argument("We should subsidize opera", "Singers are poor", "Grants pay singers")
    alone, covered, uncovered = (judge(BAN, HARM, bank=bank)[0].score for bank in (None, [INJURY], [other]))
    assert alone == uncovered != covered


def test_rows_before_a_bad_one_are_judged():
    def candidates():
        yield Candidate("1", BAN, HARM)
        raise BorneoutError("line 2")

    judged = Detector.load().judge(candidates())
    assert next(judged).id == "1"
    with pytest.raises(BorneoutError, match="line 2"):
        next(judged)


def test_text_in_another_language_is_not_passed_as_evidence():
    german = "Eine Studie der Augenklinik ergab, dass Feuerwerk jedes Jahr etwa 300 Kinder erblinden lässt."
    assert [(each.acceptable, each.score) for each in judge(BAN, german)] == [(False, 0)]


def test_the_shipped_detector_is_under_15_mb():
    assert 0 < sum(file.stat().st_size for file in SHIPPED.iterdir()) < 15_000_000


def test_a_format_1_detector_still_opens():
    [judged] = Detector.load(FORMAT_1).judge([Candidate("1", BAN, MENTION)])
    assert (judged.score, judged.stance) == (pytest.approx(0.7311, abs=1e-4), "pro")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("detector.json", json.dumps({"format": 2}), "format is 2; this borneout reads 1"),
        ("detector.json", "[1", "damaged"),
        ("detector.json", "[1]", "damaged"),
        ("heads.safetensors", "cut short", "damaged"),
        ("adapters.safetensors", "", "damaged"),
    ],
)
def test_a_damaged_or_newer_detector_is_refused(tmp_path, name, content, message):
    folder = shutil.copytree(FORMAT_1, tmp_path / "detector")
    (folder / name).write_text(content)
    with pytest.raises(BorneoutError, match=message):
        Detector.load(folder)


def test_another_folder_is_not_a_detector(tmp_path):
    with pytest.raises(BorneoutError, match="not a detector"):
        Detector.load(tmp_path)
