"""What the parts of the indexer exchange, and what it returns."""

from collections.abc import Iterable
from typing import NamedTuple

type StopWords = bool | Iterable[str]


class Term(NamedTuple):
    """An index term, and the offsets of the word that gave it."""

    term: str
    start: int
    end: int


class TermOptions(NamedTuple):
    offsets: bool
    roots: bool
    stop_terms: frozenset[str]


class Part(NamedTuple):
    """What one lemma is written as: usually a whole word, so that all its forms share one Part."""

    lemma_term: str
    terms: tuple[str, ...]  # the lemma's, then the root's if it has one
    characters_before: int = 0  # in the string that it is a part of
    characters_after: int = 0


class Occurrence(NamedTuple):
    """A Part in a text."""

    part: Part
    start: int
    end: int


type Parts = tuple[Part, ...]


def embed_parts(parts: Parts, start: int, end: int, length: int) -> Parts:
    """Return the `parts` of `string[start:end]` as parts of `string`, which has `length` characters."""
    return tuple(
        [
            Part(
                lemma_term=part.lemma_term,
                terms=part.terms,
                characters_before=part.characters_before + start,
                characters_after=part.characters_after + length - end,
            )
            for part in parts
        ]
    )
