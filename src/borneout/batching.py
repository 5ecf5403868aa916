"""Taking a stream of rows some at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from borneout.errors import BorneoutError

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int, size_of: Callable[[Item], int] = lambda _: 1) -> Iterator[list[Item]]:
    """Where a bad row ends the stream, the rows before it still come, and then its error."""
    batch: list[Item] = []
    filled = 0
    try:
        for item in items:
            batch.append(item)
            filled += size_of(item)
            if filled >= size:
                yield batch
                batch, filled = [], 0
    except BorneoutError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
