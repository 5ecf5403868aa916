"""The evidence that the verifier is given: search's best, then what those sentences lead to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from borneout.records import Hit, Sentence
from borneout.search.reranker import reading, relevance
from borneout.search.retrieval import Query, search
from borneout.search.series import odd_ones
from borneout.search.terms import stem, terms, words

EVIDENCE_SENTENCES = 5

_MOST_ADDED = 2
_HOP_FROM = 2
"""How many of the best hits have their names followed."""
_NAMES = 4
_MOST_LEFT = 4
"""A hit that leaves more of the claim's words than this unexplained is no first step."""
_HOP_COST = 1.0
_CAPITALISED = r"[A-ZÀ-Þ][\w-]*"
_NAME = re.compile(rf"(?<![\w-]){_CAPITALISED}(?: (?:of |the |de ){{0,2}}{_CAPITALISED}){{0,5}}")


class _Lead(NamedTuple):
    """A sentence that search did not return. It is scored against ``question``, and no higher than ``ceiling``."""

    hit: Hit
    question: str
    ceiling: float


def find_evidence(queries: Sequence[Query]) -> list[list[Hit]]:
    """Up to five sentences for each claim, best first."""
    found = search(queries, EVIDENCE_SENTENCES)
    return [_completed(query, hits) for query, hits in zip(queries, found, strict=True)]


def _completed(query: Query, hits: list[Hit]) -> list[Hit]:
    if len(hits) < EVIDENCE_SENTENCES:
        return hits
    if odd := odd_ones(query, hits)[:_MOST_ADDED]:
        # An exception bears on the claim as much as the rule does, however few words it shares with it.
        return [hits[0], *(entry.hit(hits[0].score) for entry in odd), *hits[1:]][:EVIDENCE_SENTENCES]
    shown = {hit.sentence for hit in hits}
    leads = [lead for hit in hits[:_HOP_FROM] if hit.score > 0 for lead in _second_hop(query, hit, shown)]
    scores = relevance([(lead.question, lead.hit.sentence) for lead in leads])
    hops = [replace(lead.hit, score=min(s, lead.ceiling) - _HOP_COST) for lead, s in zip(leads, scores, strict=True)]
    return _best_first([*hits, *_best_first(hops)[:_MOST_ADDED]])[:EVIDENCE_SENTENCES]


def _second_hop(query: Query, hit: Hit, shown: set[Sentence]) -> Iterator[_Lead]:
    """Ask what the hit leaves of the claim about each name that it brings in.

    "Payroll records are kept for seven years" and "Payroll records belong to the Amber class" lead to
    "Amber kept seven years". A sentence answers if it has the name and some of the rest, or the name is its title.
    """
    explained = terms(reading(hit.sentence))
    left = [word for word in words(query.text) if stem(word) and stem(word) not in explained]
    if not 0 < len(left) <= _MOST_LEFT:
        return
    wanted = terms(" ".join(left))
    for name in islice(_new_names(hit.sentence, terms(f"{query.text} {hit.sentence.title}")), _NAMES):
        question, named = f"{name} {' '.join(left)}", terms(name)
        for found in query.index.candidates(question, 4, query.without):
            said = terms(reading(found.sentence))
            is_its_page = terms(found.sentence.title.partition("(")[0]) == named
            if found.sentence not in shown and (is_its_page or (named <= said and wanted & said)):
                shown.add(found.sentence)
                yield _Lead(found, question, hit.score)
                break


def _new_names(sentence: Sentence, known: frozenset[str]) -> Iterator[str]:
    for match in _NAME.finditer(sentence.standalone):
        only_opens = match.start() == 0 and match[0].isalpha() and match[0].istitle()
        if not only_opens and not terms(match[0]) <= known:
            yield match[0]


def _best_first(hits: list[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)
