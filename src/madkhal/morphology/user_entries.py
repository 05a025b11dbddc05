"""The entries of a user dictionary, as users give them."""

from collections.abc import Mapping
from typing import NamedTuple

from madkhal.errors import MadkhalError
from madkhal.morphology.types import UNIVERSAL_POS
from madkhal.text.tokenizer import tokenize

MIN_PHRASE_WORDS = 2


class Entry(NamedTuple):
    """What a word of your own stands for.

    Attributes:
        lemma: The lemma to return.
        pos: Its Universal POS tag. By default, that of the dictionary's word, or PROPN if there is none.
        root: Its root. By default, that of the dictionary's word.
    """

    lemma: str
    pos: str | None = None
    root: str | None = None


type Overrides = Mapping[str, str | Entry | Mapping[str, str | None]]


def parse_overrides(overrides: Overrides) -> dict[str, Entry]:
    """Validate `overrides`, whose values are lemmas, Entries, or mappings with an Entry's fields."""
    if not isinstance(overrides, Mapping):
        raise TypeError(f"overrides must map words to lemmas, not be a {type(overrides).__name__}")
    return dict(parse_override(word, value) for word, value in overrides.items())


def parse_override(word: object, value: object) -> tuple[str, Entry]:
    """Validate one item of the overrides."""
    if isinstance(value, Mapping) and "lemma" in value and value.keys() <= set(Entry._fields):
        value = Entry(**value)
    elif isinstance(value, str):
        value = Entry(lemma=value)
    is_typed = isinstance(value, Entry) and all(isinstance(field, str | None) for field in value)
    if not isinstance(word, str) or not isinstance(value, Entry) or not is_typed:
        raise TypeError(f"overrides must map str to str, or to lemma, pos and root: got {word!r}: {value!r}")
    tokens = tokenize(word)
    word_count = len([token for token in tokens if any(map(str.isalnum, token))])
    if len(tokens) != 1 and word_count < MIN_PHRASE_WORDS:
        raise MadkhalError(f"the override {word!r} is neither one word nor a phrase of several")
    lemma, pos, root = (" ".join((field or "").split()) for field in value)
    if not lemma:
        raise MadkhalError(f"the override {word!r} has an empty lemma")
    if pos and pos.upper() not in UNIVERSAL_POS:
        raise MadkhalError(
            f"the override {word!r} has the pos {pos!r}: use one of {', '.join(UNIVERSAL_POS)}"
        )
    key = tokens[0] if len(tokens) == 1 else " ".join(word.split())
    return key, Entry(lemma=lemma, pos=pos.upper() or None, root=root or None)


def is_phrase(key: str) -> bool:
    """Return whether `key` has several words, so that its entry affects search terms alone."""
    return len(tokenize(key)) > 1
