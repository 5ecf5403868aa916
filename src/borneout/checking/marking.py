"""Where in a claim, as its author wrote it, each part and each wrong value lies."""

import re
from collections.abc import Sequence

from borneout.checking.rulings import Ruling
from borneout.records import Claim, Part


def marked_parts(claim: Claim, parts: Sequence[Claim], rulings: Sequence[Ruling]) -> tuple[Part, ...]:
    """A compound claim's parts, each with what the source says in place of its wrong values."""
    return tuple(
        _placed(
            claim,
            part.start or 0,
            part.end or 0,
            ruling,
            ", ".join(f.source_says for f in ruling.faults if f.source_says),
        )
        for part, ruling in zip(parts, rulings, strict=True)
    )


def marked_values(claim: Claim, ruling: Ruling) -> tuple[Part, ...]:
    """A simple claim's wrong values."""
    return tuple(_placed(claim, fault.start, fault.end, ruling, fault.source_says) for fault in ruling.faults)


def _placed(claim: Claim, start: int, end: int, ruling: Ruling, source_says: str | None) -> Part:
    """``start`` and ``end`` count in the statement, which may have gained words before them, or lost some."""
    words = claim.statement[start:end]
    pattern = r"(?<!\w)" + r"[\s*_]+".join(map(re.escape, words.split())) + r"(?!\w)"
    from_end = len(claim.statement) - end
    found = min(re.finditer(pattern, claim.text), key=lambda m: abs(len(claim.text) - m.end() - from_end), default=None)
    if not found:
        return Part(words, ruling.verdict, source_says=source_says or None)
    offset = claim.start or 0
    return Part(found[0], ruling.verdict, offset + found.start(), offset + found.end(), source_says or None)
