"""What is known at a point in a document: its headings, and the sentences just before."""

import re
from collections import deque
from functools import cached_property

from borneout.language.references.names import Name, named_by
from borneout.records import Document

_DEFINED = re.compile(r"(?: \([^()]*\))? (?:is|was) an? ")
_AS_PERSON = re.compile(r"\0(?:(?:(?<=^.)|(?<=[.,] .)) [a-z]| (?:\([^()]{0,80}|was )born)", re.MULTILINE)
"""NUL stands for the surname: compiling a pattern for each document costs more than all of the rules."""
_HE, _SHE = re.compile(r"\b[Hh](?:e|is)\b"), re.compile(r"\b(?:[Ss]he|[Hh]er)\b")
_MEMORY = 12
"""How many sentences back a reference may reach. It keeps the work linear in the document's length."""


class Setting:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.headings: tuple[str, ...] = ()
        self.recent: deque[str] = deque(maxlen=_MEMORY)
        """The section's last sentences as reworded, nearest first."""

    def enter(self, headings: tuple[str, ...]) -> None:
        if headings != self.headings:
            self.headings = headings
            self.recent.clear()

    @property
    def labels(self) -> tuple[str, ...]:
        """The headings, nearest first, and then the title."""
        return (*reversed(self.headings), self.document.title)

    @cached_property
    def title_name(self) -> Name | None:
        return named_by(self.document.title)

    @cached_property
    def is_excerpts(self) -> bool:
        """Whether it is a name over one run of sentences that does not open by saying what the name is.

        Such sentences are often a selection in no order, as in FEVER, so that only the title can be referred to.
        """
        name, text = self.title_name, self.document.text
        if name is None or "\n" in text.strip():
            return False
        return not (text.startswith((name.text, f"The {name.text}")) and _DEFINED.match(text.partition(name.text)[2]))

    @cached_property
    def title_gender(self) -> str | None:
        """The pronoun of the person whom the title names, if it names one and the text is about them."""
        name, text = self.title_name, self.document.text
        if not name or not name.may_be_person:
            return None
        surname = name.text.rpartition(" ")[2]
        # A film or a town is not called by its last word alone, and was not born.
        if not _AS_PERSON.search(text.replace(surname, "\0")):
            return None
        he, she = len(_HE.findall(text)), len(_SHE.findall(text))
        return "he" if he > 3 * she else "she" if she > 3 * he else None
