"""Batches of a Dataset, and the networks' loss on them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from madkhal.disambiguation.features import ABSENT_SCORE, POOLED_COUNT
from madkhal.disambiguation.protocol import PADDING_ID
from madkhal.morphology.types import POS_TAGS
from madkhal.runtime.arrays import Array
from madkhal.training.ranker.examples import NOT_JUDGED, Dataset, Part
from madkhal.training.ranker.networks import CONTEXT_DROPOUT, ContextOutputs, Networks, WordOutputs

RUN_LENGTH = 64  # consecutive positions that stay together in a batch
NEGATIVE_COUNT = 128
NO_CONTEXT_PROBABILITY = 0.03  # a word without context should get its likeliest lemma, not that of a title
# Beside the weight of the lemma in context:
OUT_OF_CONTEXT_WEIGHT = 0.3
TAGGING_WEIGHT = 0.3
COVERAGE_WEIGHT = 0.2
PREDICTION_WEIGHT = 0.3
MIN_LOGIT = -30.0


class Batch(NamedTuple):
    run_starts: Array
    part_indexes: Array


def create_batches(
    dataset: Dataset, parts: Sequence[Part], batch_size: int, rng: np.random.Generator
) -> list[Batch]:
    """Return one epoch: random runs from each part, in batches of about `batch_size` positions."""
    starts = []
    for part, start, end in zip(parts, dataset.part_offsets, dataset.part_offsets[1:], strict=False):
        runs = np.arange(start - rng.integers(RUN_LENGTH), end, RUN_LENGTH)
        starts.append(np.resize(rng.permutation(runs), max(1, round(len(runs) * part.epoch_fraction))))
    part_indexes = np.arange(len(parts)).repeat(list(map(len, starts)))
    all_starts = np.concatenate(starts)
    groups = np.array_split(
        rng.permutation(len(all_starts)), max(1, len(all_starts) * RUN_LENGTH // batch_size)
    )
    return [Batch(run_starts=all_starts[group], part_indexes=part_indexes[group]) for group in groups]


class Scores(NamedTuple):
    """A candidate is one analysis of one token."""

    label_ids: Tensor  # by token
    part_indexes: Tensor
    word_indexes: Tensor  # into `words`
    token_indexes: Tensor  # by candidate
    rows: Tensor  # into `words`
    is_gold: Tensor  # 1 where the candidate may be right
    keys: Tensor
    out_of_context: Tensor
    in_context: Tensor
    words: WordOutputs
    context: ContextOutputs

    def sum_by_token(self, values: Tensor) -> Tensor:
        return values.new_zeros(len(self.label_ids), *values.shape[1:]).index_add(
            0, self.token_indexes, values
        )

    def max_by_token(self, values: Tensor) -> Tensor:
        """Return, for each candidate, the highest of `values` among those of its token."""
        maxima = values.new_zeros(len(self.label_ids))
        return maxima.scatter_reduce(0, self.token_indexes, values.detach(), "amax", include_self=False)[
            self.token_indexes
        ]

    def compute_gold_loss(self, logits: Tensor) -> tuple[Tensor, Tensor]:
        """Return each token's negative log likelihood, and each candidate's probability among the gold."""
        weights = (logits - self.max_by_token(logits)).clamp(min=MIN_LOGIT).exp()
        gold_weights = self.sum_by_token(weights * self.is_gold)
        posteriors = (weights * self.is_gold / gold_weights[self.token_indexes]).detach()
        return self.sum_by_token(weights).log() - gold_weights.log(), posteriors


class Objective:
    """A Dataset on the training device."""

    def __init__(self, dataset: Dataset, parts: Sequence[Part], device: torch.device) -> None:
        def move(array: Array) -> Tensor:
            return torch.as_tensor(array, device=device)

        self._move = move
        self._label_ids = move(dataset.label_ids)
        self._line_ids = move(dataset.line_ids)
        self._word_ids = move(dataset.word_ids)
        self._gold_masks = move(dataset.gold_masks)
        self._tag_masks = move(dataset.tag_masks)
        self._coverage = move(dataset.coverage)
        self._first_rows = move(dataset.first_rows)
        self._counts = move(dataset.counts)
        self._ids = move(dataset.ids)
        self._dense_features = move(dataset.dense_features)
        self._loss_weights = move(np.array([part.loss_weight for part in parts], np.float32))
        self._prediction_weights = move(
            np.array([0 if p.is_labelled else PREDICTION_WEIGHT for p in parts], np.float32)
        )
        self._device = device

    def _arange(self, *bounds: int) -> Tensor:
        return torch.arange(*bounds, device=self._device)

    def _expand_ranges(self, starts: Tensor, counts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return each index of the ranges, the range that it is in, and its position in that range."""
        range_ids = torch.repeat_interleave(counts)
        positions = self._arange(len(range_ids)) - (counts.cumsum(0) - counts)[range_ids]
        return starts[range_ids] + positions, range_ids, positions

    def compute_scores(self, networks: Networks, batch: Batch) -> Scores:
        """Run the networks on `batch`, as the disambiguator runs them on text."""
        radius = max(networks.context.offsets)
        positions = self._move(batch.run_starts)[:, None] + self._arange(-radius, RUN_LENGTH + radius)
        is_inside = (positions >= 0) & (positions < len(self._label_ids))
        positions = positions * is_inside
        label_ids = (self._label_ids[positions] * is_inside).long()
        is_token = label_ids != PADDING_ID
        # The first word is the padding's, whether or not the batch has any.
        word_ids, word_indexes = functional.pad(self._word_ids[label_ids].flatten(), (0, 1)).unique(
            return_inverse=True
        )
        counts = self._counts[word_ids]
        first_rows = counts.cumsum(0) - counts
        analysis_rows, _, _ = self._expand_ranges(self._first_rows[word_ids], counts)
        is_pooled = self._arange(POOLED_COUNT) < counts[:, None]
        words: WordOutputs = networks.words(
            self._ids[analysis_rows],
            self._dense_features[analysis_rows].float(),
            first_rows[:, None] + self._arange(POOLED_COUNT) * is_pooled,
            ABSENT_SCORE * ~is_pooled,
        )

        is_target = is_token & (self._arange(-radius, RUN_LENGTH + radius) // RUN_LENGTH == 0)
        targets = is_target.flatten().nonzero()[:, 0]
        window_indexes = word_indexes[targets[:, None] + self._move(np.array(networks.context.offsets))]
        target_word_indexes = word_indexes[targets]
        vectors = words.vectors
        # A text's summary is summed over the part of its line that is in the run.
        line_ids = self._line_ids[positions]
        text_ids = (line_ids - line_ids[:, :1]).clamp(0, positions.shape[1] - 1)
        text_ids = (text_ids + self._arange(len(positions))[:, None] * positions.shape[1]).flatten()
        summaries = words.summaries.index_select(0, word_indexes[:-1]) * is_token.reshape(-1, 1)
        summary_sums = (
            torch.zeros_like(summaries).index_add(0, text_ids, summaries).index_select(0, text_ids[targets])
        )
        if networks.training:
            vectors = functional.dropout(vectors, CONTEXT_DROPOUT)
            has_context = torch.rand(len(targets), 1, device=self._device) > NO_CONTEXT_PROBABILITY
            window_indexes = window_indexes * (
                has_context | (self._move(np.array(networks.context.offsets)) == 0)
            )
            # Without the word's own part, which would give it away to the prediction.
            summary_sums = (summary_sums - summaries.index_select(0, targets)) * has_context
        context: ContextOutputs = networks.context(
            functional.embedding(window_indexes, vectors), summary_sums
        )

        rows, token_indexes, analysis_indexes = self._expand_ranges(
            first_rows[target_word_indexes], counts[target_word_indexes]
        )
        target_labels = label_ids.flatten()[targets]
        masks = self._gold_masks[target_labels][token_indexes]
        keys = words.keys.index_select(0, rows)
        out_of_context = words.scores.index_select(0, rows)
        return Scores(
            label_ids=target_labels,
            part_indexes=self._move(batch.part_indexes)[targets // positions.shape[1]],
            word_indexes=target_word_indexes,
            token_indexes=token_indexes,
            rows=rows,
            is_gold=((masks == 0) | (masks >> analysis_indexes & 1 == 1)).float(),
            keys=keys,
            out_of_context=out_of_context,
            in_context=out_of_context + (context.queries.index_select(0, token_indexes) * keys).sum(1),
            words=words,
            context=context,
        )

    def compute_loss(self, networks: Networks, batch: Batch) -> Tensor:
        """Return the negative log likelihood of the gold lemmas and tags, and of each word in its batch."""
        scores = self.compute_scores(networks, batch)
        if not len(scores.label_ids):
            return scores.words.scores.sum() * 0
        losses, posteriors = scores.compute_gold_loss(scores.in_context)
        losses = losses + OUT_OF_CONTEXT_WEIGHT * scores.compute_gold_loss(scores.out_of_context)[0]
        losses = losses + TAGGING_WEIGHT * self._compute_tagging_loss(scores, posteriors)
        losses = losses + COVERAGE_WEIGHT * self._compute_coverage_loss(scores)
        losses = losses + self._prediction_weights[scores.part_indexes] * self._compute_prediction_loss(
            scores, posteriors
        )
        return (losses * self._loss_weights[scores.part_indexes]).sum() / (len(batch.run_starts) * RUN_LENGTH)

    def _compute_tagging_loss(self, scores: Scores, posteriors: Tensor) -> Tensor:
        word_logits = scores.sum_by_token(
            scores.words.tag_logits.index_select(0, scores.rows) * posteriors[:, None]
        )
        log_probabilities = (scores.context.tag_logits + word_logits).log_softmax(1)
        masks = self._tag_masks[scores.label_ids, None]
        is_incorrect = (masks != 0) & (masks >> self._arange(len(POS_TAGS)) & 1 == 0)
        return -log_probabilities.masked_fill(is_incorrect, ABSENT_SCORE).logsumexp(1)

    def _compute_coverage_loss(self, scores: Scores) -> Tensor:
        coverage = self._coverage[scores.label_ids]
        logits = scores.words.coverage_logits.index_select(0, scores.word_indexes)
        losses = functional.binary_cross_entropy_with_logits(
            logits, coverage.clamp(min=0).float(), reduction="none"
        )
        return losses * (coverage != NOT_JUDGED)

    def _compute_prediction_loss(self, scores: Scores, posteriors: Tensor) -> Tensor:
        """Tell each token's analysis from those of other tokens by its context alone, which needs no label.

        Only the likeliest analysis counts, or a rare lemma would learn the contexts of a name like it.
        """
        is_best = (posteriors == scores.max_by_token(posteriors)).float()
        keys = scores.sum_by_token(scores.keys * is_best[:, None]) / scores.sum_by_token(is_best)[:, None]
        negatives = keys.index_select(0, torch.randint(len(keys), (NEGATIVE_COUNT,), device=self._device))
        queries = scores.context.blind_queries
        logits = torch.cat([(queries * keys).sum(1, keepdim=True), queries @ negatives.T], 1)
        return -logits.log_softmax(1)[:, 0]
