"""Labelled claims with what search gathers for them, near misses included."""

from dataclasses import dataclass
from pathlib import Path

from borneout.errors import BorneoutError
from borneout.lab.datasets import read_examples, sources_beside
from borneout.progress import progress
from borneout.search.blocks import Entry
from borneout.search.index import Index
from borneout.search.ranker import Pool, Query, gather_pool


@dataclass(frozen=True)
class LabelledPool:
    claim: str
    pool: Pool
    gold: frozenset[Entry]
    in_first_half: bool
    """Only the first half of a file trains the cross-encoder, so the rest gives a verifier honest scores."""


def labelled_pools(path: Path) -> list[LabelledPool]:
    """The claims of a file whose pool holds some of their gold evidence, and something else."""
    sources = sources_beside(path)
    if sources is None:
        raise BorneoutError(f"{path} has no sources.jsonl beside it to search")
    index, examples, found = Index.open([sources]), read_examples(path), []
    with progress(f"Searching for {path}", len(examples), "claim") as advance:
        for number, example in enumerate(examples):
            advance(1)
            if not example.evidence:
                continue
            places = {place for group in example.evidence for place in group}
            pool = gather_pool(Query(example.row.text, index))
            gold = frozenset(e for e in pool.entries if (e.sentence.document, e.sentence.number) in places)
            if pool.features is not None and 0 < len(gold) < len(pool.entries):
                found.append(LabelledPool(example.row.text, pool, gold, number < len(examples) // 2))
    if not found:
        raise BorneoutError(f"search finds the gold evidence of no claim in {path}")
    return found
