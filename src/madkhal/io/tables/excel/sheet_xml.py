"""Scanning a worksheet's XML, and inserting a column of text cells into it. Numbers are one-based."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, NamedTuple
from xml.parsers import expat
from xml.sax.saxutils import escape

from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries

from madkhal.io.tables.excel.workbook import escape_cell_text
from madkhal.io.tables.excel.xml_copier import Attributes, XmlCopier, widen_range

_VISIBLE_COLUMN_WIDTH = "30"  # in characters


class NewColumn(NamedTuple):
    """An empty column's `number`, its `header_row`, and its (row number, text) `cells` in row order."""

    number: int
    header_row: int
    cells: Iterator[tuple[int, str]]


@dataclass
class SheetUsage:
    """The result of `scan_sheet`.

    Attributes:
        used_columns: The columns with a value, a formula or a merged cell in the scanned rows.
        uncalculated_row: The first row whose input cell is a formula without a stored result.
    """

    used_columns: set[int] = field(default_factory=set)
    uncalculated_row: int | None = None


def scan_sheet(sheet_file: IO[bytes], header_row: int, input_column: int) -> SheetUsage:
    """Scan `sheet_file` from `header_row` down, and check the formulas in `input_column`."""
    scanner = _SheetScanner(header_row, input_column)
    parser = expat.ParserCreate()
    parser.StartElementHandler = scanner.start_element
    parser.EndElementHandler = scanner.end_element
    parser.CharacterDataHandler = scanner.handle_text
    parser.ParseFile(sheet_file)
    return scanner.usage


def copy_sheet(column: NewColumn, input_file: IO[bytes], output: IO[bytes]) -> None:
    """Copy a sheet from `input_file` to `output`, with the cells of `column`."""
    _SheetCopier(column, output).copy_document(input_file)


class _Cursor:
    """Tracks the open elements, and the row and column numbers, which a sheet may omit."""

    def __init__(self) -> None:
        self.row = 0
        self.column = 0
        self.open_elements = [""]

    def enter_element(self, qualified_name: str, attributes: Attributes) -> str:
        parent = self.open_elements[-1]
        name = qualified_name.rpartition(":")[2]
        if parent == "sheetData":
            self.row = int(attributes.get("r", self.row + 1))
            self.column = 0
        elif parent == "row" and name == "c":
            self.column = coordinate_to_tuple(attributes["r"])[1] if "r" in attributes else self.column + 1
        self.open_elements.append(name)
        return name

    def leave_element(self) -> str:
        return self.open_elements.pop()


class _SheetScanner:
    def __init__(self, header_row: int, input_column: int) -> None:
        self.usage = SheetUsage()
        self._header_row = header_row
        self._input_column = input_column
        self._cursor = _Cursor()
        self._is_string_formula = False
        self._lacks_result = False

    def start_element(self, qualified_name: str, attributes: Attributes) -> None:
        cursor = self._cursor
        is_cell_content = cursor.open_elements[-1] == "c"
        name = cursor.enter_element(qualified_name, attributes)
        if name == "c":
            self._is_string_formula = attributes.get("t") == "str"
        elif name == "mergeCell":
            first_column, _, last_column, last_row = range_boundaries(attributes["ref"])
            if first_column and (last_row is None or last_row >= self._header_row):
                self.usage.used_columns.update(range(first_column, last_column + 1))
        elif is_cell_content and cursor.row >= self._header_row:
            self.usage.used_columns.add(cursor.column)
            if name == "f":
                self._lacks_result = cursor.column == self._input_column
            elif name == "is" or self._is_string_formula:  # the result may be an empty string
                self._lacks_result = False

    def handle_text(self, text: str) -> None:
        if self._cursor.open_elements[-1] == "v":
            self._lacks_result = False

    def end_element(self, qualified_name: str) -> None:
        if self._cursor.leave_element() == "c" and self._lacks_result:
            self.usage.uncalculated_row = self.usage.uncalculated_row or self._cursor.row
            self._lacks_result = False


class _SheetCopier(XmlCopier):
    def __init__(self, column: NewColumn, output: IO[bytes]) -> None:
        super().__init__(output)
        self._column = column
        self._cursor = _Cursor()
        self._next_cell = next(column.cells, None)
        self._is_element_replaced = False

    def start_element(self, qualified_name: str, attributes: Attributes) -> None:
        name = self._cursor.enter_element(qualified_name, attributes)
        output_column = self._column.number
        if name == "dimension":
            _, _, last_column, last_row = range_boundaries(attributes["ref"])
            attributes["ref"] = f"A1:{get_column_letter(max(last_column or 0, output_column))}{last_row or 1}"
        elif name == "autoFilter" and "ref" in attributes:
            _, first_row, last_column, _ = range_boundaries(attributes["ref"])
            if last_column == output_column - 1 and first_row in (None, self._column.header_row):
                attributes["ref"] = widen_range(attributes["ref"])
        elif name == "col" and _is_hidden(attributes, output_column):
            self._unhide_column(qualified_name, attributes)
            self._is_element_replaced = True
        elif name == "row":
            attributes.pop("spans", None)  # an optional hint, which the new cell would invalidate
        elif name == "c" and self._cursor.column >= output_column:
            is_inserted = self._insert_cell(qualified_name.removesuffix("c"))
            # An existing cell in the output column is empty, and only has a style.
            self._is_element_replaced = is_inserted and self._cursor.column == output_column
        if not self._is_element_replaced:
            super().start_element(qualified_name, attributes)

    def end_element(self, qualified_name: str) -> None:
        if self._cursor.leave_element() == "row":
            self._insert_cell(qualified_name.removesuffix("row"))
        if not self._is_element_replaced:
            super().end_element(qualified_name)
        self._is_element_replaced = False

    def _insert_cell(self, prefix: str) -> bool:
        """Write the current row's new cell, if it has one. An inline string is never evaluated."""
        if self._next_cell is None or self._next_cell[0] != self._cursor.row:
            return False
        text = escape(escape_cell_text(self._next_cell[1]))
        self.write_markup(
            f'<{prefix}c r="{get_column_letter(self._column.number)}{self._cursor.row}" t="inlineStr">'
            f"<{prefix}is><{prefix}t>{text}</{prefix}t></{prefix}is></{prefix}c>"
        )
        self._next_cell = next(self._column.cells, None)
        return True

    def _unhide_column(self, qualified_name: str, attributes: Attributes) -> None:
        """Split a hidden range of columns around the output column."""
        number = self._column.number
        ranges = [
            attributes | {"max": str(number - 1)},
            {"min": str(number), "max": str(number), "width": _VISIBLE_COLUMN_WIDTH, "customWidth": "1"},
            attributes | {"min": str(number + 1)},
        ]
        for range_attributes in ranges:
            if int(range_attributes["min"]) <= int(range_attributes["max"]):
                super().start_element(qualified_name, range_attributes)
                super().end_element(qualified_name)


def _is_hidden(attributes: Attributes, column_number: int) -> bool:
    """Return whether a `col` element with `attributes` hides `column_number`."""
    is_invisible = attributes.get("hidden") in ("1", "true") or float(attributes.get("width", 1)) == 0
    return is_invisible and int(attributes["min"]) <= column_number <= int(attributes["max"])
