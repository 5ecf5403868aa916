"""Read a list item with the lead-in above it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from borneout.language.grammar import FINITE, QUALIFYING, is_clause, is_instruction

if TYPE_CHECKING:
    from spacy.tokens import Doc

_PROCEDURE = re.compile(r"\b(?:steps?|how to|how you can|instructions|method \d)\b|^to \w+", re.IGNORECASE)
_ONLY_POINTS = re.compile(
    r"\bfollow(?:ing)? (?:these|the)(?: [\w-]+){0,2} (?:steps|instructions|tips)$"
    r"|\byou (?:can|could|may) (?:\w+ ){1,3}the following \w+$|^the (?:\w+ )?steps to\b",
    re.IGNORECASE,
)
_POINTER = re.compile(
    r",? (?:(?:can be|is|are) (?:summari[sz]ed|listed|outlined|interpreted)"
    r"(?: as follows| below| as| in \w+ steps)?|as follows|below)$"
)
_FOLLOWING = re.compile(r" (?:the following|these)$")
_SUCH_AS = re.compile(r",? (?:including|such as|namely|for example)$")
_UNFINISHED = {"ADP", "AUX", "PART", "SCONJ", "CCONJ", "PRON", "DET", "VERB"}


def trimmed(lead_in: str) -> str:
    """Without its colon and the words that only point down the page."""
    return _FOLLOWING.sub("", _POINTER.sub("", lead_in.rstrip(":.! ")))


@dataclass(frozen=True)
class LeadIn:
    words: str
    statement: str
    """What it asserts by itself. If that is nothing, it is checked through its items."""
    names: frozenset[str]
    """The names and numbers in it, which say whom or when the items are about."""
    runs_on: bool
    """Each item finishes its sentence: "The plan includes"."""
    binds: bool
    """Even an item that is a whole sentence must be read with it."""
    is_procedure: bool

    @classmethod
    def of(cls, parsed: Doc, *, asserts: bool) -> LeadIn:
        """From a ``trimmed`` lead-in. A heading, or what "Here are ..." presents, asserts nothing."""
        words, last = parsed.text, parsed[-1]
        finished = _SUCH_AS.sub("", words)
        is_open = last.pos_ in _UNFINISHED and last.tag_ not in {"VBN", "VBG"} and len(parsed) > 1
        # "... because they" goes on; "... works for you" does not.
        is_open = is_open and not (last.pos_ == "PRON" and last.nbor(-1).pos_ == "ADP")
        runs_on = asserts and (is_open or finished != words) and last.lower_ != "steps"
        is_procedure = bool(_PROCEDURE.search(words))
        only_points = bool(_ONLY_POINTS.search(words))
        is_claim = asserts and (is_clause(parsed) or is_instruction(parsed)) and not only_points
        is_claim = is_claim and (finished != words or not is_open)
        statement = finished.replace("the following", "certain") + "." if is_claim else ""
        # "The causes are" adds nothing to a whole sentence; "It closed because" would go unchecked without one.
        is_empty = last.lemma_ in {"be", "include"} and sum(token.tag_ in FINITE for token in parsed) < 2
        says_more = asserts and not is_claim and ((runs_on and not is_empty and not only_points) or _has_figure(parsed))
        # A label of a word or two is often a name that the tagger does not know.
        says_more = says_more or (len(parsed) <= 2 and asserts and not is_procedure)
        names = frozenset(token.lower_ for token in parsed if token.is_digit or token.pos_ == "PROPN")
        return cls(words, statement, names, runs_on, says_more or bool(QUALIFYING.search(words)), is_procedure)

    def before(self, item: str, parsed: Doc) -> str:
        """The item as one statement with this lead-in, or alone where the lead-in adds nothing to it.

        ``parsed`` is the item without a label of its own.
        """
        # The tagger takes many a short name for a command: "Harbour", "Mill Road".
        is_step = is_instruction(parsed) and (self.is_procedure or len(parsed) > 3)
        is_step = is_step or (self.is_procedure and (len(parsed) > 5 or item.endswith(".")))
        is_named = not self.names or not self.names.isdisjoint(re.findall(r"\w+", item.lower()))
        if not self.binds and (is_step or (is_clause(parsed) and is_named)):
            return item
        if not self.runs_on or ": " in item or (is_clause(parsed) and self.words.endswith((" are", " include"))):
            return f"{self.words}: {item}"
        if parsed[0].pos_ != "PROPN" and item[1:2].islower():
            item = item[0].lower() + item[1:]
        # "The symptoms are" above a list does not say that one item is all of them.
        is_member = next(parsed.sents).root.pos_ in {"NOUN", "PROPN"} and not is_step
        return f"{re.sub(r' are$', ' include', self.words) if is_member else self.words} {item}"


def _has_figure(parsed: Doc) -> bool:
    return any(token.like_num and len(token) > 2 and token.text[0].isdigit() for token in parsed)
