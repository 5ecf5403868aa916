"""A masked language model as the backbone, as in the paper (sections 3.1 and 3.5)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tokenizers
import torch
from safetensors import SafetensorError
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging as transformers_logging

from borneout.errors import BorneoutError
from borneout.runtime.encoder import Encoding, Text
from borneout.runtime.precision import choose_precision
from borneout.siser.verdict import LABEL_WORDS

_MAX_TOKENS = 256
_TEXTS_AT_ONCE = 16


class MaskedBackbone(nn.Module):
    """Any model that transformers can load to fill masks. Gradients reach all of it but its own masked-word head."""

    def __init__(self, folder: Path, layers: int | None = None) -> None:
        """With ``layers``, only that many of the lowest are kept."""
        super().__init__()
        transformers_logging.set_verbosity_error()
        transformers_logging.disable_progress_bar()
        cut: dict[str, Any] = {"num_hidden_layers": layers} if layers else {}
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True, trust_remote_code=False)
            self.model, report = AutoModelForMaskedLM.from_pretrained(
                folder,
                dtype=torch.float32,
                use_safetensors=True,
                local_files_only=True,
                trust_remote_code=False,
                output_loading_info=True,
                **cut,
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise BorneoutError(f"{folder} holds no masked language model ({str(error).splitlines()[0]})") from error
        if self._tokenizer.mask_token_id is None:
            raise BorneoutError(f"the tokenizer in {folder} has no mask token")
        # transformers would start these at random, and only log it.
        if missing := [key for key in report["missing_keys"] if key.startswith(self.model.base_model_prefix)]:
            raise BorneoutError(f"the model in {folder} has no weights for {min(missing)}")
        self.model.requires_grad_(False).base_model.requires_grad_(True)
        self.results_on_cpu = False
        self._words = tokenizers.Tokenizer.from_str(self._tokenizer.backend_tokenizer.to_str())
        self._words.no_padding()
        self._words.enable_truncation(_MAX_TOKENS)
        self._words.encode_special_tokens = True  # "[MASK]" in a claim is text.

    def encode(self, texts: Sequence[Text]) -> list[Encoding]:
        tokens = self._words.encode_batch(list(texts))
        states = self._states([own.ids for own in tokens], [own.type_ids for own in tokens])
        return [Encoding(own, own.new_zeros(3), words) for own, words in zip(states, tokens, strict=True)]

    def encode_claims(self, claims: Sequence[str]) -> tuple[Tensor, Tensor]:
        prompts, masks = zip(*map(self.prompt, claims), strict=True)
        states = self._states(prompts, [[0] * len(prompt) for prompt in prompts])
        at_mask = [own[mask] for own, mask in zip(states, masks, strict=True)]
        return torch.stack([own[0] for own in states]), torch.stack(at_mask)

    def prompt(self, claim: str) -> tuple[list[int], int]:
        """The token ids of ``[CLS] claim It was [MASK] . [SEP]``, and the mask's position."""
        *opening, separator = self._words.encode(claim).ids
        opening += self._ids(" It was")
        return [*opening, self._tokenizer.mask_token_id, *self._ids(" ."), separator], len(opening)

    def label_words(self) -> Tensor:
        # With the space that would precede them at the mask, which RoBERTa's vocabulary tells apart.
        words = self.model.get_output_embeddings().weight[[self._ids(f" {word}")[0] for word in LABEL_WORDS]]
        # ELECTRA's and ALBERT's embeddings are narrower than their states.
        return functional.pad(words, (0, self.model.config.hidden_size - words.shape[1]))

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def _ids(self, text: str) -> list[int]:
        ids: list[int] = self._words.encode(text, add_special_tokens=False).ids
        return ids

    def _states(self, ids: Sequence[list[int]], segments: Sequence[list[int]]) -> list[Tensor]:
        """Each text's last states without padding, ``[tokens, width]``. Texts of like length run together."""
        order = sorted(range(len(ids)), key=lambda place: len(ids[place]))
        # Looked up all at once, because each look-up's gradient is as large as the vocabulary.
        flat = torch.tensor([token for own in ids for token in own], device=self.model.device)
        words = self.model.get_input_embeddings()(flat).split([len(own) for own in ids])
        found = {}
        for first in range(0, len(order), _TEXTS_AT_ONCE):
            some = order[first : first + _TEXTS_AT_ONCE]
            inputs = {
                "inputs_embeds": pad_sequence([words[place] for place in some], batch_first=True),
                "attention_mask": self._padded([[1] * len(ids[place]) for place in some]),
            }
            if getattr(self.model.config, "type_vocab_size", 0) > 1:
                inputs["token_type_ids"] = self._padded([segments[place] for place in some])
            states = self.model.base_model(**inputs).last_hidden_state
            for place, own in zip(some, states.cpu() if self.results_on_cpu else states, strict=True):
                found[place] = own[: len(ids[place])]
        return [found[place] for place in range(len(ids))]

    def _padded(self, rows: Sequence[list[int]]) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(self.model.device)


def load_masked(folder: Path) -> MaskedBackbone:
    """For checking: on a GPU if there is one, handing its results to layers that run on the CPU."""
    backbone = MaskedBackbone(folder).requires_grad_(False).eval().to(choose_precision().device)
    backbone.results_on_cpu = True
    return backbone
