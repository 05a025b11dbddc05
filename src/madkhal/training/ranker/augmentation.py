"""Harder copies of the training text: hastily spelled, with other names, or with gaps in the lexicon."""

import hashlib
import random
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from madkhal.corpora import GoldToken, Sentence
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.lexicon import Layer, Lexicon
from madkhal.morphology.records import Split, Stem
from madkhal.morphology.types import Host
from madkhal.text.orthography import get_letters_key, remove_diacritics

MIN_NAME_GAP_COST = 8.5  # a commoner name is never left out
MAX_GAP_COUNT = 40  # the stored count of a lemma, above which it is never left out
LEMMA_COUNT_COLUMN = 5  # of features.STEM_EVIDENCE
DOTLESS_YA_FACTOR = 0.3  # how much rarer ى for ي is than the other slips
WASL_HAMZA_FACTOR = 0.08
MAX_NAME_COST = 16.0  # a rarer name is not used as a substitute
_NAME_PROCLITICS = ("", "و", "ب", "ل", "وب", "ول")


class LexiconGaps(NamedTuple):
    """The fractions of the names, and of the rarer other words, that a lexicon is made to lack."""

    seed: int
    name_fraction: float
    rare_word_fraction: float


class _GappedLayer:
    def __init__(self, lexicon: Lexicon, gaps: LexiconGaps) -> None:
        self._lexicon = lexicon
        self._gaps = gaps

    def find_stems(self, split: Split) -> list[Stem]:
        return [stem for stem in self._lexicon.find_stems(split) if not self._is_left_out(stem, split.key)]

    def _is_left_out(self, stem: Stem, key: str) -> bool:
        if stem.paradigm.pos == "PROPN":  # by its key, since a name may be listed with several vowellings
            return stem.cost > MIN_NAME_GAP_COST and self._draw(key) < self._gaps.name_fraction
        is_rare = stem.evidence is None or stem.evidence[LEMMA_COUNT_COLUMN] <= MAX_GAP_COUNT
        is_open_class = stem.paradigm.host is not Host.PARTICLE
        return is_rare and is_open_class and self._draw(stem.lemma) < self._gaps.rare_word_fraction

    def _draw(self, text: str) -> float:
        return hashlib.blake2b(f"{self._gaps.seed}{text}".encode(), digest_size=1).digest()[0] / 256


@lru_cache(maxsize=8)
def create_gapped_analyzer(analyzer: Analyzer, gaps: LexiconGaps) -> Analyzer:
    """Return an analyzer that needs its backoff for the words in `gaps`."""
    layers: list[Layer] = [_GappedLayer(analyzer.lexicon, gaps)]
    lexicon = analyzer.lexicon.replace_layers(layers)
    return Analyzer(
        lexicon=lexicon,
        backoff=analyzer.backoff,
        templates=analyzer.templates,
        spelling_rules=analyzer.spelling_rules,
    )


def create_spelling_noise(seed: int, rate: float) -> Callable[[str], str]:
    """Return a function that drops hamzas, and confuses ة with ه and ي with ى, with probability `rate`."""
    draw = random.Random(seed).random

    def add_spelling_noise(word: str) -> str:
        word = remove_diacritics(word)
        if word.startswith("ا") and not word.startswith("ال") and draw() < rate * WASL_HAMZA_FACTOR:
            word = ("أ" if draw() < 0.5 else "إ") + word[1:]
        elif draw() < rate:
            word = word.replace("أ", "ا").replace("إ", "ا").replace("آ", "ا")
        last_letter = {"ة": "ه", "ي": "ى", "ى": "ي"}.get(word[-1:])
        if last_letter and draw() < rate * (1 if last_letter == "ه" else DOTLESS_YA_FACTOR):
            word = word[:-1] + last_letter
        return word

    return add_spelling_noise


def substitute_names(
    lexicon: Lexicon, sentences: Sequence[Sentence], copy_count: int, seed: int
) -> list[Sentence]:
    """Return copies of the `sentences` that have a name, with one of the lexicon's names in place of each."""
    names = _list_names(lexicon)
    rng = random.Random(seed)

    def substitute(token: GoldToken) -> GoldToken:
        if not _is_name(token):
            return token
        proclitics, name, ending = get_letters_key(token.word).partition(
            get_letters_key(token.lemmas[0]) or " "
        )
        if not name or ending or proclitics not in _NAME_PROCLITICS:
            return token
        name = rng.choice(names)
        return GoldToken(word=proclitics + name, lemmas=(name,), tags=token.tags)

    with_names = [sentence for sentence in sentences if names and any(map(_is_name, sentence))]
    return [list(map(substitute, sentence)) for sentence in with_names * copy_count]


def _is_name(token: GoldToken) -> bool:
    return (
        token.tags == ("PROPN",)
        and bool(token.lemmas)
        and get_letters_key(token.lemmas[0]) not in ("الله", "ابو")
    )


@lru_cache(maxsize=1)
def _list_names(lexicon: Lexicon) -> list[str]:
    stems = [
        stem
        for stem in lexicon.list_stored_stems()
        if stem.paradigm.pos == "PROPN" and stem.cost < MAX_NAME_COST
    ]
    return sorted({stem.letters for stem in stems if stem.letters == remove_diacritics(stem.lemma)})
