"""Bytes to text."""

from pathlib import Path

from charset_normalizer import from_bytes

from borneout.errors import BorneoutError
from borneout.reading.limits import MAX_TEXT_BYTES, check_size

# What English is saved in. Given every code page to choose from, a short file's "£" comes back as "Ł".
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path, name: str) -> str:
    """The file's text, with every kind of line ending as a line feed."""
    check_size(path.stat().st_size, MAX_TEXT_BYTES, name)
    match = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS).best()
    if match is None:
        raise BorneoutError(f"{name}: damaged, or not text in UTF-8, UTF-16 or Windows-1252")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
