"""Training's cache: each piece of work is a file, named by all that went into it."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from borneout.home import home


def cached_path(suffix: str, *inputs: object) -> Path:
    """Each input's ``repr`` must say all that matters about it."""
    folder = home() / "training"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds the text of the user's claims and sources.
    return folder / f"{hashlib.sha256(repr((version('borneout'), inputs)).encode()).hexdigest()[:32]}.{suffix}"


def digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
