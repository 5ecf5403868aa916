"""Check claims and drafts against your own documents, offline, with citations."""

from borneout.errors import BorneoutError
from borneout.records import Citation, Evidence, Finding, Part, Report, Stance, Verdict

__all__ = ["BorneoutError", "Citation", "Evidence", "Finding", "Part", "Report", "Stance", "Verdict"]
