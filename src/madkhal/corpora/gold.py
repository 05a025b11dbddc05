"""The in-memory representation of a corpus, which is the same for every file format."""

import re
from pathlib import Path
from typing import NamedTuple

from madkhal.corpora.files import CorpusError

ARABIC_LETTER = re.compile("[\u0621-\u063a\u0641-\u064a]")
MISSING_VALUES = ("", "_")
_LETTER_OR_DIGIT = re.compile(
    r"[^\W_\u0640\ufe70-\ufe7f]"
)  # Unicode counts tatweel and spacing diacritics as letters


class GoldToken(NamedTuple):
    """One written word with its gold values. A word with clitics has the values of its host.

    Attributes:
        word: The word as written.
        lemmas: The acceptable lemmas, in the corpus's spelling. Empty if the word is unlabelled.
        tags: The acceptable Universal POS tags.
        root: The root, with `|` between acceptable alternatives.
        segments: The segmentation, such as "ل+ال+حكوم+ة".
        columns: A table's other columns, as (name, value) pairs.
    """

    word: str
    lemmas: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    root: str | None = None
    segments: str | None = None
    columns: tuple[tuple[str, str], ...] = ()

    @property
    def is_arabic(self) -> bool:
        """Whether `word` contains an Arabic letter."""
        return ARABIC_LETTER.search(self.word) is not None


Sentence = list[GoldToken]


def split_alternatives(cell: str) -> tuple[str, ...]:
    """Return the values that `cell` separates with `|`, without the missing ones."""
    values = (value.strip() for value in cell.split("|"))
    return tuple(value for value in values if value not in MISSING_VALUES)


def check_lemmas(token: GoldToken, path: Path, line_number: int) -> GoldToken:
    """Return `token`, or raise an error at `line_number` of `path` if a lemma cannot be an Arabic word's."""
    for lemma in token.lemmas:
        if not _LETTER_OR_DIGIT.search(lemma) and token.is_arabic:
            cause = f"the lemma {lemma!r} of {token.word} has no letter: correct it, or write _ for no lemma"
            raise CorpusError(path, line_number, cause)
    return token
