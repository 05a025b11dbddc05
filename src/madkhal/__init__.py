"""Arabic lemmas and stems, in context."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from madkhal.lemmatizer import Lemmatizer
from madkhal.morphology.user_entries import Entry
from madkhal.results import Reading, SyntacticWord, Token
from madkhal.search import StopWords, Term
from madkhal.text.normalization import normalize

__all__ = [
    "Entry",
    "Lemmatizer",
    "Reading",
    "SyntacticWord",
    "Term",
    "Token",
    "analyze",
    "highlight",
    "inflect",
    "lemmatize",
    "normalize",
    "readings",
    "segment",
    "stem",
    "terms",
]


@cache
def get_default_lemmatizer() -> Lemmatizer:
    """The one instance behind this module's functions."""
    return Lemmatizer()


def lemmatize(text: str, vowels: bool = True) -> list[str]:
    """The lemma of each word. What is not an Arabic word comes back unchanged."""
    return get_default_lemmatizer().lemmatize(text, vowels)


def stem(text: str) -> list[str]:
    """The light stem of each word."""
    return get_default_lemmatizer().stem(text)


def analyze(text: str) -> list[Token]:
    """Everything about each word."""
    return get_default_lemmatizer().analyze(text)


def segment(text: str) -> str:
    """The text as AraBERTv2 expects it: ل+ ال+ حكوم +ة."""
    return get_default_lemmatizer().segment(text)


def terms(
    text: str, *, offsets: bool = False, stop_words: StopWords = False, roots: bool = True
) -> list[Any]:
    """Index terms, for documents and queries alike: each a str or, with `offsets`, a Term."""
    return get_default_lemmatizer().terms(text, offsets=offsets, stop_words=stop_words, roots=roots)


def highlight(
    text: str, query: str, *, stop_words: StopWords = False, roots: bool = False
) -> list[tuple[int, int]]:
    """The start and end of each word of `text` that is a form of a word of `query`."""
    return get_default_lemmatizer().highlight(text, query, stop_words=stop_words, roots=roots)


def inflect(lemma: str, features: Mapping[str, str]) -> list[str]:
    """The vowelled forms of `lemma` that have `features`, such as {"Number": "Plur"}, likeliest first."""
    return get_default_lemmatizer().inflect(lemma, features)


def readings(word: str) -> list[Reading]:
    """Every reading of one word out of context, likeliest first."""
    return get_default_lemmatizer().readings(word)
