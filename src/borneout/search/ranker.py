"""The first stage: keywords gather a pool of sentences, and a tiny network orders it by cheap features."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy
from safetensors.numpy import load_file

from borneout.search import weights as shipped
from borneout.search.blocks import Entry
from borneout.search.features import describe
from borneout.search.index import Index
from borneout.search.keywords import best_sentences, block_score, weigh
from borneout.search.terms import terms
from borneout.search.word_vectors import Floats

_SENTENCES = 30
_BLOCKS = 6


@dataclass(frozen=True)
class Query:
    text: str
    index: Index
    without: frozenset[str] = frozenset()
    """The files or documents to leave out."""


@dataclass(frozen=True)
class Pool:
    entries: list[Entry]
    features: Floats | None
    """``[entries, features]``; None where there are no entries, or the query has only stop words."""


@dataclass(frozen=True)
class Ranker:
    """A linear layer beside one hidden layer, over standardised features."""

    tensors: Mapping[str, Floats]

    def rank(self, pool: Pool) -> list[tuple[Entry, float]]:
        """The pool, best first. A difference of scores is the logarithm of the odds that one is the better evidence."""
        scores = [0.0] * len(pool.entries) if pool.features is None else self._scores(pool.features).tolist()
        return sorted(zip(pool.entries, scores, strict=True), key=lambda pair: (-pair[1], pair[0].order))

    def _scores(self, features: Floats) -> Floats:
        t = self.tensors
        x = (features - t["mean"]) / t["spread"]
        scores: Floats = x @ t["direct"] + numpy.tanh(x @ t["hidden"] + t["bias"]) @ t["output"]
        return scores


@cache
def shipped_ranker() -> Ranker:
    return Ranker(load_file(shipped.checked(shipped.FOLDER) / shipped.RANKER))


def gather_pool(query: Query, least: int = 0) -> Pool:
    """The best sentences by keyword, and every sentence of the best blocks: evidence may share no word with a claim."""
    store, sentences = query.index.store, max(_SENTENCES, least)
    weights = weigh(terms(query.text), store, query.without)
    blocks = store.blocks(weights, sentences, _BLOCKS, query.without)
    whole = sorted(blocks, key=lambda block: (-block_score(block, weights), Entry(block, 0).order))[:_BLOCKS]
    ranked = best_sentences(blocks, weights)
    entries = [entry for place, (entry, _) in enumerate(ranked) if place < sentences or entry.block in whole]
    return Pool(entries, describe(query.text, weights, entries) if entries and weights else None)
