"""Writing a file whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a new path beside ``path`` to write to. It replaces ``path`` only once the block ends without an error."""
    # Named by chance, so that two processes that write the same file do not write into each other's.
    aside = path.with_name(f".borneout-{secrets.token_hex(4)}.partial")
    try:
        yield aside
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)
