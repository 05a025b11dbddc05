"""Counting how each word is used in plain text."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from madkhal.disambiguation.features import FREQUENCY_COLUMNS, NEIGHBOR_CLASSES
from madkhal.model.lexicon_files import encode_frequencies
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.segmentation import ARTICLE
from madkhal.morphology.tables import hash_key
from madkhal.morphology.types import Host
from madkhal.morphology.word_frequencies import COUNT_STEPS
from madkhal.runtime.arrays import Array, Arrays
from madkhal.text.characters import fold_letters
from madkhal.text.orthography import remove_diacritics
from madkhal.text.spellings import is_normal_form
from madkhal.training.parallel import SharedAnalyzer
from madkhal.training.texts import Text

MIN_WORD_COUNT = 3
RANKED_WORD_COUNT = 20_000  # the commonest words, which have an embedding of their own
CLASSIFIED_WORD_COUNT = 100_000  # as a neighbour, any rarer word counts as a name
NEIGHBOR_SMOOTHING = 2.0
NEIGHBOR_LEVELS = 7  # of the square root of a class's fraction
NEIGHBOR_LEVEL_SIZE = 8
# The prefixes and suffixes of each of FREQUENCY_COLUMNS but the last, as folded letters.
_COLUMN_AFFIXES = [
    ([""], [""]),
    (["و"], [""]),
    (["ب", "ل"], [""]),
    (["ال", "وال", "بال", "لل"], [""]),
    ([""], ["ه", "ها", "هم"]),
    (["", "ال"], ["ي", "يه"]),
    (["", "ال"], ["ات", "ين"]),
]
_ARTICLE_PREFIX = re.compile("^و?(ب?ال|لل)")


def quantize_counts(counts: Array) -> Array:
    steps: Array = np.minimum(np.rint(np.log1p(counts) * COUNT_STEPS), 255).astype(np.uint8)
    return steps


def count_words(texts: Sequence[Text]) -> Counter[str]:
    """Count the Arabic words of `texts`, without their diacritics."""
    counts: Counter[str] = Counter()
    for text in texts:
        for token, count in text.count_tokens().items():
            if is_normal_form(token.word):
                counts[remove_diacritics(token.word)] += count
    return counts


class FrequencyCounter:
    """The rows of the frequency table, from the counts of standard and of dialect words."""

    def __init__(self, standard_counts: Mapping[str, int], dialect_counts: Mapping[str, int]) -> None:
        rows: dict[str, list[int]] = defaultdict(lambda: [0] * len(FREQUENCY_COLUMNS))
        feminine_leads: Counter[str] = Counter()
        for word, count in standard_counts.items():
            key = fold_letters(word)
            for column, (prefixes, suffixes) in enumerate(_COLUMN_AFFIXES):
                for prefix in filter(key.startswith, prefixes):
                    for suffix in filter(key.endswith, suffixes):
                        if len(key) > len(prefix + suffix):
                            rows[key[len(prefix) : len(key) - len(suffix)]][column] += count
            if word[-1] in "ةه":
                for stem in {key, _ARTICLE_PREFIX.sub("", key)}:
                    feminine_leads[stem] += count if word[-1] == "ة" else -count
        for word, count in dialect_counts.items():
            rows[fold_letters(word)][-1] += count
        keys = [key for key, row in rows.items() if sum(row) >= MIN_WORD_COUNT]
        keys.sort(key=lambda key: (-rows[key][0] - rows[key][-1], key))
        hashes, order = np.unique(np.array([hash_key(key) for key in keys], np.uint32), return_index=True)
        self.rows_by_key = {keys[index]: row for row, index in enumerate(order.tolist())}
        self._hashes = hashes
        self._ranks = np.append(np.where(order + 1 < RANKED_WORD_COUNT, order + 1, 0), 0).astype(np.uint16)
        self._counts = quantize_counts(
            np.array([*map(rows.get, self.rows_by_key), [0] * len(FREQUENCY_COLUMNS)])
        )
        self._is_feminine = np.array([*(feminine_leads[key] > 0 for key in self.rows_by_key), False])

    def encode(self, neighbors: Array | None = None) -> Arrays:
        if neighbors is None:
            neighbors = np.zeros((len(self._counts), 2 * len(NEIGHBOR_CLASSES)), np.uint8)
        return encode_frequencies(
            hashes=self._hashes,
            counts=self._counts,
            neighbors=neighbors,
            ranks=self._ranks,
            is_feminine=self._is_feminine,
        )

    def compute_neighbor_distribution(self, shared: SharedAnalyzer, texts: Sequence[Text]) -> Array:
        """Return how often each of NEIGHBOR_CLASSES comes before each word, then after it."""
        words = [word for word, _ in count_words(texts).most_common(CLASSIFIED_WORD_COUNT)]
        chunks = shared.map_chunks(_classify_words, words)
        classes_by_word = dict(zip(words, (item for chunk in chunks for item in chunk), strict=True))
        row_count = len(self._counts)
        class_count = len(NEIGHBOR_CLASSES)
        counts: Array = np.zeros((2, row_count * class_count))
        for text in texts:
            letters = [remove_diacritics(token.word) for token in text.tokens]
            names = [
                classes_by_word.get(word, "name" if is_normal_form(word) else "other") for word in letters
            ]
            classes = np.array(list(map(NEIGHBOR_CLASSES.index, names)))[text.token_ids]
            rows = np.array([self.rows_by_key.get(fold_letters(word), row_count - 1) for word in letters])
            cells = rows[text.token_ids] * class_count
            counts[0] += np.bincount(cells[1:] + classes[:-1], minlength=counts.shape[1])
            counts[1] += np.bincount(cells[:-1] + classes[1:], minlength=counts.shape[1])
        counts = counts.reshape(2, row_count, class_count)
        counts[:, -1] = 0
        totals = counts.sum(1, keepdims=True) + 1
        counts += NEIGHBOR_SMOOTHING * totals / totals.sum(2, keepdims=True)
        levels = np.rint(np.sqrt(counts / counts.sum(2, keepdims=True)) * NEIGHBOR_LEVELS)
        return np.hstack(list(levels * NEIGHBOR_LEVEL_SIZE)).astype(np.uint8)


def _classify_words(analyzer: Analyzer, words: Sequence[str]) -> list[str]:
    classes = []
    for word in words:
        analysis = analyzer.analyze(word, 1.0)[0]
        paradigm = analysis.stem.paradigm
        by_host = {Host.NOUN: "noun", Host.PARTICLE: "particle", Host.OTHER: "other"}.get(
            paradigm.host, "verb"
        )
        word_class = {"PROPN": "name", "ADP": "preposition"}.get(paradigm.pos, by_host)
        is_definite = word_class == "noun" and ARTICLE in analysis.prefix.variants[0].segments
        classes.append("definite" if is_definite else word_class)
    return classes
