"""Writing a new table as TSV, CSV or an Excel workbook. No cell can run as a formula."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import PurePath
from typing import BinaryIO

from madkhal.errors import MadkhalError, UsageError
from madkhal.extras import require_extra
from madkhal.io import STANDARD_STREAM
from madkhal.io.cells import escape_cell
from madkhal.io.decoding import BOM
from madkhal.io.output import write_text

type Row = Sequence[object]

SUFFIXES = (".csv", ".tsv", ".xlsx")


def get_table_suffix(path: str) -> str | None:
    """Return the lowercase suffix of `path`, or None for standard output. Another format is an error."""
    if path == STANDARD_STREAM:
        return None
    suffix = PurePath(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise UsageError(f"cannot write {path}: the name must end in one of {', '.join(SUFFIXES)}")
    if suffix == ".xlsx":
        require_extra("excel", "openpyxl")
    return suffix


def write_table(
    column_widths: dict[str, int], row_batches: Iterable[Iterable[Row]], output: BinaryIO, suffix: str | None
) -> None:
    """Write a table to `output`. TSV and CSV are flushed after each of `row_batches`.

    Args:
        column_widths: Each column's name, and its width in a workbook.
        row_batches: The rows. Each text in them is one line.
        output: The open file.
        suffix: The result of `get_table_suffix`. None selects TSV without a BOM.
    """
    header = list(column_widths)
    if suffix == ".xlsx":
        from madkhal.io.tables.excel.workbook import write_workbook

        rows = _check_row_count(chain([header], chain.from_iterable(row_batches)))
        write_workbook(rows, list(column_widths.values()), output)
        return
    delimiter = "," if suffix == ".csv" else "\t"
    signature = "" if suffix is None else BOM  # Excel recognizes UTF-8 only by a BOM
    chunks = (_format_rows(rows, delimiter) for rows in row_batches)
    first_chunk = next(chunks, "")  # before the header, so that an unreadable file gives no output
    write_text(output, chain([signature + _format_rows([header], delimiter) + first_chunk], chunks))


def _format_rows(rows: Iterable[Row], delimiter: str) -> str:
    return "".join(delimiter.join([escape_cell(str(cell), delimiter) for cell in row]) + "\n" for row in rows)


def _check_row_count(rows: Iterable[Row]) -> Iterator[Row]:
    from madkhal.io.tables.excel.workbook import MAX_ROWS

    for row_number, row in enumerate(rows, 1):
        if row_number > MAX_ROWS:
            raise MadkhalError(f"an Excel sheet has at most {MAX_ROWS:,} rows: write a .csv or .tsv file")
        yield row
