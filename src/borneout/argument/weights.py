"""A detector's folder: detector.json, heads.safetensors, and the adapters of each encoder."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from borneout.argument.bank import EMBEDDING_WIDTH
from borneout.argument.classifier import FEATURES, LARGE_FEATURES
from borneout.argument.links import REASONING_FEATURES
from borneout.argument.screen import SCREEN_FEATURES
from borneout.argument.themes import THEMES
from borneout.errors import BorneoutError
from borneout.runtime.encoder import Encoder, load_encoder
from borneout.runtime.models import NLI_BASE, NLI_LARGE

SHIPPED = Path(__file__).parent.parent / "weights" / "detector"
_FORMAT = 2
_SETTINGS = "detector.json"
_HEADS = "heads.safetensors"
_ADAPTERS = "adapters.safetensors"
_SECOND_ADAPTERS = "second-adapters.safetensors"
_SHAPES = {
    "acceptable": (FEATURES + REASONING_FEATURES + 1,),
    "stance": (FEATURES + 1,),
    "screen": (SCREEN_FEATURES + 1,),
    "fit": (FEATURES + 1,),
    "themes": (len(THEMES), EMBEDDING_WIDTH + 1),
    "first": (FEATURES + 1,),
    "alone": (FEATURES + 1,),
    "second": (LARGE_FEATURES + 1,),
    "second_fit": (LARGE_FEATURES + 1,),
}
_SECOND_HEADS = {"second": "head", "first": "first_head", "alone": "alone_head", "second_fit": "fit_head"}
"""From a head's name in the file to its field of ``Second``."""


@dataclass(frozen=True)
class Second:
    """What corrects the base encoder's first look. ``head`` is over the large encoder's features."""

    adapters: Path
    head: Tensor
    first_head: Tensor
    """The base encoder's head before any adapting to a topic. It chooses what the large one reads."""
    alone_head: Tensor
    """Over the base encoder's features, for a text with no context: raters ask more of one that must stand alone."""
    fit_head: Tensor
    """Over the large encoder's features: whether a text makes a point."""

    @property
    def encoder(self) -> Encoder:
        return load_encoder(NLI_LARGE, self.adapters)


@dataclass(frozen=True)
class Weights:
    """Each head is linear, with its bias last."""

    adapters: Path
    acceptable: Tensor
    """Over the encoder's features, then the reasonings'."""
    stance: Tensor
    """Over the encoder's features: a correction to its own logits, learned from a topic's labels."""
    screen: Tensor
    """Over the cue score, the cosine with the motion, the embedding, and the passage's cosine."""
    cues: Mapping[str, float]
    """What a word says for its sentence being evidence, whatever the motion."""
    strict_threshold: float
    """The score that matches evidence-2020's stricter cut."""
    fit: Tensor | None = None
    """Over the encoder's features: whether a text makes a point. Format 1 has neither this head nor the next."""
    themes: Tensor | None = None
    """Over the sentence's embedding, a row for each theme."""
    reads_context: bool = False
    """Whether its adapters were trained on sentences in their passages."""
    context_shift: float = 0.0
    """Added to the logit of such a sentence."""
    second: Second | None = None

    @property
    def encoder(self) -> Encoder:
        return load_encoder(NLI_BASE, self.adapters)

    @classmethod
    def load(cls, folder: Path) -> "Weights":
        if not (folder / _SETTINGS).is_file():
            raise BorneoutError(f"{folder}: not a detector; expected a folder made by `borneout train detector`")
        try:
            settings = json.loads((folder / _SETTINGS).read_bytes())
            if settings["format"] not in (1, _FORMAT):
                raise BorneoutError(
                    f"{folder}: the detector's format is {settings['format']!r}; this borneout reads 1 to {_FORMAT}"
                )
            heads = load_file(folder / _HEADS)
            if settings["format"] == 1:  # Its screen gives the passage's cosine no weight.
                heads["screen"] = torch.cat([heads["screen"][:-1], torch.zeros(1), heads["screen"][-1:]])
                settings |= {"reads_context": False, "context_shift": 0}
            for name, head in heads.items():
                if head.shape != _SHAPES[name] or not head.isfinite().all():
                    raise ValueError(f"the {name} head is not {_SHAPES[name]} finite numbers")
            safe_open(folder / _ADAPTERS, "pt")  # A damaged file is refused now, not after the search.
            second = None
            if "second" in heads:
                heads.setdefault("second_fit", torch.zeros_like(heads["second"]))
                second = Second(folder / _SECOND_ADAPTERS, *(heads.pop(name).float() for name in _SECOND_HEADS))
                safe_open(second.adapters, "pt")
            return cls(
                folder / _ADAPTERS,
                cues={word: float(weight) for word, weight in dict(settings["cues"]).items()},
                strict_threshold=float(settings["strict_threshold"]),
                reads_context=bool(settings["reads_context"]),
                context_shift=float(settings["context_shift"]),
                second=second,
                **{name: head.float() for name, head in heads.items()},
            )
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise BorneoutError(f"{folder}: the detector is damaged ({error}); train it again") from error

    def save(self, folder: Path) -> None:
        shutil.copyfile(self.adapters, folder / _ADAPTERS)
        heads = {name: head for name in _SHAPES if isinstance(head := getattr(self, name, None), Tensor)}
        if self.second:
            shutil.copyfile(self.second.adapters, folder / _SECOND_ADAPTERS)
            heads |= {name: getattr(self.second, field) for name, field in _SECOND_HEADS.items()}
        save_file({name: head.clone() for name, head in heads.items()}, folder / _HEADS)
        settings = {
            "format": _FORMAT,
            "reads_context": self.reads_context,
            "context_shift": self.context_shift,
            "strict_threshold": self.strict_threshold,
            "cues": dict(self.cues),
        }
        (folder / _SETTINGS).write_text(json.dumps(settings) + "\n")


def linear(inputs: Tensor, head: Tensor) -> Tensor:
    """``[rows, n]`` through a head of ``[n + 1]``, to ``[rows]``."""
    return inputs @ head[:-1] + head[-1]
