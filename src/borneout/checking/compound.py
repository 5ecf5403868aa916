"""A compound claim's verdict from its parts': one wrong part refutes it, one missing part leaves it open."""

from collections.abc import Sequence

from borneout.checking.citing import merged
from borneout.checking.rulings import Ruling
from borneout.records import Verdict

_WORST_FIRST = (Verdict.REFUTED, Verdict.DISPUTED, Verdict.NOT_ENOUGH_INFO, Verdict.SUPPORTED)


def combined(whole: Ruling, parts: Sequence[Ruling]) -> Ruling:
    verdict = min((part.verdict for part in parts), key=_WORST_FIRST.index)
    leading = sorted((part for part in parts if part.verdict is verdict), key=lambda part: -part.confidence)
    deciding = leading[-1] if verdict is Verdict.SUPPORTED else leading[0]
    return Ruling(
        verdict, deciding.probabilities, merged([part.citations for part in leading], whole.citations), deciding.reason
    )
