"""A table's rows as blocks, each read with its headers."""

from collections.abc import Iterator, Sequence

from borneout.reading.blocks import Block, Cell
from borneout.records import Kind


def table_blocks(rows: Sequence[Sequence[Cell]], caption: str = "") -> Iterator[Block]:
    header, *body = rows
    for row in body:
        if row:
            pairs = (f"{name.wording}: {cell.wording}" for name, cell in zip(header, row, strict=False))
            yield Block(Kind.ROW, row[0].start, row[-1].end, "; ".join(pairs))
