"""An assertion for the tests of a system that answers from retrieved passages."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from borneout.records import Finding, Report, Verdict
from borneout.reports import wording

if TYPE_CHECKING:
    from borneout.checking.checker import Checker, Context


def assert_borne_out(answer: str, passages: "Context", question: str | None = None) -> Report:
    """Fail unless the answer makes a claim, and the passages support every claim that it makes."""
    __tracebackhide__ = True  # Pytest then points at the caller's line.
    # Without passages there is nothing to support a claim, which is a failure and not a wrong call.
    report = _checker().check_text(answer, context=passages or [], question=question)
    if report.supported:
        return report
    failures = [finding for finding in report if finding.verdict not in (Verdict.SUPPORTED, Verdict.NOT_A_CLAIM)]
    if not failures:
        raise AssertionError(f"the answer makes no claim to check: “{wording.one_line(answer)}”")
    claims = wording.counted(wording.count_claims(report.counts), "claim")
    explanations = ["\n    ".join(map(wording.one_line, _explain(finding))) for finding in failures]
    raise AssertionError("\n".join([f"the passages do not bear out {len(failures)} of {claims}", *explanations]))


def _explain(finding: Finding) -> Iterator[str]:
    yield f"{wording.NAMES[finding.verdict]}: {finding.claim}"
    yield from map(wording.describe_fault, wording.faults(finding))
    if finding.reason:
        yield finding.reason
    for citation in wording.quotes(finding) or finding.citations[:1]:
        yield f"{wording.STANCES[citation.stance]}, in passages[{citation.document}]: “{citation.row or citation.text}”"


@cache
def _checker() -> "Checker":
    from borneout.checking.checker import Checker

    return Checker()
