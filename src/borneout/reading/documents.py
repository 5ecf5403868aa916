"""Files and strings to Documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from borneout.errors import BorneoutError
from borneout.reading.assembly import assemble
from borneout.reading.corpus import row_document
from borneout.reading.decoding import read_text
from borneout.reading.files import opening, suffix_of
from borneout.reading.headings import infer_headings
from borneout.reading.json_lines import JSON_LINES_SUFFIXES, read_json_lines
from borneout.reading.markdown import markdown_blocks
from borneout.reading.own_reports import OwnReport, are_report_fields, is_terminal_report
from borneout.records import Document, Passage

_TEXT_SUFFIXES = (".txt", ".text", ".log", ".md", ".markdown")
DRAFT_SUFFIXES = frozenset({*_TEXT_SUFFIXES, ".pdf", ".docx", ".html", ".htm", ".xhtml"})
SOURCE_SUFFIXES = DRAFT_SUFFIXES | {*JSON_LINES_SUFFIXES, ".csv", ".tsv", ".xlsx"}


def read_documents(path: Path, id: str) -> Iterator[Document]:
    """The file's document, or one for each row of JSON Lines. An error's message starts with ``id``."""
    with opening(path, id):
        if suffix_of(path) in JSON_LINES_SUFFIXES:
            yield from _read_corpus(path, id)
        else:
            yield _read_file(path, id)


def read_draft(path: Path) -> Document:
    with opening(path, str(path)):
        return _read_file(path, str(path))


def text_document(text: str, id: str, title: str = "") -> Document:
    """Pasted text, which may hold Markdown. Spans count in ``text`` as it is."""
    return assemble(id, text, markdown_blocks(text), title)


def context_documents(passages: Iterable[Passage]) -> list[Document]:
    return [text_document(passage.text, str(number), passage.title) for number, passage in enumerate(passages)]


def _read_file(path: Path, id: str) -> Document:
    if suffix_of(path) not in _TEXT_SUFFIXES:
        raise BorneoutError(f"{id}: unknown kind of file")
    text = read_text(path, id)
    if is_terminal_report(text):
        raise OwnReport(id)
    blocks = markdown_blocks(text)
    infer_headings(text, blocks)
    return assemble(id, text, blocks)


def _read_corpus(path: Path, name: str) -> Iterator[Document]:
    for count, (line, row) in enumerate(read_json_lines(path, name), 1):
        if count == 1 and are_report_fields(row):
            raise OwnReport(name)
        try:
            document = row_document(row, f"{name}:{line}")
        except BorneoutError as error:
            raise BorneoutError(f"{name}, line {line}: {error}") from error
        yield document
