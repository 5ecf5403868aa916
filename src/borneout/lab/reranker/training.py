"""Both stages of search, trained and saved."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.numpy import save_file

from borneout.lab.reranker.first_stage import fit_ranker
from borneout.lab.reranker.pools import labelled_pools
from borneout.lab.reranker.second_stage import fit_adapters
from borneout.runtime.models import RERANKER
from borneout.search import weights
from borneout.whole_file import whole_folder


def train(files: Sequence[Path], output: Path, claims_a_file: int = 400) -> None:
    """Each file holds labelled claims with gold evidence in the ``sources.jsonl`` beside it."""
    with whole_folder(output) as folder:
        torch.manual_seed(0)
        pools = [labelled_pools(file) for file in files]
        ranker = fit_ranker(pools)
        fit_adapters(pools, ranker, claims_a_file).save(folder / weights.ADAPTERS)
        save_file(dict(ranker.tensors), folder / weights.RANKER)
        settings = {
            "format": weights.FORMAT,
            "encoder": RERANKER.name,
            "revision": RERANKER.revision,
            "trained_on": [f"{file.resolve().parent.name}/{file.name}" for file in files],
        }
        (folder / weights.SETTINGS).write_text(json.dumps(settings, indent=2) + "\n")
