"""Keyword in context: the occurrences of a lemma or a root."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple, final

from madkhal.errors import UsageError
from madkhal.io.context import Context
from madkhal.io.table_output import Row
from madkhal.io.tagged_lines import TaggedLine, TaggedLines
from madkhal.results import Reading
from madkhal.runtime.attribute_sources import TaggedSentence
from madkhal.runtime.tagged_words import TaggedWord
from madkhal.text.normalization import normalize
from madkhal.text.orthography import get_letters_key, remove_diacritics

COLUMN_WIDTHS = {"line": 8, "start": 8, "before": 50, "word": 16, "after": 50, "lemma": 16, "pos": 8}
_ROOT_SEPARATOR = re.compile(r"[\s.,،-]")
_ROOT = re.compile("[\u0621-\u064a]{2,6}")
_RADICAL_VARIANTS = str.maketrans("أإآاؤئى", "ءءءءءءي")


class Query(NamedTuple):
    """Selects the words with one of `lemmas`, with a lemma that has `letters_key`, or with `root_key`."""

    lemmas: frozenset[str] = frozenset()
    letters_key: str | None = None
    root_key: str | None = None

    def matches(self, word: TaggedWord) -> bool:
        if self.root_key is not None:
            return word.root is not None and _get_root_key(word.root) == self.root_key
        if self.letters_key is not None:
            return get_letters_key(word.lemma) == self.letters_key
        return word.lemma in self.lemmas


def create_lemma_query(lemma: str, readings: Iterable[Reading]) -> Query:
    """Return the query for `lemma`, whose `readings` decide which lemmas its vowels allow."""
    lemma = unicodedata.normalize("NFC", lemma)
    key = get_letters_key(normalize(lemma))
    if lemma == remove_diacritics(lemma):
        return Query(letters_key=key)
    lemmas = {reading.lemma for reading in readings if get_letters_key(reading.lemma) == key}
    if not lemmas or lemma in lemmas:  # ذَهَب is a lemma, so it does not select ذَهَبَ too
        lemmas = {lemma}
    return Query(lemmas=frozenset(lemmas))


def create_root_query(root: str) -> Query:
    """Return the query for `root`, whose letters may be separated, as in ك ت ب or ك-ت-ب."""
    letters = _ROOT_SEPARATOR.sub("", remove_diacritics(normalize(root)))
    if not _ROOT.fullmatch(letters):
        raise UsageError(f"--root takes two to six Arabic letters, such as كتب, not {root!r}")
    return Query(root_key=_get_root_key(letters))


def _get_root_key(root: str) -> str:
    return root.translate(_RADICAL_VARIANTS)


@final
class OccurrenceFinder:
    """Gives a row for each word that matches `query`, with up to `radius` tokens on each side."""

    def __init__(self, query: Query, radius: int) -> None:
        self._query = query
        self._radius = radius

    def __reduce__(self) -> tuple[Any, ...]:
        return OccurrenceFinder, (self._query, self._radius)

    def process_lines(self, lines: TaggedLines, first_line_number: int, offset: int) -> list[Row]:
        rows: list[Row] = []
        for line_index, sentences in enumerate(lines):
            rows += self._find_rows(sentences, first_line_number + line_index, offset)
        return rows

    def _find_rows(self, sentences: list[TaggedSentence], line_number: int, offset: int) -> list[Row]:
        words = [word for sentence in sentences for word in sentence.words]
        if not any(self._matches(word) for word in words):
            return []
        line = TaggedLine(sentences)
        rows: list[Row] = []
        for start, end in line.spans.split_sentences():
            for index in range(start, end):
                if self._matches(words[index]):
                    word = line.get_tagged_word(index)
                    context = Context(line.spans, (start, end), index, self._radius)
                    cells = (context.format_before(), word.text, context.format_after(), word.lemma, word.pos)
                    rows.append((line_number, offset + line.spans.starts[index], *cells))
        return rows

    def _matches(self, word: TaggedWord) -> bool:
        if word.memo_key is not self:
            word.set_memo(self, self._query.matches(word))
        return word.memo is True
