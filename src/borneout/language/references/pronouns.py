"""A pronoun that is a sentence's subject, or opens it, put back as the name."""

import re

from borneout.language.lexicon import BUSINESS_ENDINGS, KIN, ORGANISATION_VERBS, PERSON_NOUNS, words
from borneout.language.references.names import (
    Name,
    find_names,
    find_subject,
    in_place_of,
    is_quoted,
    named_by,
    subject_start,
    word_after,
)
from borneout.language.references.setting import Setting

_PRONOUN = re.compile(r"([Ss]he|[Hh]e|[Ii]t|[Hh]is|[Hh]er|[Ii]ts) ")
_SPEAKER = re.compile(r"[\"”] (s?he) (?:said|says|added|wrote|told)\b")
_ANY_PERSONAL = re.compile(r"\b(?:[Ss]?he|He|[Hh]is|[Hh]er|him)\b")
_POSSESSIVE = {"his": "he", "her": "she", "its": "it"}
_EMPTY_IT = re.compile(
    r"[Ii]t (?:\w+ly |also |now )?(?:seem|appear|turn(?:s|ed) out|follows|happen|rain|snow|t(?:akes|ook)\b|depend|mean"
    r"|caused|prompted|sparked|led to|resulted"
    r"|(?:is|was|has|had|remains|became|becomes|[wc]ould|should|will|may|might|can|must)\b(?: [\w-]+){0,5}?"
    r" (?:that|whether|how|why|if|who|what|when|until|time|worth|(?:rain|snow)ing|to(?! (?:[A-Z\d]|the |an? )))\b)"
)
_OBJECT = re.compile(r"(\w+),? (?:an?|the|its|one|another) ")
_NOT_BEFORE_AN_OBJECT = frozenset(
    {"is", "was", "as", "became", "remains", "at", "during", "for", "in", "of", "on", "since"}
)
_ANOTHER_BODY = re.compile(
    r"\b(?:owns?|owned|bought|acquired|sold|runs|ran|opened|founded|formed|set up|sued|hired|joined|with)"
    r" an?(?:other)? "
)
"""It brings in something else that may employ people or have been founded."""
_NO_NAME = re.compile(r"(?:No|Every|Some|Any)(?:body|one|thing)|T(?:wo|hree|en)|F(?:our|ive)|S(?:ix|even)|Eight|Nine")
_ROLE_OF_SUBJECT = re.compile(
    r"\b(?:is|was|as|became|been|appointed|elected)(?: [\w-]+){1,6}|, (?:an?|the) [^,]{1,60},"
)
_ROLE_BEFORE_NAME = re.compile(r"\b(?:[a-z]+ )?[a-z]+(?=,? [A-Z]\w+ [A-Z])")
_DONE_TO_PEOPLE = words("""
    accused appointed asked beat blamed criticised criticized defeated fired hired interviewed married met praised
    replaced sacked succeeded sued thanked told with
""")
_WORDS = re.compile(r"[a-z]+")


class Pronouns:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._genders: dict[str, str] = {}
        self._last: tuple[str, str, str] | None = None
        """The last sentence whose subject was a pronoun, as reworded, with that pronoun and its name."""

    def name(self, text: str) -> str:
        match = _PRONOUN.match(text, subject_start(text)) or (_SPEAKER.search(text) if text[:1] in '"“' else None)
        if not match:
            return text
        word = match[1].lower()
        pronoun = _POSSESSIVE.get(word, word)
        opening = text[: match.start()] if match.re is _PRONOUN else ""
        phrase = self._thing(text, match.start(), word) if pronoun == "it" else self._person(pronoun, opening)
        if phrase is None or self._genders.setdefault(phrase, pronoun) != pronoun or phrase in text:
            return text
        reworded = in_place_of(text, *match.span(1), phrase if word == pronoun else f"{phrase}'s")
        if word == pronoun:
            self._last = (reworded, pronoun, phrase)
        return reworded

    def _continued(self, text: str, pronoun: str) -> str | None:
        """The name that the same pronoun stood for as the subject of this sentence."""
        return self._last[2] if self._last and self._last[:2] == (text, pronoun) else None

    def _person(self, pronoun: str, opening: str) -> str | None:
        setting = self._setting
        if _has_unnamed_person(opening) or any(_may_be_anybody(name) for name in find_names(opening)):
            return None
        topic = setting.title_name.text if setting.title_name and setting.title_gender == pronoun else None
        for text in setting.recent:
            people = [name for name in find_names(text) if name.may_be_person or _is_surname(name)]
            if _has_unnamed_person(text):
                return None
            if known := self._continued(text, pronoun):
                return None if any(name.before == "by" for name in people) else known
            subject = find_subject(text)
            if topic and (subject is None or subject.text == topic or subject.before == "the"):
                return topic
            if people:
                is_clear = len({name.text for name in people}) == 1 and _is_prominent(people[0], text)
                return people[0].text if is_clear and not setting.is_excerpts and not topic else None
            if _ANY_PERSONAL.search(text) or (subject and _may_be_anybody(subject)):
                return None
        heading = named_by(setting.headings[-1]) if setting.headings else setting.title_name
        if heading and heading.may_be_person and not setting.is_excerpts:
            return heading.text
        return topic

    def _thing(self, text: str, start: int, word: str) -> str | None:
        setting = self._setting
        if _EMPTY_IT.match(text, start) or _has_object(text[:start]) or find_names(text[:start]):
            return None
        if not setting.recent:
            heading = named_by(setting.labels[0])
            return heading.phrase if heading and " " in heading.text and not setting.is_excerpts else None
        last = setting.recent[0]
        subject = find_subject(last)
        if not subject or _NO_NAME.fullmatch(subject.text) or (subject.text.endswith("s") and " " not in subject.text):
            return None
        if setting.is_excerpts and not self._is_all_about_the_title():
            return None
        others = [name for name in find_names(last) if name.start > subject.start and not name.is_place]
        verb = word_after(text, start + len(word))
        if verb in ORGANISATION_VERBS or text.startswith("was founded", start + len("it ")):
            is_clear = all(name.before == "the" and name.head not in BUSINESS_ENDINGS for name in others)
            is_clear = is_clear and not _ANOTHER_BODY.search(last)
        else:
            # "Orlan Tramways bought a ferry. It was built in 1920." is not about Orlan Tramways.
            is_defined = last.startswith((" is a", " was a"), subject.end)
            is_clear = not _has_object(last[subject.end :]) and (is_defined or not others)
        return subject.phrase if is_clear and not subject.has_honorific else None

    def _is_all_about_the_title(self) -> bool:
        title = self._setting.title_name
        subjects = map(find_subject, self._setting.recent)
        return title is not None and all(subject and subject.text == title.text for subject in subjects)


def _may_be_anybody(name: Name) -> bool:
    return name.may_be_person or (" " not in name.text and not name.is_place and name.before != "the")


def _is_surname(name: Name) -> bool:
    """Whether a lone name is what a verb is done to, as a person's is in "interviewed Okafor"."""
    return _may_be_anybody(name) and name.before in _DONE_TO_PEOPLE


def _is_prominent(person: Name, text: str) -> bool:
    if person.start == subject_start(text):
        return True
    is_introduced = person.before in PERSON_NOUNS or person.before in ("by", "said", "says")
    return is_introduced and not _ANY_PERSONAL.search(text, 0, person.start) and not is_quoted(text, person.start)


def _has_unnamed_person(text: str) -> bool:
    """Whether it brings in somebody by a noun ("her mother", "the driver") that is not just a named person's role."""
    if not KIN.isdisjoint(_WORDS.findall(text)):
        return True
    rest = _ROLE_OF_SUBJECT.sub("", _ROLE_BEFORE_NAME.sub("", text))
    return not PERSON_NOUNS.isdisjoint(_WORDS.findall(rest))


def _has_object(text: str) -> bool:
    """Whether it brings in a singular thing that "it" could take up."""
    return any(match[1].lower() not in _NOT_BEFORE_AN_OBJECT for match in _OBJECT.finditer(text))
