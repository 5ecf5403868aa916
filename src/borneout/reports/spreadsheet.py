"""CSV reports: one row a claim or an answer, with text that no spreadsheet takes for a formula."""

import csv
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import TextIO

from borneout.records import Brief, Citation, Evidence, Finding, Skipped, Stance
from borneout.reports import wording
from borneout.reports.brief import describe_count
from borneout.reports.run import Answer

_Cells = Sequence[str | float | None]

_FINDING_COLUMNS = (
    "id", "claim", "verdict", "confidence", "review", "faulty_parts", "reason",
    "supporting_quotes", "supporting_sources", "refuting_quotes", "refuting_sources", "start", "end",
    "closest_quote", "closest_source", "copied_from", "mark", "note", "out_of_date", "change",
    "checked_as", "decided_by",
)  # fmt: skip
_ANSWER_COLUMNS = ("id", "question", "answer", "verdict", "score", "faults")
_EVIDENCE_COLUMNS = ("id", "motion", "text", "acceptable", "score", "stance", "reasoning", "source")
_BRIEF_COLUMNS = ("speaker", "point", "listed")
_SKIPPED_COLUMNS = ("not_searched", "all_skipped")
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_SKIPPED_NAMED = 5


def write_findings(findings: Iterable[Finding], stream: TextIO, skipped: Sequence[Skipped], header: bool) -> None:
    _write(_FINDING_COLUMNS if header else (), map(_finding_cells, findings), stream, skipped)


def write_answers(answers: Iterable[Answer], stream: TextIO, skipped: Sequence[Skipped], header: bool) -> None:
    _write(_ANSWER_COLUMNS if header else (), map(_answer_cells, answers), stream, skipped)


def write_evidence(judged: Iterable[Evidence], stream: TextIO) -> None:
    _write(_EVIDENCE_COLUMNS, map(_evidence_cells, judged), stream, ())


def write_brief(brief: Brief, listed: Sequence[Evidence], stream: TextIO) -> None:
    count = describe_count(brief)
    rows: list[_Cells] = [[*_evidence_cells(piece), piece.speaker, piece.point, count] for piece in listed]
    # Where nothing was found, the sources that were not searched may be why.
    if brief.skipped and not rows:
        rows = [[None] * len(_EVIDENCE_COLUMNS + _BRIEF_COLUMNS)]
    _write(_EVIDENCE_COLUMNS, rows, stream, brief.skipped, _BRIEF_COLUMNS)


def _write(
    header: Sequence[str], rows: Iterable[_Cells], stream: TextIO, skipped: Sequence[Skipped], after: Sequence[str] = ()
) -> None:
    """``after`` names the rows' last cells. They follow the skipped sources, so that no older column moves."""
    unread = [f"{source.source}: {source.reason}" for source in skipped if source.is_fault]
    if len(unread) > _SKIPPED_NAMED:
        unread[_SKIPPED_NAMED:] = [f"and {len(unread) - _SKIPPED_NAMED:,} more"]
    # On every row, so that the warning outlives a spreadsheet's sorting and filtering.
    not_searched = _lines(unread)
    writer = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    all_skipped = chain([_lines(map(str, skipped))] if header else [], repeat(""))
    cut = -len(after) if after else sys.maxsize
    body: Iterable[_Cells] = ([*cells[:cut], not_searched, next(all_skipped), *cells[cut:]] for cells in rows)
    for row in chain([[*header, *_SKIPPED_COLUMNS, *after]] if header else [], body):
        writer.writerow(inert(cell) if isinstance(cell, str) else cell for cell in row)
        stream.flush()


def _finding_cells(finding: Finding) -> _Cells:
    review = finding.review
    return [
        finding.id,
        finding.claim,
        finding.verdict.value,
        round(finding.confidence, 4),
        "yes" if wording.needs_review(finding) else "",
        _lines(map(wording.describe_fault, wording.faults(finding))),
        finding.reason,
        *_sides(finding),
        finding.start,
        finding.end,
        *_quoted([citation for citation in wording.quotes(finding) if citation.stance == Stance.CONTEXT]),
        wording.copied_from(finding),
        *((review.mark, review.note, review.out_of_date) if review else [None] * 3),
        finding.change,
        finding.checked_as,
        finding.decided_by,
    ]


def _answer_cells(answer: Answer) -> _Cells:
    row, grade = answer.row, answer.grade
    faults = _lines(map(wording.describe_fault, grade.faults))
    text = None if answer.is_whole_file else row.text
    return [row.id, row.question, text, grade.verdict.value, grade.score and round(grade.score, 4), faults]


def _sides(finding: Finding) -> Iterator[str]:
    for stance in (Stance.SUPPORTS, Stance.REFUTES):
        yield from _quoted([citation for citation in finding.citations if citation.stance == stance])


def _quoted(citations: Sequence[Citation]) -> Iterator[str]:
    yield _lines(map(_with_headers, citations))
    yield _lines(map(wording.place, citations))


def _with_headers(citation: Citation) -> str:
    return f"{citation.text} ({citation.row})" if citation.row else citation.text


def _evidence_cells(piece: Evidence) -> _Cells:
    return [
        piece.id,
        piece.motion,
        _with_headers(piece.citation) if piece.citation else piece.text,
        "true" if piece.acceptable else "false",
        round(piece.score, 4),
        piece.stance,
        piece.reasoning,
        wording.place(piece.citation) if piece.citation else None,
    ]


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(map(wording.one_line, texts))


def inert(text: str) -> str:
    text = wording.printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
