"""What every format is read into: stretches of one text, each a paragraph, heading, list item or table row."""

from collections.abc import Sequence
from dataclasses import dataclass

from borneout.records import Kind

Span = tuple[int, int]

TITLE = 0
LABEL = 7
"""The level of a table's caption or header row: no claim, but no heading over what follows the table either."""


@dataclass(slots=True)
class Block:
    """``wording`` is what the text from ``start`` to ``end`` says, without markup or line breaks."""

    kind: Kind
    start: int
    end: int
    wording: str
    level: int = 0
    """The rank of a heading, or the depth of a list item, from 1."""
    offsets: Sequence[int] | None = None
    """Where each character of ``wording`` stands in the text, if markup was taken out from between them."""
    lead_in: str = ""
    """What each of its sentences is read after, as a table's long cell is read after its headers."""

    @property
    def is_section(self) -> bool:
        return self.kind is Kind.HEADING and self.level < LABEL
