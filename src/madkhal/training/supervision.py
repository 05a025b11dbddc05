"""What each kind of training text says about which of a word's analyses are right."""

from collections.abc import Sequence
from enum import StrEnum

from madkhal.corpora import GoldToken
from madkhal.morphology.analyzer import Analyzer
from madkhal.morphology.records import Analysis
from madkhal.training.gold import find_gold_indexes
from madkhal.training.weak_labels import find_preferred_indexes


class Register(StrEnum):
    """The kind of Arabic in a text."""

    MODERN = "modern"
    CLASSICAL = "classical"
    DIALECT = "dialect"


def find_allowed_indexes(
    analyzer: Analyzer, analyses: Sequence[Analysis], token: GoldToken, register: Register
) -> list[int]:
    """Return the indexes of the `analyses` that may be correct for `token`: all, if nothing is known."""
    if gold_indexes := find_gold_indexes(analyses, token):
        return gold_indexes
    indexes = list(range(len(analyses)))
    if register is Register.DIALECT or token.lemmas or len(analyses) == 1:
        return indexes
    indexes = [index for index in indexes if not analyses[index].is_dialect()] or indexes
    if register is Register.MODERN:
        return [indexes[index] for index in find_preferred_indexes(analyzer, [analyses[i] for i in indexes])]
    return indexes
