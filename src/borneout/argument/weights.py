"""A detector's folder: detector.json, heads.safetensors and adapters.safetensors."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from borneout.argument.classifier import FEATURES
from borneout.argument.links import REASONING_FEATURES
from borneout.argument.screen import SCREEN_FEATURES
from borneout.errors import BorneoutError

SHIPPED = Path(__file__).parent.parent / "weights" / "detector"
_FORMAT = 1
_SETTINGS = "detector.json"
_HEADS = "heads.safetensors"
_ADAPTERS = "adapters.safetensors"
_HEAD_SIZES = {"acceptable": FEATURES + REASONING_FEATURES + 1, "stance": FEATURES + 1, "screen": SCREEN_FEATURES + 1}


@dataclass(frozen=True)
class Weights:
    """Each head is linear, with its bias last."""

    adapters: Path
    acceptable: Tensor
    """Over the encoder's features, then the reasonings'."""
    stance: Tensor
    """Over the encoder's features: a correction to its own logits, learned from a topic's labels."""
    screen: Tensor
    """Over the cue score, the cosine with the motion, and the sentence's embedding."""
    cues: Mapping[str, float]
    """What a word says for its sentence being evidence, whatever the motion."""
    strict_threshold: float
    """The score that matches evidence-2020's stricter cut."""

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        if not (folder / _SETTINGS).is_file():
            raise BorneoutError(f"{folder}: not a detector; expected a folder made by `borneout train detector`")
        try:
            settings = json.loads((folder / _SETTINGS).read_bytes())
            if settings["format"] != _FORMAT:
                raise BorneoutError(
                    f"{folder}: the detector's format is {settings['format']!r}; this borneout reads {_FORMAT}"
                )
            heads = load_file(folder / _HEADS)
            for name, size in _HEAD_SIZES.items():
                if heads[name].shape != (size,) or not heads[name].isfinite().all():
                    raise ValueError(f"the {name} head is not {size} finite numbers")
            safe_open(folder / _ADAPTERS, "pt")  # A damaged file is refused now, not after the search.
            return cls(
                folder / _ADAPTERS,
                cues={word: float(weight) for word, weight in dict(settings["cues"]).items()},
                strict_threshold=float(settings["strict_threshold"]),
                **{name: heads[name].float() for name in _HEAD_SIZES},
            )
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise BorneoutError(f"{folder}: the detector is damaged ({error}); train it again") from error

    def save(self, folder: Path) -> None:
        shutil.copyfile(self.adapters, folder / _ADAPTERS)
        save_file({name: getattr(self, name).contiguous() for name in _HEAD_SIZES}, folder / _HEADS)
        settings = {"format": _FORMAT, "strict_threshold": self.strict_threshold, "cues": dict(self.cues)}
        (folder / _SETTINGS).write_text(json.dumps(settings) + "\n")


def linear(inputs: Tensor, head: Tensor) -> Tensor:
    """``[rows, n]`` through a head of ``[n + 1]``, to ``[rows]``."""
    return inputs @ head[:-1] + head[-1]
