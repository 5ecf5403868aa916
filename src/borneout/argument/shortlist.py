"""From an index to the sentences most likely to be evidence on a motion: by keyword, by passage, by embedding."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import torch
from torch import Tensor

from borneout.argument.bank import Bank
from borneout.argument.screen import cue_score, passage_vectors, screen_inputs
from borneout.argument.weights import Weights, linear
from borneout.argument.wording import plain, topic_of
from borneout.exact.sources import Sources
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import EMBEDDER
from borneout.search.blocks import Block, Entry
from borneout.search.keywords import best_sentences, weigh
from borneout.search.terms import stem, terms, words

_REPORTING = """study survey report research researchers scientists experts poll analysis evidence percent found showed
    concluded estimated ruled warned according argued"""
_QUERY_CUES = 20
_FOUND_PER_EMBEDDED = 3
_KEYWORD_WEIGHT = 4
_RELATED_COSINE = 0.2
"""Where neither a sentence nor its passage has this cosine with the motion, it is about something else."""
_SEEDS = 30
_PHRASES = 60
_SYNONYMS = 3
_SYNONYM_COSINE = 0.65
_PREMISES = 16
_MOST_PLACES = 4
"""One wording may report several studies, each named just before it. More often it is boilerplate."""
_NEARBY = 40
"""So many sentences on either side of a good one are taken in."""


@dataclass(frozen=True)
class Prospect:
    entry: Entry
    embedding: Tensor
    promise: float
    """The screen's logit."""


class _Pool:
    """Sentences that differ in their words or in what precedes them, with their embeddings."""

    def __init__(self, motion: str, sources: Sources, weights: Weights) -> None:
        self._sources, self._weights = sources, weights
        self._motion = load_encoder(EMBEDDER).embed([plain(motion)])[0]
        self._entries: dict[tuple[str, str], Entry] = {}
        self._places: Counter[str] = Counter()
        self._embeddings = torch.zeros(0, len(self._motion))

    def search(self, query: str, most: int) -> None:
        """A sentence that matches all of the query comes before one with a few more cues that matches half."""
        store, wanted = self._sources.index.store, most * _FOUND_PER_EMBEDDED
        weights = weigh(terms(query), store, frozenset())
        ranked = best_sentences(store.blocks(weights, wanted, 0, frozenset()), weights)[:wanted]
        promise = {
            entry: cue_score(entry.sentence.standalone, self._weights.cues) + _KEYWORD_WEIGHT * score / ranked[0][1]
            for entry, score in ranked
            if score
        }
        self._add(sorted(promise, key=lambda entry: -promise[entry]), most)

    def widen(self, most: int) -> None:
        """Take in what stands around the sentences that are nearest to the motion, whatever its words."""
        seeds = {entry.block: entry for entry in reversed(self.nearest())}
        self._add((entry for seed in reversed(seeds.values()) for entry in self._around(seed)), most)

    def nearest(self) -> list[Entry]:
        entries, cosines = list(self._entries.values()), self._embeddings @ self._motion
        order = cosines.argsort(descending=True, stable=True)[:_SEEDS]
        return [entries[place] for place in order if cosines[place] >= _RELATED_COSINE]

    def screened(self) -> list[Prospect]:
        entries = list(self._entries.values())
        blocks = [entry.block.sentences[0] for entry in entries]
        cosines, around = self._embeddings @ self._motion, passage_vectors(self._embeddings, blocks) @ self._motion
        cues = [cue_score(plain(entry.sentence.searchable), self._weights.cues) for entry in entries]
        promises = linear(screen_inputs(cues, cosines, self._embeddings, around), self._weights.screen).tolist()
        related = (torch.maximum(cosines, around) >= _RELATED_COSINE).nonzero().flatten().tolist()
        prospects = [Prospect(entries[place], self._embeddings[place], promises[place]) for place in related]
        return sorted(prospects, key=lambda each: -each.promise)

    def _around(self, seed: Entry) -> list[Entry]:
        number = seed.sentence.number

        def is_near(block: Block) -> bool:
            return block.sentences[0].number - _NEARBY <= number <= block.sentences[-1].number + _NEARBY

        blocks = filter(is_near, self._sources.blocks_of(seed.sentence.document) or [seed.block])
        entries = [entry for block in blocks for entry in block.entries()]
        return sorted(entries, key=lambda entry: abs(entry.sentence.number - number))[: 2 * _NEARBY]

    def _add(self, entries: Iterable[Entry], most: int) -> None:
        known = len(self._entries)
        for entry in entries:
            if len(self._entries) == known + most:
                break
            wording = " ".join(words(entry.sentence.standalone))
            key = (wording, entry.block.sentences[entry.position - 1].text if entry.position else entry.block.heading)
            if key not in self._entries and self._places[wording] < _MOST_PLACES:
                self._entries[key] = entry
                self._places[wording] += 1
        texts = [plain(entry.sentence.searchable) for entry in islice(self._entries.values(), known, None)]
        self._embeddings = torch.cat([self._embeddings, load_encoder(EMBEDDER).embed(texts)])


def shortlist(motion: str, sources: Sources, weights: Weights, bank: Bank | None, size: int) -> list[Prospect]:
    """Distinct sentences on the motion's topic, the most promising first. At most ``5.5 * size`` are embedded."""
    topic, pool = topic_of(motion), _Pool(motion, sources, weights)
    strongest = sorted(filter(str.isalpha, weights.cues), key=lambda word: -weights.cues[word])[:_QUERY_CUES]
    # Where thousands of sentences name the topic, the first search returns only the shortest; the second picks
    # those that report something. Where none names it, the second still finds the ones that use other words.
    pool.search(topic, 3 * size // 2)
    pool.search(" ".join([topic, _REPORTING, *strongest]), size // 2)
    if synonyms := _synonyms(topic, pool.nearest()):
        pool.search(" ".join(synonyms), size // 2)
    # The paper's proposal: what the bank says that the action leads to is what its evidence talks about.
    premises = bank.premises_on(motion, _PREMISES) if bank else []
    for premise in premises:
        pool.search(f"{topic} {premise}", size // len(premises))
    pool.widen(2 * size)
    return pool.screened()


def _synonyms(topic: str, seeds: Sequence[Entry]) -> list[str]:
    """What else the sources call the topic, such as "death penalty" for "capital punishment"."""
    known = terms(topic)
    counts: Counter[str] = Counter()
    for seed in seeds:
        said = [word if stem(word) and stem(word) not in known else "" for word in words(seed.sentence.standalone)]
        counts.update(sorted({*filter(None, said), *(f"{a} {b}" for a, b in pairwise(said) if a and b)}))
    phrases = [phrase for phrase, _ in counts.most_common(_PHRASES)]
    vectors = load_encoder(EMBEDDER).embed([topic, *phrases])
    cosines = vectors[1:] @ vectors[0]
    best = torch.argsort(cosines, descending=True, stable=True)[:_SYNONYMS]
    return [phrases[place] for place in best if cosines[place] >= _SYNONYM_COSINE]
