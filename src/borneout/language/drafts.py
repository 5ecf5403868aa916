"""Split a draft into claims that stand alone."""

import re
from collections.abc import Sequence
from dataclasses import replace

from borneout.language.answers import answered
from borneout.language.context import resolve
from borneout.language.lists import LeadIn
from borneout.language.marks import without_citations, without_markup
from borneout.language.parse import parse
from borneout.language.remarks import announced_answer, assertion, capitalised, topic, without_framing
from borneout.records import Claim, Document, Kind, Sentence

_NEVER_CLAIMS = {Kind.HEADING, Kind.CODE, Kind.REFERENCE}
_SIGN_OFF = re.compile(r"(?:[a-z]+ ){0,2}(?:regards|wishes|sincerely|faithfully|cheers|best|thanks),?", re.IGNORECASE)
_SIGNATURE = re.compile(r"(?:The )?[A-Z][\w.'’-]*(?:,? (?:[A-Z][\w.'’-]*|of|and|team)){0,5}")
_LINE_OPENING = re.compile(r"[ \t>]*(?:[-*+•]|\d)?")


def single_claim(text: str, question: str | None = None) -> Claim:
    """One statement, checked as it is written but for citation marks and framing."""
    words = without_framing(without_citations(" ".join(text.split()))) or text
    return Claim(text, answered(question, words) if question and question.strip() and words.strip() else words)


def split_claims(document: Document, question: str | None = None) -> list[Claim]:
    """One claim for each sentence, in order. With ``question``, the draft is read as the answer to it."""
    sentences = document.sentences
    words = [without_citations(without_markup(s.standalone if s.kind is Kind.ROW else s.text)) for s in sentences]
    statements = ["" if s.kind in _NEVER_CLAIMS else assertion(w) for s, w in zip(sentences, words, strict=True)]
    _drop_signatures(words, statements)
    _read_answers(sentences, words, statements, question if question and question.strip() else None)
    _resolve(document, words, statements)
    _read_lists(document, words, statements)
    return [
        Claim(sentence.text, statement or sentence.text, sentence.start, sentence.end, checkable=bool(statement))
        for sentence, statement in zip(sentences, statements, strict=True)
    ]


def _drop_signatures(words: Sequence[str], statements: list[str]) -> None:
    signing = False
    for i, line in enumerate(words):
        signing = bool(_SIGN_OFF.fullmatch(line) or (signing and _SIGNATURE.fullmatch(line)))
        if signing:
            statements[i] = ""


def _read_answers(
    sentences: Sequence[Sentence], words: Sequence[str], statements: list[str], question: str | None
) -> None:
    """Join the first statement after a question to it. The draft may ask or quote questions of its own."""
    asked = question
    for i, sentence in enumerate(sentences):
        if announced := announced_answer(statements[i]):
            asked = announced[0] or asked or question
            statements[i] = assertion(capitalised(announced[1]))
        if not statements[i]:
            if words[i].endswith("?") and sentence.kind is not Kind.CODE:
                asked = words[i].removeprefix("Q: ")
        elif asked:
            if not statements[i].endswith(":") and sentence.kind is not Kind.ROW:
                statements[i] = answered(asked, statements[i])
            is_listed = sentence.kind is Kind.ITEM and i + 1 < len(sentences) and sentences[i + 1].kind is Kind.ITEM
            asked = asked if is_listed and not statements[i].endswith(":") else None


def _resolve(document: Document, words: Sequence[str], statements: list[str]) -> None:
    """Resolve over the statements, not the sentences, so that "it" never becomes "the passage"."""
    plain = {
        i: replace(sentence, text=text, rewording="")
        for i, sentence in enumerate(document.sentences)
        if (text := statements[i] or (words[i] if sentence.kind is Kind.HEADING else topic(words[i])))
    }
    for i, sentence in zip(plain, resolve(replace(document, sentences=tuple(plain.values()))).sentences, strict=True):
        statements[i] = statements[i] and sentence.standalone


def _read_lists(document: Document, words: Sequence[str], statements: list[str]) -> None:
    """Put each lead-in before its items. A lead-in that is not a statement by itself is checked through them."""
    sentences = document.sentences
    leads = {i: statements[i] or topic(words[i]) or "" for i, s in enumerate(sentences) if _leads(sentences, words, i)}
    leads |= {i: words[i] for i in leads if sentences[i].kind is Kind.HEADING and not words[i].endswith("?")}
    leads = {i: lead.rstrip(":.! ") for i, lead in leads.items()}
    items = [i for i, s in enumerate(sentences) if statements[i] and (s.kind is Kind.ITEM or i - 1 in leads)]
    if not leads:
        return
    texts = list(dict.fromkeys([*filter(None, leads.values()), *(statements[i] for i in items)]))
    parsed = dict(zip(texts, parse(texts), strict=True))
    is_item = set(items)
    # The lead-ins in force, outermost first, each with how the lines of its own list open.
    above: list[tuple[LeadIn | None, str]] = []
    for i, sentence in enumerate(sentences):
        if sentence.kind is not Kind.ITEM and i - 1 not in leads:
            above.clear()
        opening = _opening(document.text, sentence.start)
        openings = [theirs for _, theirs in above]
        if opening in openings and (i in leads or opening != openings[-1]):
            del above[openings.index(opening) + 1 :]
        if i in leads:
            lead = LeadIn.of(parsed[leads[i]], asserts=bool(statements[i])) if leads[i] else None
            above = [*above[-2:], (lead, _opening(document.text, sentences[i + 1].start))]
            is_followed = bool(statements[i + 1]) or i + 1 in leads
            statements[i] = f"{leads[i]}." if lead and statements[i] and (lead.is_claim or not is_followed) else ""
        elif i in is_item and opening is not None:
            item = parsed[statements[i]]
            for lead, _ in reversed(above):
                statements[i] = lead.before(statements[i], item) if lead else statements[i]


def _leads(sentences: Sequence[Sentence], words: Sequence[str], i: int) -> bool:
    if i + 1 == len(sentences) or sentences[i].kind in {Kind.CODE, Kind.REFERENCE, Kind.ROW}:
        return False
    return words[i].endswith(":") or (sentences[i].kind is Kind.HEADING and sentences[i + 1].kind is Kind.ITEM)


def _opening(text: str, start: int) -> str:
    """The indent and kind of marker on a sentence's line, which tell a list from the one nested in it."""
    line = text[max(0, start - 2000) : start + 2].rpartition("\n")[2]
    opening = _LINE_OPENING.match(line)
    return re.sub(r"\d", "1", opening[0]) if opening else ""
