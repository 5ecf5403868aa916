"""What all files have in common: a suffix, and the ways that opening one fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG

from borneout.errors import BorneoutError
from borneout.reading.limits import PastLimit


class PartlyRead(BorneoutError):
    """Raised after a document has been yielded, to name the pages that it lacks."""


def suffix_of(path: Path) -> str:
    """In lower case, and whole for "corpus.jsonl.gz"."""
    return "".join(path.suffixes[-2:] if path.suffix.lower() == ".gz" else path.suffixes[-1:]).lower()


@contextmanager
def opening(path: Path, name: str) -> Iterator[None]:
    try:
        # A pipe or a device would never end.
        if not S_ISREG(path.stat().st_mode):
            raise BorneoutError(f"{name}: not a regular file")
        yield
    except PastLimit as error:
        raise BorneoutError(f"{name}: {error}") from error
    except OSError as error:
        raise BorneoutError(f"{name}: cannot be read ({(error.strerror or 'damaged').lower()})") from error
