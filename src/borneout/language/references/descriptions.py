"""A description such as "the company" or "the trial", put back as the name that it stands for."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from borneout.language.lexicon import (
    BUSINESS_NOUNS,
    DESCRIBING_NOUNS,
    DOCUMENT_WORDS,
    could_describe,
    may_end_noun_phrase,
)
from borneout.language.references.names import (
    Name,
    find_names,
    find_subject,
    in_place_of,
    is_quoted,
    named_by,
    word_after,
)
from borneout.language.references.setting import Setting

_DESCRIPTION = re.compile(r"(?:[Tt]he|This) (\w+)")
_RESTRICTING = frozenset({"of", "that", "which", "who", "whose", "where", "behind", "called", "named", "-"})
_COPULA = re.compile(r" (?:is|was) an? ((?:[\w-]+,? ){0,7}?[\w-]+)(?=[.,;]| (?:\w+ed|by|that|which|in|of|from|with)\b)")
_UNNAMED = re.compile(
    r"(?<!\bis )(?<!\bwas )\b(?:[Aa]n?|[Aa]nother|[Ii]ts|[Hh]is|[Hh]er|rival|parent|other)((?: [\w-]+){1,4})"
)
_SOMETHING_UNNAMED = ""


class Descriptions:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting

    def name(self, text: str) -> str:
        """Replace the sentence's first description that can mean only one thing."""
        for match in _DESCRIPTION.finditer(text):
            noun = match[1].lower()
            if noun not in DESCRIBING_NOUNS:
                continue
            following = word_after(text, match.end())
            if following in _RESTRICTING or not may_end_noun_phrase(following) or is_quoted(text, match.start()):
                continue
            phrase = self._referent(noun, text)
            if phrase and phrase.removeprefix("the ") not in text:
                return in_place_of(text, match.start(), match.end(), phrase)
        return text

    def _referent(self, noun: str, text: str) -> str | None:
        setting = self._setting
        if setting.is_excerpts:
            found = _candidates(noun, text) | {self._title_as.get(noun, _SOMETHING_UNNAMED)}
            return next(iter(found)) if len(found) == 1 else None
        # The nearest label that fits says which of the document's several plans or trials this section is about.
        labelled = next(filter(None, (_labelled(noun, label) for label in setting.labels)), frozenset[str]())
        if not labelled and noun in self._title_as:
            labelled = frozenset({self._title_as[noun]})
        found = labelled.union(*(_candidates(noun, sentence) for sentence in (text, *setting.recent)))
        if not found:
            found = found.union(*(_candidates(noun, s.standalone) for s in setting.document.sentences[:3]))
        phrase = _only(found)
        if phrase and noun in BUSINESS_NOUNS and _names_another(next(filter(find_names, setting.recent), ""), phrase):
            return None
        return phrase

    @cached_property
    def _title_as(self) -> dict[str, str]:
        """What the title's subject is said to be: "Heat (1995 film)", or "Heat is a crime film"."""
        name, document = self._setting.title_name, self._setting.document
        if name is None:
            return {}
        kinds = {document.title.partition(" (")[2].rstrip(")").rpartition(" ")[2]}
        if " " in name.text:
            kinds.add(name.head)
        for sentence in document.sentences:
            if sentence.text.startswith((name.text, f"The {name.text}")):
                kinds.add(_kind_stated(sentence.text))
        phrase = f"The {name.text}" if name.before == "the" else name.text
        return {noun: phrase for noun in DESCRIBING_NOUNS if any(could_describe(noun, kind) for kind in kinds)}


@lru_cache(maxsize=1024)
def _candidates(noun: str, text: str) -> frozenset[str]:
    """Everything in this sentence that "the NOUN" could mean, named or not."""
    if noun not in BUSINESS_NOUNS and noun not in text.lower():
        return frozenset()
    found = {_whole(name, text) for name in find_names(text) if " " in name.text and could_describe(noun, name.head)}
    kind = _kind_stated(text)
    if could_describe(noun, kind) and (subject := find_subject(text)):
        found.add(subject.phrase)
    if any(could_describe(noun, word) for match in _UNNAMED.finditer(text) for word in match[1].split()):
        found.add(_SOMETHING_UNNAMED)
    return frozenset(found)


def _labelled(noun: str, label: str) -> frozenset[str]:
    """As ``_candidates``, for a heading. There a first word has its capital whether or not it is a name."""
    whole = named_by(label)
    return frozenset(
        name.phrase if noun in BUSINESS_NOUNS else f"the {name.text}"
        for name in find_names(label)
        if " " in name.text
        and could_describe(noun, name.head)
        and DOCUMENT_WORDS.isdisjoint(name.text.lower().split())
        and (name.start > 0 or name.text.split()[1][0].isupper() or (whole and whole.text == name.text))
    )


def _whole(name: Name, text: str) -> str:
    """The name, unless it may be the tail of a longer one ("Science and Technology Council") or no name."""
    is_tail = name.before == "and" and any(other.end == name.start - len(" and ") for other in find_names(text))
    first, _, last = name.text.rpartition(" ")
    is_adjective = last.islower() and (name.before != "the" or first.endswith(("ian", "can", "ese", "ish", "ed")))
    is_prize = last in ("Album", "Book", "Film", "Game", "Novel", "Series", "Song")  # "Best Film"
    return _SOMETHING_UNNAMED if is_tail or is_adjective or is_prize else name.phrase


def _kind_stated(text: str) -> str:
    match = _COPULA.search(text)
    return match[1].rpartition(" ")[2] if match else ""


def _only(phrases: Iterable[str]) -> str | None:
    distinct = {phrase.lower().removeprefix("the "): phrase for phrase in sorted(phrases, reverse=True)}
    return next(iter(distinct.values())) if len(distinct) == 1 else None


def _names_another(text: str, phrase: str) -> bool:
    """Whether the sentence has a second name that may be a firm's, as in "Orlan Tramways bought Fennick"."""
    subject = find_subject(text)
    return any(
        name.text not in phrase
        and not name.is_place
        and name.before != "the"
        and (name.start > 0 or (name == subject and name.after in ("is", "was", "has")))
        and not (name.may_be_person and name.before in ("by", "executive", "director", "founder"))
        for name in find_names(text)
    )
