"""From retrieved reasonings to the classifier's inputs, and to the one that is worth showing."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import normalize

from borneout.argument.bank import EMBEDDING_WIDTH, Bank
from borneout.argument.bank_files import Argument
from borneout.argument.wording import plain, topic_of
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER
from borneout.search.terms import terms

REASONING_FEATURES = 3 + EMBEDDING_WIDTH
FIT_FLOOR = 0.58
_RETRIEVED = 8
_CLAIM_FLOOR = 0.6
_SHARED_TERM = 0.06
_MOST_SHARED = 2


@dataclass(frozen=True)
class Link:
    """An argument that may link a candidate to a motion. ``fit`` says how far the two make the same point."""

    argument: Argument
    fit: float


def find_links(bank: Bank, motion: str, texts: Sequence[str]) -> tuple[list[list[Link]], Tensor]:
    """Each text's links, best fit first, and the classifier's inputs ``[texts, REASONING_FEATURES]``.

    Those are a 1, the best similarity, the best fit, and the reasonings' mean embedding; or all zero where the bank
    has nothing on the motion, so that the classifier then judges as it does without a bank.
    """
    vectors = load_encoder(EMBEDDER).embed([motion, topic_of(motion), *map(plain, texts)])
    topic, candidates = vectors[1], vectors[2:]
    links: list[list[Link]] = [[] for _ in texts]
    inputs = torch.zeros(len(texts), REASONING_FEATURES)
    for place, matches in enumerate(bank.nearest(vectors[0], candidates, _RETRIEVED, _CLAIM_FLOOR)):
        if not matches:
            continue
        arguments = [match.argument for match in matches]
        reasonings = bank.embed([argument.reasoning for argument in arguments])
        premises = bank.embed([argument.premise for argument in arguments])
        point = _apart_from(candidates[place], topic)
        fits = (_apart_from(reasonings, topic) @ point + _apart_from(premises, topic) @ point) / 2
        fits += _SHARED_TERM * torch.tensor([_shared(texts[place], argument, bank) for argument in arguments])
        links[place] = sorted(map(Link, arguments, fits.tolist()), key=lambda link: -link.fit)
        inputs[place] = torch.cat([torch.tensor([1, matches[0].similarity, fits.max()]), reasonings.mean(0)])
    return links, inputs


def _apart_from(vectors: Tensor, topic: Tensor) -> Tensor:
    """Any two sentences on whaling are alike. Without the topic's direction, what is left is what each says of it."""
    return normalize(vectors - (vectors @ topic).unsqueeze(-1) * topic, dim=-1)


def _shared(text: str, argument: Argument, bank: Bank) -> int:
    """How many telling terms the text shares with the premise, plus how many with the reasoning."""
    telling = terms(text) - bank.common_terms(argument.claim)
    return sum(min(len(telling & terms(part)), _MOST_SHARED) for part in (argument.premise, argument.reasoning))
