"""Sentences as a network's input arrays, in training and at run time.

A batch has windows of one length, so no ids are padded and no result depends on its batch.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import batched
from typing import NamedTuple

import numpy as np

from madkhal.papers.word_ids import UNKNOWN_ID, WordIndexer
from madkhal.papers.words import Word, compute_log_priors
from madkhal.runtime.arrays import Array, Arrays


class Target(NamedTuple):
    """A word to classify. Its ids are `start` to `stop` of its window's."""

    sentence_index: int
    word_index: int
    start: int
    stop: int


class Window(NamedTuple):
    """A part of a sentence that a network reads at once."""

    ids: list[int]
    targets: list[Target]


class _IndexedWord(NamedTuple):
    word_index: int
    ids: Sequence[int]


def create_windows(
    sentences: Sequence[Sequence[Word]], indexer: WordIndexer, is_target: Callable[[int, int], bool]
) -> Iterator[Window]:
    """Yield the windows of `sentences` in which some word `is_target(sentence_index, word_index)`."""
    get_ids = cache(indexer.get_ids)
    for sentence_index, sentence in enumerate(sentences):
        words = [_IndexedWord(index, ids) for index, word in enumerate(sentence) if (ids := get_ids(word))]
        for chunk in _split_evenly(words, indexer.max_ids):
            window = Window(ids=list(indexer.prefix_ids), targets=[])
            for word_index, ids in chunk:
                start = len(window.ids)
                window.ids.extend(ids)
                if is_target(sentence_index, word_index):
                    window.targets.append(Target(sentence_index, word_index, start, stop=len(window.ids)))
            window.ids.extend(indexer.suffix_ids)
            if window.targets:
                yield window


def _split_evenly(words: list[_IndexedWord], max_ids: int) -> Iterator[list[_IndexedWord]]:
    remaining_count = sum(len(word.ids) for word in words)
    start = 0
    while remaining_count:
        even_count = remaining_count / math.ceil(remaining_count / max_ids)
        id_count = 0
        stop = start
        while id_count < even_count and id_count + len(words[stop].ids) <= max_ids:
            id_count += len(words[stop].ids)
            stop += 1
        yield words[start:stop]
        remaining_count -= id_count
        start = stop


def batch_by_length(windows: Iterable[Window], batch_size: int) -> list[Sequence[Window]]:
    """Group `windows` of equal length into batches of at most `batch_size`."""
    groups = defaultdict(list)
    for window in windows:
        groups[len(window.ids)].append(window)
    return [batch for group in groups.values() for batch in batched(group, batch_size, strict=False)]


def select_targets[Item](batch: Sequence[Window], sentences: Sequence[Sequence[Item]]) -> list[Item]:
    """Return the item of `sentences` at each target of `batch`."""
    return [sentences[target.sentence_index][target.word_index] for target in list_targets(batch)]


def list_targets(batch: Sequence[Window]) -> list[Target]:
    """Return the targets of `batch`, in the order of the network's output rows."""
    return [target for window in batch for target in window.targets]


def create_text_inputs(batch: Sequence[Window]) -> Arrays:
    """Return the ids of `batch` and the span of each target, by their names in the exported network."""
    spans = [
        (row, target.start, target.stop) for row, window in enumerate(batch) for target in window.targets
    ]
    rows, starts, stops = np.array(spans, np.int64).T.copy()
    ids = np.array([window.ids for window in batch], np.int64)
    return {"ids": ids, "rows": rows, "starts": starts, "stops": stops}


def create_filter_inputs(words: Sequence[Word], class_ids: Mapping[str, int], use_priors: bool) -> Arrays:
    """Return the class of each lemma of `words`, and the offset that is added to its score."""
    classes = [[class_ids.get(lemma, UNKNOWN_ID) for lemma in word.lemmas] for word in words]
    offsets = [compute_log_priors(word, use_priors) for word in words]
    return {
        "classes": pad_rows(classes, UNKNOWN_ID, np.int64),
        "offsets": pad_rows(offsets, -np.inf, np.float32),
    }


def pad_rows(rows: Sequence[Sequence[float]], fill_value: float, dtype: type) -> Array:
    """Return `rows` as a matrix of `dtype`, with `fill_value` after the shorter ones."""
    lengths = np.array([len(row) for row in rows])
    matrix: Array = np.full((len(rows), lengths.max()), fill_value, dtype)
    matrix[np.arange(lengths.max()) < lengths[:, None]] = [value for row in rows for value in row]
    return matrix
