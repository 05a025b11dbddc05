"""Running a trained Char Stemmer, without PyTorch."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from madkhal.errors import ModelError
from madkhal.model.manifest import Model
from madkhal.runtime.onnx_sessions import open_network
from madkhal.stemmers.alphabet import END_ID, MAX_WORD_LETTERS, Alphabet
from madkhal.text.normalization import normalize

METHOD = "char-stemmer"
ENCODER_FILE = "encoder.onnx"
DECODER_FILE = "decoder.onnx"
ALPHABET_FILE = "alphabet.json"
STEMS_FILE = "stems.json"
BATCH_SIZE = 256
BEAM_WIDTH = 4

Indices = NDArray[np.int64]


class CharStemmer:
    """Stems each word in isolation with `model`, a trained Char Stemmer. Thread-safe."""

    def __init__(self, model: Model) -> None:
        if model.method != METHOD:
            raise ModelError(f"the model in {model.directory} is a {model.method} model, not a {METHOD}")
        self._alphabet = Alphabet(model.read_json(ALPHABET_FILE))
        self._max_added_letters = int(model.settings["growth"])
        self._known_stem_bonus = float(model.settings.get("known_stem_bonus", 0))
        self._known_stems = frozenset(model.read_json(STEMS_FILE) if self._known_stem_bonus else ())
        self._encoder = open_network(model, ENCODER_FILE)
        self._decoder = open_network(model, DECODER_FILE)
        self._has_attention = any(node.name == "memory" for node in self._decoder.get_inputs())

    def stem_words(self, words: Sequence[str]) -> list[str]:
        """Return one stem for each of `words`.

        A word is returned unchanged if it has over 40 letters, or a letter that the training data lacked.
        """
        if isinstance(words, str):
            raise TypeError("stem_words takes a list of words, not one str")
        forms = {word: normalize(word) for word in dict.fromkeys(words)}
        forms_by_length = defaultdict(list)
        for form in sorted(set(forms.values())):
            if 0 < len(form) <= MAX_WORD_LETTERS and self._alphabet.can_encode(form):
                forms_by_length[len(form)].append(form)
        stems: dict[str, str] = {}
        for group in forms_by_length.values():
            for start in range(0, len(group), BATCH_SIZE):
                stems.update(self._decode_batch(group[start : start + BATCH_SIZE]))
        return [stems.get(forms[word], word) for word in words]

    def _decode_batch(self, forms: list[str]) -> dict[str, str]:
        """Return the best stem of each of `forms`, which have equal lengths.

        The beam keeps only hypotheses that could win with the known-stem bonus, so without a bonus decoding
        is greedy. A stem exceeds its word's length by no more than in the training data.
        """
        word_ids = np.array([self._alphabet.encode(form) for form in forms], np.int64)
        memory, hidden, cell = self._encoder.run(None, {"word": word_ids})
        # Each hypothesis is a row of these three arrays.
        word_indices = np.arange(len(forms))
        prefixes = word_ids[:, -1:]
        log_probabilities = np.zeros(len(forms))
        best_stems = {}
        best_scores = np.full(len(forms), -np.inf)
        max_stem_length = len(forms[0]) + self._max_added_letters
        while len(word_indices):
            inputs = {"previous": prefixes[:, -1:], "hidden": hidden, "cell": cell}
            if self._has_attention:
                inputs |= {"word": word_ids[word_indices], "memory": memory[word_indices]}
            letter_scores, hidden, cell = self._decoder.run(None, inputs)
            scores = log_probabilities[:, None] + letter_scores[:, 0]
            if prefixes.shape[1] == 1:
                scores[:, END_ID] = -np.inf
            elif prefixes.shape[1] > max_stem_length:
                scores[:, END_ID + 1 :] = -np.inf
            rows, letter_ids = _select_beam(scores, word_indices, self._known_stem_bonus)
            word_indices = word_indices[rows]
            log_probabilities = scores[rows, letter_ids]
            is_finished = letter_ids == END_ID
            finished = (
                array[is_finished].tolist() for array in (word_indices, prefixes[rows], log_probabilities)
            )
            for word_index, stem_ids, score in zip(*finished, strict=True):
                stem = self._alphabet.decode(stem_ids)
                if stem in self._known_stems:
                    score += self._known_stem_bonus
                if score > best_scores[word_index]:
                    best_stems[forms[word_index]] = stem
                    best_scores[word_index] = score
            is_active = ~is_finished & (
                log_probabilities + self._known_stem_bonus > best_scores[word_indices]
            )
            rows = rows[is_active]
            word_indices = word_indices[is_active]
            log_probabilities = log_probabilities[is_active]
            prefixes = np.column_stack([prefixes[rows], letter_ids[is_active]])
            hidden = hidden[rows]
            cell = cell[rows]
        return best_stems


def _select_beam(
    scores: NDArray[np.float64], word_indices: Indices, margin: float
) -> tuple[Indices, Indices]:
    """Return the rows and columns of each word's `BEAM_WIDTH` best `scores` within `margin` of its best."""
    max_scores = np.full(word_indices.max() + 1, -np.inf)
    np.fmax.at(max_scores, word_indices, scores.max(1))
    rows, columns = np.nonzero(scores >= max_scores[word_indices, None] - margin)
    order = np.lexsort((-scores[rows, columns], word_indices[rows]))
    sorted_word_indices = word_indices[rows[order]]
    ranks = np.arange(len(order)) - np.searchsorted(sorted_word_indices, sorted_word_indices)
    selected = order[ranks < BEAM_WIDTH]
    return rows[selected], columns[selected]
