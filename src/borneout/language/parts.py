"""Split a compound statement into parts that can be checked one by one.

Each part follows from the whole, and together they say what it says. The parser errs often, so each rule asks for a
plain shape and otherwise leaves the statement whole.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from borneout.language.coordination import Piece, coordinated
from borneout.language.grammar import FINITE, finite_word, subject_of
from borneout.language.parse import parse
from borneout.language.remarks import capitalised
from borneout.records import Claim

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

MOST_PARTS = 5
_LONGEST = 1000
_MAY_BE_COMPOUND = re.compile(r" (?:and|but) |; |, (?:which|who|an?|the) |[.!] [A-Z]")
# Under these a clause is supposed or reported, or holds only together with another.
_NOT_ASSERTED = re.compile(
    r"\b(?:if|unless|whether|either|neither|nor|respectively|not only|provided that|as long as|according to|reportedly"
    r"|allegedly|supposedly|otherwise|whereas|suppose|assuming)\b|[\"“”?]|:\s",
    re.IGNORECASE,
)
_BREAK = re.compile(r"; (?:(?:and|but|however,) )?|(?:(?<=[a-z]{4}[.!])|(?<=\d[.!])) (?=[A-Z])")
_PERSONAL = {"it", "he", "she", "they"}
_POINTS_BACK = _PERSONAL | {"its", "his", "her", "their", "them", "him", "this", "these", "those", "both", "such"}


@dataclass(frozen=True)
class _Clause:
    """A stretch of the statement that is parsed by itself."""

    start: int
    doc: Doc


def split_parts(statements: Sequence[str]) -> list[list[Claim]]:
    """For each statement its parts, or none if it is simple. A part's span counts in its statement."""
    stretches = [_stretches(statement) for statement in statements]
    texts = [whole[start:end] for whole, spans in zip(statements, stretches, strict=True) for start, end in spans]
    docs = iter(parse(texts) if texts else ())
    return [
        _parts(statement, [_Clause(start, next(docs)) for start, _ in spans])
        for statement, spans in zip(statements, stretches, strict=True)
    ]


def _stretches(statement: str) -> list[tuple[int, int]]:
    """The spans between semicolons and full stops; none where the statement cannot be split."""
    if len(statement) > _LONGEST or not _MAY_BE_COMPOUND.search(statement) or _NOT_ASSERTED.search(statement):
        return []
    breaks = [found.span() for found in _BREAK.finditer(statement) if not _is_bracketed(statement, found.start())]
    edges = [(0, 0), *breaks, (len(statement), len(statement))]
    return [(before[1], after[0]) for before, after in pairwise(edges)]


def _is_bracketed(text: str, place: int) -> bool:
    return text.count("(", 0, place) > text.count(")", 0, place)


def _parts(statement: str, clauses: Sequence[_Clause]) -> list[Claim]:
    parts = []
    subject = None
    for clause in clauses:
        doc = clause.doc
        roots = [token for token in doc if token.dep_ == "ROOT"]
        if len(roots) != 1 or not finite_word(roots[0]) or (own := subject_of(roots[0])) is None:
            return []
        pieces = _pieces(roots[0], own)
        if subject is not None and any(token.lower_ in _POINTS_BACK for token in doc[: roots[0].i]):
            if own.i > 0 or own.lower_ not in _PERSONAL or not subject[1].get(own.lower_):
                return []
            pieces = [piece._replace(statement=subject[0] + piece.statement.removeprefix(own.text)) for piece in pieces]
        else:
            subject = _antecedent(own, roots[0])
        for piece in pieces:
            start, end = clause.start + piece.start, clause.start + piece.end
            parts.append(Claim(statement[start:end], capitalised(piece.statement.rstrip(" ,.!;")) + ".", start, end))
    return sorted(parts, key=lambda part: part.start or 0) if 2 <= len(parts) <= MOST_PARTS else []


def _antecedent(subject: Token, verb: Token) -> tuple[str, dict[str, bool]]:
    """The subject's words, and which pronouns in the next sentence can only mean it."""
    words = subject.doc[subject.left_edge.i : subject.right_edge.i + 1].text.partition(", ")[0]
    rivals = [token for token in verb.rights if token.dep_ == "dobj" and not any(t.like_num for t in token.subtree)]
    is_plural = subject.tag_ in {"NNS", "NNPS"}
    is_person = subject.pos_ == "PROPN" and not any(token.pos_ == "PROPN" for token in rivals)
    fits = {"it": not rivals and subject.tag_ != "NNS", "they": is_plural and not rivals}
    return words, fits | {"he": is_person, "she": is_person}


def _pieces(verb: Token, subject: Token) -> list[Piece]:
    doc = verb.doc
    end = len(doc) - doc[-1].is_punct * (doc[-1].text in ".!")
    asides = [found for token in doc if (found := _aside(token, verb, subject, end))][:1]
    left_out = {i for span, _ in asides for i in span}
    main = [token for token in doc[:end] if token.i not in left_out]
    return [*coordinated(main, verb, subject), *(piece for _, piece in asides)]


def _aside(comma: Token, verb: Token, subject: Token, end: int) -> tuple[range, Piece] | None:
    """A clause or description between commas, as in "Orlan, which runs trams, ...": its tokens, and its statement."""
    doc = comma.doc
    if comma.text != "," or not 0 < comma.i < end - 2:
        return None
    opener, tensed = doc[comma.i + 1], finite_word(verb) or verb
    if subject.i < comma.i < tensed.i:
        described = doc[subject.left_edge.i : comma.i]
        stop = tensed.i - 1
        while doc[stop].tag_ == "RB":
            stop -= 1
        # In "the owner of Orlan, which ..." either noun may be meant.
        if doc[stop].text != "," or any(
            token.pos_ in {"ADP", "CCONJ", "VERB"} and token.is_lower for token in described
        ):
            return None
        span = range(comma.i, stop + 1)
    elif comma.i > verb.i and doc[comma.i - 1].pos_ == "PROPN" and opener.lower_ in {"which", "who"}:
        name = doc[comma.i - 1]
        owner = name.head.head if name.dep_ == "pobj" else name.head
        if (
            opener.head.head != name
            or owner != verb
            or name.right_edge.i < end - 1
            or name.head.i != name.left_edge.i - 1
        ):
            return None
        described, stop, span = doc[name.left_edge.i : comma.i], end, range(comma.i, end)
    else:
        return None
    aside = doc[opener.i : stop]
    if len(aside) < 2 or "," in described.text or not _is_definite(described[0], described.root):
        return None
    if opener.lower_ in {"which", "who"}:
        aside = aside[1:]
        first = next((token for token in aside if token.tag_ != "RB"), aside[0])
        if first.tag_ not in FINITE or any(token.lower_ in {"it", "them", "they"} for token in aside):
            return None
        statement = f"{described.text} {aside.text}"
    elif opener.lower_ in {"a", "an", "the"} and described.root.pos_ == "PROPN" and aside.root.dep_ == "appos":
        if any(token.text == "," for token in aside):
            return None
        statement = f"{described.text} {'was' if tensed.tag_ == 'VBD' else 'is'} {aside.text}"
    else:
        return None
    return span, Piece(statement, aside.start_char, aside.end_char)


def _is_definite(first: Token, head: Token) -> bool:
    return first.lower_ in {"the", "this", "these"} or (head.pos_ == "PROPN" and first.pos_ not in {"DET", "NUM"})
