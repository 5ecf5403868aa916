"""borneout train detector"""

from pathlib import Path
from typing import Annotated

import typer

from borneout.cli.options import Detector, Reasonings


def train_detector(
    labels: Annotated[
        Path,
        typer.Argument(
            help="A file of {motion, text, label} rows to adapt to, or the public data sets' folder to train on.",
            exists=True,
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="A new folder for the detector.")],
    detector: Detector = None,
    reasonings: Reasonings = None,
) -> None:
    """Adapt the evidence detector to a topic from a few dozen labels, or train it across motions."""
    from borneout.lab.argument.training import train

    train(labels, output, detector, reasonings)
    typer.echo(f"Saved the detector. Use it with: borneout evidence MOTION --detector {output}", err=True)
