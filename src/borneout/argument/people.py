"""Whom "he" or "she" stands for: the one person whom the sentences before are about, if nobody else would fit."""

import re

from borneout.argument.full_names import full_name
from borneout.argument.mentions import BODY, Mentions
from borneout.argument.phrases import Phrase
from borneout.exact.quotations.names import head_name, titles_of

PRONOUNS = ("he", "she")
_TITLES = {"he": "Mr|Sir|Lord", "she": "Mrs|Ms|Miss|Dame|Lady|Baroness"}
_NOUNS = {
    "he": re.compile(r"\w*(?<!wo)(?<!hu)man|husband|(?:grand)?(?:father|son)|brother|uncle|boy|boyfriend|dad|king"),
    "she": re.compile(r"\w*woman|wife|(?:grand)?(?:mother|daughter)|sister|aunt|girl|girlfriend|mum|mom|widow|queen"),
}
_CALLING = re.compile(
    r"\w{3,}(?:ist|yst|ian|er|or|ant|person)|agent|boss|child|client|coach|colleague|critic|employee|expert|friend"
    r"|guard|head|member|mp|neighbour|nurse|official|parent|patient|person|pilot|pupil|refugee|resident|source|student|surgeon"
    r"|trustee|victim|witness"
)
_NO_CALLING = re.compile(
    r"\w*(?:meter|order|paper|power|water)|answer|barrier|behavior|cancer|career|center|chapter|character|color"
    r"|computer|corner|cover|danger|dinner|disaster|error|factor|gender|labor|letter|manner|matter|merger|murder|number"
    r"|offer|other|quarter|restaurant|river|sector|summer|terror|tower|transfer|transplant|warrant|weather|winter"
    r"|\w+[mo]ber(?<!member)"
)
"""Common words that only end as a calling does. One that is missed here costs a speaker, and gives no wrong one."""
_WHO = re.compile(r",? who\b")
_TAG = re.compile(r", s?he \w+[,.]")
_CARRIED = 6
"""How many sentences of narration "she" may point across, since she was last mentioned."""
_FURTHEST = 25


class People:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions, self._text = mentions, mentions.text

    def meant_by(self, pronoun: Phrase, position: int) -> Phrase | None:
        sex, passed = pronoun.head.lower(), 0
        rivals: set[str] = set()
        for earlier in range(position - self._is_tag(pronoun), max(position - _FURTHEST, -1), -1):
            before = [each for each in self._mentions.phrases(earlier) if each.at < pronoun.at]
            chiefs = [each for each in before if each.is_source] or [each for each in before if each.is_subject]
            heads = {each.head.lower() for each in chiefs}
            if heads == {sex}:
                passed = 0
                if not self._is_tag(chiefs[0]):
                    leading = [each for each in before if each.acts and each.at < chiefs[0].at]
                    rivals |= self._fitting(leading, sex)
            elif people := [each for each in chiefs if self.is_person(each)]:
                return people[0] if self._is_only_fit(people, sex, before, rivals) else None
            elif passed >= _CARRIED or any(each.is_source for each in chiefs) or not heads.isdisjoint(PRONOUNS):
                return None
            else:
                rivals |= self._fitting([each for each in before if each.acts or each.is_object or each.is_proper], sex)
                passed += bool(before)
        return None

    def is_person(self, phrase: Phrase) -> bool:
        """Named, or described as "the mayor" is. A lone name that does not speak may as well be a place."""
        if not (name := self._name(phrase)):
            return self._is_described(phrase)
        fullest = head_name(self._text, *full_name(self._mentions, phrase.span))
        is_in_full = fullest is not None and " " in self._text[slice(*fullest)]
        return phrase.is_source or is_in_full or bool(titles_of(name) or self._sex(phrase))

    def _is_tag(self, pronoun: Phrase) -> bool:
        """In "Ruiz is wrong, he said", nobody whom the sentence mentions is the speaker."""
        return _TAG.match(self._text, max(pronoun.at - 2, 0)) is not None

    def _is_only_fit(self, chiefs: list[Phrase], sex: str, phrases: list[Phrase], rivals: set[str]) -> bool:
        chief, known = chiefs[0], self._sex(chiefs[0])
        if known not in (sex, "") or not (chief.is_source or self._name(chief)):
            return False
        # Reported speech goes on in one voice, whomever it mentions, unless the pronoun may mark a change.
        others = [
            each
            for each in (chiefs if chief.is_source and known else phrases)
            if each.acts
            or each.is_source
            or (each.is_object and not chief.is_source)
            or (not known and self._sex(each))
            if not chief.span[0] <= each.at < chief.span[1]
        ]
        rivals = rivals | self._fitting(others, sex)
        position = self._mentions.position(chief.at)
        if chief.pronoun and position and not (chief.is_source or titles_of(self._name(chief))):
            # In "Vale praised her courage", she is someone from the sentence before.
            rivals |= self._fitting(self._mentions.phrases(position - 1), sex)
        return rivals <= {self._key(chief)}

    def _fitting(self, phrases: list[Phrase], sex: str) -> set[str]:
        """Everyone among these whom the pronoun might stand for."""
        return {
            self._key(each)
            for each in phrases
            if not each.is_modifier and (self.is_person(each) or (each.is_subject and self._name(each)))
            if self._sex(each) in (sex, "")
        }

    def _key(self, phrase: Phrase) -> str:
        return (self._name(phrase) or phrase.head).split()[-1]

    def _name(self, phrase: Phrase) -> str:
        """Empty for a description, and for the name of a body or a place."""
        span = head_name(self._text, *phrase.span)
        name = self._text[slice(*span)] if span else ""
        if not span or name.isupper() or not BODY.isdisjoint((phrase.head.lower(), name.split()[-1].lower())):
            return ""
        is_place = re.search(
            rf"\b(?:[Ii]n|[Tt]he) {re.escape(name)}\b(?!['’]| [A-Z])", self._mentions.near(phrase.at)
        ) and not titles_of(name)
        return name if (phrase.is_proper or self._mentions.is_named(span)) and not is_place else ""

    def _is_described(self, phrase: Phrase) -> bool:
        head = phrase.head.lower()
        if phrase.is_proper and titles_of(self._text[phrase.span[0] : phrase.at]):
            return True
        if not phrase.is_plural and head not in BODY and _WHO.match(self._text, phrase.at + len(head)):
            return True
        is_calling = _CALLING.fullmatch(head) and not _NO_CALLING.fullmatch(head) and head not in BODY
        return bool(is_calling or titles_of(head) or any(nouns.fullmatch(head) for nouns in _NOUNS.values()))

    def _sex(self, phrase: Phrase) -> str:
        """The pronoun that the text gives them by a title, a noun or a "his". A first name shows nothing."""
        name = self._name(phrase)
        if not name:
            return next((sex for sex in PRONOUNS if _NOUNS[sex].fullmatch(phrase.head.lower())), phrase.pronoun)
        for words in (name, self._mentions.near(phrase.at)):
            titled = rf"\.? (?:[A-Z]\w+ )?{re.escape(name.split()[-1])}\b"
            if len(found := [sex for sex in PRONOUNS if re.search(rf"\b(?:{_TITLES[sex]}){titled}", words)]) == 1:
                return found[0]
        role = re.search(r"\b(?:spokes|chair)(wo)?man\b", self._text[slice(*phrase.span)], re.IGNORECASE)
        return PRONOUNS[bool(role[1])] if role else phrase.pronoun
