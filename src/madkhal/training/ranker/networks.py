"""The two networks. They train on floats within a byte's range, and `onnx_graphs.py` quantizes them."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from madkhal.disambiguation.encoded_words import TEXT_SUMMARY_STEPS
from madkhal.disambiguation.features import COST_STEPS, DENSE_FEATURES, ID_FEATURES
from madkhal.disambiguation.networks import ZERO_POINT
from madkhal.disambiguation.parameters import NeuralParameters
from madkhal.morphology.types import POS_TAGS

# A signed byte stands for (byte - ZERO_POINT) / BYTE_STEPS, an unsigned one for byte / BYTE_STEPS.
BYTE_STEPS = 32
COST_GAP_COLUMN = DENSE_FEATURES.index("cost_gap")
FIRST_PART_COLUMN = ID_FEATURES.index("paradigm")  # the ids from here on share one table
SUMMARY_SCALE = TEXT_SUMMARY_STEPS / BYTE_STEPS
CONTEXT_DROPOUT = 0.15
# What a word is, is hidden at times, so that the network learns to do without.
LEMMA_DROPOUT = 0.15
WORD_DROPOUT = 0.3
PAIR_DROPOUT = 0.3


class Sizes(NamedTuple):
    lemma_count: int  # the lexicon's, of which the commonest have an embedding
    part_counts: tuple[int, ...]  # how many values each id from FIRST_PART_COLUMN on has
    word_embeddings: int
    lemma_embeddings: int = 24_000
    lemma: int = 48
    word: int = 24
    part: int = 12
    word_hidden: int = 160
    vector: int = 32
    summary: int = 8
    context_hidden: int = 160


class WordOutputs(NamedTuple):
    scores: Tensor  # by analysis
    keys: Tensor
    tag_logits: Tensor
    vectors: Tensor  # by word
    summaries: Tensor
    coverage_logits: Tensor


def clamp_signed(values: Tensor) -> Tensor:
    return functional.hardtanh(values, -ZERO_POINT / BYTE_STEPS, (ZERO_POINT - 1) / BYTE_STEPS)


def clamp_unsigned(values: Tensor) -> Tensor:
    """A ReLU within the range of a byte."""
    return functional.hardtanh(values, 0, 255 / BYTE_STEPS)


class WordNetwork(nn.Module):
    """Scores each analysis out of context, and sums up each word for its neighbours and for its text."""

    lemma_slots: Tensor
    part_offsets: Tensor

    def __init__(self, sizes: Sizes, parameters: NeuralParameters) -> None:
        super().__init__()
        self.sizes = sizes
        self.register_buffer("lemma_slots", torch.zeros(sizes.lemma_count + 1, dtype=torch.int32))
        part_offsets = torch.tensor([0, *sizes.part_counts[:-1]]).cumsum(0).int()
        self.register_buffer("part_offsets", part_offsets, persistent=False)
        self.lemma = nn.Embedding(sizes.lemma_embeddings, sizes.lemma)
        self.word = nn.Embedding(sizes.word_embeddings, sizes.word)
        self.pair = nn.Embedding(1 << parameters.pair_bits, 1)
        self.part = nn.Embedding(sum(sizes.part_counts), sizes.part)
        for table in (self.lemma, self.word, self.pair):
            nn.init.zeros_(table.weight)
        nn.init.normal_(self.part.weight, std=0.2)
        embedding_size = sizes.lemma + sizes.word + sizes.part * len(sizes.part_counts)
        self.hidden = nn.Linear(embedding_size + len(DENSE_FEATURES), sizes.word_hidden)
        self.key = nn.Linear(sizes.word_hidden, sizes.vector)
        self.tags = nn.Linear(sizes.word_hidden, len(POS_TAGS))
        self.score = nn.Linear(sizes.word_hidden, 1)
        self.pooled = nn.Linear(sizes.word_hidden, sizes.vector + sizes.summary + 1)

    def forward(
        self, ids: Tensor, dense_features: Tensor, pooled_rows: Tensor, absent_scores: Tensor
    ) -> WordOutputs:
        embeddings = [
            self.lemma(self._drop_ids(self.lemma_slots[ids[:, 0]], LEMMA_DROPOUT)),
            self.word(self._drop_ids(ids[:, 1], WORD_DROPOUT)),
            self.part(ids[:, FIRST_PART_COLUMN:] + self.part_offsets).flatten(1),
        ]
        inputs = torch.cat([clamp_signed(torch.cat(embeddings, 1)), dense_features / BYTE_STEPS], 1)
        hidden = clamp_unsigned(self.hidden(inputs))
        scores = (self.score(hidden) + self.pair(self._drop_ids(ids[:, 2], PAIR_DROPOUT)))[:, 0]
        scores = scores - dense_features[:, COST_GAP_COLUMN] / COST_STEPS
        weights = (functional.embedding(pooled_rows, scores[:, None])[..., 0] + absent_scores).softmax(1)
        pooled = (weights[..., None] * functional.embedding(pooled_rows, self.pooled(hidden))).sum(1)
        vectors, summaries, coverage_logits = pooled.split([self.sizes.vector, self.sizes.summary, 1], 1)
        return WordOutputs(
            scores=scores,
            keys=clamp_signed(self.key(hidden)),
            tag_logits=self.tags(hidden),
            vectors=clamp_signed(vectors),
            summaries=summaries.sigmoid(),
            coverage_logits=coverage_logits[:, 0],
        )

    def _drop_ids(self, ids: Tensor, probability: float) -> Tensor:
        return ids * (torch.rand_like(ids, dtype=torch.float) > probability) if self.training else ids


class ContextOutputs(NamedTuple):
    queries: Tensor
    tag_logits: Tensor
    blind_queries: Tensor  # from the neighbours alone, to predict the word itself with


class ContextNetwork(nn.Module):
    """Reads a token's window and its text's summary."""

    def __init__(self, sizes: Sizes, parameters: NeuralParameters) -> None:
        super().__init__()
        self.offsets = parameters.window_offsets
        self.hidden = nn.Linear(len(self.offsets) * sizes.vector + sizes.summary, sizes.context_hidden)
        self.query = nn.Linear(sizes.context_hidden, sizes.vector)
        self.tags = nn.Linear(sizes.context_hidden, len(POS_TAGS))

    def forward(self, windows: Tensor, summary_sums: Tensor) -> ContextOutputs:
        """`windows` holds vectors by token and offset. The first of `summary_sums` weighs the others."""
        summaries = clamp_signed(SUMMARY_SCALE * summary_sums / (summary_sums[:, :1] + 1))
        total = self.hidden(torch.cat([windows.flatten(1), summaries], 1))
        center = self.offsets.index(0)
        vector_size = windows.shape[2]
        center_weights = self.hidden.weight[:, center * vector_size : (center + 1) * vector_size]
        hidden = clamp_unsigned(total)
        blind_hidden = clamp_unsigned(total - functional.linear(windows[:, center], center_weights))
        return ContextOutputs(
            queries=self.query(hidden), tag_logits=self.tags(hidden), blind_queries=self.query(blind_hidden)
        )


class Networks(nn.Module):
    def __init__(self, sizes: Sizes, parameters: NeuralParameters) -> None:
        super().__init__()
        self.words = WordNetwork(sizes, parameters)
        self.context = ContextNetwork(sizes, parameters)
