"""Finding a draft's own copies among the sources, by the runs of words that they share."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from borneout.records import Document, Kind, Sentence, Skipped
from borneout.search.disk_store import DiskStore
from borneout.search.files import SourceFile
from borneout.search.keywords import weigh
from borneout.search.terms import terms, words

Run = tuple[str, ...]

_RUN_WORDS = 3
_PROBES = 24
_SUSPECTS = 50
_LARGEST_RATIO = 8
"""A document with more blocks than this many times the draft's sentences is no version of it."""
_SHORTEST_RUNS = 20
"""A shorter draft is too easily the same as a source by being right."""
_ALIKE = 0.6
_ALIKE_IF_NAMED_ALIKE = 0.5
_QUOTATION = re.compile(r'"[^"]{20,4000}"|“[^“”]{20,4000}”|^[ \t]*>.*', re.MULTILINE)
_VERSION_MARK = re.compile(r"v?\d{1,2}|copy|of|old|new|final|draft|rev\d*|version|backup|export|edited|previous")


def find_copies(draft: Document, path: Path | None, store: DiskStore, files: Mapping[str, SourceFile]) -> list[Skipped]:
    itself = {name for name, file in files.items() if path and _is_same_file(path, file)}
    copies = [Skipped(name, "the draft itself", is_fault=False) for name in sorted(itself)]
    prose = [s for s in draft.sentences if s.kind not in (Kind.HEADING, Kind.CODE, Kind.REFERENCE)]
    whole = _runs(sentence.text for sentence in prose)
    for name in sorted(_suspects(prose, store) - itself):
        blocks = store.blocks_of(name, _LARGEST_RATIO * len(prose))
        if not blocks:
            continue
        sentences = sorted((s for block in blocks for s in block.sentences), key=lambda sentence: sentence.number)
        theirs = _runs(sentence.text for sentence in sentences)
        shared = len(whole & theirs)
        if shared < _SHORTEST_RUNS:
            continue
        shares = shared / len(whole), shared / len(theirs)
        named_alike = bool(path and _stem(path.name) == _stem(name)) or (
            bool(draft.title) and words(draft.title) == words(sentences[0].title)
        )
        if min(shares) >= _ALIKE or (named_alike and max(shares) >= _ALIKE_IF_NAMED_ALIKE):
            copies.append(Skipped(name, "a copy or another version of the draft", is_fault=False))
    return copies


def _is_same_file(path: Path, file: SourceFile) -> bool:
    with suppress(OSError):
        return path.samefile(file.path)
    return False


def _suspects(prose: list[Sentence], store: DiskStore) -> set[str]:
    found: Counter[str] = Counter()
    for sentence in prose[:: len(prose) // _PROBES + 1]:
        weights = weigh(terms(sentence.text), store, frozenset())
        found.update({block.sentences[0].document for block in store.blocks(weights, 20, 0, frozenset())})
    return set(sorted(found, key=lambda name: (-found[name], name))[:_SUSPECTS])


def _runs(texts: Iterable[str]) -> set[Run]:
    found = words(" ".join(texts))
    return set(zip(*(found[start:] for start in range(_RUN_WORDS)), strict=False))


def _stem(name: str) -> list[str]:
    return [word for word in words(Path(name).stem) if not _VERSION_MARK.fullmatch(word)]
