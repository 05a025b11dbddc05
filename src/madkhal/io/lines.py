"""Splitting a stream of text into lines."""

import io
import re
from collections.abc import Iterable, Iterator

from madkhal.io.decoding import Decoder
from madkhal.io.source import Source

MAX_RECORD_CHARACTERS = 5_000_000
RECORD_TOO_LONG = f"a record may contain at most {MAX_RECORD_CHARACTERS:,} characters"
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


def read_text_chunks(source: Source) -> Iterator[str]:
    """Yield the text of `source`, with a line feed after every line. An empty chunk marks idle input."""
    newline_decoder = io.IncrementalNewlineDecoder(None, translate=True)
    last_character = "\n"
    with source.open() as file:
        for chunk in Decoder(source, source.read_chunks(file)):
            last_character = chunk[-1:] or last_character
            yield newline_decoder.decode(chunk)
    if last_character != "\n":
        yield "\n"


def read_lines(source: Source) -> Iterator[str]:
    """Yield the lines of `source`, without terminators."""
    line_parts: list[str] = []
    for chunk in read_text_chunks(source):
        first_part, *later_lines = chunk.split("\n")
        line_parts.append(first_part)
        if later_lines:
            yield "".join(line_parts)
            line_parts = [later_lines.pop()]
            yield from later_lines


def split_raw_lines(source: Source, chunks: Iterable[str]) -> Iterator[str]:
    """Yield the lines in `chunks`, with their original terminators. An empty string marks idle input."""
    line_count = 0
    line_parts = []
    buffered_characters = 0
    for chunk in chunks:
        if not chunk:
            yield ""
            continue
        line_parts.append(chunk)
        buffered_characters += len(chunk)
        if "\n" in chunk or "\r" in chunk:
            lines = _LINE.findall("".join(line_parts))
            line_parts = [] if lines[-1].endswith("\n") else [lines.pop()]
            line_count += len(lines)
            buffered_characters = sum(map(len, line_parts))
            yield from lines
        if buffered_characters > MAX_RECORD_CHARACTERS:
            raise source.create_error(RECORD_TOO_LONG, line_count + 1)
    yield from _LINE.findall("".join(line_parts))
