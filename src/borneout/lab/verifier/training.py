"""Training a verifier on a frozen NLI encoder, from labelled files to a model folder."""

import logging
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from borneout.errors import BorneoutError
from borneout.lab.verifier.adaptation import adapt
from borneout.lab.verifier.encoded import encoded
from borneout.lab.verifier.fitting import accuracy, best_temperature, fit_layers, predict
from borneout.lab.verifier.losses import Target
from borneout.lab.verifier.mix import Split, gather, split
from borneout.lab.verifier.recipe import Recipe
from borneout.runtime.encoder import load_encoder
from borneout.runtime.models import NLI_BASE, NLI_LARGE, Pin
from borneout.siser.backbone import NliBackbone
from borneout.siser.network import Siser
from borneout.siser.stored import ADAPTERS, SHIPPED, Description, describe, load_verifier, save_verifier
from borneout.siser.verifier import Calibration
from borneout.whole_file import whole_folder

logger = logging.getLogger(__name__)

_FEWEST_TO_CALIBRATE = 50
"""With fewer held-out claims, a fitted temperature would be mostly noise."""


def train(recipe: Recipe, data: Sequence[Path], output: Path, sources: Sequence[Path] = ()) -> None:
    with whole_folder(output) as folder:
        _train(recipe, data, folder, sources)


def _train(recipe: Recipe, data: Sequence[Path], folder: Path, sources: Sequence[Path]) -> None:
    lessons = split(gather(recipe, data, sources), recipe)
    if not lessons.layers:
        raise BorneoutError("too few claims to train on: search found sentences for none of those set aside for it")
    sizes = len(lessons.adapters), len(lessons.layers), len(lessons.calibration)
    logger.info("Lessons: %d for adapters, %d for the layers, %d held out.", *sizes)
    pin, adapters = _encoder(recipe, lessons)
    torch.manual_seed(recipe.seed)
    if recipe.start == "shipped":
        network = load_verifier().network
    else:
        network = Siser(NliBackbone(load_encoder(pin, adapters)).label_words(), recipe.settings)

    features, held_out = (
        encoded(own, pin, adapters, network.settings) for own in (lessons.layers, lessons.calibration)
    )
    targets = [Target.of(lesson) for lesson in lessons.calibration]
    before = accuracy(predict(network.eval(), held_out), targets) if held_out else None
    fit_layers(network, features, [Target.of(lesson) for lesson in lessons.layers], recipe.layers, recipe.seed)

    floors = recipe.floors
    calibration = Calibration(1.0, floors.support, floors.refutation) if floors else describe(SHIPPED).calibration
    if before is not None:
        logits = predict(network, held_out)
        after = accuracy(logits, targets)
        logger.info(
            "On %d held-out claims, accuracy went from %.1f%% to %.1f%%.", len(logits), 100 * before, 100 * after
        )
        if len(held_out) >= _FEWEST_TO_CALIBRATE:
            calibration = replace(calibration, temperature=round(best_temperature(logits, targets), 3))
    save_verifier(folder, network, Description(pin, adapters is not None, network.settings, calibration))
    if adapters:
        shutil.copyfile(adapters, folder / ADAPTERS)


def _encoder(recipe: Recipe, lessons: Split) -> tuple[Pin, Path | None]:
    """The encoder under the layers, and the file of its adapters, which are trained now if need be."""
    if recipe.start == "shipped":
        return NLI_BASE, SHIPPED / ADAPTERS
    pin = NLI_BASE if recipe.start == "base" else NLI_LARGE
    return pin, adapt(pin, lessons.adapters, recipe.adapters, recipe.seed) if recipe.adapters else None
