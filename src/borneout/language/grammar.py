"""Small questions about a parsed sentence."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "expl", "csubj"})


def subject_of(verb: Token) -> Token | None:
    return next((child for child in verb.lefts if child.dep_ in _SUBJECTS), None)


def finite_word(verb: Token) -> Token | None:
    """The word that carries the verb's tense: "was" in "was founded"."""
    group = [*(child for child in verb.lefts if child.dep_ in {"aux", "auxpass"}), verb]
    return group[0] if group[0].tag_ in FINITE else None


def is_clause(words: Doc | Span) -> bool:
    """Whether the words make a statement, with a subject and a verb of their own."""
    return any(
        token.dep_ in {"ROOT", "ccomp", "acl"} and subject_of(token) is not None and finite_word(token) is not None
        for token in words
    )


def is_instruction(words: Doc | Span) -> bool:
    return any(token.dep_ == "ROOT" and token.tag_ == "VB" for token in words)
