"""Training's cache: each piece of work is a file, named by all that went into it and written whole."""

import hashlib
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from borneout.home import home


def cached_path(suffix: str, *inputs: object) -> Path:
    """Each input's ``repr`` must say all that matters about it."""
    folder = home() / "training"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds the text of the user's claims.
    return folder / f"{hashlib.sha256(repr((version('borneout'), inputs)).encode()).hexdigest()[:32]}.{suffix}"


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    aside = path.with_name(f"{path.name}.partial")
    write(aside)
    aside.replace(path)


def digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
