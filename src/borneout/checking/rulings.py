"""A statement and its sentences to a verdict: the verifier's judgement, held to the numbers in the sources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from borneout.checking.cases import case_for
from borneout.checking.citing import cite
from borneout.language.english import is_english
from borneout.language.quantities import Mismatch, mismatches
from borneout.records import Citation, Hit, Stance, Verdict
from borneout.siser.case import Case, subject_of
from borneout.siser.verifier import Judgement, Verifier

NOTHING_FOUND: Mapping[Verdict, float] = {Verdict.SUPPORTED: 0.0, Verdict.REFUTED: 0.0, Verdict.NOT_ENOUGH_INFO: 1.0}
_VETO_RIGHT = 0.7
"""About how often a veto is right, on the dev sets."""


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    probabilities: Mapping[Verdict, float]
    citations: tuple[Citation, ...]
    """Most decisive first."""
    reason: str | None = None
    faults: tuple[Mismatch, ...] = ()
    """The statement's numbers and dates that the sources give differently."""

    @property
    def confidence(self) -> float:
        return self.probabilities[self.verdict]


def rule(statements: Sequence[tuple[str, Sequence[Hit]]], verifier: Verifier) -> list[Ruling]:
    cases = [case_for(statement, hits) for statement, hits in statements]
    # With no sentence to read, the encoder could only answer from what it believes about the world.
    distinct = list(dict.fromkeys(case for case in cases if case.hits))
    judgements = dict(zip(distinct, verifier.judge(distinct), strict=True))
    nothing = Judgement(Verdict.NOT_ENOUGH_INFO, dict(NOTHING_FOUND), ())
    return [
        _ruling(case, hits, judgements.get(case, nothing)) for case, (_, hits) in zip(cases, statements, strict=True)
    ]


def _ruling(case: Case, hits: Sequence[Hit], judgement: Judgement) -> Ruling:
    faults: list[Mismatch] = []
    if judgement.verdict is Verdict.SUPPORTED:
        faults = [fault for fault in mismatches(case.claim, _wordings(hits)) if not fault.derivable]
        judgement = _vetoed(judgement, faults) if faults else judgement
    citations = cite(hits, case, judgement)
    if judgement.verdict is Verdict.REFUTED:
        refuting = {citation.text for citation in citations if citation.stance is Stance.REFUTES}
        stated = _wordings([hit for hit in hits if hit.sentence.text in refuting])
        faults = [fault for fault in mismatches(case.claim, stated) if fault.conflicts]
    is_foreign = judgement.verdict is Verdict.NOT_ENOUGH_INFO and hits and not is_english(hits[0].sentence.standalone)
    reason = "the closest source is not in English" if is_foreign else None
    return Ruling(judgement.verdict, judgement.probabilities, citations, reason, tuple(faults))


def _wordings(hits: Sequence[Hit]) -> list[str]:
    return [text for hit in hits for text in (hit.sentence.standalone, subject_of(hit.sentence)) if text]


def _vetoed(judgement: Judgement, faults: Sequence[Mismatch]) -> Judgement:
    """The encoder passed a number that no sentence gives."""
    moved = _VETO_RIGHT * judgement.probabilities[Verdict.SUPPORTED]
    probabilities = dict(judgement.probabilities)
    probabilities[Verdict.SUPPORTED] -= moved
    probabilities[Verdict.NOT_ENOUGH_INFO] += moved
    return replace(judgement, verdict=Verdict.NOT_ENOUGH_INFO, probabilities=probabilities)
