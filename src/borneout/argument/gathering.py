"""The best evidence for and against a motion in an index."""

from collections import Counter
from collections.abc import Sequence

from borneout.argument.detector import Detector
from borneout.argument.motions import require_motion
from borneout.argument.pieces import pieces
from borneout.argument.shortlist import Prospect, shortlist
from borneout.errors import BorneoutError
from borneout.exact.sources import Sources
from borneout.records import EVIDENCE_LIMIT, Brief, Evidence
from borneout.search.blocks import Entry
from borneout.search.index import Index

SHORTLIST = 80
"""How many sentences the detector reads, at the default limit or under it."""
_LEAST_PROMISE = -4.0
_NEAR_MISS = 0.25
_MOST_NEAR_MISSES = 10
_ALIKE_COSINE = 0.88
_ALIKE_JUDGED = 6
"""Sentences in like words may report other studies. After so many of a kind, the rest wait until all else is read."""


def gather(motion: str, index: Index, detector: Detector, limit: int = EVIDENCE_LIMIT) -> Brief:
    """At most ``limit`` pieces, best first. Each side gets half of them if it has that many."""
    require_motion(motion)
    if limit < 1:
        raise BorneoutError(f"the limit is {limit}; expected 1 or more")
    sources, size = Sources(index), SHORTLIST * max(limit, EVIDENCE_LIMIT) // EVIDENCE_LIMIT
    judged, is_all = judged_sentences(motion, sources, detector, size)
    accepted = pieces([pair for pair in judged if pair[1].acceptable], sources)
    near = pieces([pair for pair in judged if not pair[1].acceptable and pair[1].score >= _NEAR_MISS], sources)
    return Brief(
        motion,
        tuple(detector.explain(_best(accepted, limit))),
        len(accepted),
        tuple(each for each in near if not any(_overlap(each, other) for other in accepted))[:_MOST_NEAR_MISSES],
        is_complete=is_all,
        skipped=index.inventory.skipped,
    )


def judged_sentences(
    motion: str, sources: Sources, detector: Detector, size: int = SHORTLIST
) -> tuple[list[tuple[Entry, Evidence]], bool]:
    """The most promising first, and whether they are all that had any promise."""
    found = shortlist(motion, sources, detector.weights, detector.bank, size)
    prospects = _varied([each for each in found if each.promise >= _LEAST_PROMISE], size + 1)
    judged = zip(prospects[:size], detector.judge_in_place(motion, prospects[:size]), strict=True)
    return [(prospect.entry, evidence) for prospect, evidence in judged], len(prospects) <= size


def _varied(prospects: Sequence[Prospect], size: int) -> list[Prospect]:
    kept: list[Prospect] = []
    waiting: list[Prospect] = []
    for prospect in prospects:
        if len(kept) == size:
            break
        alike = sum(prospect.embedding @ other.embedding >= _ALIKE_COSINE for other in kept)
        (kept if alike < _ALIKE_JUDGED else waiting).append(prospect)
    return (kept + waiting)[:size]


def _best(accepted: Sequence[Evidence], limit: int) -> list[Evidence]:
    """The sides take turns. ``accepted`` is best first."""
    taken: Counter[str] = Counter()
    turns = []
    for place, each in enumerate(accepted):
        taken[each.stance] += 1
        turns.append((taken[each.stance], place))
    return [accepted[place] for place in sorted(place for _, place in sorted(turns)[:limit])]


def _overlap(one: Evidence, other: Evidence) -> bool:
    first, second = one.citation, other.citation
    assert first and second
    return first.document == second.document and first.start < second.end and second.start < first.end
