"""The tables with which words that no dictionary has are analyzed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from madkhal.model.lexicon_files import encode_backoff
from madkhal.morphology.backoff import mask_radicals
from madkhal.morphology.records import Stem
from madkhal.morphology.templates import Template
from madkhal.morphology.word_frequencies import COUNT_STEPS
from madkhal.runtime.arrays import Array, Arrays
from madkhal.text.characters import LETTER_ID_COUNT, get_letter_id
from madkhal.text.orthography import remove_diacritics, split_diacritics

NAME_PROBABILITY = 0.003  # the prior that a common word is a name, and not what the dictionary says
MIN_WORD_COUNT = 1_000_000
UNSEEN_BASE_COST = 6.0
UNSEEN_LETTER_COST = 2.7
MIN_UNSEEN_COST = 20.0
LENGTH_COUNT = 16
EDGE_SMOOTHING = 0.5
MIN_PATTERN_COUNT = 4
MIN_PATTERN_FRACTION = 0.5


def compile_backoff(stems: Sequence[Stem], templates: Iterable[Template], word_count: int) -> Arrays:
    """Model unknown words on the dictionary's `stems`. Frequencies were counted on `word_count` words."""
    names = {stem.letters for stem in stems if stem.paradigm.pos == "PROPN"}
    nouns = {
        stem.lemma for stem in stems if stem.paradigm.pos in ("NOUN", "ADJ") and not stem.lemma.isalpha()
    }
    return encode_backoff(
        stem_costs=_compute_stem_costs(word_count),
        edge_costs=_compute_edge_costs(names),
        vowel_patterns=_find_vowel_patterns(nouns),
        templates=templates,
    )


def _compute_stem_costs(word_count: int) -> Array:
    """Return the cost of an unknown stem, by its stored count and its length."""
    seen = NAME_PROBABILITY * np.expm1(np.arange(256) / COUNT_STEPS) / max(word_count, MIN_WORD_COUNT)
    unseen = np.exp(
        -np.maximum(MIN_UNSEEN_COST, UNSEEN_BASE_COST + UNSEEN_LETTER_COST * np.arange(LENGTH_COUNT))
    )
    costs: Array = -np.log(np.minimum(seen[:, None] + unseen, 1)).astype(np.float32)
    return costs


def _compute_edge_costs(names: Iterable[str]) -> Array:
    """Return how much less likely than usual a name is for its first two letters, and for its last two."""
    counts = np.full((2, LETTER_ID_COUNT, LETTER_ID_COUNT), EDGE_SMOOTHING)
    for name in names:
        for side, index in enumerate((0, len(name) - 2)):
            counts[side, get_letter_id(name, index), get_letter_id(name, index + 1)] += 1
    probabilities = counts / counts.sum((1, 2), keepdims=True)
    costs = -np.log(probabilities)
    centered: Array = (costs - (costs * probabilities).sum((1, 2), keepdims=True)).astype(np.float32)
    return centered


def _find_vowel_patterns(nouns: Iterable[str]) -> dict[str, str]:
    """Return the vowels of each pattern of letters on which `nouns` mostly agree."""
    vowel_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma in sorted(nouns):
        vowels = ",".join(diacritics for _, diacritics in split_diacritics(lemma))
        vowel_counts[mask_radicals(remove_diacritics(lemma))][vowels] += 1
    return {
        pattern: vowels
        for pattern, counts in vowel_counts.items()
        for vowels, count in counts.most_common(1)
        if count >= max(MIN_PATTERN_COUNT, MIN_PATTERN_FRACTION * counts.total())
    }
