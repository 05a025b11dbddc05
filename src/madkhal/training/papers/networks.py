"""The papers' networks: an encoder of words in context, under one output layer over lemmas."""

import torch
from torch import Tensor, nn

from madkhal.papers.settings import Settings
from madkhal.papers.word_ids import UNKNOWN_ID

MAX_RANKED_LEMMAS = 5  # that a network without the filter returns
WORD_DROPOUT_ALPHA = 0.25  # a word that occurs n times is dropped with probability alpha / (alpha + n)
FILTERED_EMBEDDING_STD = 0.1
UNFILTERED_EMBEDDING_STD = 1.0


class BiLstm(nn.Module):
    """A bidirectional LSTM over word embeddings. `word_counts` has each word id's training frequency."""

    word_dropout_rates: Tensor

    def __init__(self, word_counts: Tensor, settings: Settings) -> None:
        super().__init__()
        self.output_size = 2 * settings.units
        self.embedding = nn.Embedding(len(word_counts), settings.embedding_size)
        embedding_std = FILTERED_EMBEDDING_STD if settings.filter else UNFILTERED_EMBEDDING_STD
        nn.init.normal_(self.embedding.weight, std=embedding_std)
        self.dropout = nn.Dropout(settings.dropout)
        self.lstm = nn.LSTM(settings.embedding_size, settings.units, batch_first=True, bidirectional=True)
        # Without word dropout, the embedding of UNKNOWN_ID would never be trained.
        rates = WORD_DROPOUT_ALPHA / (WORD_DROPOUT_ALPHA + word_counts)
        self.register_buffer("word_dropout_rates", rates, persistent=False)

    def forward(self, ids: Tensor) -> Tensor:
        """Return the hidden state of each of `ids`."""
        if self.training:
            ids = ids.masked_fill(torch.bernoulli(self.word_dropout_rates[ids]).bool(), UNKNOWN_ID)
        states: Tensor = self.lstm(self.dropout(self.embedding(ids)))[0]
        return states


class Classifier(nn.Module):
    """Scores `class_count` lemmas from the mean of a word's states, which `encoder` gives in `state_size`."""

    def __init__(self, encoder: nn.Module, state_size: int, class_count: int, dropout: float) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(state_size, class_count)
        nn.init.zeros_(self.output.weight)
        nn.init.zeros_(self.output.bias)

    def compute_logits(
        self,
        ids: Tensor,
        rows: Tensor,
        starts: Tensor,
        stops: Tensor,
        classes: Tensor | None = None,
        offsets: Tensor | None = None,
    ) -> Tensor:
        """Score each word `ids[rows[i], starts[i] : stops[i]]`.

        With the filter's `classes` and `offsets`, only those classes are scored.
        """
        states = self.encoder(ids).float()
        sums = states.cumsum(1)
        means = (sums[rows, stops - 1] - (sums - states)[rows, starts]) / (stops - starts)[:, None]
        word_states = self.dropout(means)
        if classes is None or offsets is None:
            logits: Tensor = self.output(word_states)
            return logits
        weights = nn.functional.embedding(classes, self.output.weight)
        return torch.sum(weights * word_states[:, None], -1) + self.output.bias[classes] + offsets

    def forward(
        self, ids: Tensor, rows: Tensor, starts: Tensor, stops: Tensor, *filter_inputs: Tensor
    ) -> tuple[Tensor, ...]:
        """Return each reading's probability; without `filter_inputs`, the top probabilities and classes."""
        probabilities = self.compute_logits(ids, rows, starts, stops, *filter_inputs).softmax(-1)
        if filter_inputs:
            return (probabilities,)
        return tuple(probabilities.topk(min(MAX_RANKED_LEMMAS, self.output.out_features)))
