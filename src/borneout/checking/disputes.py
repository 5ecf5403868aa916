"""Sources that disagree: each is asked alone, and one supports the statement while another refutes it."""

from collections.abc import Sequence

from borneout.checking.citing import merged
from borneout.checking.rulings import Ruling, rule
from borneout.language.references.names import find_names
from borneout.records import Hit, Verdict
from borneout.search.terms import terms
from borneout.siser.case import subject_of
from borneout.siser.verifier import Verifier

_SHARED_TERMS = 0.6
"""A source is asked alone only if it names the subject, and one sentence then holds this share of the terms."""
_SURE = 0.7
"""How sure each side must be."""


def with_disputes(
    statements: Sequence[tuple[str, Sequence[Hit]]], rulings: Sequence[Ruling], verifier: Verifier
) -> list[Ruling]:
    """The rulings, with ``disputed`` in place of those on which the sources disagree."""
    rivals = [_rivals(statement, hits) for statement, hits in statements]
    asked = [(statement, own) for (statement, _), sources in zip(statements, rivals, strict=True) for own in sources]
    answers = iter(rule(asked, verifier))
    return [
        _dispute(ruling, [next(answers) for _ in sources]) or ruling
        for ruling, sources in zip(rulings, rivals, strict=True)
    ]


def _rivals(statement: str, hits: Sequence[Hit]) -> list[list[Hit]]:
    """Each source's sentences, where two or more sources speak of the statement's own subject."""
    wanted = terms(statement)
    # A later name may be the very value in dispute: "Orlan is based in Leeds".
    subject = terms(names[0].text) if (names := find_names(statement)) else frozenset()
    by_source: dict[str, list[Hit]] = {}
    for hit in hits:
        by_source.setdefault(hit.sentence.document, []).append(hit)
    rivals = []
    for own in by_source.values():
        each = [terms(f"{subject_of(hit.sentence)} {hit.sentence.standalone}") for hit in own]
        shared = max(len(wanted & (found | subject)) for found in each)
        if subject <= frozenset().union(*each) and shared >= _SHARED_TERMS * len(wanted):
            rivals.append(own)
    return rivals if len(rivals) > 1 else []


def _dispute(joint: Ruling, alone: Sequence[Ruling]) -> Ruling | None:
    sure = sorted((ruling for ruling in alone if ruling.confidence >= _SURE), key=lambda ruling: -ruling.confidence)
    pro = next((ruling for ruling in sure if ruling.verdict is Verdict.SUPPORTED), None)
    con = next((ruling for ruling in sure if ruling.verdict is Verdict.REFUTED), None)
    if not (pro and con):
        return None
    both = pro.confidence * con.confidence
    probabilities = {verdict: (1 - both) * chance for verdict, chance in joint.probabilities.items()}
    return Ruling(
        Verdict.DISPUTED,
        {**probabilities, Verdict.DISPUTED: both},
        merged([pro.citations, con.citations], joint.citations),
    )
