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
    """The mean of the word's pieces, at unit length: ``[width]``. A word with no pieces is like no other."""
    tokenizer, table, centre = _vocabulary()
    pieces = [p.id for p in tokenizer.model.tokenize(tokenizer.normalizer.normalize_str(word)) if p.value != "[UNK]"]
    if not pieces:
        return numpy.zeros_like(centre)
    vector: Floats = (table[pieces[0]] if len(pieces) == 1 else table[pieces].mean(0)) - centre
    vector /= numpy.sqrt(vector @ vector)
    return vector


@cache
def _vocabulary() -> tuple[Tokenizer, Floats, Floats]:
    folder = fetch(RERANKER)
    table = safe_open(folder / "model.safetensors", "numpy").get_tensor("bert.embeddings.word_embeddings.weight")
    return Tokenizer.from_file(str(folder / "tokenizer.json")), table, table.mean(0)
