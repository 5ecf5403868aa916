"""Cheap signs that a sentence bears on a claim, from the words of the claim, the sentence and its block.

Most are shares of the claim's weight, so that they lie between 0 and 1 whatever the size of the sources.
"""

import math
import re
from collections.abc import Container, Sequence
from itertools import accumulate, chain, pairwise

import numpy

from borneout.search.blocks import Block, Entry
from borneout.search.keywords import Weights, block_score, sentence_score
from borneout.search.terms import stem, terms, words
from borneout.search.word_vectors import Floats, word_vector

_QUALIFIER = re.compile(r"\([^()]*\)")
_UNRELATED = 0.15
"""The cosine under which two words count as having nothing in common."""


def describe(claim: str, weights: Weights, entries: Sequence[Entry]) -> Floats:
    """``[entries, features]``, for a claim with at least one term and one entry."""
    claim_words = [word for word in words(claim) if stem(word) in weights]
    total = sum(weights.values())
    shares = {term: weight / total for term, weight in weights.items()}
    pairs = set(pairwise(map(stem, claim_words)))
    numeric = any(map(str.isdigit, claim))
    blocks = {block: _of_block(block, shares) for block in dict.fromkeys(entry.block for entry in entries)}
    of_block = numpy.array([blocks[entry.block] for entry in entries])
    of_sentence = numpy.array([_of_sentence(entry, shares, pairs, numeric) for entry in entries])
    soft = _soft_matches(claim_words, shares, entries)
    scores = numpy.hstack([of_block[:, :1], of_sentence[:, :3], soft[:, :1]])
    of_document = _best_of_document(scores, entries)
    compared = numpy.hstack([scores, of_document])
    return numpy.hstack([of_block, of_sentence, soft, of_document, compared - compared.max(0)], dtype=numpy.float32)


def _covered(found: Container[str], shares: Weights) -> float:
    return sum(share for term, share in shares.items() if term in found)


def _of_block(block: Block, shares: Weights) -> tuple[float, ...]:
    name = terms(_QUALIFIER.sub("", block.sentences[0].title))
    counts = block.term_counts
    return (
        block_score(block, shares),
        _covered(counts, shares),
        sum(share * counts[term] / (counts[term] + 2) for term, share in shares.items()),
        _covered(block.heading_terms, shares),
        len(block.heading_terms.intersection(shares)) / (len(block.heading_terms) or 1),
        bool(name) and name.issubset(shares),
        math.log(len(block.sentences)),
    )


def _of_sentence(entry: Entry, shares: Weights, pairs: set[tuple[str, str]], numeric: bool) -> tuple[float, ...]:
    block, position = entry
    own = [term for term in shares if term in entry.terms]
    beyond_heading = [shares[term] for term in own if term not in block.heading_terms]
    in_order = filter(None, map(stem, block.sentence_words[position]))
    previous = block.sentence_terms[position - 1] if position else frozenset()
    return (
        sentence_score(entry, shares),
        _covered(entry.terms | block.heading_terms, shares),
        len(pairs.intersection(pairwise(in_order))) / (len(pairs) or 1),
        sum(shares[term] for term in own),
        sum(shares[term] / block.term_counts[term] for term in own),
        sum(beyond_heading),
        max(beyond_heading, default=0),
        len(own) / len(shares),
        _covered(previous - entry.terms - block.heading_terms, shares),
        math.log1p(min(len(entry.terms), 60)),
        entry.sentence.number == 0,
        (position + 0.5) / len(block.sentences),
        numeric and any(map(str.isdigit, entry.sentence.text)),
    )


def _soft_matches(claim_words: list[str], shares: Weights, entries: Sequence[Entry]) -> Floats:
    """How much of the claim is covered when a word may be matched by a related one: ``[entries, 4]``."""
    wording = {stem(word): word for word in claim_words}
    claim = numpy.array([word_vector(wording[term]) for term in shares])
    weight = numpy.array(list(shares.values()))
    own, precision = _likeness(claim, [block.sentence_words[position] for block, position in entries])
    exact = numpy.array([[term in entry.terms for term in shares] for entry in entries])
    in_heading = numpy.array([[term in entry.block.heading_terms for term in shares] for entry in entries])
    own = numpy.maximum(own, exact)
    columns = (
        numpy.maximum(own, in_heading) @ weight,
        (own * ~exact * ~in_heading) @ weight,
        (numpy.sqrt(own) * ~in_heading) @ weight,
        precision,
    )
    return numpy.stack(columns, axis=1, dtype=numpy.float32)


def _likeness(claim: Floats, texts: list[list[str]]) -> tuple[Floats, Floats]:
    """Each claim word's best match in each text, ``[texts, words]``, and the mean of the converse, ``[texts]``."""
    found = [list(filter(stem, text)) or ["."] for text in texts]
    places = {word: place for place, word in enumerate(dict.fromkeys(chain(*found)))}
    cosines = numpy.array([*map(word_vector, places)]) @ claim.T
    likeness = ((cosines - _UNRELATED) / (1 - _UNRELATED)).clip(0, 1)[[places[word] for word in chain(*found)]]
    lengths = list(map(len, found))
    starts = list(accumulate(lengths[:-1], initial=0))
    converse = (numpy.add.reduceat(likeness.max(1), starts) / lengths).astype(numpy.float32)
    return numpy.maximum.reduceat(likeness, starts), converse


def _best_of_document(values: Floats, entries: Sequence[Entry]) -> Floats:
    """Each entry's row ``[entries, columns]``, raised to the greatest of its document's."""
    places: dict[str, int] = {}
    documents = [places.setdefault(entry.sentence.document, len(places)) for entry in entries]
    best = numpy.zeros((len(places), values.shape[1]), numpy.float32)
    numpy.maximum.at(best, documents, values)
    return best[documents]
