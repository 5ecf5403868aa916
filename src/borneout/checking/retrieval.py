"""The evidence that the verifier is given for each claim."""

from collections.abc import Sequence

from borneout.records import Hit
from borneout.search.retrieval import Query, search

EVIDENCE_SENTENCES = 5


def find_evidence(queries: Sequence[Query]) -> list[list[Hit]]:
    return search(queries, EVIDENCE_SENTENCES)
