"""The FEVER shared task's scoring rules, claim by claim, and its submission format."""

from collections.abc import Sequence
from dataclasses import dataclass

from borneout.lab.datasets import Place
from borneout.lab.evaluation.predictions import Prediction
from borneout.records import LABELS, Verdict

COUNTED_SENTENCES = 5

_OFFICIAL_LABELS = dict(zip(LABELS, ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO"), strict=True))


@dataclass(frozen=True, slots=True)
class EvidenceScore:
    complete: bool
    """Whether the counted sentences hold one whole gold group."""
    precision: float
    recall: bool


def score_evidence(gold: Sequence[Sequence[Place]], cited: Sequence[Place]) -> EvidenceScore:
    """As the official scorer does: repeats use up places, citing nothing is precise, and no gold is full recall."""
    counted = cited[:COUNTED_SENTENCES]
    relevant = {place for group in gold for place in group}
    complete = any(set(group) <= set(counted) for group in gold)
    precision = sum(place in relevant for place in counted) / len(counted) if counted else 1.0
    return EvidenceScore(complete, precision, recall=complete or not gold)


def submission_row(prediction: Prediction) -> dict[str, object]:
    """The shared task has no ``disputed``, so such a claim gets the likeliest of the three labels."""
    verdict = prediction.verdict
    if verdict is Verdict.DISPUTED:
        chances = prediction.decisive.probabilities
        verdict = max(LABELS, key=lambda label: chances.get(label, 0.0))
    return {
        "id": int(prediction.id) if prediction.id.isdecimal() else prediction.id,
        "predicted_label": _OFFICIAL_LABELS[verdict],
        "predicted_evidence": prediction.places[:COUNTED_SENTENCES],
    }
