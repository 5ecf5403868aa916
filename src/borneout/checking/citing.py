"""Which sentences a verdict cites, in what order, and on which side."""

from collections.abc import Sequence
from dataclasses import replace

from borneout.checking.retrieval import EVIDENCE_SENTENCES
from borneout.records import Citation, Hit, Stance, Verdict
from borneout.siser.case import Case
from borneout.siser.verifier import Judgement

_DECISIVE_SHARE = 0.6
"""A sentence takes the verdict's side if its weight is this share of the greatest."""
_STANCES = {Verdict.SUPPORTED: Stance.SUPPORTS, Verdict.REFUTED: Stance.REFUTES}


def cite(hits: Sequence[Hit], case: Case, judgement: Judgement) -> tuple[Citation, ...]:
    """Every hit, by the weight that node selection gave it; by search's order where nothing is decisive."""
    weights = {place_of(hit): weight for hit, weight in zip(case.hits, judgement.weights, strict=True)}
    side = _STANCES.get(judgement.verdict)
    decisive = _DECISIVE_SHARE * max(weights.values(), default=1.0)
    weighted = [(hit, weights.get(place_of(hit), 0.0)) for hit in hits]
    if side:
        weighted.sort(key=lambda pair: -pair[1])
    return tuple(
        Citation.of(hit, side if side and weight >= decisive else Stance.CONTEXT, weight) for hit, weight in weighted
    )


def merged(leading: Sequence[Sequence[Citation]], rest: Sequence[Citation]) -> tuple[Citation, ...]:
    """The decisive citations of each of ``leading``, in turns, then the best of the others as context."""
    decisive = [[citation for citation in own if citation.stance is not Stance.CONTEXT] for own in leading]
    turns = [own[turn] for turn in range(EVIDENCE_SENTENCES) for own in decisive if turn < len(own)]
    others = [*rest, *(citation for own in leading for citation in own)]
    chosen: dict[tuple[str, int, str], Citation] = {}
    for citation in (*turns, *(replace(citation, stance=Stance.CONTEXT) for citation in others)):
        chosen.setdefault((citation.document, citation.sentence, citation.text), citation)
    return tuple(chosen.values())[:EVIDENCE_SENTENCES]


def place_of(hit: Hit) -> tuple[str, int, str]:
    # With the text, since two sources can give their documents the same id.
    return hit.sentence.document, hit.sentence.number, hit.sentence.text
