"""The plain baseline's search: BM25 over sentences in their own words, with none of borneout's context or reranking."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

import sentencex
import tantivy

SENTENCES = 5
_WRITER_BYTES = 100_000_000


@dataclass(frozen=True, slots=True)
class PlainSentence:
    document: str
    title: str
    number: int
    start: int
    text: str


def split_plainly(document: str, title: str, text: str) -> Iterator[PlainSentence]:
    """Cut a text at its sentence ends, knowing nothing of headings, lists or tables."""
    position = 0
    for number, sentence in enumerate(filter(None, map(str.strip, sentencex.segment("en", text)))):
        start = text.index(sentence, position)
        position = start + len(sentence)
        yield PlainSentence(document, title, number, start, sentence)


class PlainIndex:
    """English stemming, with the title and the sentence in one field. In memory, unless given a folder."""

    def __init__(self, sentences: Iterable[PlainSentence], folder: Path | None = None) -> None:
        schema = tantivy.SchemaBuilder()
        schema.add_text_field("words", tokenizer_name="en_stem")
        schema.add_bytes_field("sentence", stored=True)
        self._index = tantivy.Index(schema.build(), path=str(folder) if folder else None)
        # One thread, so that ties fall in the same order on every run.
        writer = self._index.writer(_WRITER_BYTES, num_threads=1)
        for order, sentence in enumerate(sentences):
            stored = json.dumps([order, *astuple(sentence)]).encode()
            writer.add_document(tantivy.Document(words=f"{sentence.title} {sentence.text}", sentence=stored))
        writer.commit()
        writer.wait_merging_threads()
        self._index.reload()

    def search(self, claim: str) -> dict[int, PlainSentence]:
        """The five best sentences, best first, each under its position in the sources."""
        searcher = self._index.searcher()
        # Lower-case words alone hold none of the query language's operators.
        query = self._index.parse_query(" ".join(re.findall(r"\w+", claim.lower())), ["words"])
        stored = (
            json.loads(searcher.doc(address)["sentence"][0]) for _, address in searcher.search(query, SENTENCES).hits
        )
        return {order: PlainSentence(*fields) for order, *fields in stored}
