"""BERT in two parts: frozen lower layers that run once for each input, and upper layers to fine-tune."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from borneout.runtime.precision import choose_precision

_MOST_TOKENS = 160
_BATCH = 16
_DROPOUT = 0.1


class SplitBert:
    def __init__(self, folder: Path, tuned_layers: int) -> None:
        from transformers import AutoTokenizer, BertModel

        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        # With dropout, the fused attention falls back to float32 on a CPU.
        self._lower = BertModel.from_pretrained(folder, attn_implementation="eager")
        layers = self._lower.encoder.layer
        self._upper, self._lower.encoder.layer = layers[-tuned_layers:], layers[:-tuned_layers]

    @torch.no_grad()
    def lower_states(self, inputs: Sequence[tuple[str, str, str | None]]) -> list[Tensor]:
        """``[tokens, width]`` for each ``[CLS] claim [SEP] candidate [SEP] reasoning [SEP]``."""
        separator = f" {self._tokenizer.sep_token} "
        tokens = [
            self._tokenizer(claim, separator.join(filter(None, rest)), truncation=True, max_length=_MOST_TOKENS)
            for claim, *rest in inputs
        ]
        lengths = [len(row["input_ids"]) for row in tokens]
        order = sorted(range(len(tokens)), key=lengths.__getitem__)
        found = {}
        for start in range(0, len(order), _BATCH):
            rows = order[start : start + _BATCH]
            with _mixed_precision():
                states = self._lower(**self._tokenizer.pad([tokens[row] for row in rows], return_tensors="pt"))[0]
            found.update({row: padded[: lengths[row]].float() for row, padded in zip(rows, states, strict=True)})
        return [found[row] for row in range(len(tokens))]

    def new_classifier(self) -> "Classifier":
        assert self._lower.pooler is not None
        return Classifier(deepcopy(self._upper), deepcopy(self._lower.pooler), self._lower.config.hidden_size)


class Classifier(nn.Module):
    def __init__(self, layers: nn.ModuleList, pooler: nn.Module, width: int) -> None:
        super().__init__()
        self.layers = layers
        self.head = nn.Sequential(pooler, nn.Dropout(_DROPOUT), nn.Linear(width, 2))

    def forward(self, states: list[Tensor]) -> Tensor:
        """Each input's lower states to ``[inputs, 2]``: unacceptable, acceptable."""
        x = pad_sequence(states, batch_first=True)
        mask = pad_sequence([torch.zeros(len(each)) for each in states], batch_first=True, padding_value=-1e4)
        with _mixed_precision():
            for layer in self.layers:
                x = layer(x, mask[:, None, None])
            logits: Tensor = self.head(x)
        return logits.float()


def _mixed_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=choose_precision().name == "bfloat16")
