"""The weights that ship for search, which ``borneout train reranker`` writes."""

from pathlib import Path

FOLDER = Path(__file__).parent.parent / "weights" / "reranker"
FORMAT = 1
SETTINGS = "reranker.json"
RANKER = "ranker.safetensors"
ADAPTERS = "adapters.safetensors"
