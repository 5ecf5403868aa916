"""Small questions about a parsed sentence."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from borneout.language.lexicon import words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
POINTS_BACK = words("""
    it them him they he she this these those both so thus therefore thereby hence consequently afterwards again another
    others latter former same such instead
""")
"""A clause with one of these may not stand without the clause before it."""
QUALIFYING = re.compile(
    r"\b(?:not|never|no|none|neither|if|unless|myths?|false|untrue|incorrect|misconceptions?|rumou?rs?|alleg\w+"
    r"|den(?:y|ies|ied)|avoid|mistakes|propos\w+|plans to|goals?|forecasts?|said|says|claim(?:s|ed))\b|n['’]t\b",
    re.IGNORECASE,
)
"""After a label or lead-in with such a word, a sentence is not asserted as it stands."""
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "expl", "csubj"})


def subject_of(verb: Token) -> Token | None:
    return next((child for child in verb.lefts if child.dep_ in _SUBJECTS), None)


def finite_word(verb: Token) -> Token | None:
    """The word that carries the verb's tense: "was" in "was founded"."""
    group = [*(child for child in verb.lefts if child.dep_ in {"aux", "auxpass"}), verb]
    return group[0] if group[0].tag_ in FINITE else None


def is_clause(parsed: Doc) -> bool:
    """Whether the text makes a statement, with a subject and a verb of their own."""
    return any(
        token.dep_ in {"ROOT", "ccomp", "acl"} and subject_of(token) is not None and finite_word(token) is not None
        for token in parsed
    )


def is_instruction(parsed: Doc) -> bool:
    return any(token.tag_ == "VB" and (token.dep_ == "ROOT" or token.i == 0) for token in parsed)


def name_for(pronoun: Token, subject: Token) -> str | None:
    """The subject's words, if an "it", "he", "she" or "they" that opens the next clause can only mean it."""
    word = pronoun.lower_
    if subject.tag_ == "PRP":
        return subject.text if subject.lower_ == word else None
    between = subject.doc[subject.head.i + 1 : pronoun.i if pronoun.doc is subject.doc else None]
    # A measure is no rival: "weighs 60 grams".
    rivals = [t for t in between if t.dep_ in {"dobj", "nsubj"} and not any(left.like_num for left in t.lefts)]
    if word in {"he", "she"}:
        others = (token.pos_ == "PROPN" for token in rivals)
        fits = subject.pos_ == "PROPN" and not any(others)
    else:
        fits = not rivals and word == ("they" if subject.tag_ == "NNS" else "it")
    return subject.doc[subject.left_edge.i : subject.right_edge.i + 1].text.partition(", ")[0] if fits else None
