"""Reading `word<TAB>stem` files."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from madkhal.corpora.files import CorpusError, Paths, list_corpus_files, read_numbered_lines
from madkhal.corpora.gold import ARABIC_LETTER
from madkhal.corpora.rows import DELIMITERS, MAX_HEADER_ROW, NumberedRow, is_workbook
from madkhal.errors import MadkhalError
from madkhal.io.records import TAB, parse_records
from madkhal.io.source import Source
from madkhal.stemmers.alphabet import MAX_WORD_LETTERS
from madkhal.text.normalization import normalize

_WORD_COLUMN = re.compile("words?|forms?|tokens?|(ال)?كلمة", re.I)
_STEM_COLUMN = re.compile("stems?|(ال)?جذع", re.I)
_MAX_LONGER_STEMS = 5  # so many may be longer than their words even in the smallest file


class Pair(NamedTuple):
    """A `word` and its gold `stem`."""

    word: str
    stem: str


class _Header(NamedTuple):
    line_number: int
    delimiter: str
    names: list[str]
    word_index: int
    stem_index: int


def has_pairs_header(path: Path) -> bool:
    """Return whether the header of the file `path` names a word column and a stem column, but no lemmas."""
    header = None if is_workbook(path) else _find_header(path)
    return header is not None and "lemma" not in header.names


def starts_with_unnamed_pair(path: Path) -> bool:
    """Return whether the file `path` starts with two columns of Arabic, and no header."""
    if is_workbook(path) or _find_header(path):
        return False
    _, cells = next(_read_rows(path, TAB), (0, []))
    return _looks_like_pair(cells)


def read_pairs(paths: Paths) -> list[Pair]:
    """Return the normalized pairs in `paths`, which are files or directories. A header is optional."""
    pairs = []
    for path in list_corpus_files(paths):
        rows = _read_pair_rows(path)
        file_pairs = [_parse_pair(path, line_number, cells) for line_number, cells in rows]
        if not file_pairs:
            raise MadkhalError(f"{path} contains no word<TAB>stem pair")
        longer_stems = [stem for word, stem in file_pairs if len(stem) > len(word)]
        if len(longer_stems) > max(len(file_pairs) / 2, _MAX_LONGER_STEMS):
            raise MadkhalError(f"{path}: most stems are longer than their words: put the word column first")
        pairs += file_pairs
    return pairs


def _find_header(path: Path) -> _Header | None:
    for line_number, line in islice(read_numbered_lines(path), MAX_HEADER_ROW):
        for delimiter in DELIMITERS:
            names = [normalize(cell).strip(' "').lower() for cell in line.split(delimiter)]
            word_indices = [index for index, name in enumerate(names) if _WORD_COLUMN.fullmatch(name)]
            stem_indices = [index for index, name in enumerate(names) if _STEM_COLUMN.fullmatch(name)]
            if word_indices and stem_indices:
                return _Header(
                    line_number=line_number,
                    delimiter=delimiter,
                    names=names,
                    word_index=word_indices[0],
                    stem_index=stem_indices[0],
                )
    return None


def _read_pair_rows(path: Path) -> Iterator[NumberedRow]:
    """Yield the word and stem cells of each row below the header, or all cells if there is no header."""
    header = _find_header(path)
    if header is None:
        yield from _read_rows(path, TAB)
        return
    header_cells = [header.names[header.word_index], header.names[header.stem_index]]
    for line_number, cells in _read_rows(path, header.delimiter):
        is_title = line_number < header.line_number and not _looks_like_pair(cells)
        padded_cells = cells + [""] * (len(header.names) - len(cells))
        pair_cells = [padded_cells[header.word_index], padded_cells[header.stem_index]]
        if not is_title and [cell.lower() for cell in pair_cells] != header_cells:
            yield line_number, pair_cells + padded_cells[len(header.names) :]


def _read_rows(path: Path, delimiter: str) -> Iterator[NumberedRow]:
    """Yield each record's normalized cells, without blank lines, comments and trailing empty cells."""
    lines = ("\n" if line.lstrip().startswith("#") else line + "\n" for _, line in read_numbered_lines(path))
    for record in filter(None, parse_records(Source(str(path)), lines, delimiter)):
        cells = [normalize(cell).strip() for cell in record.cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield record.line_number, cells


def _looks_like_pair(cells: list[str]) -> bool:
    return len(cells) == 2 and all(map(ARABIC_LETTER.search, cells))


def _parse_pair(path: Path, line_number: int, cells: list[str]) -> Pair:
    if len(cells) != 2:
        actual = f"{len(cells)} columns" if len(cells) > 1 else f"no stem after a tab in {cells[0][:40]!r}"
        raise CorpusError(path, line_number, f"expected word<TAB>stem, but found {actual}")
    for name, cell in zip(Pair._fields, cells, strict=True):
        if not cell:
            raise CorpusError(path, line_number, f"the {name} is empty")
        if len(cell) > MAX_WORD_LETTERS:
            cause = f"the {name} has {len(cell)} letters, and the limit is {MAX_WORD_LETTERS}"
            raise CorpusError(path, line_number, cause)
        if cell.casefold() in ("lemma", "root", "stem"):
            cause = f"expected the columns word and stem, not {' and '.join(cells)}"
            raise CorpusError(path, line_number, cause)
    return Pair(word=cells[0], stem=cells[1])
