"""The topic vectors that a model of format 1 may have, which tell a homograph's meanings apart.

A word has a topic vector and a lemma a meaning vector. Their product is, in nats, how much likelier the
lemma is near that word than anywhere. It moves a noun against another noun, and a verb against another verb.
"""

import numpy as np

from madkhal.morphology.records import Analysis
from madkhal.runtime.arrays import Array, Arrays, GrowableArray

_WORD_CLASSES = {"NOUN": "nominal", "ADJ": "nominal", "VERB": "verbal"}
_TOPICAL_TAGS = ("NOUN", "ADJ", "VERB", "PROPN")


class Topics:
    """Row 0 of each table of vectors is zeros, for what has none."""

    def __init__(self, arrays: Arrays) -> None:
        self._topics = arrays["topics"]
        self._meanings = arrays["meanings"]
        self._scale = arrays["unit"]
        # By lemma id + 1. The last item is 0, for the lemmas that a user's corpus added.
        self._topic_rows: list[int] = arrays["topic_rows"].tolist()
        self._meaning_rows: list[int] = arrays["meaning_rows"].tolist()
        self._word_topics = GrowableArray(np.zeros(0, np.int32))
        self._meaning_pairs = GrowableArray(np.zeros((0, 2), np.int32))  # a candidate's, and the usual one

    def add_word(self, candidates: list[Analysis], scores: list[float]) -> None:
        """Record the topic of the next word, and the meanings that its `candidates` compete with."""
        order = sorted(range(len(candidates)), key=lambda index: -scores[index])
        best = candidates[order[0]].stem
        is_topical = best.paradigm.pos in _TOPICAL_TAGS
        self._word_topics.extend([_get_row(self._topic_rows, best.lemma_id) if is_topical else 0])
        pairs = [(0, 0)] * len(candidates)
        usual_meanings: dict[str, int] = {}
        for index in order:
            stem = candidates[index].stem
            meaning = _get_row(self._meaning_rows, stem.lemma_id)
            if meaning and (word_class := _WORD_CLASSES.get(stem.paradigm.pos)):
                if word_class in usual_meanings:
                    pairs[index] = (meaning, usual_meanings[word_class])
                usual_meanings.setdefault(word_class, meaning)
        self._meaning_pairs.extend(pairs)

    def truncate(self, word_count: int, row_count: int) -> None:
        self._word_topics.truncate(word_count)
        self._meaning_pairs.truncate(row_count)

    def compute_scores(self, rows: Array, windows: Array, window_indexes: Array) -> Array:
        """Return by how many nats each candidate in `rows` beats the usual meaning in its window."""
        scores = np.zeros(len(rows), np.float32)
        pairs = self._meaning_pairs.data.take(rows, 0)
        contested = pairs[:, 0].nonzero()[0]
        neighbors = windows.take(window_indexes.take(contested), 0).T
        topic_sums = self._topics.take(self._word_topics.data.take(neighbors), 0).sum(0, np.int8)
        meanings, usual_meanings = self._meanings.take(pairs.take(contested, 0).T, 0)
        differences = (meanings - usual_meanings).astype(np.float32)
        scores[contested] = np.vecdot(differences, topic_sums.astype(np.float32)) * self._scale
        return scores


def _get_row(rows: list[int], lemma_id: int) -> int:
    return rows[min(lemma_id + 1, len(rows) - 1)]
