"""Lift out what a clause says in passing: "Orlan, which runs trams, ...", "Founded in 1958, Orlan ..."."""

from __future__ import annotations

from typing import TYPE_CHECKING

from borneout.language.coordination import Piece
from borneout.language.grammar import FINITE, finite_word
from borneout.language.lexicon import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# Each tells of one past event, so "was" fits it. "Located" and "known" may hold still.
_PAST_EVENTS = words(
    "born founded established built opened released published launched formed created written directed designed"
)


def find_aside(clause: Span, verb: Token, subject: Token) -> tuple[range, Piece] | None:
    """The first aside: the numbers of its tokens, commas included, and its own statement."""
    tensed = finite_word(verb) or verb
    for comma in clause[1:-2]:
        if comma.text != ",":
            continue
        if comma.i < subject.i:
            found = _before_subject(clause, comma, subject, tensed)
        elif comma.i < tensed.i:
            found = _after_subject(comma, subject, tensed)
        else:
            found = _at_end(clause, comma, verb)
        if found and (statement := _statement(found[1], found[2], tensed)):
            return found[0], Piece(statement, found[2].start_char, found[2].end_char)
    return None


# Each of the next three returns the tokens to leave out, what is described, and the description.


def _before_subject(clause: Span, comma: Token, subject: Token, tensed: Token) -> tuple[range, Span, Span] | None:
    described = clause.doc[comma.i + 1 : subject.i + 1]
    if clause[0].lower_ not in _PAST_EVENTS or subject.left_edge.i != comma.i + 1 or subject.i + 1 != tensed.i:
        return None
    return range(comma.i + 1), described, clause.doc[: comma.i]


def _after_subject(comma: Token, subject: Token, tensed: Token) -> tuple[range, Span, Span] | None:
    doc = comma.doc
    described, stop = doc[subject.left_edge.i : comma.i], tensed.i - 1
    while doc[stop].tag_ == "RB":
        stop -= 1
    # In "the owner of Orlan, which ..." either noun may be meant.
    if doc[stop].text != "," or any(token.pos_ in {"ADP", "CCONJ", "VERB"} and token.is_lower for token in described):
        return None
    return range(comma.i, stop + 1), described, doc[comma.i + 1 : stop]


def _at_end(clause: Span, comma: Token, verb: Token) -> tuple[range, Span, Span] | None:
    """Only a name straight after the verb or its preposition is surely what the clause describes."""
    doc = comma.doc
    name, opener = doc[comma.i - 1], doc[comma.i + 1]
    first = name.left_edge.i
    if name.pos_ != "PROPN" or opener.lower_ not in {"which", "who"} or opener.head.head != name:
        return None
    if first - verb.i != (2 if name.dep_ == "pobj" else 1) or name.right_edge.i < clause.end - 1:
        return None
    return range(comma.i, clause.end), doc[first : comma.i], doc[comma.i + 1 : clause.end]


def _statement(described: Span, aside: Span, tensed: Token) -> str | None:
    if len(aside) < 2 or not described or "," in described.text or ", and " in aside.text:
        return None
    is_name = described[-1].pos_ == "PROPN" and described[0].lower_ not in {"a", "an"} and described[0].pos_ != "NUM"
    if not is_name and described[0].lower_ not in {"the", "this", "these", "he", "she", "it"}:
        return None
    opener = aside[0].lower_
    if opener in {"which", "who"}:
        first = next((token for token in aside[1:] if token.tag_ != "RB"), aside[0])
        stands = first.tag_ in FINITE and not any(token.lower_ in {"it", "them", "they"} for token in aside)
        return f"{described.text} {aside[1:].text}" if stands else None
    is_plural = described[-1].tag_ in {"NNS", "NNPS"} and tensed.lower_ not in {"is", "was"} and tensed.tag_ != "VBZ"
    if opener in _PAST_EVENTS and aside[1].pos_ == "ADP":
        return f"{described.text} {'were' if is_plural else 'was'} {opener} {aside[1:].text}"
    if opener in {"a", "an", "the"} and is_name and aside.root.dep_ == "appos" and "," not in aside.text:
        return f"{described.text} {'was' if tensed.tag_ == 'VBD' else 'is'} {aside.text}"
    return None
