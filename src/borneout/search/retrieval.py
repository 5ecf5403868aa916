"""A query's best sentences: keyword candidates, reranked by a cross-encoder."""

from collections.abc import Sequence
from dataclasses import dataclass

from borneout.records import Hit
from borneout.search.index import Index
from borneout.search.keywords import best_sentences, weigh
from borneout.search.terms import terms


@dataclass(frozen=True)
class Query:
    text: str
    index: Index
    without: frozenset[str] = frozenset()
    """The files or documents to leave out."""


def search(queries: Sequence[Query], limit: int = 5) -> list[list[Hit]]:
    """Each query's best sentences, best first."""
    from borneout.runtime.encoder import load_encoder
    from borneout.runtime.models import RERANKER

    found = []
    for query in queries:
        weights = weigh(terms(query.text), query.index.store, query.without)
        blocks = query.index.store.blocks(weights, 20, 3, query.without)
        entries = [entry for entry, _ in best_sentences(blocks, weights)[: max(limit, 16)]]
        pairs = [(query.text, f"{entry.block.heading}. {entry.sentence.standalone}") for entry in entries]
        scores = load_encoder(RERANKER).classify(pairs)[:, 0].tolist()
        found.append(sorted((e.hit(s) for e, s in zip(entries, scores, strict=True)), key=lambda h: -h.score)[:limit])
    return found
