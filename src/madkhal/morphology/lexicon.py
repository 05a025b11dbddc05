"""The lexicon: a grammar, and layers of stems behind one protocol. It never changes once it is loaded."""

from collections.abc import Callable, Iterable
from typing import Final, Protocol, final

import numpy as np
from librt.strings import read_f32_le, read_i32_le, read_u16_le
from librt.vecs import vec
from mypy_extensions import i16, i32

from madkhal.morphology.grammar import Grammar
from madkhal.morphology.records import NO_ID, Split, Stem
from madkhal.morphology.tables import HashIndex, StringTable
from madkhal.morphology.word_frequencies import WordFrequencies
from madkhal.runtime.arrays import Array
from madkhal.text.characters import fold_letters

# A stored stem's lemma id, gloss id, feature set id, cost and leniency. Its evidence follows them.
STEM_RECORD: Final = "<iiHf?"
_GLOSS_OFFSET: Final = 4
_FEATURE_SET_OFFSET: Final = 8
_COST_OFFSET: Final = 10
_LENIENCY_OFFSET: Final = 14
_EVIDENCE_OFFSET: Final = 15
_NO_STEMS: Final[list[Stem]] = []


class Layer(Protocol):
    """One source of stems."""

    def find_stems(self, split: Split) -> list[Stem]:
        """Return the stems whose folded letters are the key of `split`. The caller does not modify the list.

        A layer may leave out those that do not take the affixes of `split`.
        """


@final
class MemoryLayer:
    """A few stems that are not stored in the model, such as a user's."""

    def __init__(self, stems: Iterable[Stem]) -> None:
        self._stems: dict[str, list[Stem]] = {}
        for stem in stems:
            self._stems.setdefault(fold_letters(stem.letters), []).append(stem)

    def find_stems(self, split: Split) -> list[Stem]:
        return self._stems.get(split.key, _NO_STEMS)


@final
class StoredLayer:
    """Stems in a model's arrays, sorted by the hash of their keys.

    A stem's fields lie together, because a look-up spends most of its time waiting for memory.
    """

    def __init__(
        self,
        *,
        row_offset: int,
        grammar: Grammar,
        lemmas: list[str],
        feature_sets: list[str],
        hashes: Array,
        paradigm_ids: Array,
        spellings: Array,
        records: Array,
    ) -> None:
        """Each of `spellings` is a stem's letters, a space and its vowelled form."""
        self.row_count = len(hashes)
        self._row_offset = row_offset
        self._grammar = grammar
        self._lemmas = lemmas
        self._feature_sets = feature_sets
        self._index = HashIndex(hashes)
        self._paradigm_ids = vec[i16](paradigm_ids)
        self._spellings = StringTable(spellings)
        self._records: bytes = records.tobytes()
        self._record_size: int = records.shape[1]
        self._lemma_index: tuple[vec[i32], vec[i32]] | None = None  # each lemma's offset, and rows by lemma

    def find_stems(self, split: Split, lemma_id: int = NO_ID) -> list[Stem]:
        """With a `lemma_id`, return only the stems of that lemma."""
        start, end = self._index.find_range(split.key_hash)
        if start == end:
            return _NO_STEMS
        stems = []
        for row in range(start, end):
            if lemma_id != NO_ID and read_i32_le(self._records, row * self._record_size) != lemma_id:
                continue
            if self._grammar.allows(self._paradigm_ids[row], split):
                stem = self.get_stem(row)
                if stem.letters == split.key or fold_letters(stem.letters) == split.key:  # hashes may collide
                    stems.append(stem)
        return stems

    def find_lemma_stems(self, lemma_id: int) -> list[Stem]:
        lemma_index = self._lemma_index
        if lemma_index is None:
            lemma_ids = np.ndarray(self.row_count, "<i4", self._records, strides=(self._record_size,))
            ends = np.bincount(lemma_ids + 1, minlength=len(self._lemmas) + 1).cumsum(dtype=np.int32)
            lemma_index = (vec[i32](ends), vec[i32](lemma_ids.argsort(kind="stable").astype(np.int32)))
            self._lemma_index = lemma_index
        offsets, rows = lemma_index
        return [
            self.get_stem(rows[index]) for index in range(int(offsets[lemma_id]), int(offsets[lemma_id + 1]))
        ]

    def get_stem(self, row: int) -> Stem:
        spellings = self._spellings.get(row)
        space_index = spellings.find(" ")
        records = self._records
        offset = row * self._record_size
        lemma_id: int = read_i32_le(records, offset)
        return Stem(
            letters=spellings[:space_index],
            form=spellings[space_index + 1 :],
            paradigm=self._grammar.paradigms[self._paradigm_ids[row]],
            lemma=self._lemmas[lemma_id],
            cost=read_f32_le(records, offset + _COST_OFFSET),
            lemma_id=lemma_id,
            row=self._row_offset + row,
            gloss_id=read_i32_le(records, offset + _GLOSS_OFFSET),
            features=self._feature_sets[read_u16_le(records, offset + _FEATURE_SET_OFFSET)],
            evidence=records[offset + _EVIDENCE_OFFSET : offset + self._record_size],
            forbidden_diacritics=0 if records[offset + _LENIENCY_OFFSET] else None,
        )


@final
class Lexicon:
    """Looks stems up in all its layers, and knows their lemmas' roots and glosses."""

    def __init__(
        self,
        *,
        grammar: Grammar,
        layers: list[Layer],
        frequencies: WordFrequencies,
        lemmas: list[str],
        roots: StringTable,
        glosses: StringTable,
        hash_key: Callable[[str], int],
    ) -> None:
        self.grammar = grammar
        self.layers = layers
        self.frequencies = frequencies
        self.lemmas = lemmas
        self.roots = roots  # by lemma_id; empty where there is none
        self.glosses = glosses
        self.hash_key = hash_key
        # Compiled code calls a class several times faster than a protocol.
        self._only_layer = layers[0] if len(layers) == 1 and isinstance(layers[0], StoredLayer) else None

    def replace_layers(self, layers: list[Layer]) -> Lexicon:
        """Return a lexicon that has the stems of `layers` alone."""
        return Lexicon(
            grammar=self.grammar,
            layers=layers,
            frequencies=self.frequencies,
            lemmas=self.lemmas,
            roots=self.roots,
            glosses=self.glosses,
            hash_key=self.hash_key,
        )

    def find_stems(self, split: Split) -> list[Stem]:
        """Return what each layer has for `split`."""
        if self._only_layer is not None:
            return self._only_layer.find_stems(split)
        return [stem for layer in self.layers for stem in layer.find_stems(split)]

    def find_stems_of_lemma(self, split: Split, lemma_id: int) -> list[Stem]:
        """Like `find_stems`, for the lemma `lemma_id` alone."""
        if self._only_layer is not None:
            return self._only_layer.find_stems(split, lemma_id)
        return [stem for stem in self.find_stems(split) if stem.lemma_id == lemma_id]

    def find_lemma_stems(self, lemma_id: int) -> list[Stem]:
        """Return the stems of all stored layers that have the lemma `lemma_id`."""
        layers = [layer for layer in self.layers if isinstance(layer, StoredLayer)]
        return [stem for layer in layers for stem in layer.find_lemma_stems(lemma_id)]

    def get_log_count(self, letters: str) -> float:
        """Return the logarithm of one more than the count of the word `letters` in plain text."""
        return self.frequencies.get_log_count(self.frequencies.find_row(self.hash_key(fold_letters(letters))))

    def get_stored_stem(self, row: int) -> Stem:
        """Return the stem whose `row` this is."""
        for layer in self.layers:
            if isinstance(layer, StoredLayer):
                if row < layer.row_count:
                    return layer.get_stem(row)
                row -= layer.row_count
        raise IndexError("row is past the last stored stem")

    def list_stored_stems(self) -> list[Stem]:
        """Return the stems of all stored layers, by row. This takes about a second."""
        layers = [layer for layer in self.layers if isinstance(layer, StoredLayer)]
        return [layer.get_stem(row) for layer in layers for row in range(layer.row_count)]

    def get_root(self, stem: Stem) -> str | None:
        if stem.lemma_id == NO_ID or not stem.paradigm.has_root:
            return stem.root
        return self.roots.get(stem.lemma_id) or None

    def get_gloss(self, stem: Stem) -> str | None:
        return None if stem.gloss_id == NO_ID else self.glosses.get(stem.gloss_id) or None
