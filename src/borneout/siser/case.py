"""A claim with its sentences, and the text that the encoder reads for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from borneout.records import Hit, Sentence

Span = tuple[int, int]


@dataclass(frozen=True)
class Case:
    claim: str
    hits: tuple[Hit, ...]
    """Best first."""


def subject_of(sentence: Sentence) -> str:
    """The title and headings that say what a sentence is about."""
    return ", ".join(name.rstrip(".:") for name in (sentence.title, *sentence.headings[-2:]) if name)


def premise(sentences: Sequence[Sentence]) -> tuple[str, list[Span]]:
    """The sentences as one text, and where each lies in it.

    Those of one document stay together in its order, under their title and headings. The documents come best
    first, so that it is the least relevant that an overlong premise loses.
    """
    documents = list(dict.fromkeys(sentence.document for sentence in sentences))
    in_order = sorted(enumerate(sentences), key=lambda item: (documents.index(item[1].document), item[1].number))
    text, spans = "", {}
    for (_, subject), section in groupby(in_order, key=lambda item: (item[1].document, subject_of(item[1]))):
        text += f"{subject}: " if subject else "| " if text else ""
        for place, sentence in section:
            wording = " ".join(sentence.standalone.split())
            spans[place] = (len(text), len(text) + len(wording))
            text += f"{wording} " if wording.rstrip("\"'”’)").endswith((".", "!", "?", ":")) else f"{wording}. "
    return text.rstrip(), [spans[place] for place in range(len(sentences))]
