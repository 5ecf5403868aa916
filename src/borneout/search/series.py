"""The odd ones out in a series of near-identical sentences, such as the lines of a log or the rows of a table.

Against "all the pumps passed", every line that says "passed" outranks the one that says "failed", and only that one
decides the claim.
"""

from collections import Counter
from collections.abc import Sequence

from borneout.records import Hit
from borneout.search.blocks import Entry
from borneout.search.ranker import Query
from borneout.search.terms import NEGATED, is_negated, terms, words

_SERIES = 4
"""So many hits of one pattern make a series."""
_PATTERN_SHARE = 0.5
"""The least share of a member's terms, numbers aside, that the pattern makes up."""
_KINSHIP = 0.3
"""The least share of the pattern that an odd one keeps."""
_PROBED = 20
_UNIVERSALS = frozenset(("all", "always", "any", "each", "every", "never", "no", "none", "only"))


def odd_ones(query: Query, hits: Sequence[Hit]) -> list[Entry]:
    """Where the best hits are one series, a sentence for each way of departing from it that they do not show."""
    pattern = _pattern(query.text, hits)
    if not pattern:
        return []
    lead = words(hits[0].sentence.standalone)
    claimed, negated = pattern & terms(query.text), is_negated(lead)
    probes = [{term: -float(len(pattern))} for term in sorted(claimed)] + [{NEGATED: -2.0 if negated else 2.0}]
    store, ones = query.index.store, dict.fromkeys(sorted(pattern), 1.0)
    blocks = {block for probe in probes for block in store.blocks(ones | probe, _PROBED, 0, query.without)}

    def unlikeness(entry: Entry) -> tuple[object, ...]:
        elsewhere = entry.sentence.document != hits[0].sentence.document
        opens_otherwise = entry.block.sentence_words[entry.position][:1] != lead[:1]
        return opens_otherwise, elsewhere, -len(entry.terms & pattern), entry.order

    kin = [e for block in blocks for e in block.entries() if len(e.terms & pattern) >= _KINSHIP * len(pattern)]
    shown = {(claimed - terms(h.sentence.standalone), is_negated(words(h.sentence.standalone))) for h in hits}
    found = []
    for entry in sorted(kin, key=unlikeness):
        if (departure := (claimed - entry.terms, entry.negated)) not in shown:
            shown.add(departure)
            found.append(entry)
    return found


def _pattern(claim: str, hits: Sequence[Hit]) -> frozenset[str]:
    """The terms that a series shares, or nothing if the hits are none, or the claim is about one member of it."""
    each = [terms(hit.sentence.standalone) for hit in hits]
    counts = Counter(term for found in each for term in found)
    pattern = frozenset(term for term, count in counts.items() if count >= _SERIES)
    members = [
        found
        for found in each
        if pattern <= found and len(pattern) >= _PATTERN_SHARE * sum(map(str.isalpha, found | pattern))
    ]
    # Sentences that share only a name are about one subject, and no series.
    stated = terms(" ".join(word for word in claim.split() if not word[0].isupper())) & pattern
    if len(members) < _SERIES or len(pattern) < 2 or not stated or each[0] not in members:
        return frozenset()
    singled_out = any(counts[term] == 1 for term in each[0] & terms(claim))
    return frozenset() if singled_out and _UNIVERSALS.isdisjoint(words(claim)) else pattern
