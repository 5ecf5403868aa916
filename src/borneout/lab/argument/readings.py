"""Running a detector's encoders over labelled rows, once, for heads to be fitted or scored on."""

from collections.abc import Sequence

import torch

from borneout.argument.detector import Detector, Reading
from borneout.lab.argument.labelled import Labelled
from borneout.progress import progress

_CHUNK = 256


def read_all(detector: Detector, rows: Sequence[Labelled]) -> Reading:
    parts = []
    with progress("Reading", len(rows), "row") as advance:
        for start in range(0, len(rows), _CHUNK):
            parts.append(detector.read([(row.motion, row.text) for row in rows[start : start + _CHUNK]]))
            advance(len(parts[-1].pro))
    return Reading(
        torch.cat([part.features for part in parts]),
        torch.cat([part.reasonings for part in parts]),
        torch.cat([part.pro for part in parts]),
        [links for part in parts for links in part.links],
    )
