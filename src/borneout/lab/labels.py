"""Gold labels, from the spellings that data sets and people use."""

import re

from borneout.errors import BorneoutError
from borneout.records import Verdict

UNSUPPORTED = "unsupported"
"""The label of sets that do not tell a refuted claim from one with no evidence."""

_SPELLINGS: dict[str, str] = {
    Verdict.SUPPORTED: "supported supports support true yes correct entailment entails entailed",
    Verdict.REFUTED: "refuted refutes refute false no incorrect contradiction contradicts contradict contradicted",
    Verdict.NOT_ENOUGH_INFO: (
        "notenoughinfo notenoughinformation notenoughevidence nei noinfo neutral maybe unverifiable notverifiable"
    ),
    Verdict.DISPUTED: "disputed conflicting conflictingevidence",
    UNSUPPORTED: "unsupported notsupported",
}
_LABELS = {spelling: str(label) for label, spellings in _SPELLINGS.items() for spelling in spellings.split()}


def parse_label(value: object) -> str:
    """The label meant, whatever its case and spacing. Numbers are refused, since every data set numbers its own way."""
    label = _LABELS.get(re.sub(r"[\s_.-]", "", str(value).casefold()))
    if label is None:
        raise BorneoutError(f"the label {str(value)[:40]!r} is none of {', '.join(_SPELLINGS)}")
    return label
