"""Adding a column to each sheet of an Excel workbook that has the input column.

openpyxl only reads here. Saving with it would drop the results of formulas, shapes and more, so the
workbook is copied part by part, and the new cells are inserted into the sheets' XML.
"""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.utils.cell import get_column_letter

from madkhal.io.batches import group_into_batches
from madkhal.io.source import Source
from madkhal.io.tables.columns import MAX_HEADER_ROW, ColumnJob, Header
from madkhal.io.tables.excel.sheet_xml import NewColumn, SheetUsage, copy_sheet, scan_sheet
from madkhal.io.tables.excel.table_xml import Table, copy_table, find_table
from madkhal.io.tables.excel.workbook import (
    MAX_CELL_CHARACTERS,
    MAX_COLUMNS,
    MAX_UNZIPPED_BYTES,
    open_workbook,
    read_rows,
)

PartEditor = Callable[[IO[bytes], IO[bytes]], None]  # copies a part of the archive, with changes

_MIN_ZIP64_PART_BYTES = MAX_UNZIPPED_BYTES // 10  # a part may grow while it is copied


def add_column(source: Source, file: BinaryIO, job: ColumnJob, output: BinaryIO) -> None:
    """Copy the workbook in `file`, opened from `source`, to `output` with the column of `job`."""
    with open_workbook(source, file) as workbook, ZipFile(file) as archive:
        editors: dict[str, PartEditor] = {}
        column_names: list[str] = []
        for sheet in workbook.worksheets:
            header = job.find_header(islice(read_rows(sheet), MAX_HEADER_ROW))
            column_names += header.names
            if job.find_matches(header.names):
                editors |= _create_editors(source, archive, sheet, header, job)
        if not editors:
            raise job.create_missing_column_error(source, column_names)
        _copy_archive(source, archive, editors, output)


def _create_editors(
    source: Source, archive: ZipFile, sheet: Any, header: Header, job: ColumnJob
) -> dict[str, PartEditor]:
    """Return the editors, by path, of the sheet's part and of the Excel table that has the input column."""
    column_index, output_name = job.resolve_column(source, header.names)
    input_column = column_index + 1
    header_row = header.row_index + 1
    sheet_path = sheet._worksheet_path
    with archive.open(sheet_path) as sheet_file:
        usage = scan_sheet(sheet_file, header_row, input_column)
    if usage.uncalculated_row:
        raise source.create_error(
            f"the formula in {sheet.title}!{get_column_letter(input_column)}{usage.uncalculated_row} "
            "has no stored result: open the workbook in a spreadsheet program and save it"
        )
    table = find_table(archive, sheet_path, header_row, input_column)
    output_column = _choose_output_column(source, sheet.title, usage, input_column, table)
    results = _compute_cells(source, sheet, header_row, input_column, job)
    if table:
        results = (cell for cell in results if cell[0] != table.totals_row)
    column = NewColumn(
        number=output_column,
        header_row=header_row,
        cells=chain([(header_row, output_name)], results),
    )
    editors: dict[str, PartEditor] = {sheet_path: partial(copy_sheet, column)}
    if table:
        editors[table.path] = partial(copy_table, output_name)
    return editors


def _choose_output_column(
    source: Source, sheet_title: str, usage: SheetUsage, input_column: int, table: Table | None
) -> int:
    """Return the first empty column after the input column, so that sorting keeps the rows together."""
    empty_columns = (
        number for number in range(input_column + 1, MAX_COLUMNS + 1) if number not in usage.used_columns
    )
    output_column = next(empty_columns, None)
    if output_column is None:
        raise source.create_error(f"the sheet {sheet_title} has no room for another column")
    if table and output_column != table.last_column + 1:
        raise source.create_error(
            f"the table in the sheet {sheet_title} cannot be extended: "
            f"insert an empty column after {get_column_letter(table.last_column)}"
        )
    return output_column


def _compute_cells(
    source: Source, sheet: Any, header_row: int, input_column: int, job: ColumnJob
) -> Iterator[tuple[int, str]]:
    rows = read_rows(sheet, min_row=header_row + 1, min_col=input_column, max_col=input_column)
    inputs = (
        (text, row_number, len(text)) for row_number, (text,) in enumerate(rows, header_row + 1) if text
    )
    for batch, results in job.task.process_batches(group_into_batches(inputs)):
        for row_number, result in zip(batch.context, results, strict=True):
            if len(result) > MAX_CELL_CHARACTERS:
                cause = f"the result for row {row_number} is too long for an Excel cell: save it as CSV"
                raise source.create_error(cause)
            yield row_number, result


def _copy_archive(source: Source, archive: ZipFile, editors: dict[str, PartEditor], output: BinaryIO) -> None:
    with ZipFile(output, "w", ZIP_DEFLATED) as output_archive:
        for part in archive.infolist():
            needs_zip64 = part.file_size > _MIN_ZIP64_PART_BYTES
            copy_part = editors.get(part.filename, shutil.copyfileobj)
            with (
                archive.open(part) as part_input,
                output_archive.open(part.filename, "w", force_zip64=needs_zip64) as part_output,
            ):
                copy_part(part_input, part_output)
            source.report_progress(part.compress_size)
