"""What the token formats share: the fields, the options, and the encoding of texts and numbers."""

from enum import StrEnum
from typing import Any, Final, final

from madkhal.text.orthography import remove_diacritics

_PROBABILITY_STEPS: Final = 1000
_ROUNDING_TOLERANCE: Final = 1e-9  # in steps: far above the error of a multiplication
_ROUNDED_PROBABILITIES: Final = [
    f"{step / _PROBABILITY_STEPS:.3f}".encode() for step in range(_PROBABILITY_STEPS + 1)
]
_SMALL_INTEGER_COUNT: Final = 1024
_SMALL_INTEGERS: Final = [str(number).encode() for number in range(_SMALL_INTEGER_COUNT)]


class Field(StrEnum):
    """A column of TSV or a key of JSON, in the default order. All but LINE are attributes of a Token."""

    LINE = "line"
    TEXT = "text"
    START = "start"
    END = "end"
    LEMMA = "lemma"
    POS = "pos"
    STEM = "stem"
    ROOT = "root"
    SEGMENTS = "segments"
    CONFIDENCE = "confidence"
    ALTERNATIVES = "alternatives"
    KNOWN = "known"
    FEATURES = "features"
    GLOSS = "gloss"
    PATTERN = "pattern"
    DIACRITIZED = "diacritized"
    SYNTACTIC_WORDS = "syntactic_words"
    SYNTACTIC_PARTS = "syntactic_parts"
    IS_DIALECT = "is_dialect"


@final
class FormatOptions:
    """The options of a token format.

    Attributes:
        vowels: Whether lemmas have vowels.
        split_clitics: Whether CoNLL-U has a row for each clitic.
        fields: What TSV and JSON write, in order. None selects all that the format has.
        rounds_probabilities: Whether TSV and JSON write three decimals, as opposed to every digit.
    """

    def __init__(
        self,
        vowels: bool = True,
        split_clitics: bool = False,
        fields: list[Field] | None = None,
        rounds_probabilities: bool = True,
    ) -> None:
        self.vowels = vowels
        self.split_clitics = split_clitics
        self.fields = fields
        self.rounds_probabilities = rounds_probabilities

    def __reduce__(self) -> tuple[Any, ...]:
        return FormatOptions, (self.vowels, self.split_clitics, self.fields, self.rounds_probabilities)

    def format_lemma(self, lemma: str) -> str:
        """A lemma that starts with ASCII, such as a URL, may contain vowelled Arabic and does not change."""
        if self.vowels or lemma[:1].isascii():
            return lemma
        return remove_diacritics(lemma) or lemma


def encode_text(text: str) -> bytes:
    """Return `text` in UTF-8. A lone surrogate is written as an escape."""
    return text.encode("utf-8", "backslashreplace")


def encode_literal(text: str) -> bytes:
    """Like `encode_text`, for a part of a template that `%` fills in."""
    return encode_text(text.replace("%", "%%") if "%" in text else text)


def format_integer(number: int) -> bytes:
    """Return `number`, which is not negative, in decimal."""
    return _SMALL_INTEGERS[number] if number < _SMALL_INTEGER_COUNT else str(number).encode()


def format_probability(probability: float) -> bytes:
    """Return `probability` as "%.3f" formats it, from a table unless it is nearly halfway between steps."""
    if 0.0 < probability <= 1.0:
        scaled = probability * _PROBABILITY_STEPS
        step = int(scaled + 0.5)
        if abs(scaled - step) < 0.5 - _ROUNDING_TOLERANCE:
            return _ROUNDED_PROBABILITIES[step]
    return f"{probability:.3f}".encode()
