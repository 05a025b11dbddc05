"""Adding a column to a CSV or TSV file. Each record is copied verbatim, and a cell is appended."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from madkhal.errors import MadkhalError
from madkhal.io.batches import group_into_batches
from madkhal.io.cells import escape_cell
from madkhal.io.records import TAB, Record, parse_records
from madkhal.io.source import Source, get_format_suffix
from madkhal.io.tables.columns import MAX_HEADER_ROW, ColumnJob, Header

DELIMITERS = ",;\t|"


class _Layout(NamedTuple):
    delimiter: str
    header: Header


class _LayoutRank(NamedTuple):
    """The criteria for choosing a delimiter, most important first."""

    has_input_column: bool
    is_rectangular: bool
    complete_row_count: int
    column_count: int
    matches_suffix: bool


def add_column(source: Source, lines: Iterator[str], job: ColumnJob) -> Iterator[str]:
    """Yield the table in `lines` with the column of `job`. An empty string in `lines` marks idle input."""
    leading_lines: list[str] = []
    for line in lines:
        leading_lines.append(line)
        if len(leading_lines) >= MAX_HEADER_ROW:
            break
        if not line and job.find_matches(_detect_layout(source, leading_lines, job).header.names):
            break
    layout = _detect_layout(source, leading_lines, job)
    delimiter, header = layout
    column_index, output_name = job.resolve_column(source, header.names)

    records = parse_records(source, chain(leading_lines, lines), delimiter)
    *titles, header_text = (record.text for record in islice(filter(None, records), header.row_index + 1))
    content, terminator = _split_terminator(header_text)
    yield "".join(titles) + content + delimiter + escape_cell(output_name, delimiter) + terminator

    inputs = (record and _prepare_record(source, record, layout, column_index) for record in records)
    for batch, results in job.task.process_batches(group_into_batches(inputs)):
        rows = zip(batch.context, results, strict=True)
        yield "".join([prefix + escape_cell(result, delimiter) + suffix for (prefix, suffix), result in rows])


def _detect_layout(source: Source, leading_lines: list[str], job: ColumnJob) -> _Layout:
    """Choose the delimiter that finds the column, and under which most rows are as wide as the header."""
    candidates = []
    for delimiter in DELIMITERS:
        rows = []
        with suppress(MadkhalError):  # a wrong delimiter, or leading lines that end within quotes
            for record in filter(None, parse_records(source, leading_lines, delimiter)):
                rows.append(record.cells)
        header = job.find_header(rows)
        column_count = len(header.names)
        complete_rows = [row for row in rows[header.row_index :] if len(row) == column_count]
        nonblank_rows = [row for row in rows if row]
        rank = _LayoutRank(
            has_input_column=bool(job.find_matches(header.names)),
            is_rectangular=column_count > 1 and 2 * len(complete_rows) >= len(nonblank_rows),
            complete_row_count=len(complete_rows),
            column_count=column_count,
            matches_suffix=delimiter == TAB and get_format_suffix(source.path) == ".tsv",
        )
        candidates.append((rank, _Layout(delimiter=delimiter, header=header)))
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _prepare_record(
    source: Source, record: Record, layout: _Layout, column_index: int
) -> tuple[str, tuple[str, str], int]:
    """Return the record's input text, the text before and after its new cell, and its size."""
    delimiter = layout.delimiter
    column_count = len(layout.header.names)
    cells = record.cells
    content, terminator = _split_terminator(record.text)
    if len(cells) <= 1 and not content.strip():
        return "", (content, terminator), len(record.text)
    surplus_count = len(cells) - column_count
    if surplus_count > 0:
        if any(cells[column_count:]) or not content.endswith(delimiter * surplus_count):
            cause = f"{len(cells)} cells, but the header has {column_count}"
            hint = f"quote each cell that contains {delimiter!r}"
            raise source.create_error(f"{cause}: {hint}", record.line_number)
        content = content[:-surplus_count]
    missing_count = max(0, -surplus_count)
    text = cells[column_index] if column_index < len(cells) else ""
    return text, (content + delimiter * (missing_count + 1), terminator), len(record.text)


def _split_terminator(record_text: str) -> tuple[str, str]:
    content = record_text.rstrip("\r\n")
    return content, record_text[len(content) :] or "\n"
