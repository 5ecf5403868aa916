"""A statement and its sentences to a verdict with citations: the verifier's judgement, behind two guards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from borneout.checking.cases import case_for
from borneout.language.english import is_english
from borneout.records import Citation, Hit, Stance, Verdict
from borneout.siser.case import Case
from borneout.siser.verifier import Judgement, Verifier

CITATIONS = 5
_DECISIVE_SHARE = 0.6
"""A sentence takes the verdict's side if its weight is this share of the greatest."""
_STANCES = {Verdict.SUPPORTED: Stance.SUPPORTS, Verdict.REFUTED: Stance.REFUTES}
NOTHING_FOUND: Mapping[Verdict, float] = {Verdict.SUPPORTED: 0.0, Verdict.REFUTED: 0.0, Verdict.NOT_ENOUGH_INFO: 1.0}


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    probabilities: Mapping[Verdict, float]
    citations: tuple[Citation, ...]
    """Most decisive first."""
    reason: str | None = None

    @property
    def confidence(self) -> float:
        return self.probabilities[self.verdict]


def rule(statements: Sequence[tuple[str, Sequence[Hit]]], verifier: Verifier) -> list[Ruling]:
    cases = [case_for(statement, hits) for statement, hits in statements]
    # With no sentence to read, the encoder could only answer from what it believes about the world.
    distinct = list(dict.fromkeys(case for case in cases if case.hits))
    judgements = dict(zip(distinct, verifier.judge(distinct), strict=True))
    return [_ruling(case, hits, judgements.get(case)) for case, (_, hits) in zip(cases, statements, strict=True)]


def _ruling(case: Case, hits: Sequence[Hit], judgement: Judgement | None) -> Ruling:
    judgement = judgement or Judgement(Verdict.NOT_ENOUGH_INFO, dict(NOTHING_FOUND), ())
    weights = {_place(hit): weight for hit, weight in zip(case.hits, judgement.weights, strict=True)}
    reason = None
    if judgement.verdict is Verdict.NOT_ENOUGH_INFO and hits and not is_english(hits[0].sentence.standalone):
        reason = "the closest source is not in English"
    return Ruling(judgement.verdict, judgement.probabilities, _citations(hits, weights, judgement.verdict), reason)


def _citations(
    hits: Sequence[Hit], weights: Mapping[tuple[str, int, str], float], verdict: Verdict
) -> tuple[Citation, ...]:
    decisive = _DECISIVE_SHARE * max(weights.values(), default=1.0)
    citations = []
    for hit in hits:
        weight = weights.get(_place(hit), 0.0)
        stance = _STANCES.get(verdict, Stance.CONTEXT) if weight >= decisive else Stance.CONTEXT
        citations.append(Citation.of(hit, stance, weight))
    return tuple(sorted(citations, key=lambda citation: -citation.weight))


def _place(hit: Hit) -> tuple[str, int, str]:
    # With the text, since two sources can give their documents the same id.
    return hit.sentence.document, hit.sentence.number, hit.sentence.text


def merged_citations(leading: Sequence[Ruling], others: Sequence[Ruling]) -> tuple[Citation, ...]:
    """The decisive citations of the ``leading`` rulings, in turns, then the best of the rest as context."""
    decisive = [[c for c in ruling.citations if c.stance is not Stance.CONTEXT] for ruling in leading]
    turns = [own[turn] for turn in range(CITATIONS) for own in decisive if turn < len(own)]
    rest = [citation for ruling in (*others, *leading) for citation in ruling.citations]
    chosen: dict[tuple[str, int, str], Citation] = {}
    for citation in (*turns, *(replace(citation, stance=Stance.CONTEXT) for citation in rest)):
        chosen.setdefault((citation.document, citation.sentence, citation.text), citation)
    return tuple(chosen.values())[:CITATIONS]
