"""Searching the sources that an example brings with it."""

from borneout.lab.datasets import Example
from borneout.reading.documents import context_documents, text_document
from borneout.search.index import Index


def own_index(example: Example) -> Index:
    """Its row's context, which checking too puts before any source; or else its documents. It may be empty."""
    if example.row.context:
        return Index.of(context_documents(example.row.context))
    return Index.of(text_document(text, name) for name, text in example.documents.items())
