"""The implicit reasoning component (section 2.2): the bank's arguments that are nearest to a motion and a candidate."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

import torch
from torch import Tensor

from borneout.argument.bank_files import Argument
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER
from borneout.search.terms import terms

SHIPPED_BANK = Path(__file__).parent.parent / "weights" / "reasonings.jsonl"
EMBEDDING_WIDTH = 384
CLAIM_FLOOR = 0.6
"""A claim with a lower cosine is no relative of the motion."""
_SEARCHED_CLAIMS = 4
_COMMON_SHARE = 0.15
_COMMON_COUNT = 10


@dataclass(frozen=True)
class Match:
    argument: Argument
    similarity: float


class Bank:
    """Its texts are embedded when first needed, so a large bank costs little on one motion."""

    def __init__(self, arguments: Sequence[Argument]) -> None:
        self._by_claim: dict[str, list[Argument]] = {}
        for argument in arguments:
            self._by_claim.setdefault(argument.claim, []).append(argument)
        self._vectors: dict[str, Tensor] = {}
        self._common: dict[str, frozenset[str]] = {}

    def claims_near(self, motion: str, floor: float = -1.0) -> dict[str, float]:
        """The claims whose cosine with the motion reaches the floor, with that cosine, nearest first."""
        claims = list(self._by_claim)
        cosines = (self.embed(claims) @ load_encoder(EMBEDDER).embed([motion])[0]).tolist()
        ranked = sorted(zip(claims, cosines, strict=True), key=lambda pair: -pair[1])
        return {claim: cosine for claim, cosine in ranked if cosine >= floor}

    def arguments_for(self, claim: str) -> Sequence[Argument]:
        return self._by_claim[claim]

    def nearest(self, claims: Mapping[str, float], candidates: Tensor, m: int) -> list[list[Match]]:
        """Each candidate's top m by ``sim(<c, e>, <c_i, p_i>) = cos(c, c_i) * cos(e, p_i)``, best first.

        ``claims`` gives ``cos(c, c_i)`` for the claims to search. ``candidates`` is ``[candidates, width]``, at unit
        length.
        """
        near = [(argument, cos) for claim, cos in claims.items() for argument in self._by_claim[claim]]
        if not near:
            return [[] for _ in candidates]
        premises = self.embed([argument.premise for argument, _ in near])
        similarities = torch.tensor([cos for _, cos in near]) * (candidates @ premises.T)
        # Stable, since the reasonings of one premise tie.
        values, places = (part[:, :m].tolist() for part in similarities.sort(descending=True, stable=True))
        return [
            [Match(near[place][0], value) for place, value in zip(*row, strict=True)]
            for row in zip(places, values, strict=True)
        ]

    def premises_on(self, motion: str, most: int) -> list[str]:
        """The claims that are nearest to the motion take turns, so that both sides are searched for."""
        claims = islice(self.claims_near(motion, CLAIM_FLOOR), _SEARCHED_CLAIMS)
        turns = zip_longest(*(dict.fromkeys(each.premise for each in self._by_claim[claim]) for claim in claims))
        return list(dict.fromkeys(premise for turn in turns for premise in turn if premise))[:most]

    def embed(self, texts: Sequence[str]) -> Tensor:
        """``[texts, width]``, for texts of the bank."""
        new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        self._vectors.update(zip(new, load_encoder(EMBEDDER).embed(new), strict=True))
        return torch.stack([self._vectors[text] for text in texts])

    def common_terms(self, claim: str) -> frozenset[str]:
        """The terms of a claim, and those that run through its arguments, as "animal" does on zoos."""
        if claim not in self._common:
            arguments = self._by_claim[claim]
            counts = Counter(term for each in arguments for term in terms(f"{each.premise} {each.reasoning}"))
            least = max(_COMMON_SHARE * len(arguments), _COMMON_COUNT)
            self._common[claim] = terms(claim).union(term for term, count in counts.items() if count >= least)
        return self._common[claim]
