"""What a system said about one row, and the file that keeps it for scoring again."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from borneout.errors import BorneoutError
from borneout.lab.datasets import Example, Place
from borneout.records import WORST_FIRST, Finding, Verdict

_NO_CLAIM = Finding("", Verdict.NOT_ENOUGH_INFO, 1.0, {})


@dataclass(frozen=True, slots=True)
class Prediction:
    id: str
    text: str
    label: str
    """The gold label, kept for people who read the file. Scores take it from the data."""
    findings: tuple[Finding, ...]
    format: Literal[1] = 1

    @classmethod
    def of(cls, example: Example, findings: Sequence[Finding]) -> "Prediction":
        return cls(example.row.id, example.row.text, example.label, tuple(findings))

    @property
    def claims(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.verdict is not Verdict.NOT_A_CLAIM]

    @property
    def decisive(self) -> Finding:
        """The finding that stands for the row: a draft is supported only if it has claims and all of them are."""
        return min(
            self.claims, key=lambda claim: (WORST_FIRST.index(claim.verdict), claim.confidence), default=_NO_CLAIM
        )

    @property
    def verdict(self) -> Verdict:
        return self.decisive.verdict

    @property
    def places(self) -> list[Place]:
        return [(citation.document, citation.sentence) for citation in self.decisive.citations]


_LINE = TypeAdapter(Prediction)


def dump_predictions(predictions: Sequence[Prediction]) -> bytes:
    """JSON Lines, without the passages around citations, which only reports need."""
    passages = {"findings": {"__all__": {"citations": {"__all__": {"before", "after"}}}}}
    return b"".join(_LINE.dump_json(prediction, exclude=passages) + b"\n" for prediction in predictions)


def load_predictions(path: Path, examples: Sequence[Example]) -> list[Prediction]:
    """The saved prediction for each of these examples."""
    saved = {}
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            prediction = _LINE.validate_json(line)
        except ValidationError as error:
            raise BorneoutError(f"{path}, line {number}: not a prediction that this version saved") from error
        saved[prediction.id, prediction.text] = prediction
    for example in examples:
        if (example.row.id, example.row.text) not in saved:
            raise BorneoutError(
                f"{path} has no prediction for row {example.row.id[:40]!r}; give the same file and --limit as before"
            )
    return [saved[example.row.id, example.row.text] for example in examples]
