"""Recognising borneout's own reports, which repeat a draft's claims and so must never be its evidence."""

import re
from collections.abc import Iterable

from borneout.errors import BorneoutError

_FINDING = {"claim", "verdict", "confidence"}
_ANSWER = {"verdict", "score", "faults"}
_EVIDENCE = {"motion", "acceptable", "stance"}
_SUMMARY = re.compile(r"^(?:\x1b\[[\d;]*m)*borneout (?:checked|found|lists) ", re.MULTILINE)


class OwnReport(BorneoutError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name}: one of borneout's own reports")


def are_report_fields(fields: Iterable[str]) -> bool:
    names = {field.strip().lower() for field in fields}
    return names >= _FINDING or names >= _ANSWER or names >= _EVIDENCE


def is_terminal_report(text: str) -> bool:
    return "borneout " in text and _SUMMARY.search(text) is not None
