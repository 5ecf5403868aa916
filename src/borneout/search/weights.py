"""The weights that ship for search, which ``borneout train reranker`` writes."""

import json
from functools import cache
from pathlib import Path

from borneout.errors import BorneoutError

FOLDER = Path(__file__).parent.parent / "weights" / "reranker"
FORMAT = 1
SETTINGS = "reranker.json"
RANKER = "ranker.safetensors"
ADAPTERS = "adapters.safetensors"


@cache
def checked(folder: Path) -> Path:
    """The folder, once its weights are known to be for this version's features."""
    found = json.loads((folder / SETTINGS).read_bytes())["format"]
    if found != FORMAT:
        raise BorneoutError(f"the weights in {folder} have format {found}, and this borneout reads format {FORMAT}")
    return folder
