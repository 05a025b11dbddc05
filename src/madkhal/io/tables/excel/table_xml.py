"""Finding and extending an Excel table (Insert > Table), which is a part of the archive beside its sheet."""

from typing import IO, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import range_boundaries

from madkhal.io.tables.excel.workbook import escape_cell_text
from madkhal.io.tables.excel.xml_copier import Attributes, XmlCopier, widen_range


class Table(NamedTuple):
    """The `path` of a table's part, and the one-based numbers of its `last_column` and `totals_row`."""

    path: str
    last_column: int
    totals_row: int | None


def find_table(archive: ZipFile, sheet_path: str, header_row: int, column_number: int) -> Table | None:
    """Return the table of the sheet at `sheet_path` whose `header_row` includes `column_number`."""
    relationships_path = get_rels_path(sheet_path)
    if relationships_path not in archive.namelist():
        return None
    for relationship in get_dependents(archive, relationships_path):
        if not relationship.Type.endswith("/table"):
            continue
        attributes = ElementTree.fromstring(archive.read(relationship.target)).attrib
        first_column, first_row, last_column, last_row = range_boundaries(attributes["ref"])
        if first_row == header_row and first_column <= column_number <= last_column:
            totals_row = None if attributes.get("totalsRowCount", "0") == "0" else last_row
            return Table(path=relationship.target, last_column=last_column, totals_row=totals_row)
    return None


def copy_table(column_name: str, input_file: IO[bytes], output: IO[bytes]) -> None:
    """Copy a table's part from `input_file` to `output`, with the column `column_name` appended."""
    _TableCopier(column_name, output).copy_document(input_file)


class _TableCopier(XmlCopier):
    def __init__(self, column_name: str, output: IO[bytes]) -> None:
        super().__init__(output)
        self._column_name = column_name
        self._max_column_id = 0

    def start_element(self, qualified_name: str, attributes: Attributes) -> None:
        name = qualified_name.rpartition(":")[2]
        if name in ("table", "autoFilter", "sortState") and "ref" in attributes:
            attributes["ref"] = widen_range(attributes["ref"])
        elif name == "tableColumns" and "count" in attributes:
            attributes["count"] = str(int(attributes["count"]) + 1)
        elif name == "tableColumn":
            self._max_column_id = max(self._max_column_id, int(attributes["id"]))
        super().start_element(qualified_name, attributes)

    def end_element(self, qualified_name: str) -> None:
        if qualified_name.rpartition(":")[2] == "tableColumns":
            column_element = qualified_name.removesuffix("s")
            attributes = {"id": str(self._max_column_id + 1), "name": escape_cell_text(self._column_name)}
            super().start_element(column_element, attributes)
            super().end_element(column_element)
        super().end_element(qualified_name)
