"""Judged sentences to pieces of evidence: one to three sentences that can be cited as they stand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from borneout.argument.copies import without_copies
from borneout.argument.paragraph_labels import is_disowned
from borneout.argument.speakers import Speakers
from borneout.exact.quotations.matching import Source
from borneout.exact.sources import Sources
from borneout.records import Citation, Evidence, Kind, Stance
from borneout.search.blocks import Block, Entry

_MOST_SENTENCES = 3
_LONGEST_STRETCH = 1_000_000
_OPENING = r"[\"“‘(]?(?:(?:but|and|so|yet|then|now|however|also|in fact|indeed),? )?"
_POINTS_BACK = re.compile(
    rf"{_OPENING}(?:(?:this|that)(?! (?:year|week|month|morning|summer|winter|time|study|paper|trial)\b)|these|such"
    r"|those(?! (?:who|with|in|of|that)\b)|they|their|its|his|her|he|she|both (?:are|were|have)|the (?:latter|former)"
    r"|it(?!(?:['’]s| is| was| seems| would be)(?: \w+){1,4} (?:to|that)\b)"
    r"|(?:all|some|many|most|none) of (?:them|these|this)"
    r"|as a result|instead|otherwise|by (?:contrast|comparison)|in (?:contrast|turn|other words)|doing so|if so)\b",
    re.IGNORECASE,
)
_LEADS_BACK = re.compile(
    rf"{_OPENING}(?:(?:[\w’']+ ){{0,7}}(?:of|on|to|for|with|from|by|at|in|about|after|before|since|until|despite|than)"
    r" (?:this|that|these|those|them|then)|(?:out )?of (?:the|these|those) (?:\w+ )?\d[\d,]*"
    r"|(?:[\w-]+ ){1,3}(?:later|earlier)|at th(?:e|at) time|afterwards?|there),"
    r"|(?:since|until|by) then\b",
    re.IGNORECASE,
)
"""An opening phrase that ends in what it points at: "Of the 81,", "If you do the sums on that,", "A year later,"."""
_SAYS = re.compile(
    rf"{_OPENING}(?:he|she|they|it) (?:\w+ly |also )?(?:sa(?:id|ys?)|add(?:s|ed)|argue[sd]?|believes?|thinks?"
    r"|warn(?:s|ed)?|f(?:ound|inds?)|show(?:s|ed)|conclude[sd]|estimate[sd]|told \w+)(?: that|:|,)? ",
    re.IGNORECASE,
)
_ANSWERS = re.compile(r"\W?(?:Yes|No|Not|Because|Only|Hardly|Probably|Apparently)\b|\S+(?: \S+){0,7}$")
_STUDY = re.compile(
    r"\b(?:stud(?:y|ied)|survey(?:ed)?|trial|experiment|research(?:ers)?|analys[ie]s|poll|report)\b", re.I
)
_RESULT = re.compile(
    r"\b(?:found|showed|results?|findings|participants|respondents|those (?:who|with|in)|group|compared|likely)\b"
    r"|\d ?%",
    re.IGNORECASE,
)


def pieces(judged: Sequence[tuple[Entry, Evidence]], sources: Sources) -> list[Evidence]:
    """Best first, and without copies or what the source calls a myth. A piece has the score of its best sentence."""
    by_stretch: dict[Block, dict[int, Evidence]] = {}
    for entry, evidence in judged:
        stretch = sources.around(entry.block)
        # Reading a whole book for its quotations takes seconds.
        if len(stretch.text) > _LONGEST_STRETCH or entry.sentence not in stretch.sentences:
            stretch = entry.block
        position = stretch.sentences.index(entry.sentence)
        if not is_disowned(stretch, position):
            by_stretch.setdefault(stretch, {})[position] = evidence
    found = [piece for stretch, accepted in by_stretch.items() for piece in _Passage(stretch).pieces(accepted)]
    return without_copies(sorted(found, key=lambda piece: -piece.score))


class _Passage:
    """Sentences are given by their positions in the block."""

    def __init__(self, block: Block) -> None:
        self._block, self._source = block, Source(block)
        self._speakers = Speakers(self._source)

    def pieces(self, accepted: Mapping[int, Evidence]) -> Iterator[Evidence]:
        runs: list[list[int]] = []
        for position in sorted(accepted):
            run = runs[-1] if runs else []
            is_next = position - 1 in run and accepted[position - 1].stance == accepted[position].stance
            if is_next and position - self._opening(run[0]) < _MOST_SENTENCES and self._continues(run, position):
                run.append(position)
            else:
                runs.append([position])
        for run in self._folded(runs, accepted):
            yield self._piece(run, max((accepted[position] for position in run), key=lambda each: each.score))

    def _folded(self, runs: Sequence[list[int]], accepted: Mapping[int, Evidence]) -> list[list[int]]:
        """A run that another of its side must take in whole is one piece with it."""
        folded: list[list[int]] = []
        for run in runs:
            first, stance = self._first(run), accepted[run[0]].stance
            near = folded[1 - _MOST_SENTENCES :]
            inside = [each for each in near if self._first(each) >= first and accepted[each[0]].stance == stance]
            folded[1 - _MOST_SENTENCES :] = [each for each in near if each not in inside]
            folded.append([*chain(*inside), *run])
        return folded

    def _piece(self, run: Sequence[int], best: Evidence) -> Evidence:
        first, last = (Entry(self._block, position).hit(0.0) for position in (self._first(run), run[-1]))
        start, end, offset = first.sentence.start, last.sentence.end, self._block.offset
        cited = Citation.of(first, Stance.SUPPORTS if best.stance == "pro" else Stance.REFUTES, best.score)
        cited = replace(cited, end=end, text=self._block.text[start - offset : end - offset], after=last.after)
        return replace(best, text=cited.text, citation=cited, id=None, speaker=self._speaker(run))

    def _speaker(self, run: Sequence[int]) -> str | None:
        speakers = self._speakers
        voices = {speakers.of(each) for each in run if speakers.of(each) or speakers.is_attributed(each)}
        return voices.pop() if len(voices) == 1 else None

    def _first(self, run: Sequence[int]) -> int:
        """A piece stops short of another voice's quotation, which would be read as its own speaker's."""
        opening, speaker = self._opening(run[0]), self._speaker(run)
        others = [each for each in range(opening, run[0]) if speaker and self._speakers.quotes_another(each, speaker)]
        return others[-1] + 1 if others else opening

    def _opening(self, position: int) -> int:
        """Where a reader must start to understand this sentence."""
        first = position
        while position - first + 1 < _MOST_SENTENCES and self._needs_previous(first):
            first -= 1
        for earlier in range(position - 1, position - _MOST_SENTENCES, -1):
            if not self._adjoins(earlier + 1):
                break
            if self._speakers.may_introduce(earlier, position):
                return min(first, earlier)
        return first

    def _needs_previous(self, position: int) -> bool:
        if not self._adjoins(position):
            return False
        previous, text = (each.standalone for each in self._block.sentences[position - 1 : position + 1])
        # "She said" needs nothing once the piece names her, but what she said still may.
        if (says := _SAYS.match(text)) and self._speakers.of(position):
            text = text[says.end() :]
        return bool(
            _POINTS_BACK.match(text) or _LEADS_BACK.match(text) or (previous.endswith("?") and _ANSWERS.match(text))
        )

    def _continues(self, run: Sequence[int], position: int) -> bool:
        if not self._adjoins(position):
            return False
        speakers = self._speakers
        previous, sentence = self._block.sentences[position - 1 : position + 1]
        before = self._speaker(run)
        if speakers.is_attributed(position) or speakers.of(position):
            is_open = before is None and not any(map(speakers.is_attributed, run))
            if speakers.of(position) != before and not (is_open and self._needs_previous(position)):
                return False
        quotation = self._source.narration.quotation_at(previous.end - self._block.offset - 1)
        if quotation and quotation[1] > sentence.start - self._block.offset:
            return True
        if self._needs_previous(position) or (before and speakers.of(position) == before):
            return True
        return bool(_STUDY.search(previous.text) and _RESULT.search(sentence.text) and not _STUDY.search(sentence.text))

    def _adjoins(self, position: int) -> bool:
        """Whether it and the sentence before are running text of one voice, with nothing between them."""
        if position == 0:
            return False
        previous, sentence = self._block.sentences[position - 1 : position + 1]
        left, start, end = (at - self._block.offset for at in (previous.end, sentence.start, sentence.end))
        gap = self._block.text[left:start]
        is_prose = previous.kind is sentence.kind is Kind.PROSE
        is_one_item = previous.kind is sentence.kind is Kind.ITEM and "\n" not in gap
        if not (is_prose or is_one_item) or previous.headings != sentence.headings or left > start:
            return False
        labels = self._source.labels
        if is_disowned(self._block, position - 1):
            return False
        return not any(map(str.isalnum, gap)) and labels.at(left - 1) == labels.at(end - 1)
