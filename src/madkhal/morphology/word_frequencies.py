"""What plain text shows of each word: how common it is, and which affixes and neighbours it is seen with."""

from typing import Final, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import u16, u64

from madkhal.morphology.records import NO_ID, Split
from madkhal.morphology.tables import MISSING_ROW, HashIndex, RecordTable
from madkhal.runtime.arrays import Array

COUNT_STEPS: Final = 8  # of a stored count, for each factor of e
_DIALECT_COLUMN: Final = 7  # of the counts; a model of format 1 lacks it


@final
class PairCounts:
    """How often a labelled corpus gives each word each lemma. Only models of format 1 have such counts."""

    def __init__(self, *, hashes: Array, counts: Array) -> None:
        self._index = HashIndex(hashes)
        self._counts: bytes = counts.astype(np.uint8).tobytes()

    def get_count(self, pair_hash: int) -> int:
        row = self._index.find_row(pair_hash)
        return 0 if row == MISSING_ROW else self._counts[row]


@final
class WordFrequencies:
    """Statistics by the hash of a word's key. Each table has a last row of zeros, for an unseen word."""

    def __init__(
        self,
        *,
        hashes: Array,
        counts: Array,
        neighbors: Array,
        ranks: Array,
        is_feminine: Array,
        pair_counts: PairCounts | None = None,
    ) -> None:
        self.counts = RecordTable(counts)  # features.FREQUENCY_COLUMNS; the first is the word's own
        self.neighbors = RecordTable(neighbors)  # features.NEIGHBOR_CLASSES, before the word and after it
        self._ranks = vec[u16](ranks.astype(np.uint16, copy=False))
        self._is_feminine: bytes = is_feminine.tobytes()
        self._index = HashIndex(hashes)
        self._unseen_row = len(hashes)
        self._pair_counts = pair_counts

    def find_row(self, key_hash: int) -> int:
        row = self._index.find_row(key_hash)
        return self._unseen_row if row == MISSING_ROW else row

    def find_split_row(self, split: Split) -> int:
        """Return the row of the stem of `split`, which keeps it."""
        if split.frequency_row == NO_ID:
            split.frequency_row = self.find_row(split.key_hash)
        return split.frequency_row

    def get_log_count(self, row: int) -> float:
        """Return the greater of the word's log counts in standard and in dialect text; 0 if it is unseen."""
        steps = self.counts.get_byte(row, 0)
        if self.counts.width > _DIALECT_COLUMN:
            steps = max(steps, self.counts.get_byte(row, _DIALECT_COLUMN))
        return steps / COUNT_STEPS

    def get_pair_count(self, pair_hash: u64) -> int:
        return 0 if self._pair_counts is None else self._pair_counts.get_count(pair_hash)

    def get_rank(self, row: int) -> int:
        """Return the word's position by frequency, from 1; 0 if it is unseen."""
        rank: int = self._ranks[row]
        return rank

    def is_feminine(self, row: int) -> bool:
        """Return whether the word is spelled with ة more often than with ه."""
        return self._is_feminine[row] != 0
