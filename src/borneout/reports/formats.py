"""The report formats, and the two functions that write any of them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TextIO

from borneout.records import Evidence, Finding, Skipped
from borneout.reports import page, spreadsheet, terminal
from borneout.reports.contract import evidence_json, finding_json


class Format(StrEnum):
    TERMINAL = "terminal"
    JSONL = "jsonl"
    CSV = "csv"
    HTML = "html"


_SUFFIXES = {
    ".txt": Format.TERMINAL,
    ".jsonl": Format.JSONL,
    ".ndjson": Format.JSONL,
    ".csv": Format.CSV,
    ".html": Format.HTML,
    ".htm": Format.HTML,
}


def format_for(path: Path) -> Format | None:
    """The format that a file's name asks for, or None where it names none."""
    return _SUFFIXES.get(path.suffix.lower())


def write_findings(
    findings: Iterable[Finding],
    stream: TextIO,
    format: Format,
    *,
    draft: str | None = None,
    name: str = "",
    skipped: Sequence[Skipped] = (),
    continued: bool = False,
) -> None:
    """Write each finding as it arrives; only HTML waits for them all.

    ``draft`` is the text that the findings' spans count in, and ``name`` the file of the draft or batch.
    A ``continued`` report goes on from rows written earlier, so it has no header.
    """
    match format:
        case Format.TERMINAL:
            terminal.write_findings(findings, stream, draft, name, skipped)
        case Format.JSONL:
            _write_lines(map(finding_json, findings), stream)
        case Format.CSV:
            spreadsheet.write_findings(findings, stream, skipped, header=not continued)
        case Format.HTML:
            stream.write(page.findings_page(list(findings), draft, name, skipped))


def write_evidence(
    evidence: Iterable[Evidence],
    stream: TextIO,
    format: Format,
    *,
    motion: str | None = None,
    skipped: Sequence[Skipped] = (),
) -> None:
    """Write the evidence found on ``motion`` or, without one, judged pairs as they arrive."""
    match format:
        case Format.TERMINAL:
            terminal.write_evidence(evidence, stream, motion, skipped)
        case Format.JSONL:
            _write_lines(map(evidence_json, evidence), stream)
        case Format.CSV:
            spreadsheet.write_evidence(evidence, stream, skipped)
        case Format.HTML:
            stream.write(page.evidence_page(list(evidence), motion, skipped))


def _write_lines(rows: Iterable[Mapping[str, object]], stream: TextIO) -> None:
    # ASCII only: no character of a document can end a line early or reach a terminal as a control code.
    for row in rows:
        print(json.dumps(row), file=stream, flush=True)
