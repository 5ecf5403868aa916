"""--fail-on: whether a check's results should fail a build."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from borneout.records import Skipped, Verdict


class FailOn(StrEnum):
    REFUTED = "refuted"
    UNSUPPORTED = "unsupported"


class Gate:
    """Counts what a run found, in constant memory."""

    def __init__(self, skipped: Iterable[Skipped]) -> None:
        self._verdicts: Counter[Verdict] = Counter()
        self._empty_drafts = 0
        self._unread_sources = sum(each.is_fault for each in skipped)

    def count(self, verdicts: Iterable[Verdict]) -> None:
        """Take in the verdicts of one claim, one draft or one row."""
        claims = [verdict for verdict in verdicts if verdict != Verdict.NOT_A_CLAIM]
        self._verdicts.update(claims)
        self._empty_drafts += not claims

    def failures(self, fail_on: FailOn) -> list[str]:
        counts = {"refuted": self._verdicts[Verdict.REFUTED], "disputed": self._verdicts[Verdict.DISPUTED]}
        if fail_on is FailOn.UNSUPPORTED:
            counts["not enough info"] = self._verdicts[Verdict.NOT_ENOUGH_INFO]
            counts["drafts with no claim"] = self._empty_drafts
            counts["sources not searched"] = self._unread_sources
        return [f"{name}: {count:,}" for name, count in counts.items() if count]
