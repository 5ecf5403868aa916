"""Split a draft into claims that stand alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from borneout.language.answers import answered
from borneout.language.context import resolve
from borneout.language.english import is_english
from borneout.language.framing import capitalised, without_attribution
from borneout.language.lists import LeadIn, trimmed
from borneout.language.marks import without_marks
from borneout.language.parse import parse
from borneout.language.remarks import announced_answer, assertion, topic
from borneout.reading.surrogates import without_surrogates
from borneout.records import Claim, Document, Kind, Sentence

_SIGN_OFF = re.compile(
    r"(?:(?:best|kind|warm|many|yours|with) ){0,2}(?:regards|wishes|sincerely|faithfully|cheers|best|thanks), ?",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(r"[A-Z][\w.'’-]*(?:,? (?:[A-Z][\w.'’-]*|of|and|team)){0,7}")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d\b")
_PERIOD = re.compile(rf"(?:FY ?|[QH][1-4] )?{_YEAR.pattern}(?:[/–-]\d\d|[ -][QH][1-4])?")
_SHORT_ANSWER = 8
"""Words. After a question that the draft asks itself, only so short a sentence is taken for the answer."""


@dataclass
class _Line:
    """A sentence on its way to being a claim."""

    sentence: Sentence
    words: str
    """Its own wording, without marks."""
    statement: str
    """Empty while it asserts nothing."""
    above: list["_Line"]
    """Its lead-ins, outermost first."""
    lead_in: LeadIn | None = None


def single_claim(text: str, question: str | None = None) -> Claim:
    """One statement, checked as it is written but for citation marks and a pointer to the given text."""
    text = without_surrogates(text)
    words = without_attribution(without_marks(text)) or text
    return Claim(text, answered(question, words) if question else words)


def split_claims(document: Document, question: str | None = None) -> list[Claim]:
    """One claim for each sentence, in order. With ``question``, the draft is read as the answer to it."""
    lines = _lines(document.sentences)
    _drop_signatures(lines)
    _read_answers(lines, question)
    _resolve(document, lines)
    _read_lists(lines)
    _date_figures(lines)
    return [
        Claim(s.text, line.statement or s.text, s.start, s.end, checkable=bool(line.statement))
        for line, s in zip(lines, document.sentences, strict=True)
    ]


def _lines(sentences: Sequence[Sentence]) -> list[_Line]:
    """The reader puts an item's lead-ins before it word for word; take them off again, to treat each by itself."""
    lines: list[_Line] = []
    earlier: dict[str, _Line] = {}
    for sentence in sentences:
        wording, above = sentence.standalone, []
        while sentence.kind is Kind.ITEM and sentence.rewording:
            cuts = (colon.start() for colon in re.finditer(": ", wording))
            if (cut := next((cut for cut in cuts if wording[:cut] in earlier), None)) is None:
                break
            above.append(earlier[wording[:cut]])
            wording = wording[cut + 2 :]
        words = without_marks(wording)
        asserts = sentence.kind not in {Kind.HEADING, Kind.CODE, Kind.REFERENCE}
        lines.append(_Line(sentence, words, assertion(words) if asserts else "", above))
        earlier[wording.removesuffix("." if sentence.kind is Kind.PROSE else "").removesuffix(":")] = lines[-1]
    return lines


def _drop_signatures(lines: Sequence[_Line]) -> None:
    signing = False
    for line in lines:
        closing = _SIGN_OFF.match(line.words)
        name = line.words[closing.end() :] if closing else line.words
        signing = bool((closing or signing) and (not name or _SIGNATURE.fullmatch(name)))
        if signing:
            line.statement = ""


def _read_answers(lines: Sequence[_Line], question: str | None) -> None:
    """Join a question to the first statement after it, or to each item of a list that answers it."""
    asked, is_own = question, False
    for line in lines:
        kind = line.sentence.kind
        if announced := announced_answer(line.statement):
            asked, is_own = announced[0] or question or asked, False
            line.statement = assertion(capitalised(announced[1]))
        if not line.statement:
            if line.words.endswith("?") and kind is not Kind.CODE:
                asked, is_own = re.sub(r"^Q(?:uestion)?: ", "", line.words), True
        elif asked:
            is_short = not is_own or len(line.statement.split()) <= _SHORT_ANSWER
            is_lead_in = line.statement.endswith(":")
            if is_short and not is_lead_in and kind is not Kind.ROW:
                line.statement = answered(asked, line.statement)
            asked = asked if kind is Kind.ITEM and not is_lead_in else None


def _resolve(document: Document, lines: Sequence[_Line]) -> None:
    """Resolve over the statements, not the sentences, so that "it" never becomes "the passage"."""
    worded = [(line, line.statement or _subject_matter(line)) for line in lines]
    worded = [(line, text) for line, text in worded if text]
    plain = tuple(replace(line.sentence, text=text, rewording="") for line, text in worded)
    for (line, _), sentence in zip(worded, resolve(replace(document, sentences=plain)).sentences, strict=True):
        if line.statement and sentence.rewording:
            line.statement = capitalised(sentence.rewording)


def _date_figures(lines: Sequence[_Line]) -> None:
    """Under the heading "2021", "Revenue was $4m" must not be borne out by another year's revenue."""
    for line in lines:
        period = next(filter(_PERIOD.fullmatch, reversed((line.sentence.title, *line.sentence.headings))), None)
        if period and re.search(r"\d", line.statement) and not _YEAR.search(line.statement):
            line.statement = f"In {period}: {line.statement}"


def _subject_matter(line: _Line) -> str:
    """What a line that asserts nothing says the next ones are about."""
    return assertion(line.words) if line.sentence.kind is Kind.HEADING else topic(line.words)


def _read_lists(lines: Sequence[_Line]) -> None:
    """Put each lead-in before its items. One that is no statement by itself is checked through them."""
    opener = None
    for previous, line in pairwise(lines):
        opener = opener if previous.sentence.kind is Kind.ITEM else previous
        if not line.above and previous.words.endswith(":") and line.sentence.kind is not Kind.HEADING:
            line.above = [previous]
        elif not line.above and opener and line.sentence.kind is Kind.ITEM and not opener.words.endswith(":"):
            line.above = [opener]
        if line.above and line.above[0].sentence.kind is not Kind.ITEM:
            line.above = [*line.above[0].above[-2:], *line.above]
    items = [line for line in lines if line.above and line.statement and line.sentence.kind is not Kind.ROW]
    if not items:
        return
    leads = {id(lead): lead for item in items for lead in item.above}.values()
    worded = [(lead, text) for lead in leads if (text := trimmed(lead.statement or _subject_matter(lead)))]
    for (lead, _), parsed in zip(worded, parse(text for _, text in worded), strict=True):
        lead.lead_in = LeadIn.of(parsed, asserts=bool(lead.statement))
        if lead.words.endswith(":") or lead.sentence.kind is Kind.ITEM:
            lead.statement = lead.lead_in.statement
    # Behind an English lead-in, an item in another language would pass for English.
    items = [item for item in items if item.statement and is_english(item.statement)]
    for item, parsed in zip(items, parse(item.statement.split(": ", 1)[-1] for item in items), strict=True):
        for lead in reversed(item.above):
            item.statement = lead.lead_in.before(item.statement, parsed) if lead.lead_in else item.statement
