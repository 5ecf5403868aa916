"""The point that a piece of evidence makes, and the reasoning that leads from it to its side of the motion."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

import torch
from torch import Tensor

from borneout.argument.bank import CLAIM_FLOOR, Bank
from borneout.argument.bank_files import Argument
from borneout.argument.classifier import Pair, features, point_logits
from borneout.argument.links import find_links
from borneout.argument.relatives import Judge, relatives
from borneout.argument.themes import theme_of
from borneout.argument.weights import Weights, linear
from borneout.records import Evidence
from borneout.runtime.encoder import Encoder

_SURE_COSINE = 0.85
_READ, _READ_AGAIN = 6, 2
"""So many of a piece's links are read by the base encoder, and so many of those by the large one."""
_FIRST_COSINE_WEIGHT, _COSINE_WEIGHT = 6.0, 3.0
_SECOND_SHARE = 0.75
_FIT_FLOOR = 4.0
_COSINE_FLOOR = 0.58
"""For a detector with no heads for the fit."""


class Explainer:
    def __init__(self, weights: Weights, bank: Bank, judge: Judge) -> None:
        self._weights, self._bank = weights, bank
        # A detector that was never taught points doesn't take a reasoning for evidence, however well it fits.
        sure = CLAIM_FLOOR if weights.fit is None else _SURE_COSINE
        self._relatives = lru_cache(maxsize=1000)(partial(relatives, bank=bank, judge=judge, sure_cosine=sure))

    def explain(self, judged: Sequence[Evidence]) -> list[Evidence]:
        """The same, with a point and a reasoning on the acceptable ones where any fits."""
        return [self._explained(each) if each.acceptable else each for each in judged]

    def _explained(self, piece: Evidence) -> Evidence:
        if argument := self._argument(piece):
            return replace(piece, point=argument.premise, reasoning=argument.reasoning)
        head = self._weights.themes
        return piece if head is None else replace(piece, point=theme_of(piece.text, head))

    def _argument(self, piece: Evidence) -> Argument | None:
        related = self._relatives(piece.motion)
        claims = related.pro if piece.stance == "pro" else related.con
        if not claims:
            return None
        [found] = find_links(self._bank, piece.motion, [piece.text], claims)
        links = sorted(found, key=lambda link: -link.cosine)[:_READ]
        fit, second = self._weights.fit, self._weights.second
        if fit is None or second is None:
            return links[0].argument if links[0].cosine >= _COSINE_FLOOR else None
        arguments, cosines = [link.argument for link in links], torch.tensor([link.cosine for link in links])
        first = _fits(self._weights.encoder, fit, [each.premise for each in arguments], piece.text)
        best = (first + _FIRST_COSINE_WEIGHT * cosines).argsort(descending=True, stable=True)[:_READ_AGAIN]
        # A text may share a premise and still lead somewhere else, so the second look takes in the reasoning.
        whole = [f"{arguments[place].premise.rstrip('.')}. {arguments[place].reasoning}" for place in best]
        fits = torch.lerp(first[best], _fits(second.encoder, second.fit_head, whole, piece.text), _SECOND_SHARE)
        fits += _COSINE_WEIGHT * cosines[best]
        return arguments[best[fits.argmax()]] if fits.max() >= _FIT_FLOOR else None


def _fits(encoder: Encoder, head: Tensor, points: Sequence[str], text: str) -> Tensor:
    """The logit that the text makes each point."""
    pairs = [Pair.on_point(point, text) for point in points]
    encodings = encoder.encode([pair.worded for pair in pairs])
    return point_logits(encodings) + linear(features(pairs, encodings), head)
