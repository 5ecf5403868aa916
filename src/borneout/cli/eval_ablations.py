"""borneout eval ablations"""

from pathlib import Path
from typing import Annotated

import typer


def eval_ablations(
    data: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The public data folder.")],
    lessons: Annotated[int, typer.Option(min=1, help="How many examples each variant trains on.")] = 500,
    held_out: Annotated[int, typer.Option(min=1, help="How many held-out claims score it.")] = 400,
    seeds: Annotated[int, typer.Option(min=1, help="How many runs each variant gets.")] = 3,
) -> None:
    """Train the verifier's layers without each of their parts in turn, and compare."""
    from borneout.lab.verifier.ablation import ablate

    print(f"{'variant':<30} {'accuracy':<12}  log loss")
    for result in ablate(data, lessons, held_out, seeds):
        print(result, flush=True)
