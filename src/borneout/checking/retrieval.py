"""The evidence that the verifier is given: search's best, then what those sentences lead to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from borneout.records import Hit, Sentence
from borneout.search.blocks import Entry
from borneout.search.reranker import reading, relevance
from borneout.search.retrieval import Query, search
from borneout.search.series import odd_ones
from borneout.search.terms import stem, terms, words

EVIDENCE_SENTENCES = 5

_MOST_ADDED = 2
_NAMES = 4
_MOST_LEFT = 4
"""A hit that leaves more of the claim's words than this unexplained is no first step."""
_FIRST_STEP, _SECOND_STEP = -2.0, -1.0
"""The scores that a hit needs to be followed, and an answer to be kept."""
_NEAR_BEST = 2.5
"""A hit this near the best is followed whatever its score: where nothing fits, a hop is needed most."""
_FOLLOWED, _TERSE = 2, 120
"""So many of the best hits are followed, and any other of up to so many characters, as a definition or a rule is."""
_HOP_COST = 1.0
_CAPITALISED = r"[A-ZÀ-Þ][\w-]*"
_NAME = re.compile(rf"(?<![\w-]){_CAPITALISED}(?: (?:of |the |de ){{0,2}}{_CAPITALISED}){{0,5}}")


class _Lead(NamedTuple):
    """A hit, the question that it leaves open, and a sentence that may answer it."""

    first: Hit
    question: str
    second: Hit


def find_evidence(queries: Sequence[Query]) -> list[list[Hit]]:
    """Up to five sentences for each claim, best first."""
    found = search(queries, EVIDENCE_SENTENCES)
    odd = [odd_ones(q, hits) if len(hits) == EVIDENCE_SENTENCES else [] for q, hits in zip(queries, found, strict=True)]
    leads = [[] if entries else _leads(q, hits) for q, hits, entries in zip(queries, found, odd, strict=True)]
    scores = iter(relevance([(lead.question, lead.second.sentence) for own in leads for lead in own]))
    return [
        _with_exceptions(hits, entries) if entries else _with_answers(hits, [(lead, next(scores)) for lead in own])
        for hits, entries, own in zip(found, odd, leads, strict=True)
    ]


def _with_exceptions(hits: list[Hit], odd: Sequence[Entry]) -> list[Hit]:
    """An exception bears on the claim as much as the rule does, however few words it shares with it."""
    return [hits[0], *(entry.hit(hits[0].score) for entry in odd[:_MOST_ADDED]), *hits[1:]][:EVIDENCE_SENTENCES]


def _leads(query: Query, hits: list[Hit]) -> list[_Lead]:
    if len(hits) < EVIDENCE_SENTENCES:
        return []
    shown = {hit.sentence for hit in hits}
    least = min(_FIRST_STEP, hits[0].score - _NEAR_BEST)
    firsts = [*hits[:_FOLLOWED], *(hit for hit in hits[_FOLLOWED:] if len(hit.sentence.text) <= _TERSE)]
    return [lead for hit in firsts if hit.score > least for lead in _second_hop(query, hit, shown)]


def _with_answers(hits: list[Hit], scored: list[tuple[_Lead, float]]) -> list[Hit]:
    answered = sorted(scored, key=lambda pair: -pair[1])
    for lead, score in [pair for pair in answered if pair[1] > _SECOND_STEP][:_MOST_ADDED]:
        # Neither step looks like much alone, so both count as the two together.
        both = min((lead.first.score + score) / 2, hits[0].score) - _HOP_COST
        hits = [replace(h, score=max(h.score, both)) if h.sentence == lead.first.sentence else h for h in hits]
        hits.append(replace(lead.second, score=both))
    return sorted(hits, key=lambda hit: -hit.score)[:EVIDENCE_SENTENCES]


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
                yield _Lead(hit, question, found)
                break


def _new_names(sentence: Sentence, known: frozenset[str]) -> Iterator[str]:
    for match in _NAME.finditer(sentence.standalone):
        only_opens = match.start() == 0 and match[0].isalpha() and match[0].istitle()
        if not only_opens and not terms(match[0]) <= known:
            yield match[0]
