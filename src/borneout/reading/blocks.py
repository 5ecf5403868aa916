"""What every format is read into: stretches of one text, each a paragraph, heading, list item or table row."""

from collections.abc import Sequence
from dataclasses import dataclass

from borneout.records import Kind

Span = tuple[int, int]


@dataclass(slots=True)
class Block:
    """``wording`` is what the text from ``start`` to ``end`` says, without markup or line breaks."""

    kind: Kind
    start: int
    end: int
    wording: str
    level: int = 0
    """The rank of a heading or the depth of a list item, from 1. A heading of level 0 is a title."""
    offsets: Sequence[int] | None = None
    """Where each character of ``wording`` stands in the text, if markup was taken out from between them."""


@dataclass(frozen=True, slots=True)
class Cell:
    wording: str
    start: int
    end: int
