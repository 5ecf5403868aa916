"""A compound claim's verdict from its parts': one wrong part refutes it, one missing part leaves it open."""

from collections.abc import Sequence

from borneout.checking.citing import merged
from borneout.checking.rulings import Ruling
from borneout.records import WORST_FIRST, Verdict


def combined(whole: Ruling, parts: Sequence[Ruling]) -> Ruling | None:
    """None where every part holds and yet the whole is contradicted: the split has then lost something."""
    verdict = min((part.verdict for part in parts), key=WORST_FIRST.index)
    if verdict is Verdict.SUPPORTED and whole.verdict in (Verdict.REFUTED, Verdict.DISPUTED):
        return None
    leading = sorted((part for part in parts if part.verdict is verdict), key=lambda part: -part.confidence)
    deciding = leading[-1] if verdict is Verdict.SUPPORTED else leading[0]
    citations = merged([part.citations for part in leading], whole.citations)
    return Ruling(verdict, deciding.probabilities, citations, deciding.reason)
