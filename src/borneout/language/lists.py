"""Read a list item with the lead-in above it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from borneout.language.grammar import is_clause, is_instruction

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FORWARD = re.compile(
    r"\b(?:as follows|the following|below|(?:these|a few|some|several) (?:\w+ ){0,2}(?:steps|tips|instructions))\b",
    re.IGNORECASE,
)
_STEPS = re.compile(r",? (?:you can |you should |please )?follow (?:these|the following|the) (?:\w+ ){0,2}steps.*")
_UNFINISHED = {"ADP", "AUX", "PART", "SCONJ", "CCONJ", "PRON", "DET", "VERB"}
# Under such a lead-in an item is not asserted as it stands.
_QUALIFYING = re.compile(
    r"\b(?:not|never|no|if|unless|myths?|false|misconceptions?|rumou?rs?|alleg\w+|den(?:y|ies|ied)|avoid|mistakes"
    r"|propos\w+|plans? to|goals?|forecasts?)\b|n['’]t\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class LeadIn:
    words: str
    names: frozenset[str]
    """The names and numbers in it, which say whom or when the items are about."""
    is_claim: bool
    """It is a whole statement, and is checked by itself."""
    runs_on: bool
    """Each item finishes its sentence: "The plan includes"."""
    binds: bool
    """Even an item that is a whole sentence means something else without it."""

    @classmethod
    def of(cls, parsed: Doc, *, asserts: bool = True) -> LeadIn:
        """``parsed`` is the lead-in without its colon. A heading, or what "Here are ..." presents, asserts nothing."""
        text = parsed.text
        names = frozenset(t.lower_ for t in parsed if t.is_digit or (t.pos_ == "PROPN" and not t.is_lower))
        last = parsed[-1]
        is_open = last.pos_ in _UNFINISHED and not (last.pos_ == "VERB" and last.tag_ in {"VBN", "VBG"})
        runs_on = asserts and len(parsed) > 1 and (is_open or last.lower_ == "including")
        forward = bool(_FORWARD.search(text))
        # What only a lead-in says would go unchecked if its items were read without it.
        says_more = forward and any(token.like_num and len(token) > 2 for token in parsed)
        is_claim = asserts and not runs_on and is_clause(parsed) and not forward
        needs_item = runs_on and last.lemma_ not in {"be", "include"}
        words = re.sub(r" as follows$", "", _STEPS.sub("", text))
        return cls(words, names, is_claim, runs_on, needs_item or says_more or bool(_QUALIFYING.search(text)))

    def before(self, item: str, parsed: Doc) -> str:
        """The item as one statement with this lead-in, or alone where the lead-in adds nothing to it."""
        is_whole = is_clause(parsed) or is_instruction(parsed)
        is_named = not self.names or not self.names.isdisjoint(token.lower_ for token in parsed)
        if is_whole and is_named and not self.binds:
            return item
        if not self.runs_on or is_clause(parsed) or ": " in item:
            return f"{self.words}: {item}"
        if parsed[0].pos_ != "PROPN" and item[1:2].islower():
            item = item[0].lower() + item[1:]
        # "The symptoms are" above a list does not say that one item is all of them.
        return f"{re.sub(r' are$', ' include', self.words)} {item}" if not is_whole else f"{self.words} {item}"
