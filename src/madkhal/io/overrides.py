"""Reading the user dictionary from a file."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from madkhal.errors import MadkhalError
from madkhal.io.decoding import Decoder
from madkhal.io.lines import split_raw_lines
from madkhal.io.source import Source
from madkhal.morphology.user_entries import Entry, parse_override
from madkhal.text.orthography import get_letters_key, remove_diacritics
from madkhal.text.spellings import get_spellings

DELIMITERS = "\t,;،"
COLUMNS = ["word", "lemma", "pos", "root"]
SHORT_VOWELS = frozenset("\u064e\u064f\u0650")  # unvowelled text often has a shadda or a tanwin
MAX_TITLE_ROWS = 10  # above the header


class _Row(NamedTuple):
    line_number: int
    cells: list[str]
    is_delimited: bool  # False if only spaces separate its cells


def read_overrides(path: str) -> dict[str, Entry]:
    """Read the table in `path`. Its columns are those of COLUMNS in order, unless a header names them."""
    source = Source(path)
    columns, rows = _split_header(list(_read_rows(source)))
    entries: dict[str, Entry] = {}
    for row in rows:
        try:
            word, entry = _parse_row(row, columns)
        except MadkhalError as error:
            raise source.create_error(str(error), row.line_number) from None
        if entries.setdefault(word, entry) != entry:
            cause = f"{word} already has another entry, with the lemma {entries[word].lemma}"
            raise source.create_error(cause, row.line_number)
    return entries


def _read_rows(source: Source) -> Iterator[_Row]:
    with source.open() as file:
        lines = filter(None, split_raw_lines(source, Decoder(source, source.read_chunks(file))))
        delimiters = DELIMITERS
        for line_number, line in enumerate(lines, 1):
            if line.lstrip().startswith(("#", "sep=")):
                continue
            delimiter = next((delimiter for delimiter in delimiters if delimiter in line), " ")
            if delimiter != " ":
                delimiters = delimiter + DELIMITERS  # on the next line, any other may be part of a cell
            try:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error as error:
                raise source.create_error(str(error), line_number) from None
            cells = [" ".join(cell.split()) for cell in cells]
            if any(cells):
                yield _Row(line_number=line_number, cells=cells, is_delimited=delimiter != " ")


def _split_header(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """Return the names of the columns, and the rows below the header."""
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        names = [cell.lower() for cell in row.cells]
        if "word" in names and "lemma" in names:
            return names, rows[index + 1 :]
    return COLUMNS, rows


def _parse_row(row: _Row, columns: list[str]) -> tuple[str, Entry]:
    values = dict(zip(columns, row.cells, strict=False))
    word = values.get("word")
    lemma = values.get("lemma")
    if not word or not lemma or any(row.cells[len(columns) :]):
        raise MadkhalError("expected a word, a tab and its lemma, then optionally a POS tag and a root")
    if not row.is_delimited and not _is_unambiguous(word, lemma):
        raise MadkhalError(
            f"{word} {lemma} may be a phrase without a lemma: "
            "if these are a word and its lemma, separate them with a tab"
        )
    return parse_override(word, Entry(lemma=lemma, pos=values.get("pos"), root=values.get("root")))


def _is_unambiguous(word: str, lemma: str) -> bool:
    """Return whether `word` and `lemma`, with a space between them, cannot be two words of a phrase."""
    if get_letters_key(word) == get_letters_key(lemma) or not get_spellings(lemma):
        return True
    return remove_diacritics(word) == word and not SHORT_VOWELS.isdisjoint(lemma)
