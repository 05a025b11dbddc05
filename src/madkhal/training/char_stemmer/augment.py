"""Data augmentation: synthetic pairs, derived from the training pairs alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from madkhal.corpora.pairs import Pair

RADICALS = "ثجحخدذرزشصضطظعغق"  # letters that are never part of an affix
CLITIC_LETTERS = "بفكله"  # letters that are part of an affix only in a clitic
WILDCARD = "_"
SUBSTITUTION_TABLE_COUNT = 500
MIN_PATTERN_LETTERS = 3
MIN_LETTERS_FOR_INFIXED_TA = 5
MIN_LETTERS_FOR_INSERTION = 4
INSERTION_INDEX = 2
MIN_INSERTED_LETTERS = 2
MAX_INSERTED_LETTERS = 7


class _Affixes(NamedTuple):
    prefix: str
    replaced_letter_count: int  # at the end of the stem
    suffix: str


def get_stem_pattern(stem: str) -> str:
    """Return `stem` with its root letters masked: مكتوب and مشروب have one pattern, and يكتب another."""
    if len(stem) < MIN_PATTERN_LETTERS:
        return stem
    first = WILDCARD if stem[0] in RADICALS + CLITIC_LETTERS else stem[0]
    inner_radical = "[^اويآأؤئءت]" if len(stem) >= MIN_LETTERS_FOR_INFIXED_TA else "[^اويآأؤئء]"
    return first + re.sub(inner_radical, WILDCARD, stem[1:-1]) + re.sub("[^اويىةآأؤئءتن]", WILDCARD, stem[-1])


def swap_affixes(pairs: Sequence[Pair], count: int, rng: np.random.Generator) -> list[Pair]:
    """Return up to `count` new words: a stem in `pairs` with the affixes of another of the same pattern."""
    affixes_by_pattern = defaultdict(list)
    for pair in pairs:
        if affixes := _extract_affixes(pair):
            affixes_by_pattern[get_stem_pattern(pair.stem)].append(affixes)
    stems = sorted({pair.stem for pair in pairs if get_stem_pattern(pair.stem) in affixes_by_pattern})
    if not stems:
        return []
    synthetic_pairs = []
    for stem_draw, affix_draw in rng.random((count, 2)):
        stem = stems[int(stem_draw * len(stems))]
        candidates = affixes_by_pattern[get_stem_pattern(stem)]
        prefix, replaced_letter_count, suffix = candidates[int(affix_draw * len(candidates))]
        synthetic_pairs.append(
            Pair(word=prefix + stem[: len(stem) - replaced_letter_count] + suffix, stem=stem)
        )
    real_words = {pair.word for pair in pairs}
    return [pair for pair in synthetic_pairs if pair.word not in real_words]


def _extract_affixes(pair: Pair) -> _Affixes | None:
    word, stem = pair
    has_replaceable_ending = len(stem) >= MIN_PATTERN_LETTERS and get_stem_pattern(stem)[-1] != WILDCARD
    for replaced_letter_count in (0, 1) if has_replaceable_ending else (0,):
        prefix, match, suffix = word.rpartition(stem[: len(stem) - replaced_letter_count])
        if match:
            return _Affixes(prefix=prefix, replaced_letter_count=replaced_letter_count, suffix=suffix)
    return None


def substitute_radicals(pairs: Sequence[Pair], count: int, rng: np.random.Generator) -> list[Pair]:
    """Return `count` of `pairs` with other root letters, so that the network cannot memorize stems."""
    letter_pool = [letter for pair in pairs for letter in pair.stem if letter in RADICALS + "بف"]
    if not letter_pool or not count:
        return []
    replacements = rng.choice(letter_pool, (SUBSTITUTION_TABLE_COUNT, len(RADICALS)))
    tables = [str.maketrans(RADICALS, "".join(letters)) for letters in replacements]
    synthetic_pairs = []
    for pair_index, table_index in rng.integers([len(pairs), len(tables)], size=(count, 2)).tolist():
        word, stem = pairs[pair_index]
        table = tables[table_index]
        synthetic_pairs.append(Pair(word=word.translate(table), stem=stem.translate(table)))
    return synthetic_pairs


def insert_letters(pairs: Sequence[Pair], count: int, rng: np.random.Generator) -> list[Pair]:
    """Return `count` of `pairs` with letters inserted in the stem, so that long loanwords are copied."""
    candidates = [
        pair for pair in pairs if len(pair.stem) >= MIN_LETTERS_FOR_INSERTION and pair.stem[:-1] in pair.word
    ]
    if not candidates:
        return []
    letter_pool = [letter for pair in candidates for letter in pair.stem[1:-1]]
    synthetic_pairs = []
    for _ in range(count):
        word, stem = candidates[rng.integers(len(candidates))]
        letter_count = rng.integers(MIN_INSERTED_LETTERS, MAX_INSERTED_LETTERS + 1)
        letters = "".join(letter_pool[index] for index in rng.integers(len(letter_pool), size=letter_count))
        word_index = word.rindex(stem[:-1]) + INSERTION_INDEX
        synthetic_pairs.append(
            Pair(
                word=word[:word_index] + letters + word[word_index:],
                stem=stem[:INSERTION_INDEX] + letters + stem[INSERTION_INDEX:],
            )
        )
    return synthetic_pairs
