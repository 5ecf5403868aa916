"""The mix of examples that one epoch across motions is made of."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from borneout.argument.wording import plain
from borneout.lab.argument.labelled import Labelled, read_labelled
from borneout.lab.argument.motions import reworded
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER

_STRICT_NEGATIVES = 0.35
"""The share of evidence-2020's unacceptable rows in an epoch: they are five in six, and mostly easy."""
_OFF_TOPIC = 0.16
_UNRELATED_COSINE = 0.2
_REWORDED = 0.2


@dataclass(frozen=True)
class Lesson:
    """A pair with whichever labels it has: by evidence-2018's cut, by evidence-2020's, and its stance."""

    motion: str
    text: str
    acceptable: bool | None = None
    strictly_acceptable: bool | None = None
    pro: bool | None = None


def read_lessons(data: Path) -> list[Lesson]:
    """The training files, with a pair that occurs in several as one lesson."""
    lessons: dict[tuple[str, str], Lesson] = {}

    def rows(name: str) -> list[tuple[Labelled, Lesson, tuple[str, str]]]:
        keyed = [(row, (row.motion, plain(row.text))) for row in read_labelled(data / name)]
        return [(row, lessons.get(key, Lesson(*key)), key) for row, key in keyed]

    for row, lesson, key in rows("evidence-2018/train.jsonl"):
        lessons[key] = replace(lesson, acceptable=row.acceptable)
    for row, lesson, key in rows("evidence-2020/train.jsonl"):
        lessons[key] = replace(lesson, strictly_acceptable=row.acceptable)
    for row, lesson, key in rows("stance/train.jsonl") + rows("stance/claims-train.jsonl"):
        lessons[key] = replace(lesson, pro=row.pro)
    return list(lessons.values())


def epoch(lessons: Sequence[Lesson], chance: random.Random) -> list[Lesson]:
    def is_plentiful(lesson: Lesson) -> bool:
        return (lesson.acceptable, lesson.strictly_acceptable, lesson.pro) == (None, False, None)

    kept = [lesson for lesson in lessons if not is_plentiful(lesson) or chance.random() < _STRICT_NEGATIVES]
    return [
        *(_reworded(lesson, chance) if chance.random() < _REWORDED else lesson for lesson in kept),
        *(_reworded(lesson, chance) for lesson in kept if lesson.pro is not None and lesson.acceptable),
        *_off_topic(kept, chance),
    ]


def _reworded(lesson: Lesson, chance: random.Random) -> Lesson:
    motion, opposite = reworded(lesson.motion, chance)
    if lesson.pro is None:
        return replace(lesson, motion=motion)
    # Without its other labels: the stance rows are all acceptable, and repeating them would tilt the classes.
    return Lesson(motion, lesson.text, pro=lesson.pro != opposite)


def _off_topic(lessons: Sequence[Lesson], chance: random.Random) -> list[Lesson]:
    """Good evidence under another motion. Every public row names its topic; a sentence that search finds may not."""
    good = [lesson for lesson in lessons if lesson.acceptable or lesson.strictly_acceptable]
    chosen = chance.sample(good, round(len(good) * _OFF_TOPIC))
    motions = sorted({lesson.motion for lesson in good})
    embedder = load_encoder(EMBEDDER)
    cosines = embedder.embed([lesson.text for lesson in chosen]) @ embedder.embed(motions).T
    made = []
    for lesson, row in zip(chosen, cosines.tolist(), strict=True):
        unrelated = sorted((c, m) for c, m in zip(row, motions, strict=True) if c < _UNRELATED_COSINE)
        others = [motion for _, motion in unrelated[len(unrelated) // 2 :] if motion != lesson.motion]
        if others:
            made.append(Lesson(chance.choice(others), lesson.text, False, False))
    return made
