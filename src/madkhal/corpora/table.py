"""Labelled tables, which have one written word a row. The header determines how rows form sentences.

- With `sentence` and `offset` (`madkhal review`), each row has its own sentence.
- With `line` and `start` (`madkhal lemmatize --format tsv`), rows are ordered and grouped by them.
- Otherwise a blank row ends a sentence.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from madkhal.corpora.files import CorpusError
from madkhal.corpora.gold import MISSING_VALUES, GoldToken, Sentence, check_lemmas, split_alternatives
from madkhal.corpora.rows import Table
from madkhal.io.sentences import split_sentences
from madkhal.text.tokenizer import tokenize

_GOLD_COLUMNS = ("word", "lemma", "pos", "root", "segments")
_INTEGER = re.compile(r"(\d{1,15})(?:[.,]0{1,2})?")  # a spreadsheet may add decimal zeros


class _Row(NamedTuple):
    line_number: int
    cells: dict[str, str]  # by column name


def read_table(path: Path, table: Table) -> Iterator[Sentence]:
    """Yield the sentences of `table`. `path` is for error messages."""
    names = table.column_names
    for name in names:
        if name and names.count(name) > 1:
            raise CorpusError(path, table.header_line_number, f"the header has two columns named {name}")
    if "confidence" in names and "alternatives" in names and not {"sentence", "offset"} <= set(names):
        raise CorpusError(
            path, table.header_line_number, "a review table needs its columns sentence and offset"
        )
    if {"sentence", "offset"} <= set(names):
        for block in _read_blocks(path, table, ends_at_blank_row=True):
            yield from (_read_sentence_cell(path, row) for row in block)
    elif {"line", "start"} <= set(names):
        for block in _read_blocks(path, table, ends_at_blank_row=False):
            yield from _group_by_position(path, block)
    else:
        for block in _read_blocks(path, table, ends_at_blank_row=True):
            yield [_parse_token(path, row) for row in block]


def _read_blocks(path: Path, table: Table, ends_at_blank_row: bool) -> Iterator[list[_Row]]:
    """Yield runs of rows. A repeated header, as in concatenated files, always ends a run."""
    names = table.column_names
    lemma_index = names.index("lemma")
    min_cell_count = max(names.index("word"), lemma_index) + 1
    block: list[_Row] = []
    for line_number, cells in table.rows:
        is_blank = not any(cells)
        if not is_blank and (len(cells) < min_cell_count or any(cells[len(names) :])):
            cause = f"the header has {len(names)} columns, but this row has {len(cells)}"
            raise CorpusError(path, line_number, cause)
        is_header = not is_blank and cells[lemma_index].lower() == "lemma" and _is_header_word(names, cells)
        if is_header or (is_blank and ends_at_blank_row):
            yield block
            block = []
        elif not is_blank:
            block.append(_Row(line_number=line_number, cells=dict(zip(names, cells, strict=False))))
    yield block


def _is_header_word(names: list[str], cells: list[str]) -> bool:
    return cells[names.index("word")].lower().removeprefix("\ufeff") in ("word", "text")


def _parse_token(path: Path, row: _Row) -> GoldToken:
    cells = row.cells
    if not cells["word"]:
        raise CorpusError(path, row.line_number, "this row has no word")
    root = cells.get("root", "")
    segments = cells.get("segments", "")
    token = GoldToken(
        word=cells["word"],
        lemmas=split_alternatives(cells["lemma"]),
        tags=split_alternatives(cells.get("pos", "").upper()),
        root=None if root in MISSING_VALUES else root,
        segments=None if segments in MISSING_VALUES else segments,
        columns=tuple((name, value) for name, value in cells.items() if name and name not in _GOLD_COLUMNS),
    )
    return check_lemmas(token, path, row.line_number)


def _parse_integer(path: Path, row: _Row, column_name: str) -> int:
    cell = row.cells.get(column_name, "")
    if match := _INTEGER.fullmatch(cell):
        return int(match[1])
    raise CorpusError(path, row.line_number, f"expected an integer in the column {column_name}, not {cell!r}")


def _read_sentence_cell(path: Path, row: _Row) -> Sentence:
    """Return the row's sentence, in which only the row's word is labelled."""
    token = _parse_token(path, row)
    text = row.cells.get("sentence", "")
    offset = _parse_integer(path, row, "offset")
    if not text.startswith(token.word, offset):
        if text.count(token.word) != 1:
            cause = f"the sentence does not have {token.word} at offset {offset}: correct only the lemma"
            raise CorpusError(path, row.line_number, cause)
        offset = text.index(token.word)
    words_before = tokenize(text[:offset])
    words_after = tokenize(text[offset + len(token.word) :])
    return [*map(GoldToken, words_before), token, *map(GoldToken, words_after)]


def _group_by_position(path: Path, rows: list[_Row]) -> Iterator[Sentence]:
    """Restore the order of the text, and split it at each new line and after sentence-final punctuation."""
    positions = [(_parse_integer(path, row, "line"), _parse_integer(path, row, "start")) for row in rows]
    ordered_rows = sorted(zip(positions, rows, strict=True), key=lambda item: item[0])
    for (position, row), (next_position, next_row) in pairwise(ordered_rows):
        if position == next_position:
            cause = f"the same line and start are on line {row.line_number}: keep each text in its own file"
            raise CorpusError(path, next_row.line_number, cause)
    for _, line_rows in groupby(ordered_rows, key=lambda item: item[0][0]):
        tokens = []
        starts = []
        for (_, start), row in line_rows:
            tokens.append(_parse_token(path, row))
            starts.append(start)
        spans = [
            _Span(text=token.word, start=start, end=start + len(token.word))
            for token, start in zip(tokens, starts, strict=True)
        ]
        yield from (tokens[start:end] for start, end in split_sentences(spans))


class _Span(NamedTuple):
    text: str
    start: int
    end: int
