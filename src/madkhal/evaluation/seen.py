"""The words that a model was trained on, stored as checksums so that no corpus text ships with it."""

import io
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from madkhal.corpora import Sentence
from madkhal.model.manifest import Model
from madkhal.text.orthography import remove_diacritics

SEEN_WORDS_FILE = "seen.npy"


def compute_word_checksum(word: str) -> int:
    """Return the CRC-32 of `word` without its diacritics."""
    return zlib.crc32(remove_diacritics(word).encode())


def write_seen_words(
    model_directory: Path, sentences: Iterable[Sentence], inherited_checksums: Iterable[int] = ()
) -> None:
    """Store the labelled words of `sentences`, and a base model's `inherited_checksums`."""
    words = {token.word for sentence in sentences for token in sentence if token.lemmas}
    checksums = {*map(compute_word_checksum, words), *inherited_checksums}
    np.save(model_directory / SEEN_WORDS_FILE, np.array(sorted(checksums), np.uint32))


def read_seen_words(model: Model) -> frozenset[int] | None:
    """Return the checksums of the words that `model` was trained on, or None if it stores none."""
    if SEEN_WORDS_FILE not in model.checksums:
        return None
    return frozenset(np.load(io.BytesIO(model.read(SEEN_WORDS_FILE))).tolist())
