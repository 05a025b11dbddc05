"""Each baseline as a function from words to stems."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version

import farahidi
import Stemmer
from nltk.stem.isri import ISRIStemmer
from rule_stemmers import stem_khoja, stem_light10, stem_prefixes
from tashaphyne.roots_const import ROOTS
from tashaphyne.stemming import ArabicLightStemmer

StemWords = Callable[[Sequence[str]], list[str]]


def stem_alkhalil(word: str) -> str:
    """Return the stem of the reading that AlKhalil's own disambiguator picks."""
    tokens = farahidi.analyze_text(word)
    return (tokens[0].stem if tokens else None) or word


def _map_over_words(stem: Callable[[str], str]) -> StemWords:
    return lambda words: list(map(stem, words))


BASELINES = {
    "Light-10": _map_over_words(stem_light10),
    "P-Stemmer": _map_over_words(stem_prefixes),
    "Khoja-style": _map_over_words(partial(stem_khoja, roots=frozenset(ROOTS))),
    "Tashaphyne": _map_over_words(ArabicLightStemmer().light_stem),
    "AlKhalil": _map_over_words(stem_alkhalil),
    "ISRI": _map_over_words(ISRIStemmer().stem),
    "Snowball": Stemmer.Stemmer("arabic", 0).stemWords,  # 0: no cache of words
}
VERSIONS = {name.lower(): version(name) for name in ("farahidi", "nltk", "PyStemmer", "Tashaphyne")}
