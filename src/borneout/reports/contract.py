"""Findings and evidence as the JSON that the command line, the HTTP API and the MCP tools share."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic refuses typing's own before Python 3.12.

from borneout.grading import AnswerVerdict, Grade
from borneout.records import Citation, Evidence, Finding, Mark, Part, Stance, Step, Verdict

_DIGITS = 4


class CitationJson(TypedDict):
    """A source's own words. `sentence` counts from 0; `start` and `end` count characters of the extracted text.

    Where they are a table's row, `row` reads it with its headers.
    """

    document: str
    sentence: int
    page: int | None
    place: str
    start: int
    end: int
    text: str
    stance: Stance
    weight: float
    row: NotRequired[str]


class PartJson(TypedDict):
    """One part of a claim. Its span counts in the draft, or in the claim where there is no draft."""

    text: str
    verdict: Verdict
    start: NotRequired[int]
    end: NotRequired[int]
    source_says: NotRequired[str]


class ReviewJson(TypedDict):
    """What a person said of the sentence. `out_of_date` says what has changed since, and is null while it holds."""

    mark: Mark
    note: str
    time: str
    out_of_date: str | None


class StepJson(TypedDict):
    """What one judge or check made of a claim."""

    name: str
    verdict: Verdict
    confidence: float
    reason: str | None


class FindingJson(TypedDict):
    """The verdict on one claim. `confidence` is the chance that it is right; `start` and `end` count in the draft."""

    id: str
    claim: str
    verdict: Verdict
    confidence: float
    probabilities: dict[str, float]
    citations: list[CitationJson]
    checked_as: str
    decided_by: str
    steps: list[StepJson]
    start: NotRequired[int]
    end: NotRequired[int]
    parts: NotRequired[list[PartJson]]
    reason: NotRequired[str]
    review: NotRequired[ReviewJson]


class GradeJson(TypedDict):
    """The verdict on a whole answer. `score` is the chance that it is borne out, and null for an abstention."""

    verdict: AnswerVerdict
    score: float | None
    faults: list[PartJson]


class EvidenceJson(TypedDict):
    """One text, judged as evidence for or against a motion. `reasoning` is null where none fits.

    `speaker` is who said or found it, where the source tells. A side's pieces that share a `point` are one argument.
    """

    id: NotRequired[str]
    motion: str
    text: str
    acceptable: bool
    score: float
    stance: Literal["pro", "con"]
    reasoning: str | None
    citation: NotRequired[CitationJson]
    speaker: NotRequired[str | None]
    point: str | None


def finding_json(finding: Finding) -> FindingJson:
    row: FindingJson = {
        "id": finding.id,
        "claim": finding.claim,
        "verdict": finding.verdict,
        "confidence": round(finding.confidence, _DIGITS),
        "probabilities": {str(label): round(chance, _DIGITS) for label, chance in finding.probabilities.items()},
        "citations": [_citation_json(citation) for citation in finding.citations],
        "checked_as": finding.checked_as or finding.claim,
        "decided_by": finding.decided_by,
        "steps": [_step_json(step) for step in finding.steps],
    }
    if finding.start is not None and finding.end is not None:
        row["start"], row["end"] = finding.start, finding.end
    if finding.parts:
        row["parts"] = [_part_json(part) for part in finding.parts]
    if finding.reason:
        row["reason"] = finding.reason
    if review := finding.review:
        time = review.time.isoformat()
        row["review"] = {"mark": review.mark, "note": review.note, "time": time, "out_of_date": review.out_of_date}
    return row


def grade_json(grade: Grade) -> GradeJson:
    score = grade.score and round(grade.score, _DIGITS)
    return {"verdict": grade.verdict, "score": score, "faults": [_part_json(part) for part in grade.faults]}


def evidence_json(evidence: Evidence) -> EvidenceJson:
    row: EvidenceJson = {
        "motion": evidence.motion,
        "text": evidence.text,
        "acceptable": evidence.acceptable,
        "score": round(evidence.score, _DIGITS),
        "stance": evidence.stance,
        "reasoning": evidence.reasoning,
        "point": evidence.point,
    }
    if evidence.citation:
        row["citation"] = _citation_json(evidence.citation)
        row["speaker"] = evidence.speaker
    return row if evidence.id is None else {"id": evidence.id, **row}


def _citation_json(citation: Citation) -> CitationJson:
    quoted: CitationJson = {
        "document": citation.document,
        "sentence": citation.sentence,
        "page": citation.page,
        "place": citation.place,
        "start": citation.start,
        "end": citation.end,
        "text": citation.text,
        "stance": citation.stance,
        "weight": round(citation.weight, _DIGITS),
    }
    if citation.row:
        quoted["row"] = citation.row
    return quoted


def _step_json(step: Step) -> StepJson:
    confidence = round(step.confidence, _DIGITS)
    return {"name": step.name, "verdict": step.verdict, "confidence": confidence, "reason": step.reason}


def _part_json(part: Part) -> PartJson:
    row: PartJson = {"text": part.text, "verdict": part.verdict}
    if part.start is not None and part.end is not None:
        row["start"], row["end"] = part.start, part.end
    if part.source_says is not None:
        row["source_says"] = part.source_says
    return row
