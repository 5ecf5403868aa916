"""Reword a document's sentences so that each stands alone.

This runs on every indexed sentence, so it uses no parse. A wrong name makes a wrong "supported", so each rule leaves a
doubtful reference as it is.
"""

from dataclasses import replace

from borneout.language.references.abbreviations import Abbreviations
from borneout.language.references.descriptions import Descriptions
from borneout.language.references.pronouns import Pronouns
from borneout.language.references.setting import Setting
from borneout.language.references.short_names import ShortNames
from borneout.records import Document, Kind

_LONGEST = 2000
"""Characters. A longer run of text is no sentence, and is left alone."""


def resolve(document: Document) -> Document:
    """The document with names in place of pronouns, descriptions and short names, and its abbreviations spelled out.

    Only ``Sentence.rewording`` changes, and one that is already set is built upon.
    """
    setting = Setting(document)
    short_names, descriptions, pronouns = ShortNames(setting), Descriptions(setting), Pronouns(setting)
    abbreviations = Abbreviations([document.title, *(sentence.text for sentence in document.sentences)])
    sentences = []
    for sentence in document.sentences:
        text = sentence.standalone
        if sentence.kind in (Kind.PROSE, Kind.ITEM) and len(text) <= _LONGEST:
            setting.enter(sentence.headings)
            text = pronouns.name(descriptions.name(short_names.lengthen(text)))
            setting.recent.appendleft(text)
            text = abbreviations.expand(text)
        else:
            setting.recent.clear()
        sentences.append(sentence if text == sentence.standalone else replace(sentence, rewording=text))
    return replace(document, sentences=tuple(sentences))
