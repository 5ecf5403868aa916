"""Who said or found what a sentence reports, in the fullest words that its document has for them.

A wrong speaker is worse than none, so every step gives up where the text leaves two readings.
"""

import re

from borneout.argument.full_names import full_name
from borneout.argument.mentions import BODY, REACH, WORK, WORKERS, Mentions
from borneout.argument.paragraph_labels import is_voice
from borneout.argument.people import PRONOUNS, People
from borneout.argument.phrases import Phrase
from borneout.exact.masking import Span
from borneout.exact.quotations.attribution import VERB, Basis, Speaker
from borneout.exact.quotations.matching import Source
from borneout.exact.quotations.names import NAME, head_name, name_words, titles_of
from borneout.records import Kind

_DEFINITE = re.compile(r"(?:the|this|these|that|their|its|his|her)\b", re.IGNORECASE)
_INDEFINITE = re.compile(r"(?:an?|one) ", re.IGNORECASE)
_OWN_PART = re.compile(r"(?:Table|Fig(?:ure)?|Chart|Graph|Exhibit|Box|Section|Chapter|Appendix|Annex)s?\.? [A-Z\d]+\b")
_RECORDS = frozenset("accounts audit census documents estimates images model numbers polling records tests".split())
_NAME_AND_COLON = re.compile(rf"(?: [a-z]+){{1,4}} {NAME.pattern}:")
"""What follows the first name in "Leeds manager Tom Vale:", and shows that it is not the speaker."""
_CITED = re.compile(rf"\bwho {VERB.pattern}[:,]? [“\"]")
"""A second voice in a sentence, as in: She quoted Ruiz, who said: "No"."""
_RECALLED = 25
"""How many sentences back "the study" may point."""


class Speakers:
    """Sentences are given by their positions in the source's block."""

    def __init__(self, source: Source) -> None:
        self._source, self._text = source, source.text
        self._mentions = Mentions(source)
        self._people, self._spans = People(self._mentions), self._mentions.spans
        self._found: dict[int, Span | None] = {}
        self._voices: dict[str, bool] = {}

    def of(self, position: int) -> str | None:
        if self._source.block.sentences[position].kind not in (Kind.PROSE, Kind.ITEM):
            return None
        labels, end = self._source.labels, self._spans[position][1]
        if len(labels.names) > 1 and (label := labels.at(end - 1)) and not self.is_attributed(position):
            if label not in self._voices:
                self._voices[label] = is_voice(label, self._mentions.near(end))
            return label if self._voices[label] else None
        span = self._speaker(position)
        return " ".join(self._text[slice(*span)].split()) if span else None

    def is_attributed(self, position: int) -> bool:
        """Whether it gives its words to anyone, even to someone who can't be named."""
        return bool(self._sources(position))

    def quotes_another(self, position: int, speaker: str) -> bool:
        """Whether it holds a quotation, and gives its words to someone not known to be this speaker."""
        if not self.is_attributed(position) or self.of(position) == speaker:
            return False
        start, end = self._spans[position]
        return any(opens < end and start < closes for opens, closes in self._source.narration.quotations)

    def may_introduce(self, earlier: int, position: int) -> bool:
        """Whether the earlier sentence may say who the "he" or "the study" is, where that can't be told for sure."""
        sources = [each for each, _ in self._sources(position)]
        if len(sources) != 1 or self.of(position):
            return False
        head, phrases = sources[0].head.lower(), self._mentions.phrases(earlier)
        if head in PRONOUNS:
            return any(self._people.is_person(each) for each in phrases if each.is_subject or each.is_source)
        is_definite = head in WORK | WORKERS | BODY and _DEFINITE.match(self._text, sources[0].span[0])
        if not (is_definite or head == "they" or head.startswith("spokes")):
            return False
        kinds = BODY if head in BODY else WORK | WORKERS
        return any(
            each.is_proper
            or self._mentions.is_named(each.span)
            or (each.head.lower() in kinds and not _DEFINITE.match(self._text, each.span[0]))
            for each in phrases
            if (each.is_subject and not (is_definite and each.is_source)) or each.head.lower() in kinds
        )

    def _speaker(self, position: int) -> Span | None:
        if position not in self._found:
            self._found[position] = None
            found = {self._resolved(*each) for each in self._sources(position)}
            self._found[position] = found.pop() if len(found) == 1 else None
        return self._found[position]

    def _sources(self, position: int) -> list[tuple[Phrase, int]]:
        """The phrases that the sentence is attributed to, each with the sentence that holds it."""
        narration, (start, end) = self._mentions.narration, self._spans[position]
        if own := [each for each in self._mentions.phrases(position) if each.is_source]:
            if cited := _CITED.search(self._text, start, end):
                own.append(Phrase("who", cited.start(), cited.span(), is_proper=False))
            return [(each, position) for each in own]
        for quotation in narration.quotations:
            quoted = min(quotation[1], end) - max(quotation[0], start)
            if quoted <= 0 or self._mentions.is_runaway(quotation):
                continue
            opening = self._mentions.position(quotation[0])
            if opening < position and self._text[self._spans[opening][0] : quotation[0]].rstrip().endswith(":"):
                return self._sources(opening)
            speaker = narration.tag(quotation)
            if not speaker and quoted > 0.9 * (end - start):
                return self._carried_on(quotation)
            if speaker and (tagged := self._tagged(speaker)):
                return [tagged]
        return []

    def _carried_on(self, quotation: Span) -> list[tuple[Phrase, int]]:
        """A quotation with no tag goes on from what was reported just before it, in the same paragraph."""
        opening = self._mentions.position(quotation[0])
        if opening < 1 or self._text[self._spans[opening][0] : quotation[0]].strip():
            return []
        gap = self._text[self._spans[opening - 1][1] : quotation[0]]
        is_open = self._mentions.narration.quotation_at(self._spans[opening - 1][1] - 1) and "\n" in gap
        if "\n" in gap and not (is_open and self._text[self._spans[opening - 1][1] - 1] not in '"”’'):
            return []
        return [each for each in self._sources(opening - 1) if each[0].head.lower() not in WORK]

    def _tagged(self, speaker: Speaker) -> tuple[Phrase, int] | None:
        """The speaker in a quotation's tag, where the parser saw none."""
        start, end = speaker.name or speaker.phrase
        position = self._mentions.position(end - 1)
        if re.search(r"\band\s+$", self._text[max(start - 6, 0) : start]):
            return None  # The last name in "Brazil and Peru" is not the whole speaker.
        if speaker.name:
            is_role = speaker.basis is not Basis.STATED and _NAME_AND_COLON.match(self._text, end)
            return None if is_role else (self._mentions.phrase_of(speaker.name), position)
        inside = [each for each in self._mentions.phrases(position) if start <= each.span[0] and each.span[1] <= end]
        whole = [each for each in inside if not self._text[start : each.span[0]].strip(" ,")]
        return (max(whole, key=lambda each: each.span[1]), position) if whole else None

    def _resolved(self, phrase: Phrase, position: int) -> Span | None:
        head, said = phrase.head.lower(), self._text[slice(*phrase.span)]
        if head in PRONOUNS:
            person = self._people.meant_by(phrase, position)
            return self._resolved(person, self._mentions.position(person.at)) if person else None
        if head in ("it", "they"):
            return self._subject_before(head, position)
        is_proper = phrase.is_proper or phrase.head[1:] != head[1:] or (phrase.has_name and head in WORKERS | WORK)
        if self._mentions.is_named(phrase.span) or (is_proper and not said.islower() and name_words(said)):
            is_source = not _OWN_PART.match(said) and (not phrase.shows or self._can_show(phrase))
            return full_name(self._mentions, phrase.span) if is_source else None
        if _INDEFINITE.match(said) and self._people.is_person(phrase):
            # "A spokesman" speaks for someone, and is no use without them.
            return None if head.startswith("spokes") and len(said.split()) < 3 else phrase.span
        if _DEFINITE.match(said) and not re.search(r"\b(?:other|second|latest|earlier|previous|first|new)\b", said):
            return self._body_before(head, position) or self._recalled(head, position)
        return None

    def _can_show(self, phrase: Phrase) -> bool:
        """A study, a body or a person. In "Hurricane Katrina showed that", nobody found anything."""
        said, head = self._text[slice(*phrase.span)], phrase.head.lower()
        if any(head in kind for kind in (WORK, WORKERS, BODY, _RECORDS)) or not BODY.isdisjoint(said.lower().split()):
            return True
        speaks = re.search(rf"\b{re.escape(phrase.head)},? {VERB.pattern}", self._mentions.near(phrase.at))
        has_role = re.search(r"^[a-z]|, ", self._text[slice(*full_name(self._mentions, phrase.span))])
        return bool(speaks or titles_of(said) or (has_role and self._people.is_person(phrase)))

    def _subject_before(self, pronoun: str, position: int) -> Span | None:
        """Only a study, its authors or a body, since "it" and "they" may stand for anything."""
        subjects = [each for each in self._mentions.phrases(position - 1) if each.is_subject] if position else []
        for subject in subjects[:1]:
            head = subject.head.lower()
            fits = head in WORKERS if pronoun == "they" else head in WORK or head in BODY
            if fits or head == pronoun:
                return self._resolved(subject, position - 1) if head != pronoun else self._speaker(position - 1)
        return None

    def _recalled(self, head: str, position: int) -> Span | None:
        """What "the study" or "the agency" stands for: the last that was brought in, if that was with a name."""
        is_work = head in WORK or head in WORKERS
        kinds = (WORK | WORKERS) - {"data", "evidence", "figures", "results"} if is_work else BODY & {head}
        for earlier in range(position - 1, max(position - _RECALLED, -1), -1):
            if kinds.isdisjoint(re.findall(r"\w+", self._text[slice(*self._spans[earlier])].lower())):
                continue
            alike = [each for each in self._mentions.phrases(earlier) if each.head.lower() in kinds]
            # "A study in Leeds" is worth citing, but "a company in Leeds" is seldom "the company".
            proper = (each for each in alike if is_work or each.head.istitle() or head_name(self._text, *each.span))
            if named := [each for each in proper if self._mentions.is_named(each.span)]:
                outermost = max(named, key=lambda each: each.span[1] - each.span[0]).span
                return outermost if all(outermost[0] <= each.at < outermost[1] for each in named) else None
            if any(each.is_source and _DEFINITE.match(self._text, each.span[0]) for each in alike):
                return self._speaker(earlier)
            if any(
                not _DEFINITE.match(self._text, each.span[0]) and (each.is_subject or not is_work) for each in alike
            ):
                return None
        return None

    def _body_before(self, head: str, position: int) -> Span | None:
        """As in "..., according to Acme. The company said", where the sentence before names nobody else."""
        if position < 1 or head not in BODY or not (speaker := self._speaker(position - 1)):
            return None
        start, end = self._spans[position - 1]
        names = [each[0] for each in NAME.finditer(self._text, start, end) if self._mentions.is_named(each.span())]
        is_new = not re.search(rf"\b{head}\b", self._text[max(start - REACH, 0) : end], re.IGNORECASE)
        return speaker if is_new and names == [self._text[slice(*speaker)]] and " " not in names[0] else None
