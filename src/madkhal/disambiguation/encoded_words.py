"""What the word network has said of each cached word and of its candidates."""

import math
from typing import Final, final

import numpy as np
from librt.strings import BytesWriter
from librt.vecs import append, extend, vec
from mypy_extensions import i64, u8, u16

from madkhal.disambiguation.networks import ZERO_POINT, WordOutputs
from madkhal.disambiguation.protocol import PADDING_ID
from madkhal.runtime.arrays import Arrays, GrowableArray, read_float

SCORE_STEPS: Final = 256  # to a nat
COVERAGE_STEPS: Final = 1000
WORD_SUMMARY_STEPS: Final = 63  # that a word's summary has from 0 to 1
TEXT_SUMMARY_STEPS: Final = 64  # that a text's has, above ZERO_POINT


@final
class EncodedWords:
    """Numbers are quantized as they are added, so a precomputed word equals one that is analyzed anew."""

    def __init__(self) -> None:
        # By word id:
        self.vectors = GrowableArray()  # what the word means to its neighbours
        self._summaries = vec[u8]()  # what it says about its whole text, such as its dialect
        self._coverages = vec[u16]()  # the probability that a candidate is right
        # By row:
        self.keys = GrowableArray()
        self._score_gaps = vec[u16]()  # behind the word's likeliest candidate, out of context
        self._summary_size = 0

    def add_outputs(self, outputs: WordOutputs, kept_indexes: list[int]) -> None:
        """Add the vectors of all words in `outputs`, and the keys of the analyses at `kept_indexes`."""
        summaries = outputs.summaries
        if self.vectors.size == PADDING_ID:
            summaries[PADDING_ID] = 0
            self._summary_size = summaries.shape[1]
        self._summaries = extend(self._summaries, summaries.tobytes())
        self.vectors.extend(outputs.vectors)
        self.keys.extend(outputs.keys.take(kept_indexes, 0))

    def add_coverage(self, outputs: WordOutputs, word_index: int, is_word: bool) -> None:
        logit = read_float(outputs.coverage_logits, word_index)
        coverage = 1 / (1 + math.exp(-logit)) if is_word else 1.0
        self._coverages = append(self._coverages, round(coverage * COVERAGE_STEPS))

    def add_score_gap(self, gap: float) -> None:
        self._score_gaps = append(self._score_gaps, math.ceil(gap * SCORE_STEPS))

    def get_coverage(self, word_id: int) -> float:
        steps: int = self._coverages[word_id]
        return float(steps) / COVERAGE_STEPS

    def get_score_gap(self, row: int) -> float:
        steps: int = self._score_gaps[row]
        return float(steps) / SCORE_STEPS

    def sum_summaries(self, word_ids: vec[i64], start: int, end: int) -> vec[i64]:
        """Return the sum of the summaries of the words at the positions `start` to `end`."""
        size: i64 = self._summary_size
        summaries = self._summaries
        sums = vec[i64]([0] * size)
        for position in range(start, end):
            word_id: int = word_ids[position]
            if word_id != PADDING_ID:
                offset: i64 = word_id * size
                for index in range(size):
                    value: int = summaries[offset + index]
                    sums[index] += value
        return sums

    def write_text_summary(self, writer: BytesWriter, sums: vec[i64], word_id: int) -> None:
        """Write the summary of a text's words but `word_id`. The first of its `sums` weighs the others."""
        size = self._summary_size
        scale = 0.0
        for index in range(size):
            own_value: int = self._summaries[word_id * size + index]
            total: int = sums[index] - own_value
            if not index:
                scale = TEXT_SUMMARY_STEPS / float(total + WORD_SUMMARY_STEPS)
            writer.append(min(ZERO_POINT + int(total * scale + 0.5), 255))

    def truncate(self, word_count: int, row_count: int) -> None:
        self.vectors.truncate(word_count)
        self._summaries = self._summaries[: word_count * self._summary_size]
        self._coverages = self._coverages[:word_count]
        self.keys.truncate(row_count)
        self._score_gaps = self._score_gaps[:row_count]

    def export_arrays(self) -> Arrays:
        return {
            "vectors": self.vectors.get_values().copy(),
            "summaries": np.array(self._summaries).reshape(-1, self._summary_size),
            "coverages": np.array(self._coverages),
            "keys": self.keys.get_values().copy(),
            "score-gaps": np.array(self._score_gaps),
        }

    def restore_arrays(self, arrays: Arrays) -> None:
        self.vectors.extend(arrays["vectors"])
        self._summary_size = arrays["summaries"].shape[1]
        self._summaries = vec[u8](arrays["summaries"].ravel())
        self._coverages = vec[u16](arrays["coverages"])
        self.keys.extend(arrays["keys"])
        self._score_gaps = vec[u16](arrays["score-gaps"])
