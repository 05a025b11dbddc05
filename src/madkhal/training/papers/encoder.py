"""A pretrained Hugging Face encoder."""

import re
from collections.abc import Iterable
from dataclasses import replace

import torch
from torch import Tensor, nn

from madkhal.corpora.gold import ARABIC_LETTER
from madkhal.errors import MadkhalError
from madkhal.papers.settings import Settings
from madkhal.training.pretrained import load_pretrained_encoder

DEFAULT_MAX_POSITIONS = 512
_SEGMENTED_INPUT_ENCODERS = re.compile(r"arabert(v1|v2)?(?![a-z0-9])", re.I)  # v01 and v02 read plain words


class PretrainedEncoder(nn.Module):
    """The encoder `name`, a Hugging Face name or a directory, with the rate `dropout` in every layer."""

    def __init__(self, name: str, dropout: float) -> None:
        super().__init__()
        self._tokenizer, self.model = load_pretrained_encoder(name, "give --encoder a name or a directory")
        self.tokenizer_json: str = self._tokenizer.backend_tokenizer.to_str()
        if self.model.config.is_encoder_decoder:
            raise MadkhalError(f"{name} is an encoder-decoder: --encoder needs a model like BERT")
        for module in self.model.modules():
            if isinstance(module, nn.Dropout):
                module.p = dropout
        self.output_size: int = self.model.config.hidden_size

    def resolve_settings(self, settings: Settings) -> Settings:
        """Validate `settings` against this encoder, and fill in those that depend on it."""
        max_positions = getattr(self.model.config, "max_position_embeddings", DEFAULT_MAX_POSITIONS)
        max_tokens = min(self._tokenizer.model_max_length, max_positions)
        if settings.max_tokens > max_tokens:
            raise MadkhalError(f"{settings.encoder} reads at most {max_tokens} tokens: lower --max-tokens")
        if settings.segment is None:
            return replace(settings, segment=bool(_SEGMENTED_INPUT_ENCODERS.search(settings.encoder or "")))
        return settings

    def prune_embeddings(self, used_ids: Iterable[int]) -> None:
        """Drop the embeddings of other scripts' subwords, except those of `used_ids`."""
        weights = self.model.get_input_embeddings().weight.detach()
        subword_count = min(len(weights), len(self._tokenizer))
        subwords = self._tokenizer.backend_tokenizer.decode_batch([[index] for index in range(subword_count)])
        arabic_ids = [index for index, subword in enumerate(subwords) if not _is_other_script(subword)]
        kept_ids = sorted({*arabic_ids, *used_ids, *self._tokenizer.all_special_ids})
        rows = torch.full((len(weights),), kept_ids.index(self._tokenizer.unk_token_id or kept_ids[0]))
        rows[kept_ids] = torch.arange(len(kept_ids))
        self.model.set_input_embeddings(_PrunedEmbedding(rows, weights[kept_ids]))

    def forward(self, ids: Tensor) -> Tensor:
        """Return the last hidden state of each of `ids`."""
        states: Tensor = self.model(input_ids=ids).last_hidden_state
        return states


def _is_other_script(subword: str) -> bool:
    return any(map(str.isalpha, subword)) and not ARABIC_LETTER.search(subword)


class _PrunedEmbedding(nn.Module):
    """`rows` maps each of the tokenizer's ids to a row of `weights`."""

    rows: Tensor

    def __init__(self, rows: Tensor, weights: Tensor) -> None:
        super().__init__()
        self.register_buffer("rows", rows)
        self.weight = nn.Parameter(weights)

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(self.rows[ids], self.weight)
