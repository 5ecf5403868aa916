"""What is known at a point in a document: its headings, and the sentences just before."""

import re
from collections import deque
from functools import cached_property

from borneout.language.references.names import Name, named_by
from borneout.records import Document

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
        return not re.match(rf"(?:The )?{re.escape(name.text)}(?: \([^()]*\))? (?:is|was) an? ", text)

    @cached_property
    def title_gender(self) -> str | None:
        """The pronoun of the person whom the title names, if it names one and the text is about them."""
        name, text = self.title_name, self.document.text
        if not name or not name.may_be_person:
            return None
        surname = re.escape(name.text.rpartition(" ")[2])
        # A film or a town is not called by its last word alone, and was not born.
        if not re.search(rf"(?:^|[.,] ){surname} [a-z]|{surname} (?:\([^()]{{0,80}}|was )born", text, re.MULTILINE):
            return None
        he, she = (len(re.findall(rf"\b(?:{forms})\b", text)) for forms in ("[Hh]e|[Hh]is", "[Ss]he|[Hh]er"))
        return "he" if he > 3 * she else "she" if she > 3 * he else None
