"""borneout train reranker"""

from pathlib import Path
from typing import Annotated

import typer


def train_reranker(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="Claims with gold evidence, each file with a sources.jsonl beside it.", exists=True, dir_okay=False
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new folder for the weights.")],
) -> None:
    """Refit the weights that rank sentences in search, to replace those inside the package."""
    from borneout.lab.reranker.training import train

    train(files, output)
    typer.echo(f"Saved the weights in {output}.", err=True)
