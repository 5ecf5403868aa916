"""What the verifier is shown of the sentences that search found."""

from collections.abc import Iterable
from dataclasses import replace

from borneout.language.english import is_english
from borneout.language.quantities import reconcile
from borneout.records import Hit
from borneout.siser.case import Case, premise

_RULED_OUT = -5.0
"""A sentence with a lower search score says nothing on the matter."""
_UNLIKELY = -2.0
_FAR_BEHIND = 4.0
"""An unlikely sentence this far behind the best is left out too: that saves a sixth of the encoder's tokens."""
_LONGEST = 2000
"""Characters that fit the encoder's 512 tokens in nearly all text."""


def case_for(statement: str, hits: Iterable[Hit]) -> Case:
    """Training and checking both build their cases here."""
    english = [hit for hit in hits if is_english(hit.sentence.standalone)]
    best = max((hit.score for hit in english), default=0.0)
    least = max(_RULED_OUT, min(_UNLIKELY, best - _FAR_BEHIND))
    likely = [_reconciled(statement, hit) for hit in english if hit.score > least]
    # Better to lose the weakest sentences than to let the encoder cut whichever comes last.
    while len(likely) > 1 and len(statement) + len(premise([hit.sentence for hit in likely])[0]) > _LONGEST:
        likely.pop()
    return Case(statement, tuple(likely))


def _reconciled(statement: str, hit: Hit) -> Hit:
    return replace(hit, sentence=replace(hit.sentence, rewording=reconcile(statement, hit.sentence.standalone)))
