"""Copying an XML document as a stream, so that a subclass can change single elements."""

import io
from typing import IO
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from openpyxl.utils.cell import get_column_letter, range_boundaries

Attributes = dict[str, str]


class XmlCopier:
    """Writes each element unchanged to `output`, unless `start_element` or `end_element` is overridden."""

    def __init__(self, output: IO[bytes]) -> None:
        self._output = io.TextIOWrapper(output, encoding="utf-8", newline="")

    def copy_document(self, input_file: IO[bytes]) -> None:
        """Copy `input_file`, and close the output."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self.start_element
        parser.EndElementHandler = self.end_element
        parser.CharacterDataHandler = self.write_text
        with self._output:
            self._output.write('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n')
            parser.ParseFile(input_file)

    def start_element(self, qualified_name: str, attributes: Attributes) -> None:
        """Write a start tag."""
        formatted = "".join([f" {key}={quoteattr(value)}" for key, value in attributes.items()])
        self._output.write(f"<{qualified_name}{formatted}>")

    def end_element(self, qualified_name: str) -> None:
        """Write an end tag."""
        self._output.write(f"</{qualified_name}>")

    def write_text(self, text: str) -> None:
        """Write `text` as character data."""
        self._output.write(escape(text, {"\r": "&#13;"}))

    def write_markup(self, markup: str) -> None:
        """Write `markup` without escaping it."""
        self._output.write(markup)


def widen_range(cell_range: str) -> str:
    """Return `cell_range`, such as A1:C9, with one more column."""
    first_column, first_row, last_column, last_row = range_boundaries(cell_range)
    start = f"{get_column_letter(first_column)}{first_row or ''}"
    return f"{start}:{get_column_letter(last_column + 1)}{last_row or ''}"
