"""A surname, or a firm's first word, put back as the full name."""

import re
from functools import cached_property

from borneout.language.lexicon import BUSINESS_ENDINGS, FUNCTION_WORDS, KIN, ORGANISATION_VERBS, may_end_noun_phrase
from borneout.language.references.names import CAPITAL, Name, find_names, in_place_of, subject_start
from borneout.language.references.setting import Setting

_LONE_WORD = re.compile(rf"((?:Dr|Mrs?|Ms|Prof|Professor)\.? )?({CAPITAL}[\w-]+)(?:['’]s\b| ([a-z]+))")


class ShortNames:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def lengthen(self, text: str) -> str:
        """Only the subject is lengthened: elsewhere a lone capitalised word is too often a place or an adjective."""
        match = _LONE_WORD.match(text, subject_start(text))
        if not match or match[2].lower() in FUNCTION_WORDS or not may_end_noun_phrase(match[3] or ""):
            return text
        honorific, word, following = match.groups()
        name = self._full_name(word, following)
        if name is None or name.text in text or (honorific and self._mentions_kin()):
            return text
        return in_place_of(text, match.start(), match.end(2), name.text)

    def _full_name(self, word: str, following: str | None) -> Name | None:
        setting = self._setting
        title = setting.title_name
        if title and title.text.endswith(f" {word}") and setting.title_gender:
            return None if self._namesakes(word, title) else title
        if setting.is_excerpts:
            return None
        holders = {
            _without_honorific(name): name
            for text in (*self._opening, *setting.labels, *setting.recent)
            if word in text
            for name in find_names(text)
            if word in name.text.split() and _without_honorific(name) != word
        }
        if len(holders) != 1:
            return None
        (name,) = holders.values()
        # Under the title "Acton", that word is the subject itself, and not short for "Acton Labs" or "Lord Acton".
        if setting.document.title.startswith(word) and name.text not in setting.document.title:
            return None
        is_surname = name.may_be_person and name.text.endswith(word)
        # "Orlan" alone may be the town that Orlan Tramways is named after, so the verb has to suit a firm.
        is_firm = name.head in BUSINESS_ENDINGS and name.text.startswith(word) and following in ORGANISATION_VERBS
        return name if is_surname or is_firm else None

    def _namesakes(self, surname: str, person: Name) -> bool:
        """Whether the last sentence is about somebody else of that surname."""
        last = self._setting.recent[0] if self._setting.recent else ""
        given = person.text.partition(" ")[0]
        return any(name.text.endswith(f" {surname}") and given not in name.text for name in find_names(last))

    def _mentions_kin(self) -> bool:
        """After "Ivo Tarn and his wife", "Mrs Tarn" is not Ivo Tarn."""
        return any(not KIN.isdisjoint(re.findall(r"\w+", text)) for text in self._setting.recent)

    @cached_property
    def _opening(self) -> list[str]:
        return [sentence.standalone for sentence in self._setting.document.sentences[:3]]


def _without_honorific(name: Name) -> str:
    return name.text.partition(" ")[2] if name.has_honorific else name.text
