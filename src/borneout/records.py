"""The plain, frozen data that every package shares."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal


class Verdict(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    NOT_ENOUGH_INFO = "not_enough_info"
    DISPUTED = "disputed"
    NOT_A_CLAIM = "not_a_claim"


LABELS = (Verdict.SUPPORTED, Verdict.REFUTED, Verdict.NOT_ENOUGH_INFO)
"""The verdicts that the verifier chooses among, in the order of its outputs."""
WORST_FIRST = (Verdict.REFUTED, Verdict.DISPUTED, Verdict.NOT_ENOUGH_INFO, Verdict.SUPPORTED)
"""Of several claims or parts, the one whose verdict comes first here speaks for all."""
EVIDENCE_LIMIT = 20
"""How many pieces of evidence a motion gets by default."""


class Stance(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    CONTEXT = "context"


class Kind(StrEnum):
    """What a sentence is in its document."""

    PROSE = "prose"
    HEADING = "heading"
    ITEM = "item"
    ROW = "row"
    CODE = "code"
    REFERENCE = "reference"
    """An entry of a bibliography: neither a claim nor evidence."""
    UNTICKED = "unticked"
    """What stands beside an empty tick box, and so is not asserted."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence in its own words: ``text`` is the document's text from ``start`` to ``end``."""

    document: str
    number: int
    text: str
    start: int
    end: int
    title: str = ""
    headings: tuple[str, ...] = ()
    """The headings above it, outermost first, without the title."""
    page: int | None = None
    kind: Kind = Kind.PROSE
    rewording: str = ""
    """Set where the text cannot be read as it stands: without its markup, or as a row with its headers."""
    leans_on: tuple[str, ...] = ()
    """The sentences just before it, where it points back at them."""
    hint: str = ""
    """Guessed names and long forms. They help search to find it, and no judge reads them."""
    place: str = ""
    """Where a person finds it in its file, such as "slide 3" or "sheet Costs, row 12"."""
    table: int = 0
    """A number that the rows of one table share within their document; 0 for any other sentence."""

    @property
    def standalone(self) -> str:
        """The wording that the judges read."""
        return self.rewording or self.text

    @property
    def searchable(self) -> str:
        return f"{self.hint}: {self.standalone}" if self.hint else self.standalone


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    title: str
    text: str
    sentences: tuple[Sentence, ...]
    links: tuple[tuple[int, int, str], ...] = ()
    """The start, end and address of each link that the text itself does not show, as in a Word file or web page."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A source that was not searched."""

    source: str
    reason: str
    is_fault: bool = True
    """False where it was left out on purpose, as a copy of the draft is."""

    def __str__(self) -> str:
        return f"{'Not searched' if self.is_fault else 'Left out'}: {self.source}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Hit:
    """A sentence that search found. ``score`` is a logit: above 0, it more likely than not bears on the claim."""

    sentence: Sentence
    score: float
    before: str = ""
    after: str = ""
    """The document's text on either side, so that a report can show the quote in its passage."""


@dataclass(frozen=True, slots=True)
class Passage:
    """One piece of a row's own context."""

    text: str
    title: str = ""


@dataclass(frozen=True, slots=True)
class Row:
    """A line of a batch: one claim, or a draft to split into claims."""

    id: str
    text: str
    is_draft: bool = False
    context: tuple[Passage, ...] | None = None
    question: str | None = None
    line: int | None = field(default=None, repr=False, compare=False)
    """Where it starts in its file."""


@dataclass(frozen=True, slots=True)
class Claim:
    """``text`` as its author wrote it, and the ``statement`` that is checked: the same words, after any context."""

    text: str
    statement: str
    start: int | None = None
    end: int | None = None
    checkable: bool = True
    """False for a heading, block of code, question, greeting or refusal."""
    own_from: int = 0
    """Where the claim's own words start in ``statement``. They end it, and what precedes them is only context."""
    query: str = ""
    """What to search with, where that is not ``statement``: the own words and the key words of their context."""
    kind: Kind = Kind.PROSE
    abstains: bool = False
    """True for a refusal to answer. One that says what the sources leave out is checked, too."""


@dataclass(frozen=True, slots=True)
class Citation:
    document: str
    sentence: int
    page: int | None
    start: int
    end: int
    text: str
    stance: Stance
    weight: float
    headings: tuple[str, ...] = ()
    """The document's title, if it has one, then the headings above the sentence."""
    before: str = field(default="", repr=False)
    after: str = field(default="", repr=False)
    row: str | None = None
    """Where the quote is a table's row, that row read with its headers."""
    passage: int | None = None
    """Where the document is one of a row's own passages, its number as an answer cites it: from 1."""
    place: str = ""
    """Where a person finds it in its file, such as "slide 3" or "page 2, read by OCR"."""

    @classmethod
    def of(cls, hit: Hit, stance: Stance, weight: float) -> "Citation":
        sentence = hit.sentence
        return cls(
            document=sentence.document,
            sentence=sentence.number,
            page=sentence.page,
            start=sentence.start,
            end=sentence.end,
            text=sentence.text,
            stance=stance,
            weight=weight,
            headings=tuple(filter(None, (sentence.title, *sentence.headings))),
            before=hit.before,
            after=hit.after,
            row=sentence.standalone if sentence.kind is Kind.ROW else None,
            place=sentence.place,
        )


@dataclass(frozen=True, slots=True)
class Part:
    """Some faulty words of a claim. Their span counts in the draft, or in the claim where there is no draft."""

    text: str
    verdict: Verdict
    start: int | None = None
    end: int | None = None
    source_says: str | None = None


class Mark(StrEnum):
    """What a person found a sentence to be, whatever its verdict."""

    VERIFIED = "verified"
    WRONG = "wrong"
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True)
class Review:
    mark: Mark
    note: str
    time: datetime
    out_of_date: str | None = None
    """What has changed since, where the review no longer holds."""


class Change(StrEnum):
    """How a finding stands to the draft's last check."""

    NEW = "new"
    STILL_OPEN = "still_open"
    FIXED = "fixed"


@dataclass(frozen=True, slots=True)
class Step:
    """What one judge or check made of a claim."""

    name: str
    verdict: Verdict
    confidence: float
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """The verdict on one claim. ``confidence`` is the chance that it is right."""

    claim: str
    verdict: Verdict
    confidence: float
    probabilities: Mapping[str, float]
    citations: tuple[Citation, ...] = ()
    parts: tuple[Part, ...] = ()
    id: str = "1"
    start: int | None = None
    end: int | None = None
    reason: str | None = None
    checked_as: str | None = None
    """What the judges were given: the claim, after any question or earlier sentence that it leans on."""
    decided_by: str = ""
    """The name of the step that gave the verdict."""
    steps: tuple[Step, ...] = ()
    review: Review | None = None
    change: Change | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """The findings on a draft, in its order. Their spans count in ``text``."""

    text: str
    findings: tuple[Finding, ...]
    skipped: tuple[Skipped, ...] = ()

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __len__(self) -> int:
        return len(self.findings)

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(finding.verdict for finding in self.findings)

    @property
    def supported(self) -> bool:
        """Whether the draft has claims, and all of them are supported."""
        return set(self.counts) - {Verdict.NOT_A_CLAIM} == {Verdict.SUPPORTED}


@dataclass(frozen=True, slots=True)
class Candidate:
    """A text to judge as evidence on a motion."""

    id: str
    motion: str
    text: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """A judgement of one text as evidence for or against a motion."""

    motion: str
    text: str
    acceptable: bool
    score: float
    stance: Literal["pro", "con"]
    reasoning: str | None = None
    citation: Citation | None = None
    id: str | None = None
    speaker: str | None = None
    """Who said or found it, where the source tells. None for the source's own statement."""
    point: str | None = None
    """The argument that it makes, as a heading. Pieces on one side that share it belong together."""


@dataclass(frozen=True, slots=True)
class Brief:
    """What the sources hold on a motion."""

    motion: str
    evidence: tuple[Evidence, ...]
    """The best pieces, best first."""
    found: int
    """How many pieces there were before the limit."""
    near_misses: tuple[Evidence, ...] = ()
    """The best of the texts that fell just short of being acceptable."""
    is_complete: bool = True
    """False where the sources say more on the subject than was read; above 20, a higher limit reads more."""
    skipped: tuple[Skipped, ...] = ()
