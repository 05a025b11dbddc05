"""Fitting a log-linear model with a weight for each pair of a label and a predicate, by AdaGrad."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from madkhal.runtime.arrays import Array

EPOCHS = 5
BATCH_SIZE = 256
LEARNING_RATE = 0.25
INITIAL_SQUARED_GRADIENT = 25.0  # slows the weights that few examples have
L2_PENALTY = 0.01  # in each batch that uses the weight
_PREDICATE_BITS = 32


class Option(NamedTuple):
    labels: list[str]  # each has a weight for every predicate
    bias_label: str  # has a weight for the first predicate alone
    prior_score: float
    is_gold: bool


class Example(NamedTuple):
    predicates: list[str]
    options: list[Option]  # one of those that are gold is right
    weight: float


class _Batch(NamedTuple):
    pairs: Array  # its distinct pairs, each as a label id and a predicate id in one integer
    pair_indexes: Array  # by term: an index into `pairs`
    term_counts: Array  # by option
    option_counts: Array  # by example
    prior_scores: Array  # by option
    gold_mask: Array  # by option
    example_weights: Array


def fit_weights(examples: Iterable[Example], seed: int) -> Iterator[tuple[str, str, float]]:
    """Yield each label and predicate of `examples` that occur together, with their weight."""
    rng = np.random.default_rng(seed)
    shuffled = list(examples)
    if not shuffled:
        return
    rng.shuffle(shuffled)
    string_ids: dict[str, int] = {}
    offsets = range(0, len(shuffled), BATCH_SIZE)
    batches = [_encode_batch(shuffled[offset : offset + BATCH_SIZE], string_ids) for offset in offsets]
    pairs = np.unique(np.concatenate([batch.pairs for batch in batches]))
    weight_indexes = [pairs.searchsorted(batch.pairs) for batch in batches]
    weights = np.zeros(len(pairs))
    squared_gradients = np.full(len(pairs), INITIAL_SQUARED_GRADIENT)
    for _ in range(EPOCHS):
        for batch_index in rng.permutation(len(batches)):
            indexes = weight_indexes[batch_index]
            gradient = _compute_gradient(batches[batch_index], weights[indexes])
            squared_gradients[indexes] += gradient**2
            weights[indexes] -= LEARNING_RATE * gradient / np.sqrt(squared_gradients[indexes])
    strings = list(string_ids)
    for pair, weight in zip(pairs.tolist(), weights.tolist(), strict=True):
        label_id, predicate_id = divmod(pair, 1 << _PREDICATE_BITS)
        yield strings[label_id], strings[predicate_id], weight


def _encode_batch(examples: list[Example], string_ids: dict[str, int]) -> _Batch:
    terms = array("q")
    term_counts = []
    for example in examples:
        predicate_ids = [
            string_ids.setdefault(predicate, len(string_ids)) for predicate in example.predicates
        ]
        for option in example.options:
            terms.append(
                string_ids.setdefault(option.bias_label, len(string_ids)) << _PREDICATE_BITS
                | predicate_ids[0]
            )
            for label in option.labels:
                label_bits = string_ids.setdefault(label, len(string_ids)) << _PREDICATE_BITS
                terms.extend([label_bits | predicate_id for predicate_id in predicate_ids])
            term_counts.append(1 + len(option.labels) * len(predicate_ids))
    pairs, pair_indexes = np.unique(np.asarray(terms), return_inverse=True)
    options = [option for example in examples for option in example.options]
    return _Batch(
        pairs=pairs,
        pair_indexes=pair_indexes.astype(np.int32),
        term_counts=np.array(term_counts),
        option_counts=np.array([len(example.options) for example in examples]),
        prior_scores=np.array([option.prior_score for option in options]),
        gold_mask=np.array([option.is_gold for option in options]),
        example_weights=np.array([example.weight for example in examples]),
    )


def _compute_gradient(batch: _Batch, weights: Array) -> Array:
    """Return the gradient, by `batch.pairs`, of the negative log of the gold options' total probability."""
    term_offsets = batch.term_counts.cumsum() - batch.term_counts
    scores = batch.prior_scores + np.add.reduceat(weights[batch.pair_indexes], term_offsets)
    probabilities = _compute_softmax(scores, batch.option_counts)
    gold_probabilities = _compute_softmax(np.where(batch.gold_mask, scores, -np.inf), batch.option_counts)
    errors = (probabilities - gold_probabilities) * batch.example_weights.repeat(batch.option_counts)
    gradient: Array = np.bincount(batch.pair_indexes, errors.repeat(batch.term_counts), len(weights))
    gradient += L2_PENALTY * weights
    return gradient


def _compute_softmax(scores: Array, counts: Array) -> Array:
    """Normalize each run of `counts` consecutive `scores`."""
    offsets = counts.cumsum() - counts
    exponentials = np.exp(scores - np.maximum.reduceat(scores, offsets).repeat(counts))
    probabilities: Array = exponentials / np.add.reduceat(exponentials, offsets).repeat(counts)
    return probabilities
