"""Whom and what a source's narration mentions, sentence by sentence."""

import re
from bisect import bisect_right
from dataclasses import replace

from borneout.argument.phrases import Phrase, phrases_of
from borneout.exact.masking import Span
from borneout.exact.quotations.attribution import Narration
from borneout.exact.quotations.matching import Source
from borneout.exact.quotations.names import NAME, is_known, name_words

WORK = frozenset(
    """analysis assessment data evidence experiment figures findings inquiry investigation paper poll report research
    results review statistics study survey trial""".split()
)
WORKERS = frozenset("authors investigators researchers scientists team".split())
BODY = frozenset(
    """agency association authority bank board charity commission committee company council court department firm
    foundation group institute ministry office organisation organization panel regulator service society thinktank trust
    union university watchdog""".split()
)
REACH = 20_000
"""How many characters away a name's other mentions are looked for."""
_NO_NAME = re.compile(
    r"I|The|An?|This|These|That|One|Some|Many|It|We|They|You|\w+day"
    r"|(?:Jan|Febr)uary|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
)
_UNCLOSED = re.compile(r"(?<!\S)[“\"][\w\[][^“”\"\n]*[.!?](?: +| *\n *)(?=[“\"][\w\[])")
_NARRATED = re.compile(r"[.!?]['’] |\b(?:said|says|added)\b")
"""A sign that a quotation has only lost its closing mark."""


class Mentions:
    """Sentences are given by their positions in the source's block."""

    def __init__(self, source: Source) -> None:
        self.text = source.text
        self.narration = Narration(_joined_up(self.text))
        block = source.block
        self.spans = [(each.start - block.offset, each.end - block.offset) for each in block.sentences]
        self._parsed: dict[int, list[Phrase]] = {}

    def phrases(self, position: int) -> list[Phrase]:
        """Those of the narration: what a quotation mentions is no speaker of it."""
        if position not in self._parsed:
            found = phrases_of(self.text, *self.spans[position])
            self._parsed[position] = [each for each in found if not self.is_quoted(each.at)]
        return self._parsed[position]

    def phrase_of(self, name: Span) -> Phrase:
        around = [each for each in self.phrases(self.position(name[0])) if name[0] <= each.at < name[1]]
        if around and around[-1].span[0] <= name[0] and name[1] <= around[-1].span[1]:
            return replace(around[-1], is_proper=True)
        head = self.text[slice(*name)].split()[-1]
        return Phrase(head, name[1] - len(head), name)

    def is_named(self, span: Span) -> bool:
        """The capital that opens a sentence shows nothing."""
        for name in NAME.finditer(self.text, *span):
            opens = not any(map(str.isalnum, self.text[self.spans[self.position(name.start())][0] : name.start()]))
            is_whole = name.end() == span[1] or not self.text[name.end() : name.end() + 2].strip().isalpha()
            is_sure = not opens or not name[0][1:].islower() or (is_whole and is_known(name[0], self.text))
            if is_sure and name_words(name[0]) and not _NO_NAME.fullmatch(name[0]):
                return True
        return False

    def near(self, at: int) -> str:
        return self.text[max(at - REACH, 0) : at + REACH]

    def is_quoted(self, at: int) -> bool:
        quotation = self.narration.quotation_at(at)
        return quotation is not None and not self.is_runaway(quotation)

    def is_runaway(self, quotation: Span) -> bool:
        """One that lacks its closing mark swallows the paragraphs and the speakers after it."""
        inside = self.narration.text[quotation[0] + 1 : quotation[1] - 1]
        return "\n" in inside and re.search(r"\s[“\"]\w", inside) is not None

    def position(self, at: int) -> int:
        return max(bisect_right(self.spans, at, key=lambda span: span[0]) - 1, 0)


def _joined_up(text: str) -> str:
    """Without the marks that only open a quotation's next paragraph, so that its tag holds for all of it."""
    letters = list(text)
    for paragraph in _UNCLOSED.finditer(text):
        if not _NARRATED.search(paragraph[0]):
            letters[paragraph.end()] = " "
    return "".join(letters)
