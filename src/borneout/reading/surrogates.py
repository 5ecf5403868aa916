"""Half an emoji, left by a tool that cut a string short, can be neither tokenised nor written out."""

import re

SURROGATE = re.compile("[\ud800-\udfff]")


def without_surrogates(text: str) -> str:
    return SURROGATE.sub("\ufffd", text)
