"""The examples that each stage of the shipped detector's training is given."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from borneout.argument.bank import SHIPPED_BANK, Bank
from borneout.argument.bank_files import read_arguments
from borneout.argument.context import context_of
from borneout.lab.argument.examples import Example, epoch, public_examples
from borneout.lab.argument.labelled_texts import (
    LabelledText,
    mirrored_texts,
    namesake_texts,
    pointed_pieces,
    real_texts,
    rival_texts,
    written_arguments,
    written_texts,
)
from borneout.lab.argument.passage_examples import (
    argument_examples,
    bank_examples,
    evidence_examples,
    point_examples,
    stray_examples,
)

_REPLAYED = 0.25
"""The share of an epoch of the public sets that the second stage repeats, so that they are not forgotten."""
_SIDED = 2
"""How much likelier a sentence with a side is to be among the large encoder's examples."""
_NAMESAKES = 1700


def second_stage_mix(data: Path, chance: random.Random) -> list[Example]:
    real, public = list(real_texts(data)), epoch(public_examples(data), chance)
    return [
        *evidence_examples([*real, *written_texts()], chance),
        *point_examples(real, chance),
        *argument_examples(written_arguments(), chance),
        *chance.sample(public, round(len(public) * _REPLAYED)),
    ]


def large_mix(data: Path, chance: random.Random) -> list[Example]:
    """The large encoder sees only what the base one doesn't rule out, so most of this is evidence or near it."""
    real, written, public = (
        list(real_texts(data)),
        [*written_texts(), *rival_texts()],
        epoch(public_examples(data), chance),
    )
    parts = (
        (list(evidence_examples(real, chance)), 2400),
        (list(evidence_examples(written, chance)), 2700),
        (list(stray_examples([*real, *written], chance)), 700),
        ([each for each in public if each.acceptable is not None], 900),
        ([each for each in public if each.acceptable is None and each.pro is not None], 200),
    )
    return _sampled(parts, chance)


def rivals_mix(data: Path, chance: random.Random) -> list[Example]:
    """The large encoder's second stage: each sentence of the texts on rivals under every motion, and a sample."""
    real, written = list(real_texts(data)), list(written_texts())
    parts = (
        (list(evidence_examples(real, chance)), 1300),
        (list(evidence_examples(written, chance)), 600),
        (list(stray_examples([*real, *written], chance)), 200),
    )
    return _crossed(rival_texts()) + _sampled(parts, chance)


def mirrors_mix(data: Path, chance: random.Random) -> list[Example]:
    """The large encoder's third stage: mirrored motions, points, and enough of the rest not to forget it."""
    real, mirrored, written = list(real_texts(data)), list(mirrored_texts(data)), [*written_texts(), *rival_texts()]
    parts = (
        (list(evidence_examples(mirrored, chance)), 4600),
        (list(evidence_examples(real, chance)), 500),
        (list(evidence_examples(written, chance)), 600),
        (list(stray_examples([*real, *written], chance)), 300),
        ([each for each in epoch(public_examples(data), chance) if each.acceptable is not None], 400),
        (list(bank_examples(pointed_pieces(data), Bank(read_arguments(SHIPPED_BANK)), chance)), 2400),
        (list(point_examples(real, chance)), 800),
    )
    return _sampled(parts, chance)


def namesakes_mix(data: Path, chance: random.Random) -> list[Example]:
    """The large encoder's last stage. Mirrors teach it to follow far links, and this teaches it where to stop."""
    real, written = list(real_texts(data)), list(written_texts())
    parts = (
        (_crossed(rival_texts()), 400),
        (list(evidence_examples(list(mirrored_texts(data)), chance)), 1400),
        (list(evidence_examples(real, chance)), 400),
        (list(stray_examples([*real, *written], chance)), 200),
        ([each for each in epoch(public_examples(data), chance) if each.acceptable is not None], 200),
        (list(bank_examples(pointed_pieces(data), Bank(read_arguments(SHIPPED_BANK)), chance)), 600),
    )
    namesakes = _crossed(namesake_texts())
    return chance.sample(namesakes, min(len(namesakes), _NAMESAKES)) + _sampled(parts, chance)


def _crossed(texts: Iterable[LabelledText]) -> list[Example]:
    """Each sentence under every motion of its text."""
    return [
        Example(motion.text, entry.sentence.standalone, side is not None, pro=side, context=context_of(entry))
        for text in texts
        for motion in text.motions
        for place, entry in enumerate(text.entries)
        # Background, which no motion has any use for, was learned long before.
        if any(place in each.sides for each in text.motions)
        for side in [motion.sides.get(place)]
    ]


def _sampled(parts: Sequence[tuple[list[Example], int]], chance: random.Random) -> list[Example]:
    def turn(example: Example) -> float:
        return chance.expovariate(_SIDED if example.context and example.pro is not None else 1)

    return [example for examples, most in parts for example in sorted(examples, key=turn)[:most]]
