"""Static word vectors, taken from the reranker's input layer. They match "enemies" with "foes" at almost no cost."""

from functools import cache, lru_cache

import numpy
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from borneout.runtime.models import RERANKER, fetch

Floats = NDArray[numpy.float32]


@lru_cache(maxsize=30_000)
def word_vector(word: str) -> Floats:
    """The mean of the word's pieces, at unit length: ``[width]``."""
    tokenizer, table, centre = _vocabulary()
    pieces = [piece.id for piece in tokenizer.model.tokenize(word)]
    vector: Floats = (table[pieces[0]] if len(pieces) == 1 else table[pieces].mean(0)) - centre
    return vector / numpy.sqrt(vector @ vector)


@cache
def _vocabulary() -> tuple[Tokenizer, Floats, Floats]:
    folder = fetch(RERANKER)
    table = safe_open(folder / "model.safetensors", "numpy").get_tensor("bert.embeddings.word_embeddings.weight")
    return Tokenizer.from_file(str(folder / "tokenizer.json")), table, table.mean(0)
