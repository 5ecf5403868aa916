"""Training examples of sentences in their passages, and of the points that they make."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import torch

from borneout.argument.bank import Bank
from borneout.argument.context import context_of
from borneout.argument.links import find_links
from borneout.lab.argument.examples import Example
from borneout.lab.argument.labelled_texts import LabelledText, Motion, PointedPiece, WrittenArgument, piece_of
from borneout.lab.argument.motions import reworded
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER

_MOST_OF_A_SIDE = 5
_NEGATIVES = 0.8
"""So many for each piece of evidence, beside one more for every motion."""
_FOR_ANOTHER_MOTION = 2
"""How much likelier a negative is to be chosen if it is evidence on another of its text's motions."""
_BARE = 0.1
"""The share that are shown with no context, as a batch's rows are."""
_SAME_SUBJECT = 0.5
"""A text with a motion as near as this may hold real evidence on the other."""
_NEAREST = 8
_WRONG_POINTS = 2


def evidence_examples(texts: Sequence[LabelledText], chance: random.Random) -> Iterator[Example]:
    for text in texts:
        for motion in text.motions:
            for place in _chosen(text, motion, chance):
                entry, pro = text.entries[place], motion.sides.get(place)
                is_bare = chance.random() < _BARE and not entry.sentence.leans_on
                context = "" if is_bare else context_of(entry)
                yield Example(motion.text, entry.sentence.standalone, pro is not None, pro=pro, context=context)


def stray_examples(texts: Sequence[LabelledText], chance: random.Random) -> Iterator[Example]:
    """For each motion, a near miss as search returns it: good evidence on something else, from another text."""
    embed = load_encoder(EMBEDDER).embed
    motions = [(number, motion) for number, text in enumerate(texts) for motion in text.motions]
    evidence = sorted({(number, place) for number, motion in motions for place in motion.sides})
    entries = [texts[number].entries[place] for number, place in evidence]
    asked, found = embed([motion.text for _, motion in motions]), embed([each.sentence.searchable for each in entries])
    asked_of, found_in = (torch.tensor([number for number, _ in rows]) for rows in (motions, evidence))
    for (_, motion), vector in zip(motions, asked, strict=True):
        others = (~torch.isin(found_in, asked_of[asked @ vector >= _SAME_SUBJECT])).nonzero().flatten()
        if nearest := others[(found[others] @ vector).argsort(descending=True, stable=True)[:_NEAREST]].tolist():
            entry = entries[chance.choice(nearest)]
            yield Example(motion.text, entry.sentence.standalone, False, context=context_of(entry))


def point_examples(texts: Sequence[LabelledText], chance: random.Random) -> Iterator[Example]:
    """For each piece of evidence, a point that it makes and one that it doesn't."""
    for text in texts:
        for motion, place in ((each, place) for each in text.motions for place in each.sides):
            for is_made in (True, False):
                if points := [point for point, places in motion.points.items() if (place in places) == is_made]:
                    yield Example(chance.choice(points), piece_of(text.entries[place]), makes_point=is_made)


def bank_examples(pieces: Iterable[PointedPiece], bank: Bank, chance: random.Random) -> Iterator[Example]:
    """The points that a piece makes, and some that retrieval would wrongly propose for it."""
    for piece in pieces:
        sides = [piece.motion, piece.motion.replace(" should ", " should not ", 1)]
        own = [claim for claim in sides if any(each.premise in piece.made for each in bank.arguments_for(claim))]
        [links] = find_links(bank, piece.motion, [piece.text], dict.fromkeys(own or sides, 1.0))
        nearest = [link.argument.premise for link in sorted(links, key=lambda link: -link.cosine)]
        wrong = [point for point in nearest if point not in piece.made + piece.unsure][: _WRONG_POINTS + 1]
        for point in piece.made[:_WRONG_POINTS] + chance.sample(wrong, min(len(wrong), _WRONG_POINTS)):
            yield Example(point, piece.text, makes_point=point in piece.made)


def argument_examples(arguments: Sequence[WrittenArgument], chance: random.Random) -> Iterator[Example]:
    """Each teaches its side, a point that it makes, or one on its own side that it doesn't."""
    for (motion, pro), grouped in groupby(arguments, key=lambda each: (each.motion, each.pro)):
        side = list(grouped)
        for each in side:
            others = [other.point for other in side if other is not each]
            wording, is_opposite = reworded(motion, chance)
            choices = [
                Example(wording, each.example, pro=pro != is_opposite),
                Example(each.point, each.example, makes_point=True),
                *(Example(point, each.example, makes_point=False) for point in chance.sample(others, bool(others))),
            ]
            yield from chance.sample(choices, 2)


def _chosen(text: LabelledText, motion: Motion, chance: random.Random) -> list[int]:
    chosen: list[int] = []
    for pro in (True, False):
        side = [place for place in motion.sides if motion.sides[place] == pro]
        chosen += chance.sample(side, min(len(side), _MOST_OF_A_SIDE))
    elsewhere = {place for other in text.motions for place in other.sides}
    others = [place for place in range(len(text.entries)) if place not in motion.sides and place not in motion.unsure]
    others.sort(key=lambda place: chance.expovariate(_FOR_ANOTHER_MOTION if place in elsewhere else 1))
    return chosen + others[: 1 + round(_NEGATIVES * len(chosen))]
