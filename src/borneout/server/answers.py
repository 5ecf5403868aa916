"""What the HTTP API and the MCP tools answer."""

from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from borneout.grading import grade
from borneout.records import Row, Skipped
from borneout.reports.contract import EvidenceJson, FindingJson, GradeJson, evidence_json, finding_json, grade_json
from borneout.server.worker import Worker

MAX_EVIDENCE = 100
NEAR_MISSES = "Whether to add the texts that fell just short of being evidence."


class SkippedSource(TypedDict):
    """A source that was not searched."""

    source: str
    reason: str


class CheckAnswer(TypedDict):
    """A finding for each claim, and the verdict on the whole. `skipped` is there when a source was not searched."""

    findings: list[FindingJson]
    answer: GradeJson
    skipped: NotRequired[list[SkippedSource]]


class EvidenceAnswer(TypedDict):
    """The best evidence on a motion, best first, of `found` pieces. The list is empty when the sources hold none.

    Unless `is_complete`, the sources may say more on the subject than was read. A limit above 20 reads more.
    `near_misses`, if asked for, are texts that fell just short of being evidence.
    """

    evidence: list[EvidenceJson]
    found: int
    is_complete: bool
    near_misses: NotRequired[list[EvidenceJson]]
    skipped: NotRequired[list[SkippedSource]]


async def answer_check(worker: Worker, row: Row, strictness: float) -> CheckAnswer:
    report = await worker.check(row)
    answer: CheckAnswer = {
        "findings": [finding_json(finding) for finding in report],
        "answer": grade_json(grade(report, strictness)),
    }
    if report.skipped:
        answer["skipped"] = skipped_json(report.skipped)
    return answer


async def answer_evidence(worker: Worker, motion: str, limit: int, near_misses: bool) -> EvidenceAnswer:
    brief = await worker.search(lambda checker: checker.brief(motion, limit))
    answer: EvidenceAnswer = {
        "evidence": [evidence_json(piece) for piece in brief.evidence],
        "found": brief.found,
        "is_complete": brief.is_complete,
    }
    if near_misses:
        answer["near_misses"] = [evidence_json(piece) for piece in brief.near_misses]
    if brief.skipped:
        answer["skipped"] = skipped_json(brief.skipped)
    return answer


def skipped_json(skipped: Iterable[Skipped]) -> list[SkippedSource]:
    return [{"source": source.source, "reason": source.reason} for source in skipped]
