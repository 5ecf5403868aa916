"""The project's own model-labelled data on motions: whole texts, real and written, and the points that they make.

The real texts stay in the public data folder. A label names its text, and its sentence by the offset where it starts.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from borneout.reading.documents import read_documents, text_document
from borneout.records import Document
from borneout.search.blocks import Entry, split_blocks

LABELS = Path(__file__).with_name("labels")


@dataclass(frozen=True)
class Motion:
    """Sentences go by their place in the text's entries. One that is not named is no evidence."""

    text: str
    sides: Mapping[int, bool]
    """True for a sentence that is for the motion."""
    unsure: frozenset[int] = frozenset()
    points: Mapping[str, frozenset[int]] = field(default_factory=dict)
    """Points that are made on this motion, each with the sentences that make it, if any do."""


@dataclass(frozen=True)
class LabelledText:
    entries: list[Entry]
    motions: list[Motion]


@dataclass(frozen=True)
class WrittenArgument:
    """A point of the shipped bank, with an invented piece of evidence that makes it."""

    motion: str
    pro: bool
    point: str
    theme: str
    example: str


@dataclass(frozen=True)
class PointedPiece:
    """A real piece of evidence, read against all that the shipped bank says for and against a motion."""

    motion: str
    text: str
    made: list[str]
    """The premises whose point it makes."""
    unsure: list[str]


def real_texts(data: Path) -> Iterator[LabelledText]:
    for row in _rows(LABELS / "real.jsonl"):
        yield _labelled(read_text(data, row["source"]), row["motions"])


def mirrored_texts(data: Path) -> Iterator[LabelledText]:
    """Real texts under indirect motions, each beside its opposite, so that mood gives no side away."""
    for row in _rows(LABELS / "mirrored.jsonl"):
        mirrors = [each | {"motion": each["mirror"], "pro": each["con"], "con": each["pro"]} for each in row["motions"]]
        yield _labelled(read_text(data, row["source"]), row["motions"] + mirrors)


def pointed_pieces(data: Path) -> Iterator[PointedPiece]:
    """A row with no ``start`` names a row of a public set, which is one piece."""
    for row in _rows(LABELS / "points.jsonl"):
        if "start" in row:
            entries = _labelled(read_text(data, row["source"]), []).entries
            text = piece_of(next(each for each in entries if row["start"] < each.sentence.end))
        else:
            name, _, row_id = row["source"].partition("#")
            text = _by_id(data / name)[row_id]["text"]
        yield PointedPiece(row["motion"], text, row["made"], row["unsure"])


def piece_of(entry: Entry) -> str:
    return " ".join([*entry.sentence.leans_on[-1:], entry.sentence.standalone])


def written_texts() -> Iterator[LabelledText]:
    return _written("written.jsonl")


def rival_texts() -> Iterator[LabelledText]:
    """Each is on an activity, its victim and its rival, with motions on all three."""
    return _written("rivals.jsonl")


def namesake_texts() -> Iterator[LabelledText]:
    """Each is on one activity, with motions on others of a like name: fox hunting, and fox feeding."""
    return _written("namesakes.jsonl")


def written_arguments() -> list[WrittenArgument]:
    return [WrittenArgument(**row) for row in _rows(LABELS / "arguments.jsonl")]


def read_text(data: Path, source: str) -> Document:
    """``source`` is a file in the data folder, or ``file#id`` for an abstract or a news story in a row."""
    name, _, row_id = source.partition("#")
    if not row_id:
        return next(read_documents(data / name, source))
    row = _by_id(data / name)[row_id]
    text = " ".join(row["sentences"]) if "sentences" in row else row["context"][0]["text"]
    return text_document(text, source, row.get("title", ""))


def _written(name: str) -> Iterator[LabelledText]:
    for row in _rows(LABELS / name):
        yield _labelled(text_document(row["text"], "", row["title"]), row["motions"])


def _labelled(document: Document, motions: list[dict[str, Any]]) -> LabelledText:
    entries = [entry for block in split_blocks(document) for entry in block.entries()]

    def places(starts: list[int]) -> frozenset[int]:
        return frozenset(n for n, e in enumerate(entries) for at in starts if e.sentence.start <= at < e.sentence.end)

    return LabelledText(
        entries,
        [
            Motion(
                each["motion"],
                {place: side == "pro" for side in ("pro", "con") for place in sorted(places(each[side]))},
                places(each.get("unsure", [])),
                {point: places(starts) for point, starts in each.get("points", {}).items()},
            )
            for each in motions
        ],
    )


@cache
def _by_id(path: Path) -> dict[str, dict[str, Any]]:
    return {row["id"]: row for row in _rows(path)}


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]
