"""Where borneout keeps what it builds and downloads."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def home() -> Path:
    """The folder named by ``BORNEOUT_HOME``, or else the user's cache folder for borneout."""
    chosen = os.environ.get("BORNEOUT_HOME")
    return Path(chosen).expanduser().resolve() if chosen else user_cache_path("borneout")
