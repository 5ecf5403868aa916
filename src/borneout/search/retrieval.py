"""A query's best sentences: the first stage's shortlist, ordered by the cross-encoder."""

from collections.abc import Sequence

from borneout.records import Hit
from borneout.search.blocks import Entry
from borneout.search.ranker import Query, gather_pool, shipped_ranker
from borneout.search.reranker import reading, relevance

__all__ = ["Query", "search"]

_FIRST_STAGE_SHARE = 0.2
"""The first stage helps choose the hits, but stays out of their scores, which other sources must not move."""
_MARGIN = 4.0
"""How far behind the first stage's best a sentence may be, and still be worth the cross-encoder's time."""
_LEAST_CHARACTERS = 1_200
_MOST_CHARACTERS = 3_600
"""What the cross-encoder reads for a query, whether the answer is plain or not: about 260 and 800 tokens."""


def search(queries: Sequence[Query], limit: int = 5) -> list[list[Hit]]:
    """Each query's best sentences, best first."""
    shortlists = [_shortlist(query, limit) for query in queries]
    pairs = [(query.text, e.sentence) for query, listed in zip(queries, shortlists, strict=True) for e, _ in listed]
    scores = iter(relevance(pairs))
    found = []
    for listed in shortlists:
        scored = [(entry.hit(next(scores)), first_stage) for entry, first_stage in listed]
        scored.sort(key=lambda pair: -pair[0].score - _FIRST_STAGE_SHARE * pair[1])
        found.append(sorted((hit for hit, _ in scored[:limit]), key=lambda hit: -hit.score))
    return found


def _shortlist(query: Query, limit: int) -> list[tuple[Entry, float]]:
    ranked = shipped_ranker().rank(gather_pool(query, limit))
    chosen: list[tuple[Entry, float]] = []
    characters = 0
    for entry, score in ranked:
        characters += len(query.text) + len(reading(entry.sentence))
        budget = _MOST_CHARACTERS if score > ranked[0][1] - _MARGIN else _LEAST_CHARACTERS
        if len(chosen) >= limit and characters > budget:
            break
        chosen.append((entry, score))
    return chosen
