"""Reading a labelled table's header and rows from CSV, TSV or an Excel workbook."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from madkhal.corpora.files import NumberedLine
from madkhal.errors import MadkhalError
from madkhal.extras import require_extra
from madkhal.io.cells import remove_formula_guard
from madkhal.io.records import parse_records
from madkhal.io.source import Source
from madkhal.io.tables import ZIP_SIGNATURE

NumberedRow = tuple[int, list[str]]

MAX_HEADER_ROW = 10  # rows above the header are titles
DELIMITERS = "\t,;"


class Table(NamedTuple):
    """A table's `header_line_number`, its lowercase `column_names`, and the `rows` below them."""

    header_line_number: int
    column_names: list[str]
    rows: Iterator[NumberedRow]


def find_header_delimiter(line: str) -> str | None:
    """Return the column delimiter if `line` is a table's header."""
    for delimiter in DELIMITERS:
        if _is_header([cell.strip().strip('"') for cell in line.split(delimiter)]):
            return delimiter
    return None


def read_text_table(path: Path, lines: Iterable[NumberedLine]) -> Table:
    """Return the table in `lines`, one of which is a header. `path` is for error messages."""
    lines = iter(lines)
    for header_line_number, header in lines:  # noqa: B007  (used after the loop)
        if delimiter := find_header_delimiter(header):
            break
    else:
        raise MadkhalError(f"{path} has no header that names word and lemma")
    title_placeholders = [""] * (header_line_number - 1)  # keep the line numbers
    table_lines = chain(title_placeholders, [header], (line for _, line in lines))
    records = parse_records(Source(str(path)), (line + "\n" for line in table_lines), delimiter)
    rows = (
        (record.line_number, [remove_formula_guard(cell.strip()) for cell in record.cells])
        for record in islice(filter(None, records), len(title_placeholders), None)
    )
    return _create_table(next(rows), rows)


def is_workbook(path: Path) -> bool:
    """Return whether `path` is a regular file in the ZIP format, as an Excel workbook is."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE


def read_workbook(path: Path) -> list[Table]:
    """Return the table of each sheet in the workbook `path` that has a header."""
    require_extra("excel", "openpyxl")
    from madkhal.io.tables.excel.workbook import open_workbook, read_rows

    tables = []
    with path.open("rb") as file, open_workbook(Source(str(path)), file) as workbook:
        for sheet in workbook.worksheets:
            rows = enumerate(([cell.strip() for cell in cells] for cells in read_rows(sheet)), 1)
            header = next((row for row in islice(rows, MAX_HEADER_ROW) if _is_header(row[1])), None)
            if header:
                # A sheet omits the empty cells at the end of a row.
                padded_rows = [
                    (line_number, cells + [""] * (len(header[1]) - len(cells))) for line_number, cells in rows
                ]
                tables.append(_create_table(header, iter(padded_rows)))
    if not tables:
        raise MadkhalError(f"{path} has no sheet whose header names word and lemma")
    return tables


def _is_header(cells: Sequence[str]) -> bool:
    names = {cell.lower() for cell in cells}
    return "lemma" in names and ("word" in names or {"text", "line", "start"} <= names)


def _create_table(header: NumberedRow, rows: Iterator[NumberedRow]) -> Table:
    line_number, cells = header
    names = [cell.lower() for cell in cells]
    if "word" not in names:  # as `madkhal lemmatize --format tsv` names it
        names = ["word" if name == "text" else name for name in names]
    return Table(header_line_number=line_number, column_names=names, rows=rows)
