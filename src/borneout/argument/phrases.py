"""The noun phrases of a sentence, and which of them it gives as its source."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from borneout.exact.masking import Span
from borneout.exact.quotations.attribution import VERB
from borneout.exact.quotations.names import NAME
from borneout.siser.parse import parsed

if TYPE_CHECKING:
    from spacy.tokens import Token

_FINDS = re.compile(
    r"f(?:inds?|ound)|show(?:s|ed|n)?|sa(?:y|ying)|thinks?|tell|(?:reveal|predict|forecast|warn|suggest|report|claim"
    r"|maintain|contend|assert|reckon|fear|recommend|insist|admit|point|discover|project|counter|highlight"
    r"|stress|establish|caution|uncover)(?:e?s|ed)?"
    r"|(?:estimat|calculat|indicat|demonstrat|argu|believ|conclud|not|stat|emphasi[sz]|rul|agre|determin)e[sd]?"
)
_TAKES_OBJECT = re.compile(r"f(?:inds?|ound)|show|estimat|reveal|predict|forecast|report|recommend|warn|t[eo]l[ld]")
"""These report with no clause after them: "The survey found a rise"."""
_SHOWS = re.compile(r"show|demonstrat|reveal|indicat|highlight|suggests")
"""An event may do these as well as a study may."""
_YEAR = r"\(\d{4}\w?\)"
_AUTHORS = re.compile(
    rf"{NAME.pattern}(?:(?: et al\b\.?,?| and colleagues)(?: {_YEAR})?|(?: (?:and|&) {NAME.pattern})? {_YEAR})"
)
_CLAUSES = ("ccomp", "parataxis")
_NAMING = ("prep", "pobj", "agent", "appos", "compound", "amod", "nmod", "nummod", "poss", "case", "det", "punct")
_JOINING = ("cc", "conj", "advmod", "npadvmod", "quantmod", "prt", "oprd")
_AUTHORED = re.compile(
    r"(?:published|led|conducted|commissioned|carried|released|funded|written|produced|run|based) |called (?:the|[A-Z])"
)
_LONGEST = 180
_LONGEST_SENTENCE = 2_000


@dataclass(frozen=True)
class Phrase:
    head: str
    """Its chief word, as written."""
    at: int
    """Where that word starts."""
    span: Span
    is_proper: bool = True
    is_subject: bool = False
    """Of the sentence's main verb."""
    is_source: bool = True
    """Of what the sentence reports."""
    shows: bool = False
    """Whether it is the subject of a verb like "show", which needs no speaker."""
    is_modifier: bool = False
    """Whether it only describes another noun, as a first name or a role does."""
    acts: bool = False
    """Whether it is the subject of any verb."""
    is_object: bool = False
    """Of the main verb, or of that verb's preposition."""
    is_plural: bool = False
    has_name: bool = False
    pronoun: str = ""
    """Whether it is "he" or "she", by a "his" or the like that follows it before any other noun does."""


def phrases_of(text: str, start: int, end: int) -> list[Phrase]:
    """One for each noun and pronoun of the sentence in this span. They overlap, and their places count in ``text``."""
    with parsed([re.sub(r"\s", " ", text[start : min(end, start + _LONGEST_SENTENCE)])]) as (tokens,):
        nouns = [token for token in tokens if token.tag_.startswith("NN") or token.tag_ == "PRP"]
        sources = [token for token in nouns if _is_source(token)]
        # In "Ruiz said that studies show", the studies are only her word.
        sources = [token for token in sources if token.head.dep_ != "ccomp"] or sources
        return [_phrase(each, start, is_source=each in sources) for each in nouns]


def _phrase(token: Token, offset: int, *, is_source: bool) -> Phrase:
    span, is_subject = _span(token), _is_subject(token)
    authors = _AUTHORS.match(token.doc.text, span[0]) if is_source else None
    span = authors.span() if authors and token.idx < authors.end() else span
    return Phrase(
        token.text,
        offset + token.idx,
        (offset + span[0], offset + span[1]),
        is_proper=token.tag_ == "NNP" or bool(authors),
        is_subject=is_subject,
        is_source=is_source,
        shows=token.dep_ == "nsubj" and bool(_SHOWS.match(token.head.lower_)) and not authors,
        is_modifier=token.dep_ in ("compound", "nmod", "appos", "attr"),
        acts=token.dep_ in ("nsubj", "nsubjpass"),
        is_object=(token.head.head if token.dep_ == "pobj" else token.head).dep_ == "ROOT" and "obj" in token.dep_,
        is_plural=token.tag_ in ("NNS", "NNPS"),
        has_name=any(each.tag_ == "NNP" for each in token.lefts),
        pronoun=_pronoun_after(token) if is_subject or is_source else "",
    )


def _pronoun_after(subject: Token) -> str:
    for token in subject.doc[max(subject.right_edge.i, subject.head.i) + 1 :]:
        if token.lower_ in ("he", "his", "she") or (token.lower_ == "her" and token.tag_ == "PRP$"):
            return "he" if token.lower_ in ("he", "his") else "she"
        if token.tag_ in ("NN", "NNP") or token.is_quote:
            break
    return ""


def _is_subject(token: Token) -> bool:
    return token.dep_ in ("nsubj", "nsubjpass") and token.head.dep_ == "ROOT"


def _is_source(token: Token) -> bool:
    verb = token.head
    if token.dep_ == "pobj":
        return verb.lower_ == "to" and verb.head.lower_ == "according"
    if token.dep_ != "nsubj":
        return False
    between = token.doc[token.i : verb.i]
    if between.text.count(",") == 1 and not any(each.dep_ == "appos" and each.tag_ == "NNP" for each in between[:5]):
        return False  # No lone comma parts a subject from its verb, so the parser has gone astray.
    # In "Ruiz led the study, and found that", the second verb has the first one's subject.
    shared = (each for each in verb.conjuncts if each.i > verb.i and not _has(each, "nsubj", "nsubjpass"))
    return verb.dep_ in ("ROOT", "conj", *_CLAUSES) and any(map(_reports, (verb, *shared)))


def _reports(verb: Token) -> bool:
    if not (VERB.fullmatch(verb.lower_) or _FINDS.fullmatch(verb.lower_)) or _has(verb, "neg"):
        return False
    if any(each.tag_ == "MD" for each in verb.children):
        return False
    has_object = _has(verb, "dobj") and bool(_TAKES_OBJECT.match(verb.lower_))
    return _has(verb, *_CLAUSES) or verb.dep_ == "parataxis" or has_object or verb.lower_ in ("said", "says")


def _has(token: Token, *relations: str) -> bool:
    return any(each.dep_ in relations for each in token.children)


def _span(token: Token) -> Span:
    """With the role on either side of a name, and without any clause."""
    top = token.head if token.dep_ == "appos" and token.head.tag_.startswith("NN") else token
    tokens, first, last = token.doc, token.i, token.i
    while first > 0 and _belongs(tokens[first - 1], top):
        first -= 1
    while last + 1 < len(tokens) and _belongs(tokens[last + 1], top):
        if tokens[last + 1].idx - tokens[first].idx > _LONGEST:
            last = max((at for at in range(token.i, last) if tokens[at + 1].text in ",–—("), default=token.i)
            break
        last += 1
    while first < token.i and (tokens[first].is_punct or tokens[first].is_space or tokens[first].tag_ in ("CC", "RB")):
        first += 1
    while last > token.i and not (tokens[last].tag_.startswith(("NN", "CD", "JJ")) and tokens[last].text[0].isalnum()):
        last -= 1
    closes = last + 1 < len(tokens) and tokens[last + 1].text == ")" and "(" in tokens[first:last].text
    return tokens[first].idx, tokens[last + closes].idx + len(tokens[last + closes])


def _belongs(token: Token, top: Token) -> bool:
    if token.text in ':;"“”':
        return False
    while token != top:
        is_authored = token.dep_ == "acl" and _AUTHORED.match(token.doc[token.i : token.i + 2].text)
        is_aside = token.dep_ in ("prep", "amod") and token.i > top.i and token.doc[token.left_edge.i - 1].text == ","
        if is_aside and token.left_edge.lower_ not in ("of", "from", "at"):
            return False
        if token.dep_ == "conj" and token.tag_ == "NNP" and token.head == top and top.tag_ != "NNP":
            return False  # In "a ban costs jobs and Ruiz says", the "and" joins clauses.
        if not (token.dep_ in _NAMING or token.dep_ in _JOINING or is_authored):
            return False
        token = token.head
    return True
