"""Adding a column of results to a table, whose format is detected from its content."""

import io
import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from madkhal.extras import require_extra
from madkhal.io import STANDARD_STREAM
from madkhal.io.decoding import BOM, Decoder
from madkhal.io.lines import split_raw_lines
from madkhal.io.output import write_text
from madkhal.io.source import EXCEL_SUFFIXES, PARQUET_SUFFIXES, Source, get_format_suffix
from madkhal.io.tables import delimited, json_lines
from madkhal.io.tables.columns import ColumnJob

PARQUET_SIGNATURE = b"PAR1"
ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
SUFFIXES_BY_FORMAT = {
    "Parquet": PARQUET_SUFFIXES,
    "Excel": EXCEL_SUFFIXES,
    "JSON Lines": (".jsonl", ".ndjson", ".json"),
    "CSV or TSV": (".csv", ".tsv"),
}
_EMPTY_FILE = "the file is empty, so it has no columns"
_JSON_START = re.compile(r"\s*(\{|\[\s*(\{|$))")


def add_column(source: Source, job: ColumnJob, output: BinaryIO, output_path: str) -> None:
    """Copy the table in `source` to `output`, named `output_path`, with the column that `job` computes."""
    with source.open() as file:
        signature = file.peek(len(ZIP_SIGNATURE))
        if signature.startswith(PARQUET_SIGNATURE):
            _check_binary_streams(source, file, "Parquet", output_path)
            require_extra("parquet", "pyarrow")
            os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # the default retains freed memory
            from madkhal.io.tables import parquet

            parquet.add_column(source, file, job, output)
        elif signature.startswith(ZIP_SIGNATURE):
            _check_binary_streams(source, file, "Excel", output_path)
            require_extra("excel", "openpyxl")
            from madkhal.io.tables import excel

            excel.add_column(source, file, job, output)
        elif signature.startswith(OLE_SIGNATURE):
            raise source.create_error(
                "this is an old .xls workbook or has a password: save it as plain .xlsx"
            )
        elif signature:
            decoder = Decoder(source, source.read_chunks(file))
            write_text(output, _add_text_column(source, decoder, job, output_path))
        else:
            raise source.create_error(_EMPTY_FILE)


def _add_text_column(source: Source, decoder: Decoder, job: ColumnJob, output_path: str) -> Iterator[str]:
    lines = split_raw_lines(source, decoder)
    leading_lines = []
    for line in filter(None, lines):
        leading_lines.append(line)
        if line.strip():
            break
    else:
        raise source.create_error(_EMPTY_FILE)
    if _JSON_START.match(line) or get_format_suffix(source.path) in SUFFIXES_BY_FORMAT["JSON Lines"]:
        _check_output_suffix(source, "JSON Lines", output_path)
        yield from json_lines.add_column(source, chain(leading_lines, lines), job)
        return
    _check_output_suffix(source, "CSV or TSV", output_path)
    chunks = delimited.add_column(source, chain(leading_lines, lines), job)
    header = next(chunks)
    # These encodings come from Excel, which recognizes UTF-8 only by a BOM.
    needs_bom = output_path != STANDARD_STREAM and decoder.encoding not in (None, "utf-8")
    yield BOM + header if needs_bom else header
    yield from chunks


def _check_binary_streams(
    source: Source, file: io.BufferedReader, format_name: str, output_path: str
) -> None:
    if not file.seekable():
        raise source.create_error(f"{format_name} cannot be read from a pipe: name the file")
    if output_path == STANDARD_STREAM:
        suffix = SUFFIXES_BY_FORMAT[format_name][0]
        raise source.create_error(f"the result is {format_name} too, so it needs a file: add -o FILE{suffix}")
    _check_output_suffix(source, format_name, output_path)


def _check_output_suffix(source: Source, format_name: str, output_path: str) -> None:
    for other_name, suffixes in SUFFIXES_BY_FORMAT.items():
        if other_name != format_name and get_format_suffix(output_path) in suffixes:
            cause = f"the result is {format_name}, like the input, so it cannot be named {output_path}"
            raise source.create_error(cause)
