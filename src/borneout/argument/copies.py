"""Copies of one piece of evidence, as when several papers print one agency's story.

To list a piece twice is a nuisance, and to lose one is a fault, so whatever is in doubt stays.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from borneout.records import Evidence
from borneout.search.terms import is_negated, stem, stems, words

_FILLERS = stems("almost approximately around each every nearly per roughly said says".split())
_SENTENCE_END = re.compile(r"[.!?][\"”’)]*\s")
_KNOWN_WORK = re.compile(
    r"\b(?:the|this|their|our) (?:study|trial|survey|poll|report|research(?:ers)?|results|authors|team)\b", re.I
)
_ORIGIN_WORDS = 8


class _Gist(NamedTuple):
    stance: str
    speaker: frozenset[str]
    origin: list[str]
    """What stands before a piece that speaks of "the study": only that says which."""
    line: str
    terms: list[str]
    """In order, since "wind beats coal" is not "coal beats wind"."""
    signs: list[str]
    negated: bool


def without_copies(pieces: Iterable[Evidence]) -> list[Evidence]:
    """The first of each. One that adds or swaps a word is no copy, since that word may be the finding."""
    kept: list[tuple[Evidence, _Gist]] = []
    for piece in pieces:
        gist = _gist(piece)
        if not any(_repeats(gist, other) for _, other in kept):
            kept.append((piece, gist))
    return [piece for piece, _ in kept]


def _gist(piece: Evidence) -> _Gist:
    cited = piece.citation
    text = (cited and cited.row) or piece.text
    found, speaker = words(text), stems(words(piece.speaker or ""))
    before = " ".join([*cited.headings, cited.before]) if cited and _KNOWN_WORK.search(text) else ""
    return _Gist(
        piece.stance,
        speaker,
        words(before)[-_ORIGIN_WORDS:],
        "".join(f"|{' '.join(words(sentence))}" for sentence in _SENTENCE_END.split(text)) + "|",
        [term for term in map(stem, found) if term and term not in _FILLERS],
        [sign for sign in text if unicodedata.category(sign) == "Sc"],
        is_negated(found),
    )


def _repeats(one: _Gist, earlier: _Gist) -> bool:
    if one.stance != earlier.stance or not _share_a_speaker(one, earlier) or not set(one.signs) <= set(earlier.signs):
        return False
    if one.line in earlier.line:
        return True
    names = one.speaker | earlier.speaker if one.speaker and earlier.speaker else frozenset()
    said, said_earlier = ([term for term in each.terms if term not in names] for each in (one, earlier))
    return said == said_earlier and one.negated == earlier.negated


def _share_a_speaker(one: _Gist, other: _Gist) -> bool:
    """One paper's "Ruiz" is another's "Dana Ruiz, a surgeon"."""
    if one.speaker and other.speaker:
        return one.speaker <= other.speaker or other.speaker <= one.speaker
    return one.origin == other.origin
