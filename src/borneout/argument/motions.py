"""Whether some words are a motion: something that evidence can be for or against."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn.functional import linear

from borneout.claims.english import is_english
from borneout.errors import BorneoutError
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER
from borneout.search.terms import words
from borneout.siser.parse import parsed

WEIGHTS = Path(__file__).parent.parent / "weights" / "motions.safetensors"
FORMAT = "1"
_LONGEST_MOTION = 500
_LONGEST_JUDGED = 12
"""In words. The heads learned from short inputs, and a long one is nearly always a motion."""
_BUCKETS = 512
_TAG_WEIGHT, _PARSER_WEIGHT = 2.0, 0.5


def require_motion(motion: str) -> None:
    """Raises BorneoutError, saying what to give instead, unless this is a motion in English."""
    if not words(motion):
        raise BorneoutError('the motion is empty; give one such as "We should ban whaling"')
    if len(motion) > _LONGEST_MOTION:
        raise BorneoutError(f"the motion has {len(motion):,} characters; the limit is {_LONGEST_MOTION}")
    if not is_english(motion):
        raise BorneoutError("the motion does not seem to be in English, the only language that borneout reads")
    if not takes_side(motion):
        raise BorneoutError(
            f'"{" ".join(motion.split())}" does not seem to take a side; give a motion as a full sentence that says'
            ' what should be done or what is true, such as "We should ban whaling" or "Homework harms children"'
        )


def takes_side(text: str) -> bool:
    """False for a topic, an open question, a request and an unfinished motion: each has a head, and any may refuse."""
    length = len(words(text))
    if not 1 < length <= _LONGEST_JUDGED:
        return length > 1
    return bool(linear(features([text]), *_heads()).min() >= 0)


def features(texts: Sequence[str]) -> Tensor:
    """``[texts, width]``. A mean state tells mostly the subject, so the states at both ends and the parse join it."""
    # Capitals and closing marks are a typist's habit, and say nothing of the kind.
    bare = [" ".join(text.lower().split()).strip("\"'“”‘’.?! ") for text in texts]
    encodings = load_encoder(EMBEDDER).encode([f"{text}." for text in bare])
    rows = []
    with parsed(bare) as docs:
        for encoding, doc in zip(encodings, docs, strict=True):
            states, parse, tags = encoding.states.float(), torch.tensor(doc.tensor), torch.zeros(_BUCKETS)
            cues = [f"^{doc[0].tag_}", f"{doc[-1].tag_}$", *(f"{token.tag_} {token.dep_}" for token in doc)]
            tags[[crc32(cue.encode()) % _BUCKETS for cue in cues]] = _TAG_WEIGHT
            syntax = torch.cat([parse[0], parse[-1], parse.mean(0), parse.amax(0)]) * _PARSER_WEIGHT
            # The start token, the first word, the last word and the full stop.
            rows.append(torch.cat([*states[[0, 1, -3, -2]], states.mean(0), syntax, tags]))
    return torch.stack(rows)


@cache
def _heads() -> tuple[Tensor, Tensor]:
    with safe_open(WEIGHTS, "pt") as stored:
        if (found := stored.metadata()["format"]) != FORMAT:
            raise BorneoutError(f"{WEIGHTS} has format {found}, and this borneout reads format {FORMAT}")
        return stored.get_tensor("weight"), stored.get_tensor("bias")
