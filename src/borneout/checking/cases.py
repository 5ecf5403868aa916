"""What the verifier is shown of the sentences that search found."""

from collections.abc import Iterable
from dataclasses import replace

from borneout.language.english import is_english
from borneout.language.quantities import reconcile
from borneout.records import Hit
from borneout.siser.case import Case

_RULED_OUT = -11.0
"""A sentence with a lower search score says nothing on the matter."""


def case_for(statement: str, hits: Iterable[Hit]) -> Case:
    """Training and checking both build their cases here."""
    usable = [hit for hit in hits if hit.score > _RULED_OUT and is_english(hit.sentence.standalone)]
    return Case(statement, tuple(_reconciled(statement, hit) for hit in usable))


def _reconciled(statement: str, hit: Hit) -> Hit:
    return replace(hit, sentence=replace(hit.sentence, rewording=reconcile(statement, hit.sentence.standalone)))
