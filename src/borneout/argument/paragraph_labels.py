"""What the label before a paragraph is: a voice ("Ruiz:"), a topic ("Pros:"), or a warning that it is untrue."""

import re

from borneout.argument.phrases import phrases_of
from borneout.exact.quotations.names import name_words, titles_of
from borneout.exact.quotations.speaker_labels import is_unnamed
from borneout.records import Kind
from borneout.search.blocks import Block

_UNTRUTH = r"myths?|misconceptions?|fictions?|falsehoods?|fallac(?:y|ies)|rumou?rs?|false (?:claim|belief)s?"
_TOPIC = re.compile(
    rf"\b(?:{_UNTRUTH}|facts?|truth|reality|claim|check|verdict|pros?|cons?|for|against|yes|no|true|false|\d+)$",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\W*((?:[\w#’'.-]+ ){0,4}[\w#]+)(?::| [—–-] )")
_DISOWNS = re.compile(rf"(?:(?:the|an?|some|common|popular|top|\d+) )*(?:{_UNTRUTH})(?: (?:no\.? |#)?\d+)?", re.I)
_FURTHEST = 12
"""How many sentences a label may reach, in a text whose paragraphs have run together."""


def is_voice(label: str, text: str) -> bool:
    """One word is a name only if the text uses it as one, or if one of its turns says "I"."""
    name = label.partition(" (")[0]
    last = name.split()[-1]
    if is_unnamed(label) or _TOPIC.search(name):
        return False
    if titles_of(name) or re.search(rf"\b[A-Z][a-z]+\.? {re.escape(last.title())}\b(?!\W{{0,2}}:)", text):
        return True
    if re.search(rf"\b{re.escape(last.lower())}\b", text):
        return False
    if len(name_words(name)) == 1:
        return re.search(rf"\b{re.escape(name)}\b[^\n:]{{0,40}}[:>][^:]*\bI\b", text) is not None
    return any(each.is_proper for each in phrases_of(f"{name.title()} spoke.", 0, len(name) + 7)[-1:])


def is_disowned(block: Block, position: int) -> bool:
    """Whether the source labels it a myth: before its paragraph or list, or in its heading."""
    sentences, text, offset = block.sentences, block.text, block.offset
    for at in range(position, max(position - _FURTHEST, -1), -1):
        sentence, previous = sentences[at], sentences[max(at - 1, 0)]
        if label := _LABEL.match(sentence.text.replace("*", "")):
            return _DISOWNS.fullmatch(label[1]) is not None
        if at == 0 or previous.headings != sentence.headings:
            heading = "".join(sentence.headings[-1:]).rstrip(":")
            # Prose under "Myths" is mostly their rebuttal.
            is_own = sentences[position].kind is Kind.ITEM or not heading.lower().endswith("s")
            return is_own and _DISOWNS.fullmatch(heading) is not None
        is_joined = previous.text.rstrip("*_").endswith(":") or sentence.kind is previous.kind is Kind.ITEM
        if not is_joined and re.search(r"\n\s*\n", text[previous.end - offset : sentence.start - offset]):
            break
    return False
