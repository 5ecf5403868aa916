"""Tell English from other languages, in sentences of a few words too."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

_SAMPLE = 600
_QUOTED = re.compile(r"[\"“][^\"“”]*[\"”]|\([^()]*\)|\S+://\S+")
_WORD = re.compile(r"[^\W\d_][\w'’-]*")
# Not "is", "in", "of", "was" or "a" alone: Dutch, German or Spanish has each.
_ONLY_ENGLISH = re.compile(
    r"(?<![\w'’-])(?:the|and|with|from|that|this|which|who|were|been|have|has|not|its|his|she|they|their|than|only|by|it"
    r"|can|does|did|you|[Tt]here|(?:is|was|are|had|as|in|of|for|to) an?|born|[a-z]{3,}(?:ed|ly)"
    r"|(?:The|This|These|It|She|They) [a-z]+)(?![\w'’-])"
)
_MARGIN = 10.0
_MARGIN_WITHOUT_NAMES = 3.0
"""How far, in log likelihood, another language must lead English."""


def is_english(text: str) -> bool:
    """False only on evidence of another language. Names, symbols and numbers belong to none."""
    text = text[:_SAMPLE]
    own = _QUOTED.sub(" ", text)
    if not _WORD.search(own):
        own = text
    if own.isupper() and len(re.findall(r"\b[^\W\d_]{2,}\b", own)) > 3:
        own = own.lower()
    words = _WORD.findall(own)
    common = [word for word in words if not word[0].isupper() and not any(map(str.isdigit, word))]
    latin = sum(character < "ɐ" for word in words for character in word)
    if sum(map(len, words)) > 2 * latin + 2:
        return False
    # Most English is settled here, without loading the model.
    if 8 * len(_ONLY_ENGLISH.findall(own)) >= len(common):
        return True
    return _lead(own) < _MARGIN or _lead(" ".join(common)) < _MARGIN_WITHOUT_NAMES


def _lead(text: str) -> float:
    scores: dict[str, float] = dict(_identifier().rank(text))
    english = scores.pop("en")
    return max(scores.values()) - english


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
