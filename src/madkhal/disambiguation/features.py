"""The schema of the word network's inputs, and their extraction. Training and run time share both."""

from typing import Final, final

from librt.strings import BytesWriter, write_f32_le, write_i32_le, write_i64_le
from mypy_extensions import u64

from madkhal.morphology.lexicon import Lexicon
from madkhal.morphology.records import NO_ID, Analysis, Spelling
from madkhal.runtime.arrays import FLOAT32, INT32, INT64, UINT8, Arrays, create_matrix
from madkhal.text.characters import get_letter_id

# The columns of the input "ids", which has a row for each analysis.
ID_FEATURES: Final = [
    "lemma",
    "word",
    "pair",
    "paradigm",
    "prefix",
    "suffix",
    "edit",
    "last_letter",
    "pattern",
]

# The columns of the input "dense-features", which has a row of bytes for each analysis. A model of format 1
# has fewer frequency counts and less evidence, in the same order.
COST_FEATURES: Final = [
    "cost",
    "min_cost",
    "cost_gap",
    "pair_count",
    "max_pair_count",
    "length",
    "is_backoff",
]
FREQUENCY_COLUMNS: Final = [
    "alone",
    "with_and",
    "with_preposition",
    "with_article",
    "with_pronoun",
    "as_nisba",
]
FREQUENCY_COLUMNS.extend(["as_plural", "in_dialect"])
NEIGHBOR_CLASSES: Final = ["name", "definite", "noun", "verb", "preposition", "particle", "other"]
STEM_EVIDENCE: Final = [
    *("stem_plain", "stem_labelled", "stem_modern", "stem_vowelled", "stem_dialect"),
    *("lemma_plain", "lemma_labelled", "lemma_vowelled", "lemma_dialect", "lemma_forms"),
    *("is_core", "is_name", "is_adjective", "is_noun"),
    "pattern",  # an id, so not among the dense features
]
DENSE_FEATURES: Final = [
    *COST_FEATURES,
    *[f"word_{name}" for name in FREQUENCY_COLUMNS],
    *[f"stem_{name}" for name in FREQUENCY_COLUMNS],
    *[f"{side}_{name}" for side in ("previous", "next") for name in NEIGHBOR_CLASSES],
    *STEM_EVIDENCE[:-1],
]

COST_STEPS: Final = 4  # to a nat
LENGTH_STEPS: Final = 8  # to a letter
MAX_LENGTH: Final = 15
TRUE_BYTE: Final = 32
POOLED_COUNT: Final = 4  # the analyses of a word that its vector is pooled from
ABSENT_SCORE: Final = -1e4
_PAIR_MULTIPLIER: Final[u64] = 0xD6E8FEB86659FD93
_HASH_MASK: Final[u64] = 0xFFFFFFFFFFFFFFFF


@final
class FeatureExtractor:
    """Describes analyses to the word network."""

    def __init__(self, *, lexicon: Lexicon, evidence_size: int, pair_bits: int) -> None:
        self._frequencies = lexicon.frequencies
        self._hash_key = lexicon.hash_key
        self._no_evidence = bytes(evidence_size)
        self._pair_shift: u64 = 64 - pair_bits

    def extract(self, words: list[list[Analysis]]) -> Arrays:
        """Return the word network's inputs for the analyses of `words`, each word's likeliest first."""
        ids = BytesWriter()
        dense_features = BytesWriter()
        pooled_rows = BytesWriter()
        absent_scores = BytesWriter()
        row_count = 0
        for analyses in words:
            self._append_word(analyses, ids, dense_features)
            for index in range(POOLED_COUNT):
                write_i64_le(pooled_rows, row_count + index if index < len(analyses) else row_count)
                write_f32_le(absent_scores, 0.0 if index < len(analyses) else ABSENT_SCORE)
            row_count += len(analyses)
        return {
            "ids": create_matrix(ids, INT32, row_count),
            "dense-features": create_matrix(dense_features, UINT8, row_count),
            "pooled-rows": create_matrix(pooled_rows, INT64, len(words)),
            "absent-scores": create_matrix(absent_scores, FLOAT32, len(words)),
        }

    def _append_word(self, analyses: list[Analysis], ids: BytesWriter, dense_features: BytesWriter) -> None:
        frequencies = self._frequencies
        spelling = analyses[0].spelling
        word_hash = self._hash_key(spelling.key)
        word_row = frequencies.find_row(word_hash)
        word_counts = frequencies.counts.get(word_row)
        neighbors = frequencies.neighbors.get(word_row)
        min_cost = analyses[0].cost
        max_pair_count = 0
        for analysis in analyses:
            pair_hash = self._hash_pair(analysis, spelling, word_hash)
            max_pair_count = max(max_pair_count, frequencies.get_pair_count(pair_hash))
        for analysis in analyses:
            stem = analysis.stem
            split = analysis.split
            evidence = self._no_evidence if stem.evidence is None else stem.evidence
            pair_hash = self._hash_pair(analysis, spelling, word_hash)
            pair_id: int = pair_hash >> self._pair_shift
            write_i32_le(ids, stem.lemma_id + 1)
            write_i32_le(ids, frequencies.get_rank(word_row))
            write_i32_le(ids, pair_id)
            write_i32_le(ids, stem.paradigm.index)
            write_i32_le(ids, analysis.prefix.feature_id)
            write_i32_le(ids, analysis.suffix.feature_id)
            write_i32_le(ids, analysis.spelling_edit)
            write_i32_le(ids, get_letter_id(split.key, len(split.key) - 1))
            write_i32_le(ids, evidence[-1])
            dense_features.append(_quantize_cost(analysis.cost))
            dense_features.append(_quantize_cost(min_cost))
            dense_features.append(_quantize_cost(analysis.cost - min_cost))
            dense_features.append(frequencies.get_pair_count(pair_hash))
            dense_features.append(max_pair_count)
            dense_features.append(min(len(split.key), MAX_LENGTH) * LENGTH_STEPS)
            dense_features.append(TRUE_BYTE if stem.lemma_id == NO_ID else 0)
            dense_features.write(word_counts)
            is_whole_word = split.key == spelling.key
            dense_features.write(
                word_counts if is_whole_word else frequencies.counts.get(frequencies.find_split_row(split))
            )
            dense_features.write(neighbors)
            dense_features.write(evidence)
            dense_features.truncate(len(dense_features) - 1)  # the pattern is an id

    def _hash_pair(self, analysis: Analysis, word_spelling: Spelling, word_hash: int) -> u64:
        """Return the hash of an analysis's spelling with its lemma; 0 for a lemma that no dictionary has."""
        if analysis.stem.lemma_id == NO_ID:
            return 0
        key_hash: u64 = (
            word_hash if analysis.spelling is word_spelling else self._hash_key(analysis.spelling.key)
        )
        return (key_hash + analysis.stem.lemma_id) * _PAIR_MULTIPLIER & _HASH_MASK


def _quantize_cost(cost: float) -> int:
    return max(0, min(int(cost * COST_STEPS), 255))
