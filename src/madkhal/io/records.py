"""Parsing the records of a CSV or TSV file.

A TSV file may be quoted like CSV, or treat `"` as an ordinary character. A quote is ordinary where
interpreting it would merge cells or lines that fit the table as they are.
"""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from madkhal.io.lines import MAX_RECORD_CHARACTERS, RECORD_TOO_LONG
from madkhal.io.source import Source

TAB = "\t"


class Record(NamedTuple):
    """The number of a record's first line, its unparsed `text` with the terminator, and its `cells`."""

    line_number: int
    text: str
    cells: list[str]


def parse_records(source: Source, lines: Iterable[str], delimiter: str) -> Iterator[Record | None]:
    """Yield the records in `lines`, which keep their terminators. An empty line (idle input) gives None."""
    csv.field_size_limit(2 * MAX_RECORD_CHARACTERS)
    return _RecordParser(source, lines, delimiter).parse()


class _RecordParser:
    def __init__(self, source: Source, lines: Iterable[str], delimiter: str) -> None:
        self._source = source
        self._lines = iter(lines)
        self._delimiter = delimiter
        self._lookahead: deque[str] = deque()
        self._line_number = 1
        self._column_count = 0  # of the widest record so far
        self._allows_multiline_cells = True

    def parse(self) -> Iterator[Record | None]:
        while (line := self._read_line()) is not None:
            if not line:
                yield None
                continue
            record_lines = [line]
            cells = self._parse_quoted(record_lines) if '"' in line else self._split_unquoted(line)
            self._column_count = max(self._column_count, len(cells))
            yield Record(line_number=self._line_number, text="".join(record_lines), cells=cells)
            self._line_number += len(record_lines)

    def _read_line(self) -> str | None:
        return self._lookahead.popleft() if self._lookahead else next(self._lines, None)

    def _split_unquoted(self, line: str) -> list[str]:
        content = line.rstrip("\r\n")
        return content.split(self._delimiter) if content else []

    def _parse_quoted(self, record_lines: list[str]) -> list[str]:
        """Parse the record that starts with the only line in `record_lines`, and append its other lines."""
        lines = self._read_record_lines(record_lines)
        try:
            cells = next(csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True, strict=True))
        except csv.Error as error:
            return self._parse_irregular_quotes(record_lines, error)
        if self._delimiter == TAB and len(record_lines) == 1:
            unquoted_cells = self._split_unquoted(record_lines[0])
            if len(cells) < len(unquoted_cells) <= self._column_count:
                return unquoted_cells
        return cells

    def _read_record_lines(self, record_lines: list[str]) -> Iterator[str]:
        """Yield lines while the csv module requests them, unless they are rows of an unquoted TSV file."""
        yield record_lines[0]
        character_count = len(record_lines[0])
        starts_with_complete_row = self._is_complete_tsv_row(record_lines[0])
        while self._allows_multiline_cells and (line := self._read_line()) is not None:
            if not line:
                continue
            record_lines.append(line)
            character_count += len(line)
            if character_count > MAX_RECORD_CHARACTERS:
                raise csv.Error(RECORD_TOO_LONG)
            if starts_with_complete_row and self._is_complete_tsv_row(line):
                return
            yield line

    def _is_complete_tsv_row(self, line: str) -> bool:
        return self._delimiter == TAB and 1 < self._column_count <= line.count(TAB) + 1

    def _parse_irregular_quotes(self, record_lines: list[str], error: csv.Error) -> list[str]:
        """Parse a first line that violates the quoting rules, if it is unambiguous."""
        first_line, *later_lines = record_lines
        if self._delimiter == TAB:
            if later_lines:  # the file is unquoted; looking ahead again would take quadratic time
                self._allows_multiline_cells = False
                self._lookahead.extendleft(reversed(later_lines))
                del record_lines[1:]
            return self._split_unquoted(first_line)
        if not later_lines and first_line.count('"') % 2 == 0:  # such as a space after the closing quote
            content = first_line.rstrip("\r\n")
            return next(csv.reader([content], delimiter=self._delimiter, skipinitialspace=True))
        cause = f'a quote (") is not closed, or is not doubled within a cell ({error})'
        raise self._source.create_error(cause, self._line_number) from None
