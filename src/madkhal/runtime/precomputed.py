"""The commonest words, whose candidates and vectors were computed when the model was built."""

import zlib
from collections.abc import Sequence
from typing import Final, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, u8, u16

from madkhal.disambiguation.candidates import CandidateTable
from madkhal.disambiguation.protocol import PADDING_ID, Disambiguator
from madkhal.morphology.tables import HashIndex, StringTable, decode_strings, encode_strings
from madkhal.runtime.arrays import Arrays

PRECOMPUTED_FILE: Final = "precomputed.safetensors"
# Raise it when the analyzer's results change. A file of another version is ignored, which only costs time.
ANALYZER_VERSION: Final = 2
UNKNOWN_WORD_ID: Final = -1
_crc32: Final = zlib.crc32


@final
class PrecomputedWords:
    """Finds a word's id without a Python object for each word, which would slow the start."""

    def __init__(self, arrays: Arrays) -> None:
        self._words = StringTable(arrays["words"])
        self._index = HashIndex(arrays["hashes"])
        self._word_ids = vec[i32](arrays["word-ids"])

    def get_word(self, word_id: int) -> str:
        return self._words.get(word_id)

    def find_word_id(self, token: str) -> int:
        """Return UNKNOWN_WORD_ID if `token` is not among the words."""
        encoded = _encode_token(token)
        start, end = self._index.find_range(_crc32(encoded))
        for row in range(start, end):
            word_id: int = self._word_ids[row]
            if word_id != PADDING_ID and self._words.get_bytes(word_id) == encoded:
                return word_id
        return UNKNOWN_WORD_ID


def is_current(arrays: Arrays) -> bool:
    return int(arrays["analyzer-version"]) == ANALYZER_VERSION


def list_words(arrays: Arrays) -> list[str]:
    """Return the precomputed words in the order of their ids, without the padding."""
    return decode_strings(arrays["words"])[1:]


def export_words(
    words: Sequence[str], table: CandidateTable, disambiguator: Disambiguator, lemmas: list[str]
) -> Arrays:
    """Return a word cache's contents as the arrays of the file."""
    lemma_ids = {lemma: index for index, lemma in enumerate(lemmas)}
    other_lemmas = [lemma for lemma in dict.fromkeys(table.lemmas) if lemma not in lemma_ids]
    for index, lemma in enumerate(other_lemmas):
        lemma_ids[lemma] = len(lemmas) + index
    arrays = disambiguator.export_words()
    counts = np.diff(np.array(table.row_offsets))
    # An only candidate's key is never compared, and zeros compress.
    arrays["keys"][(counts == 1).repeat(counts)] = 0
    hashes = np.array([_crc32(_encode_token(word)) for word in words], np.uint32)
    order = hashes.argsort(kind="stable")
    arrays["analyzer-version"] = np.array(ANALYZER_VERSION, np.int32)
    arrays["words"] = encode_strings(words)
    arrays["hashes"] = hashes[order]
    arrays["word-ids"] = order.astype(np.int32)
    arrays["candidate-counts"] = counts.astype(np.uint8)
    arrays["analysis-indexes"] = np.array(table.analysis_indexes, np.uint8)
    arrays["lemma-ids"] = np.array(
        [lemma_ids[table.get_lemma(row)] for row in range(table.count_rows())], np.int32
    )
    arrays["other-lemmas"] = encode_strings(other_lemmas)
    arrays["stem-rows"] = np.array(table.stem_rows)
    arrays["prefix-ids"] = np.array(table.prefix_ids)
    arrays["suffix-ids"] = np.array(table.suffix_ids)
    return arrays


def restore_words(arrays: Arrays, table: CandidateTable, disambiguator: Disambiguator) -> None:
    """Fill an empty `table` and `disambiguator` with what `export_words` returned."""
    table.row_offsets = vec[i32](
        np.cumulative_sum(arrays["candidate-counts"], dtype=np.int32, include_initial=True)
    )
    table.lemmas.extend(decode_strings(arrays["other-lemmas"]))
    table.lemma_ids = vec[i32](arrays["lemma-ids"])
    table.analysis_indexes = vec[u8](arrays["analysis-indexes"])
    table.stem_rows = vec[i32](arrays["stem-rows"])
    table.prefix_ids = vec[u16](arrays["prefix-ids"])
    table.suffix_ids = vec[u16](arrays["suffix-ids"])
    disambiguator.restore_words(arrays)


def _encode_token(token: str) -> bytes:
    try:
        return token.encode()  # several times faster than with an error handler
    except UnicodeEncodeError:
        return token.encode("utf-8", "surrogatepass")
