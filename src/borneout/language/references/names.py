"""Names, and the subject of a sentence, told from capital letters and the words around them."""

import re
from functools import lru_cache
from typing import NamedTuple

from borneout.language.lexicon import (
    BUSINESS_ENDINGS,
    DESCRIBING_NOUNS,
    DOCUMENT_WORDS,
    FUNCTION_WORDS,
    HONORIFICS,
    MONTHS,
    PERSON_NOUNS,
    PLACE_PREPOSITIONS,
    PLACE_WORDS,
    WEEKDAYS,
    may_end_noun_phrase,
)

CAPITAL = "[A-Z" + "".join(filter(str.isupper, map(chr, range(0xC0, 0x250)))) + "]"
_WORD = rf"(?:(?:Dr|Mrs?|Ms|Prof|St)\.|(?:[A-Z]\.)+|{CAPITAL}\w*(?:[-'’](?!s\b)\w+)*)"
_LINK = r"(?:of the|of|de|del|da|van der|van|von|bin|&) "
_BODY = r"(?:Agency|Cent(?:re|er)|Committee|Council|Department|Institute|Office|Society) (?:for|on) "
_NAME = re.compile(rf"(?<![\w-])(?:{_BODY})?{_WORD}(?: (?:{_LINK}|{_BODY})?{_WORD}| \d{{1,3}}\b(?![.,]\d|%)){{0,9}}")
_NEXT_WORD = re.compile(r" ?(\w+|\S|$)")
_NOUN_THEN_VERB = re.compile(r" ([a-z]{3,}(?<!ed|ly)(?<!s)) (is|was|has)\b")
"""The rest of "the Halcyon probe was"."""
_PREPOSITIONS = "after|as|at|before|between|by|despite|during|following|for|from|in|on|since|until|with"
INTRODUCTION = re.compile(
    rf"(?:(?i:{_PREPOSITIONS}|although|however|later|though|today|when|while|\w+ly|born|early|last|that)\b"
    r"(?:[^,\"“]|, (?=\d)){0,120}, |(?:In|By|Since|From) (?:\w+ )?\d{4} |(?:But|Later|Today|Then) )?"
)
"""What may stand before a sentence's subject: "In 1990, ", "However, "."""

_CALENDAR = WEEKDAYS | set(MONTHS)
_NOT_IN_A_PERSONS_NAME = BUSINESS_ENDINGS | DESCRIBING_NOUNS | DOCUMENT_WORDS | PLACE_WORDS | FUNCTION_WORDS | {"&"}


class Name(NamedTuple):
    text: str
    """Without an article. A describing noun after the capitals belongs to it: "Dunmarrow trial"."""
    start: int
    end: int
    before: str
    """The word before it, in lower case."""
    after: str

    @property
    def phrase(self) -> str:
        return f"the {self.text}" if self.before == "the" else self.text

    @property
    def head(self) -> str:
        """The word that says what it is, in lower case: "university" of "University of Leeds"."""
        return self.text.partition(" of ")[0].partition(" for ")[0].rpartition(" ")[2].lower()

    @property
    def is_place(self) -> bool:
        return self.before in PLACE_PREPOSITIONS

    @property
    def may_be_person(self) -> bool:
        """Whether it has the shape of a person's full name, or of a surname with an honorific."""
        parts = self.text.lower().split()
        return (
            2 <= len(parts) <= 4
            and self.before not in ("the", "a", "an")
            and not self.is_place
            and _NOT_IN_A_PERSONS_NAME.isdisjoint(parts)
            and parts[-1] not in PERSON_NOUNS
            and not (self.start == 0 and parts[0].endswith("ing") and len(parts[0]) > len("king"))
            and not any(map(str.isdigit, self.text))
        )

    @property
    def has_honorific(self) -> bool:
        return self.text.partition(" ")[0].rstrip(".").lower() in HONORIFICS


@lru_cache(maxsize=256)
def find_names(text: str) -> tuple[Name, ...]:
    names = []
    for match in _NAME.finditer(text):
        start, end = match.span()
        first, _, rest = match[0].partition(" ")
        if first.lower() in FUNCTION_WORDS and (start == 0 or first == "The"):
            start += len(first) + 1
            first, _, rest = rest.partition(" ")
        if not first[:1].isupper() or (first.lower() in _CALENDAR and not rest[:1].isupper()):
            continue
        after = word_after(text, end)
        if after in DESCRIBING_NOUNS:
            end += len(after) + 1
            after = word_after(text, end)
        before = text[max(0, start - 20) : start].rstrip().rpartition(" ")[2].lower()
        names.append(Name(text[start:end], start, end, before, after))
    return tuple(names)


def word_after(text: str, position: int) -> str:
    """The next word or mark, or "" at the end."""
    match = _NEXT_WORD.match(text, position)
    return match[1] if match else ""


def subject_start(text: str) -> int:
    match = INTRODUCTION.match(text)
    return match.end() if match else 0


def find_subject(text: str) -> Name | None:
    """The name that is the whole subject of the sentence, if there is one."""
    start = subject_start(text)
    for name in find_names(text):
        if name.start == start or (name.start == start + len("the ") and name.before == "the"):
            if (
                name.before == "the"
                and not may_end_noun_phrase(name.after)
                and (noun := _NOUN_THEN_VERB.match(text, name.end))
            ):
                return name._replace(text=text[name.start : noun.end(1)], end=noun.end(1), after=noun[2])
            is_whole = name.after not in ("and", "or", "'", "’") and may_end_noun_phrase(name.after)
            return name if is_whole else None
    return None


def named_by(heading: str) -> Name | None:
    """The name that a title or heading consists of, apart from a label: "Profile: Nordacre Mills", "Heat (film)"."""
    found = [
        name
        for piece in re.split(r": | [-–—|] ", heading.partition(" (")[0])
        for name in find_names(piece)
        if name.phrase.lower() == piece.lower() and DOCUMENT_WORDS.isdisjoint(piece.lower().split())
    ]
    return found[0] if len(found) == 1 else None


def in_place_of(text: str, start: int, end: int, phrase: str) -> str:
    if start == 0:
        phrase = phrase[0].upper() + phrase[1:]
    return text[:start] + phrase + text[end:]


def is_quoted(text: str, position: int) -> bool:
    """Within a quotation, a pronoun belongs to the speaker's context and not to the document's."""
    before = text[:position]
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")
