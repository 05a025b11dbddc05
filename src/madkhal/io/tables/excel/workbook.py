"""Reading the cells of an Excel workbook in bounded time and memory, and writing a new workbook."""

import re
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, BinaryIO
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

import openpyxl
from openpyxl.utils.cell import get_column_letter
from openpyxl.utils.escape import unescape

from madkhal.errors import MadkhalError
from madkhal.io.source import CHUNK_BYTES, Source

MAX_UNZIPPED_BYTES = 2_000_000_000
MAX_CELL_XML_BYTES = 2_000_000
# Excel's own limits
MAX_CELL_CHARACTERS = 32_767
MAX_COLUMNS = 16_384
MAX_ROWS = 1_048_576

_CELL_CONTENT_ELEMENTS = frozenset(["is", "r", "rPr", "t", "v", "f"])
_PARSING_ERRORS = (
    BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    SyntaxError,
    expat.ExpatError,
    TypeError,
    ValueError,
)
# Characters that XML cannot represent, and an underscore that would start Excel's escape for them.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


@contextmanager
def open_workbook(source: Source, file: BinaryIO) -> Iterator[Any]:
    """Yield `file` as a read-only openpyxl workbook. Parsing errors become errors that name `source`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            _check_limits(source, file)
            yield openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    except MadkhalError:
        raise
    except _PARSING_ERRORS as error:
        raise source.create_error(f"this is not an Excel workbook, or it is damaged ({error})") from None


def read_rows(sheet: Any, **bounds: int) -> Iterator[list[str]]:
    """Yield the cells of each row of `sheet` as text. `bounds` are those of openpyxl's `iter_rows`."""
    sheet.reset_dimensions()  # some programs write wrong ones
    for row in sheet.iter_rows(values_only=True, **bounds):
        yield ["" if value is None else unescape(str(value)) for value in row]


def write_workbook(rows: Iterable[Sequence[object]], column_widths: Sequence[int], output: BinaryIO) -> None:
    """Write `rows`, the first of which is the header, to `output` as one right-to-left sheet."""
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.sheet_view.rightToLeft = True
    sheet.freeze_panes = "A2"
    for column_number, width in enumerate(column_widths, 1):
        sheet.column_dimensions[get_column_letter(column_number)].width = width
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            if not isinstance(value, str):
                sheet.cell(row_number, column_number, value)
            elif value:
                cell = sheet.cell(row_number, column_number, escape_cell_text(value))
                cell.data_type = "s"  # never a formula
    workbook.save(output)


def escape_cell_text(text: str) -> str:
    """Return `text` with Excel's `_xHHHH_` escape for each character that XML cannot represent."""
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _check_limits(source: Source, file: BinaryIO) -> None:
    """openpyxl loads each cell whole, and generates every row up to the highest row number."""
    with ZipFile(file) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
            cause = f"a workbook may contain at most {MAX_UNZIPPED_BYTES:,} bytes unzipped: save it as CSV"
            raise source.create_error(cause)
        for part in parts:
            if part.filename.startswith("xl/") and part.filename.endswith(".xml"):
                with archive.open(part) as part_file:
                    _check_part_limits(source, part_file)


def _check_part_limits(source: Source, part_file: IO[bytes]) -> None:
    parser = expat.ParserCreate()
    element_offset = 0  # of the latest element that is not inside a cell

    def start_element(qualified_name: str, attributes: dict[str, str]) -> None:
        nonlocal element_offset
        name = qualified_name.rpartition(":")[2]
        if name not in _CELL_CONTENT_ELEMENTS:
            element_offset = parser.CurrentByteIndex
        if name == "row" and float(attributes.get("r", 0)) > MAX_ROWS:
            raise source.create_error(f"row {attributes['r']} is beyond Excel's last row, {MAX_ROWS:,}")

    parser.StartElementHandler = start_element
    byte_count = 0
    while chunk := part_file.read(CHUNK_BYTES):
        parser.Parse(chunk)
        byte_count += len(chunk)
        if byte_count - element_offset > MAX_CELL_XML_BYTES:
            cause = f"a cell is far over Excel's limit of {MAX_CELL_CHARACTERS:,} characters: save it as CSV"
            raise source.create_error(cause)
