"""Writing a file or a folder whole or not at all."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from borneout.errors import BorneoutError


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


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """The same for a new folder, such as a trained model's. One that holds anything is refused at once."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise BorneoutError(f"{path} already exists; name a new or empty folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".borneout-", dir=path.parent) as aside:
        folder = Path(aside, "new")
        folder.mkdir()
        yield folder
        if path.exists():
            path.rmdir()
        folder.rename(path)
