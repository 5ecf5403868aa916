"""Telling a hyphen that breaks a word at the end of a line from one that belongs to the word."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_BROKEN = re.compile(r"([^\W\d]+)[-‐\u00ad]$")
# Halves that are hyphenated in a compound far more often than they are syllables.
_FIRST_HALVES = frozenset(
    [
        "well",
        "self",
        "non",
        "half",
        "long",
        "short",
        "high",
        "low",
        "full",
        "part",
        "twenty",
        "thirty",
        "forty",
        "fifty",
        "sixty",
        "seventy",
        "eighty",
        "ninety",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "first",
        "second",
        "third",
        "large",
        "small",
        "year",
        "cross",
        "double",
    ]
)
_SECOND_HALVES = frozenset(
    [
        "based",
        "related",
        "owned",
        "term",
        "time",
        "year",
        "old",
        "free",
        "known",
        "scale",
        "specific",
        "driven",
        "led",
        "level",
        "wide",
        "up",
        "off",
        "of",
        "to",
        "the",
    ]
)
_ENDINGS = frozenset(
    ["er", "est", "ers", "ly", "ness", "ing", "ed", "teen", "ty", "ties", "ner", "ners", "ition", "itude", "ure"]
)


class Hyphens:
    """Decides by the words that the document spells out elsewhere."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        follows_break = False
        for line in lines:
            words = _WORD.findall(line.lower())
            is_broken = line.endswith(("-", "‐", "\u00ad"))
            self._words.update(words[follows_break : len(words) - is_broken])
            follows_break = is_broken

    def ending(self, line: str, following: str) -> str:
        """The line as it must end for the following one to be written straight after it."""
        broken, rest = _BROKEN.search(line[-40:]), _WORD.match(following)
        if not broken or not rest:
            return line if re.search(r"\S[-‐–—/]$", line[-2:]) else f"{line} "
        first, second = broken[1].lower(), rest[0].lower()
        if second in ("and", "or") and first + second not in self._words:
            return f"{line} "
        if line.endswith("\u00ad") or (first + second in self._words and f"{first}-{second}" not in self._words):
            return line[:-1]
        is_compound = (
            f"{first}-{second}" in self._words
            or (following[0].isupper() and not broken[1].isupper())
            or (broken[1].isupper() and len(first) > 1 and following[0].islower())
            or len(first) == 1
            or (first in _FIRST_HALVES and second not in _ENDINGS)
            or second.partition("-")[0] in _SECOND_HALVES
            or (min(len(first), len(second)) > 3 and first in self._words and second in self._words)
        )
        return f"{line[:-1]}-" if is_compound else line[:-1]
